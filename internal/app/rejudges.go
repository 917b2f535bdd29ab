package app

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/result"
	"quarry/internal/store"
)

// RejudgeRequest covers the submissions that all its set fields allow.
type RejudgeRequest struct {
	Problem, Contest, Submission string
	ErrorsOnly                   bool
	// Preview holds the results back until they are applied.
	Preview bool
}

// StartRejudge is for admins, and for a problem's setters while no contest depends on it.
func (a *App) StartRejudge(ctx context.Context, caller Caller, r RejudgeRequest) (store.Rejudge, error) {
	scope, err := a.rejudgeScope(ctx, caller, r)
	if err != nil {
		return store.Rejudge{}, err
	}
	state := store.Applied
	if r.Preview {
		state = store.Held
	}
	id, err := a.store.CreateRejudge(ctx, caller.ID, scope, state)
	if err := a.audit(ctx, caller, err, "rejudge", FormatID(id), fmt.Sprintf("%+v", r)); err != nil {
		return store.Rejudge{}, err
	}
	return a.store.Rejudge(ctx, id)
}

func (a *App) rejudgeScope(ctx context.Context, caller Caller, r RejudgeRequest) (scope store.RejudgeScope, err error) {
	scope.ErrorsOnly = r.ErrorsOnly
	if r.Submission != "" {
		s, err := a.Submission(ctx, caller, r.Submission)
		if scope.SubmissionID, r.Problem = s.ID, s.Problem; err != nil {
			return scope, err
		}
	}
	if r.Contest != "" {
		c, err := a.adminContest(ctx, caller, r.Contest)
		if scope.ContestID = c.ID; err != nil {
			return scope, err
		}
	}
	if r.Problem == "" {
		return scope, caller.RequireAdmin()
	}
	p, err := a.Editable(ctx, caller, r.Problem)
	if scope.ProblemID = p.ID; err == nil && p.InContest && !caller.IsAdmin() {
		err = Refuse(Forbidden, "in_contest")
	}
	return scope, err
}

// Rejudge is for whoever started it, and admins.
func (a *App) Rejudge(ctx context.Context, caller Caller, id string) (store.Rejudge, error) {
	if err := caller.requireSetter(); err != nil {
		return store.Rejudge{}, err
	}
	r, err := a.store.Rejudge(ctx, parseID(id))
	if err == nil && r.UserID != caller.ID && !caller.IsAdmin() {
		r, err = store.Rejudge{}, store.ErrNotFound
	}
	return r, orNotFound(err, "no_rejudge")
}

// Rejudges lists the caller's, or for an admin all, newest first.
func (a *App) Rejudges(ctx context.Context, caller Caller, page PageRequest) (Page[store.Rejudge], error) {
	if err := caller.requireSetter(); err != nil {
		return Page[store.Rejudge]{}, err
	}
	whose := caller.ID
	if caller.IsAdmin() {
		whose = 0
	}
	return newestFirst(page,
		func(before int64, limit int) ([]store.Rejudge, error) {
			return a.store.Rejudges(ctx, whose, before, limit)
		},
		func(r store.Rejudge) int64 { return r.ID })
}

// decidable is a rejudge that the caller may look into and decide. A contest that has taken the
// problem since it began puts it out of a setter's hands.
func (a *App) decidable(ctx context.Context, caller Caller, id string) (store.Rejudge, error) {
	r, err := a.Rejudge(ctx, caller, id)
	if err == nil && !caller.IsAdmin() {
		_, err = a.rejudgeScope(ctx, caller, RejudgeRequest{Problem: r.Problem})
	}
	return r, err
}

// Changes lists the submissions to which a rejudge gave another result, or a judge error.
func (a *App) Changes(ctx context.Context, caller Caller, id string, page PageRequest) (Page[store.Change], error) {
	r, err := a.decidable(ctx, caller, id)
	if err != nil {
		return Page[store.Change]{}, err
	}
	changes, err := newestFirst(page,
		func(before int64, limit int) ([]store.Change, error) {
			return a.store.Changes(ctx, r.ID, before, limit)
		},
		func(c store.Change) int64 { return c.SubmissionID })
	for i, c := range changes.Items {
		if c.InContest && !caller.IsAdmin() { // the cause may quote a program that a setter may not read
			changes.Items[i].Error = result.Message{}
		}
	}
	return changes, err
}

// DecideRejudge applies or drops a preview.
func (a *App) DecideRejudge(ctx context.Context, caller Caller, id string, state store.RejudgeState) (store.Rejudge, error) {
	r, err := a.decidable(ctx, caller, id)
	if err != nil {
		return r, err
	}
	if err = a.store.DecideRejudge(ctx, r.ID, state); errors.Is(err, store.ErrNotHeld) {
		return r, Refuse(Conflict, "not_held")
	} else if err := a.audit(ctx, caller, err, "rejudge "+string(state), id, ""); err != nil {
		return r, err
	}
	return a.store.Rejudge(ctx, r.ID)
}
