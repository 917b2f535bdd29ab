package contests

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/classes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// NextTerm says how a copy of a class differs from it.
type NextTerm struct {
	Slug  string
	Title string
	// StartsAt is when the first of its contests is to start. The others keep their distance from that on the clocks
	// of its zone, so a deadline at 23:59 stays there when summer time begins.
	StartsAt time.Time
}

// CopyClass makes a class with the teachers and the contests of another, and with no students or assistants.
func (s *Service) CopyClass(ctx context.Context, actor access.Actor, slug string, next NextTerm) (access.Class, error) {
	original, err := s.Classes.GetAsTeacher(ctx, actor, slug)
	if err != nil {
		return access.Class{}, err
	}
	if err := classes.CheckNew(next.Slug, next.Title); err != nil {
		return access.Class{}, err
	}
	if !isSoundTime(next.StartsAt) {
		return access.Class{}, refusal.Invalid("bad_times")
	}
	contests, err := s.Classes.Contests(ctx, original)
	if err != nil {
		return access.Class{}, err
	}
	copies, err := s.forNextTerm(ctx, actor, contests, next)
	if err != nil {
		return access.Class{}, err
	}
	class := store.NewClass{Slug: next.Slug, Title: strings.TrimSpace(next.Title), TeacherID: actor.ID}
	err = s.Store.CopyClass(ctx, original.ID, class, copies)
	if errors.Is(err, store.ErrExists) {
		return access.Class{}, classes.ErrSlugTaken(next.Slug)
	}
	if err != nil {
		return access.Class{}, err
	}
	s.Audit.RecordChanges(ctx, actor, "class", next.Slug, slug, []changes.Change{changes.Set("original", slug)})
	return s.Classes.Get(ctx, actor, next.Slug)
}

// FirstStart is the earliest of some contests, or the zero time if there are none.
func FirstStart(contests []access.Contest) time.Time {
	if len(contests) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(contests, func(a, b access.Contest) int { return a.StartsAt.Compare(b.StartsAt) }).StartsAt
}

// forNextTerm leaves them in the old class, since the new one has no ID yet.
func (s *Service) forNextTerm(
	ctx context.Context, actor access.Actor, contests []access.Contest, next NextTerm,
) ([]store.NewContest, error) {
	zone := next.StartsAt.Location()
	shift := onClock(next.StartsAt, zone).Sub(onClock(FirstStart(contests), zone))
	var taken []string
	var copies []store.NewContest
	for _, c := range contests {
		form := FormOf(c)
		wish := slugWish{class: next.Slug, original: form}
		form.moveTimes(func(t time.Time) time.Time { return inZone(onClock(t, zone).Add(shift), zone) })
		made, err := s.forClass(ctx, actor, form, &c.Contest, wish, taken)
		if err != nil {
			return nil, about(c.Slug, err)
		}
		taken = append(taken, made.Slug)
		copies = append(copies, made)
	}
	return copies, nil
}

// onClock is the time that reads in UTC as a moment does in a zone, and inZone is its inverse.
func onClock(moment time.Time, zone *time.Location) time.Time {
	return inZone(moment.In(zone), time.UTC)
}

func inZone(t time.Time, zone *time.Location) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone)
}
