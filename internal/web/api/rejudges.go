package api

import (
	"net/http"
	"time"

	"quarry/internal/app"
	"quarry/internal/store"
)

// RejudgeOptions is the body that starts a rejudge.
type RejudgeOptions struct {
	Preview    bool `json:"preview,omitempty" doc:"Holds the results back until they are applied."`
	ErrorsOnly bool `json:"errors_only,omitempty" doc:"Takes only submissions with a judge error."`
}

// Rejudge is one and how far it has come.
type Rejudge struct {
	ID         string             `json:"id"`
	State      store.RejudgeState `json:"state" enum:"held,applied,dropped"`
	Problem    string             `json:"problem,omitempty"`
	Contest    string             `json:"contest,omitempty"`
	Submission string             `json:"submission,omitempty"`
	Pending    int                `json:"pending"`
	Done       int                `json:"done"`
	Changed    int                `json:"changed"`
	Errors     int                `json:"judge_errors" doc:"Its results that are judge errors."`
	OpenErrors int                `json:"open_judge_errors" doc:"Those of them that count now, and await a retry."`
	User       string             `json:"user"`
	CreatedAt  time.Time          `json:"created_at"`
}

func newRejudge(r store.Rejudge) Rejudge {
	out := Rejudge{
		ID:         app.FormatID(r.ID),
		State:      r.State,
		Problem:    r.Problem,
		Contest:    r.Contest,
		Pending:    r.Pending,
		Done:       r.Done,
		Changed:    r.Change,
		Errors:     r.Errors,
		OpenErrors: r.OpenErrors,
		User:       r.Username,
		CreatedAt:  r.CreatedAt.UTC(),
	}
	if r.SubmissionID != 0 {
		out.Submission = app.FormatID(r.SubmissionID)
	}
	return out
}

func rejudgeAnswer(r store.Rejudge, err error) (*answer[Rejudge], error) {
	return &answer[Rejudge]{newRejudge(r)}, err
}

// Change is a submission to which a rejudge gave another result, or a judge error.
type Change struct {
	Submission string        `json:"submission"`
	User       string        `json:"user"`
	Problem    string        `json:"problem"`
	Old        store.Outcome `json:"old"`
	New        store.Outcome `json:"new"`
	Error      string        `json:"error,omitempty" doc:"The cause of a judge error."`
}

func (s server) startRejudge(r request, what app.RejudgeRequest, body *RejudgeOptions) (*answer[Rejudge], error) {
	what.Preview, what.ErrorsOnly = orZero(body).Preview, orZero(body).ErrorsOnly
	return rejudgeAnswer(s.app.StartRejudge(r.ctx, r.caller, what))
}

func (s server) registerRejudges() {
	type bySlug struct {
		SlugPath
		Body *RejudgeOptions
	}
	route(s, guarded(send(http.MethodPost, "/problems/{slug}/rejudge", "rejudge-problem", http.StatusAccepted)),
		func(r request, in *bySlug) (*answer[Rejudge], error) {
			return s.startRejudge(r, app.RejudgeRequest{Problem: in.Slug}, in.Body)
		})
	route(s, guarded(send(http.MethodPost, "/contests/{slug}/rejudge", "rejudge-contest", http.StatusAccepted)),
		func(r request, in *bySlug) (*answer[Rejudge], error) {
			return s.startRejudge(r, app.RejudgeRequest{Contest: in.Slug}, in.Body)
		})
	route(s, guarded(send(http.MethodPost, "/submissions/{id}/rejudge", "rejudge-submission", http.StatusAccepted)),
		func(r request, in *struct {
			ID   string `path:"id"`
			Body *RejudgeOptions
		},
		) (*answer[Rejudge], error) {
			return s.startRejudge(r, app.RejudgeRequest{Submission: in.ID}, in.Body)
		})
	route(s, guarded(send(http.MethodPost, "/rejudges/errors", "retry-errors", http.StatusAccepted)),
		func(r request, _ *struct{}) (*answer[Rejudge], error) {
			return s.startRejudge(r, app.RejudgeRequest{}, &RejudgeOptions{ErrorsOnly: true})
		})
	route(s, guarded(get("/rejudges", "list-rejudges")), func(r request, in *PageQuery) (*answer[List[Rejudge]], error) {
		page, err := s.app.Rejudges(r.ctx, r.caller, in.request())
		return list(page, newRejudge), err
	})
	route(s, guarded(get("/rejudges/{id}", "get-rejudge")), func(r request, in *idPath) (*answer[Rejudge], error) {
		return rejudgeAnswer(s.app.Rejudge(r.ctx, r.caller, in.ID))
	})
	route(s, guarded(get("/rejudges/{id}/changes", "list-changes")),
		func(r request, in *struct {
			ID string `path:"id"`
			PageQuery
		},
		) (*answer[List[Change]], error) {
			page, err := s.app.Changes(r.ctx, r.caller, in.ID, in.request())
			return list(page, func(c store.Change) Change {
				return Change{app.FormatID(c.SubmissionID), c.User, c.Problem, c.Old, c.New, c.Error.String()}
			}), err
		})
	for verb, state := range map[string]store.RejudgeState{"apply": store.Applied, "drop": store.Dropped} {
		route(s, guarded(send(http.MethodPost, "/rejudges/{id}/"+verb, verb+"-rejudge", http.StatusOK)),
			func(r request, in *idPath) (*answer[Rejudge], error) {
				return rejudgeAnswer(s.app.DecideRejudge(r.ctx, r.caller, in.ID, state))
			})
	}
}
