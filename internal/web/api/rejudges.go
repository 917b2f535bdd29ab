package api

import (
	"net/http"

	"quarry/internal/site/rejudges"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerRejudges() {
	route(s, guarded(post("/problems/{slug}/rejudge", "rejudge-problem", http.StatusAccepted)), s.rejudgeProblem)
	route(s, guarded(post("/contests/{slug}/rejudge", "rejudge-contest", http.StatusAccepted)), s.rejudgeContest)
	route(s, guarded(post("/submissions/{id}/rejudge", "rejudge-submission", http.StatusAccepted)), s.rejudgeSubmission)
	route(s, guarded(post("/rejudges/errors", "retry-errors", http.StatusAccepted)), s.retryErrors)
	route(s, guarded(get("/rejudges", "list-rejudges")), s.listRejudges)
	route(s, guarded(get("/rejudges/{id}", "get-rejudge")), s.getRejudge)
	route(s, guarded(get("/rejudges/{id}/changes", "list-changes")), s.listChanges)
	route(s, guarded(post("/rejudges/{id}/apply", "apply-rejudge", http.StatusOK)), s.decideRejudge(store.Applied))
	route(s, guarded(post("/rejudges/{id}/drop", "drop-rejudge", http.StatusOK)), s.decideRejudge(store.Dropped))
}

func newRejudge(r store.Rejudge) wire.Rejudge {
	return wire.Rejudge{
		ID:         httpx.FormatID(r.ID),
		State:      string(r.State),
		Problem:    r.Problem,
		Contest:    r.Contest,
		Submission: optionalID(r.SubmissionID),
		Pending:    r.Pending,
		Done:       r.Done,
		Changed:    r.Changed,
		Errors:     r.Errors,
		OpenErrors: r.OpenErrors,
		User:       r.Username,
		CreatedAt:  r.CreatedAt.UTC(),

		Stale:        r.Stale,
		PracticeOnly: r.PracticeOnly,
		LeftOut:      r.LeftOut,
	}
}

type rejudgeSlugInput struct {
	SlugPath
	Body *wire.RejudgeOptions
}

func (s server) rejudgeProblem(r request, in *rejudgeSlugInput) (wire.Rejudge, error) {
	return s.startRejudge(r, rejudges.Request{Problem: in.Slug}, orZero(in.Body))
}

func (s server) rejudgeContest(r request, in *rejudgeSlugInput) (wire.Rejudge, error) {
	return s.startRejudge(r, rejudges.Request{Contest: in.Slug}, orZero(in.Body))
}

type rejudgeSubmissionInput struct {
	IDPath
	Body *wire.RejudgeOptions
}

func (s server) rejudgeSubmission(r request, in *rejudgeSubmissionInput) (wire.Rejudge, error) {
	return s.startRejudge(r, rejudges.Request{Submission: new(in.id())}, orZero(in.Body))
}

func (s server) retryErrors(r request, _ *noInput) (wire.Rejudge, error) {
	return s.startRejudge(r, rejudges.Request{}, wire.RejudgeOptions{ErrorsOnly: true})
}

func (s server) startRejudge(r request, scope rejudges.Request, options wire.RejudgeOptions) (wire.Rejudge, error) {
	scope.Preview = options.Preview
	scope.ErrorsOnly = options.ErrorsOnly
	rejudge, err := s.site.Rejudges.Start(r.ctx, r.actor, scope)
	if err != nil {
		return wire.Rejudge{}, err
	}
	return newRejudge(rejudge), nil
}

func (s server) listRejudges(r request, in *PageQuery) (wire.List[wire.Rejudge], error) {
	page, err := s.site.Rejudges.List(r.ctx, r.actor, in.page())
	if err != nil {
		return wire.List[wire.Rejudge]{}, err
	}
	return pageOf(page, newRejudge), nil
}

func (s server) getRejudge(r request, in *IDPath) (wire.Rejudge, error) {
	rejudge, err := s.site.Rejudges.Get(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.Rejudge{}, err
	}
	return newRejudge(rejudge), nil
}

type listChangesInput struct {
	IDPath
	PageQuery
}

func (s server) listChanges(r request, in *listChangesInput) (wire.List[wire.Change], error) {
	rejudge, err := s.site.Rejudges.Get(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.List[wire.Change]{}, err
	}
	page, err := s.site.Rejudges.Changes(r.ctx, r.actor, rejudge, in.page())
	if err != nil {
		return wire.List[wire.Change]{}, err
	}
	return pageOf(page, newChange), nil
}

func newChange(change store.Change) wire.Change {
	return wire.Change{
		Submission: httpx.FormatID(change.SubmissionID),
		User:       change.User,
		Problem:    change.Problem,
		Old:        newOutcome(change.Old),
		New:        newOutcome(change.New),
		Error:      change.Error.String(),
	}
}

func newOutcome(outcome store.Outcome) wire.Outcome {
	served := wire.Outcome{
		Verdict:        outcome.Verdict,
		Score:          outcome.Score,
		Rating:         outcome.Rating,
		PracticePoints: outcome.PracticePoints,
		ContestPoints:  outcome.ContestPoints,
	}
	for _, group := range outcome.Groups {
		served.GroupScores = append(served.GroupScores, wire.NewGroupResult(group))
	}
	return served
}

func (s server) decideRejudge(state store.RejudgeState) func(request, *IDPath) (wire.Rejudge, error) {
	return func(r request, in *IDPath) (wire.Rejudge, error) {
		rejudge, err := s.site.Rejudges.Decide(r.ctx, r.actor, in.id(), state)
		if err != nil {
			return wire.Rejudge{}, err
		}
		return newRejudge(rejudge), nil
	}
}
