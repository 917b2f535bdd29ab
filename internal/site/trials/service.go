// Package trials asks workers for what earns and costs nothing: a run on the samples, a probe of a puzzle,
// a search for a small input on which a submission fails, and one for the line at which a try at a puzzle does.
package trials

import (
	"context"
	"errors"

	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/site/limits"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// Service is safe for concurrent use.
type Service struct {
	Store       *store.Store
	Queue       *queue.Queue
	Limiter     *limits.Limiter
	Problems    *problems.Service
	Submissions *submissions.Service
}

// These are kept per user, problem and kind. One more removes the oldest.
const (
	keptRuns   = 5
	keptOthers = 100
)

// solverLanguage is that of a problem's solver and of a puzzle's secret.
const solverLanguage = "go"

// priorityOn puts a run or a probe in a contest behind the contest's submissions, and ahead of practice.
func priorityOn(p problems.Problem) store.Priority {
	if p.Contest != nil && p.Contest.IsUrgent() {
		return store.ContestTrialPriority
	}
	return store.PracticePriority
}

// start stores a trial of the actor's on a problem, and queues it.
func (s *Service) start(ctx context.Context, p problems.Problem, trial store.NewTrial) (store.Trial, error) {
	if err := s.Limiter.Trial(ctx, p.Actor.ID); err != nil {
		return store.Trial{}, err
	}
	trial.UserID = p.Actor.ID
	trial.ProblemID = p.ID
	trial.VersionID = p.VersionID
	trial.MaxPending = s.Limiter.MaxPendingToTry()
	id, tickets, err := s.Store.CreateTrial(ctx, trial)
	if errors.Is(err, store.ErrTooManyPending) {
		return store.Trial{}, refusal.TooMany("too_many_pending", "Max", trial.MaxPending)
	}
	if err != nil {
		return store.Trial{}, err
	}
	s.Queue.Send(ctx, tickets)
	stored, err := s.Store.Trial(ctx, id)
	if err != nil {
		return store.Trial{}, err
	}
	return asSeenBy(p.Actor, stored), nil
}

// ErrNoTrial means that there is none, or none that the actor may know of.
var ErrNoTrial = refusal.NotFound("no_trial")

// Get is for whoever asked for the trial.
func (s *Service) Get(ctx context.Context, actor access.Actor, kind store.TrialKind, id int64) (store.Trial, error) {
	if err := actor.RequireSignIn(); err != nil {
		return store.Trial{}, err
	}
	trial, err := s.Store.Trial(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return store.Trial{}, ErrNoTrial
	}
	if err != nil {
		return store.Trial{}, err
	}
	if trial.Kind != kind || !access.MayReadTrial(actor, trial.UserID) {
		return store.Trial{}, ErrNoTrial
	}
	return asSeenBy(actor, trial), nil
}

// asSeenBy keeps the fact of a failure, even where it hides the cause.
func asSeenBy(reader access.Actor, trial store.Trial) store.Trial {
	if trial.Result != nil && trial.Result.Error != "" && !access.SeesWhyTrialFailed(reader) {
		trial.Result.Error = string(result.JudgeError)
	}
	return trial
}
