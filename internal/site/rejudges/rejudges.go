// Package rejudges has submissions judged again, at once or as a preview that is applied or dropped.
package rejudges

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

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
	// MayBeARepeat is for a form, which a double click sends twice. It then makes one preview.
	MayBeARepeat bool

	practiceOnly bool // even if the actor may rescore contests
}

// repeatWindow is far longer than a double click, and too short for a second preview to be meant.
const repeatWindow = 10 * time.Second

// describe is for the audit log.
func (r Request) describe() string {
	submission := ""
	if r.Submission != nil {
		submission = fmt.Sprint(*r.Submission)
	}
	return fmt.Sprintf("{Problem:%s Contest:%s Submission:%s ErrorsOnly:%t Preview:%t}",
		r.Problem, r.Contest, submission, r.ErrorsOnly, r.Preview)
}

// Start is for admins, for a contest's organisers within it, and for a problem's setters while no contest depends on
// it. A setter's leaves out the submissions to contests.
func (s *Service) Start(ctx context.Context, actor access.Actor, request Request) (store.Rejudge, error) {
	scope, err := s.scopeOf(ctx, actor, request)
	if err != nil {
		return store.Rejudge{}, err
	}
	rejudge := store.NewRejudge{RejudgeScope: scope, UserID: actor.ID, State: store.Applied}
	if request.Preview {
		rejudge.State = store.Held
	}
	if request.MayBeARepeat {
		rejudge.RepeatWithin = repeatWindow
	}
	id, isNew, err := s.Store.CreateRejudge(ctx, rejudge)
	if err != nil {
		return store.Rejudge{}, err
	}
	if isNew {
		s.Audit.Record(ctx, actor, "rejudge", fmt.Sprint(id), request.describe())
	}
	return s.Store.Rejudge(ctx, actor.ID, id)
}

// scopeOf looks up what a request names, and refuses an actor who may not rejudge it.
func (s *Service) scopeOf(ctx context.Context, actor access.Actor, request Request) (store.RejudgeScope, error) {
	scope := store.RejudgeScope{
		ErrorsOnly:   request.ErrorsOnly,
		PracticeOnly: request.practiceOnly || !access.RejudgesContests(actor),
	}
	problemSlug := request.Problem
	contestSlug := request.Contest
	if request.Submission != nil {
		submission, err := s.Submissions.Get(ctx, actor, *request.Submission)
		if err != nil {
			return store.RejudgeScope{}, err
		}
		if submission.Contest != "" && !submission.MayRejudge {
			return store.RejudgeScope{}, s.refuseInContest(ctx, actor, submission)
		}
		scope.SubmissionID = submission.ID
		problemSlug = submission.Problem
		contestSlug = cmp.Or(contestSlug, submission.Contest)
	}
	if contestSlug != "" {
		return s.narrowToContest(ctx, actor, scope, contestSlug, problemSlug)
	}
	problemID, err := s.checkProblem(ctx, actor, problemSlug, access.Problem.CheckRejudge)
	if err != nil {
		return store.RejudgeScope{}, err
	}
	scope.ProblemID = problemID
	return scope, nil
}

// refuseInContest says why the actor may not rejudge a submission to a contest that they do not organise.
func (s *Service) refuseInContest(ctx context.Context, actor access.Actor, submission submissions.Submission) error {
	if submission.Facts.Entry.Role != "" {
		return access.ErrOrganisersRejudge
	}
	_, err := s.checkProblem(ctx, actor, submission.Problem, access.Problem.CheckRejudge)
	return cmp.Or[error](err, access.ErrOrganisersRejudge)
}

// narrowToContest is for its organisers, who need no role in its problems. problemSlug may be "".
func (s *Service) narrowToContest(
	ctx context.Context, actor access.Actor, scope store.RejudgeScope, contestSlug, problemSlug string,
) (store.RejudgeScope, error) {
	c, err := s.Contests.GetAsOrganiser(ctx, actor, contestSlug)
	if err != nil {
		return store.RejudgeScope{}, err
	}
	scope.ContestID = c.ID
	scope.PracticeOnly = false
	if problemSlug == "" {
		return scope, nil
	}
	p, err := s.Problems.Find(ctx, actor, problemSlug)
	if err != nil {
		return store.RejudgeScope{}, err
	}
	_, isInContest := c.FindProblem(p.Slug)
	if !isInContest && scope.SubmissionID == 0 && !p.MayPractise() {
		return store.RejudgeScope{}, access.NoProblem(problemSlug)
	}
	scope.ProblemID = p.ID
	return scope, nil
}

