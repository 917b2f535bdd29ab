// Package rejudges has submissions judged again, at once or as a preview that is applied or dropped.
package rejudges

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/contests"
	"quarry/internal/site/paging"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	Store       *store.Store
	Audit       *audit.Log
	Contests    *contests.Service
	Problems    *problems.Service
	Submissions *submissions.Service
}

// Request covers the submissions that all its set fields allow.
type Request struct {
	Problem string
	Contest string
	// Submission is a pointer, so that an ID that names nothing is never taken for all submissions.
	Submission *int64
	ErrorsOnly bool
	// Preview holds the results back until they are applied.
	Preview bool
}

// describe is for the audit log.
func (r Request) describe() string {
	submission := ""
	if r.Submission != nil {
		submission = fmt.Sprint(*r.Submission)
	}
	return fmt.Sprintf("{Problem:%s Contest:%s Submission:%s ErrorsOnly:%t Preview:%t}",
		r.Problem, r.Contest, submission, r.ErrorsOnly, r.Preview)
}

// Start is for admins, and for a problem's setters while no contest depends on it.
func (s *Service) Start(ctx context.Context, actor access.Actor, request Request) (store.Rejudge, error) {
	scope, err := s.scopeOf(ctx, actor, request)
	if err != nil {
		return store.Rejudge{}, err
	}
	state := store.Applied
	if request.Preview {
		state = store.Held
	}
	id, err := s.Store.CreateRejudge(ctx, actor.ID, scope, state)
	if err != nil {
		return store.Rejudge{}, err
	}
	s.Audit.Record(ctx, actor, "rejudge", fmt.Sprint(id), request.describe())
	return s.Store.Rejudge(ctx, id)
}

// scopeOf looks up what a request names, and refuses an actor who may not rejudge all of it.
func (s *Service) scopeOf(ctx context.Context, actor access.Actor, request Request) (store.RejudgeScope, error) {
	scope := store.RejudgeScope{ErrorsOnly: request.ErrorsOnly}
	problemSlug := request.Problem
	if request.Submission != nil {
		submission, err := s.Submissions.Get(ctx, actor, *request.Submission)
		if err != nil {
			return store.RejudgeScope{}, err
		}
		scope.SubmissionID = submission.ID
		problemSlug = submission.Problem
	}
	if request.Contest != "" {
		c, err := s.Contests.GetAsOrganiser(ctx, actor, request.Contest)
		if err != nil {
			return store.RejudgeScope{}, err
		}
		scope.ContestID = c.ID
	}
	problemID, err := s.problemToRejudge(ctx, actor, problemSlug)
	if err != nil {
		return store.RejudgeScope{}, err
	}
	scope.ProblemID = problemID
	return scope, nil
}

// problemToRejudge returns 0 for the slug "", which is every problem, and only for admins.
func (s *Service) problemToRejudge(ctx context.Context, actor access.Actor, slug string) (int64, error) {
	if slug == "" {
		return 0, actor.RequireAdmin()
	}
	if err := actor.RequireSignIn(); err != nil {
		return 0, err
	}
	p, err := s.Problems.Find(ctx, actor, slug)
	if err != nil {
		return 0, err
	}
	if err := p.CheckRejudge(); err != nil {
		return 0, err
	}
	return p.ID, nil
}

// Get is for whoever started it, and admins.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (store.Rejudge, error) {
	if err := actor.RequireSetter(); err != nil {
		return store.Rejudge{}, err
	}
	rejudge, err := s.Store.Rejudge(ctx, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return store.Rejudge{}, err
	}
	if err != nil || !access.MayReadRejudge(actor, rejudge.UserID) {
		return store.Rejudge{}, refusal.NotFound("no_rejudge")
	}
	return rejudge, nil
}

// List has the actor's, or for an admin all, newest first.
func (s *Service) List(
	ctx context.Context, actor access.Actor, page paging.Request,
) (paging.Page[store.Rejudge], error) {
	if err := actor.RequireSetter(); err != nil {
		return paging.Page[store.Rejudge]{}, err
	}
	starterID := actor.ID
	if actor.IsAdmin() {
		starterID = 0
	}
	id := func(rejudge store.Rejudge) int64 { return rejudge.ID }
	return paging.NewestFirst(page, id, func(before int64, limit int) ([]store.Rejudge, error) {
		return s.Store.Rejudges(ctx, starterID, before, limit)
	})
}

// checkDecide refuses an actor who may not look into a rejudge and decide it. A contest that has taken the
// problem since the rejudge began puts it out of a setter's hands.
func (s *Service) checkDecide(ctx context.Context, actor access.Actor, id int64) error {
	rejudge, err := s.Get(ctx, actor, id)
	if err != nil {
		return err
	}
	_, err = s.problemToRejudge(ctx, actor, rejudge.Problem)
	return err
}

// Changes lists the submissions to which a rejudge gave another result, or a judge error.
func (s *Service) Changes(
	ctx context.Context, actor access.Actor, id int64, request paging.Request,
) (paging.Page[store.Change], error) {
	if err := s.checkDecide(ctx, actor, id); err != nil {
		return paging.Page[store.Change]{}, err
	}
	submissionID := func(change store.Change) int64 { return change.SubmissionID }
	page, err := paging.NewestFirst(request, submissionID, func(before int64, limit int) ([]store.Change, error) {
		return s.Store.Changes(ctx, id, before, limit)
	})
	if err != nil {
		return paging.Page[store.Change]{}, err
	}
	for i, change := range page.Items {
		if !access.SeesWhyRejudgeFailed(actor, change.InContest) {
			page.Items[i].Error = i18n.Message{}
		}
	}
	return page, nil
}

// Decide applies or drops a preview.
func (s *Service) Decide(
	ctx context.Context, actor access.Actor, id int64, state store.RejudgeState,
) (store.Rejudge, error) {
	if err := s.checkDecide(ctx, actor, id); err != nil {
		return store.Rejudge{}, err
	}
	err := s.Store.DecideRejudge(ctx, id, state)
	if errors.Is(err, store.ErrNotHeld) {
		return store.Rejudge{}, refusal.Conflict("not_held")
	}
	if err != nil {
		return store.Rejudge{}, err
	}
	s.Audit.Record(ctx, actor, "rejudge "+string(state), fmt.Sprint(id), "")
	return s.Store.Rejudge(ctx, id)
}
