package grades

import (
	"cmp"
	"context"
	"errors"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// MaxReason is in characters.
const MaxReason = 1000

// Target names one mark.
type Target struct {
	Username string
	Contest  string
	Problem  string
	// Replaces is the ID of the override that the sender saw, or 0 if they saw none. If the mark has another by now,
	// nothing is changed. With nil, whatever it has is replaced.
	Replaces *int64
}

// Override is for staff. It gives a mark some points, from 0 to what the problem is out of.
func (s *Service) Override(
	ctx context.Context, class access.Class, target Target, points unit.Score, reason string,
) error {
	mark, err := s.findMark(ctx, class, target)
	if err != nil {
		return err
	}
	if !mark.assignment.Started() {
		return refusal.Conflict("nothing_to_mark")
	}
	most := *cmp.Or(mark.assignment.Most(mark.problem), new(unit.MaxScore))
	if points < 0 || points > most {
		return refusal.Invalid("points_out_of_range", "Max", most.String())
	}
	reason, err = refusal.CleanText("reason", reason, MaxReason)
	if err != nil {
		return err
	}
	old, err := s.change(ctx, class, mark, &points, reason)
	if err != nil {
		return err
	}
	changed := []changes.Change{changes.Set("points", points), changes.Set("reason", reason)}
	if old.ID != 0 {
		changed = []changes.Change{changes.Of("points", old.Points, points), changes.Of("reason", old.Reason, reason)}
	}
	s.record(ctx, class, "override", mark, changed)
	return nil
}

// RemoveOverride is for staff. The computed mark then stands again.
func (s *Service) RemoveOverride(ctx context.Context, class access.Class, target Target) error {
	mark, err := s.findMark(ctx, class, target)
	if err != nil {
		return err
	}
	old, err := s.change(ctx, class, mark, nil, "")
	if err != nil || old.ID == 0 {
		return err
	}
	removed := []changes.Change{changes.Set("points", old.Points), changes.Set("reason", old.Reason)}
	s.record(ctx, class, "remove override", mark, removed)
	return nil
}

// foundMark is a Target that exists.
type foundMark struct {
	student    store.Student
	assignment Assignment
	problem    contest.Problem
	replaces   *int64
}

func (s *Service) findMark(ctx context.Context, class access.Class, target Target) (foundMark, error) {
	if err := class.CheckStaff(); err != nil {
		return foundMark{}, err
	}
	student, err := s.student(ctx, class, target.Username)
	if err != nil {
		return foundMark{}, err
	}
	if target.Contest == "" {
		return foundMark{}, refusal.MissingField("contest")
	}
	heading, err := s.heading(ctx, class, target.Contest)
	if err != nil {
		return foundMark{}, err
	}
	assignment := heading.Assignments[0]
	problem, err := assignment.CheckRead(target.Problem)
	if err != nil {
		return foundMark{}, err
	}
	return foundMark{student: student, assignment: assignment, problem: problem, replaces: target.Replaces}, nil
}

// change takes nil points to remove the override, and returns the one that there was.
func (s *Service) change(
	ctx context.Context, class access.Class, mark foundMark, points *unit.Score, reason string,
) (store.Override, error) {
	if mark.assignment.isFixed() {
		return store.Override{}, refusal.Conflict("finalised")
	}
	change := store.OverrideChange{
		ContestID: mark.assignment.ID,
		UserID:    mark.student.ID,
		ProblemID: mark.problem.ID,
		AuthorID:  class.Actor.ID,
		Points:    points,
		Reason:    reason,
	}
	old, err := s.Store.ChangeOverride(ctx, change, mark.checkSeen)
	if errors.Is(err, store.ErrNotFound) {
		return store.Override{}, errNoStudent(mark.student.Username)
	}
	return old, err
}

// isFixed reports whether an override would change a scoreboard that has been finalised.
func (a Assignment) isFixed() bool { return a.Finalised && a.Format.Traits().Deadline }

func (m foundMark) checkSeen(current store.Override) error {
	switch {
	case m.replaces == nil || *m.replaces == current.ID:
		return nil
	case current.ID == 0:
		return refusal.Conflict("override_removed")
	default:
		return refusal.Conflict("override_changed",
			"Name", current.Author, "Points", current.Points.String(), "Reason", current.Reason)
	}
}

func (s *Service) record(
	ctx context.Context, class access.Class, action string, mark foundMark, changed []changes.Change,
) {
	which := []changes.Change{changes.Set("user", mark.student.Username), changes.Set("problem", mark.problem.Slug)}
	detail := mark.student.Username + " " + mark.problem.Slug
	s.Audit.RecordChanges(ctx, class.Actor, action, mark.assignment.Slug, detail, append(which, changed...))
}