// requireReader refuses anyone who could have no rejudge to read.
func (s *Service) requireReader(ctx context.Context, actor access.Actor) error {
	if actor.IsSetter() {
		return nil
	}
	isStaff, err := s.Store.IsOrganiserOrJudge(ctx, actor.ID)
	if err != nil || isStaff {
		return err
	}
	return actor.RequireSetter()
}

// checkProblem returns the ID of a problem if a rule lets the actor through. The slug "" is every problem, which
// has the ID 0 and is only for admins.
func (s *Service) checkProblem(
	ctx context.Context, actor access.Actor, slug string, rule func(access.Problem) error,
) (int64, error) {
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
	if err := rule(p.Problem); err != nil {
		return 0, err
	}
	return p.ID, nil
}

// Get returns a rejudge that the actor may read. To any other setter or staff it does not exist.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (store.Rejudge, error) {
	if err := s.requireReader(ctx, actor); err != nil {
		return store.Rejudge{}, err
	}
	rejudge, err := s.Store.Rejudge(ctx, actor.ID, id)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return store.Rejudge{}, err
	}
	if err != nil || !access.MayReadRejudge(actor, rejudge.RejudgeFacts) {
		return store.Rejudge{}, refusal.NotFound("no_rejudge")
	}
	return rejudge, nil
}

// List has those that the actor may read, newest first.
func (s *Service) List(
	ctx context.Context, actor access.Actor, page paging.Request,
) (paging.Page[store.Rejudge], error) {
	if err := s.requireReader(ctx, actor); err != nil {
		return paging.Page[store.Rejudge]{}, err
	}
	id := func(rejudge store.Rejudge) int64 { return rejudge.ID }
	return paging.NewestFirst(page, id, func(before int64, limit int) ([]store.Rejudge, error) {
		return s.Store.Rejudges(ctx, actor, before, limit)
	})
}

// checkReview refuses an actor who may not drop a rejudge that Get has returned.
func (s *Service) checkReview(ctx context.Context, actor access.Actor, rejudge store.Rejudge) error {
	if rejudge.OfOneContest {
		_, err := s.Contests.GetAsOrganiser(ctx, actor, rejudge.Contest)
		return err
	}
	rule := func(p access.Problem) error { return p.CheckReviewRejudge(rejudge.RejudgeFacts) }
	_, err := s.checkProblem(ctx, actor, rejudge.Problem, rule)
	return err
}

// Changes lists the submissions to which a rejudge that Get has returned gave another result, or a judge error.
func (s *Service) Changes(
	ctx context.Context, actor access.Actor, rejudge store.Rejudge, request paging.Request,
) (paging.Page[store.Change], error) {
	seesCause, err := s.checkListChanges(ctx, actor, rejudge)
	if err != nil {
		return paging.Page[store.Change]{}, err
	}
	submissionID := func(change store.Change) int64 { return change.SubmissionID }
	page, err := paging.NewestFirst(request, submissionID, func(before int64, limit int) ([]store.Change, error) {
		return s.Store.Changes(ctx, rejudge.ID, before, limit)
	})
	if err != nil {
		return paging.Page[store.Change]{}, err
	}
	for i, change := range page.Items {
		if !seesCause(change) {
			page.Items[i].Error = i18n.Message{}
		}
	}
	return page, nil
}

// checkListChanges also says of which changes the actor may know the cause of a judge error.
func (s *Service) checkListChanges(
	ctx context.Context, actor access.Actor, rejudge store.Rejudge,
) (seesCause func(store.Change) bool, err error) {
	if !rejudge.OfOneContest {
		seesCause = func(change store.Change) bool { return access.SeesWhyRejudgeFailed(actor, change.Contest != "") }
		return seesCause, s.checkReview(ctx, actor, rejudge)
	}
	c, err := s.Contests.GetAsStaff(ctx, actor, rejudge.Contest)
	if err != nil {
		return nil, err
	}
	return func(change store.Change) bool { return c.SeesSecretsOf(change.Problem) }, nil
}
