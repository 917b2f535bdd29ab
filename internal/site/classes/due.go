package classes

import (
	"context"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// maxDue is how many of a student's assignments are listed, from the earliest deadline.
const maxDue = 100

// Assignment is a class's contest, with how far a reader has come in it.
type Assignment struct {
	access.Contest
	Solved int // of its problems. Nothing counts that a sealed contest keeps from them
}

// IsDone reports whether they have solved all its problems.
func (a Assignment) IsDone() bool { return a.Started() && a.Solved > 0 && a.Solved == len(a.Problems) }

// Due lists what the actor can still work on as a student, or soon can, by their own deadlines.
func (s *Service) Due(ctx context.Context, actor access.Actor) ([]Assignment, error) {
	if err := actor.RequireSignIn(); err != nil {
		return nil, err
	}
	stored, err := s.Store.ContestsOfStudent(ctx, actor.ID, maxDue)
	if err != nil {
		return nil, err
	}
	var due []access.Contest
	for _, one := range stored {
		c := access.ToContest(actor, one.Contest, one.Ties)
		if c.Entered() && c.OwnPhase() != contest.Ended {
			due = append(due, c)
		}
	}
	slices.SortStableFunc(due, func(a, b access.Contest) int { return a.OwnDeadline().Compare(b.OwnDeadline()) })
	return s.WithProgress(ctx, actor, due)
}

// WithProgress counts what the actor has solved in each of some contests, in time or not.
func (s *Service) WithProgress(
	ctx context.Context, actor access.Actor, contests []access.Contest,
) ([]Assignment, error) {
	ids := make([]int64, len(contests))
	for i, c := range contests {
		ids[i] = c.ID
	}
	solved, err := s.Store.CountSolvedIn(ctx, actor.ID, ids)
	if err != nil {
		return nil, err
	}
	assignments := make([]Assignment, len(contests))
	for i, c := range contests {
		assignments[i] = Assignment{Contest: c, Solved: solved[c.ID]}
	}
	return assignments, nil
}
