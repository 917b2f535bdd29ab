package trials

import (
	"context"
	"errors"

	"quarry/internal/site/access"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

// FailingLine starts a search for the line of a refuted try that failing inputs reach and passing ones do not, or
// returns the one begun before.
func (s *Service) FailingLine(ctx context.Context, actor access.Actor, submissionID int64) (store.Trial, error) {
	submission, err := s.Submissions.Get(ctx, actor, submissionID)
	if err != nil {
		return store.Trial{}, err
	}
	p, err := s.puzzleToTrace(ctx, actor, submission)
	if err != nil {
		return store.Trial{}, err
	}
	if err := s.Limiter.FailingLine(ctx, actor.ID); err != nil {
		return store.Trial{}, err
	}
	return s.start(ctx, p, store.NewTrial{
		Kind:                 store.LineTrial,
		SubmissionID:         submission.ID,
		Queue:                submission.Language,
		Priority:             store.IdlePriority,
		Keep:                 keptOthers,
		ReplacesOtherVersion: true,
	})
}

// FailingLineOf returns ErrNoTrial if the actor could ask for it, and has not at the puzzle's present version.
func (s *Service) FailingLineOf(
	ctx context.Context, actor access.Actor, submission submissions.Submission,
) (store.Trial, error) {
	p, err := s.puzzleToTrace(ctx, actor, submission)
	if err != nil {
		return store.Trial{}, err
	}
	trial, err := s.Store.TrialOf(ctx, store.LineTrial, submission.ID)
	if errors.Is(err, store.ErrNotFound) {
		return store.Trial{}, ErrNoTrial
	}
	if err != nil {
		return store.Trial{}, err
	}
	if trial.Result != nil && trial.VersionID != p.VersionID {
		return store.Trial{}, ErrNoTrial
	}
	return asSeenBy(actor, trial), nil
}

// puzzleToTrace returns the puzzle of a submission whose failing line the actor may know.
func (s *Service) puzzleToTrace(
	ctx context.Context, actor access.Actor, submission submissions.Submission,
) (problems.Problem, error) {
	if err := access.CheckAskForFailingLine(actor, submission.Facts); err != nil {
		return problems.Problem{}, err
	}
	if submission.Puzzle == nil || submission.Report == nil || !submission.Report.Verdict.FailedATest() {
		return problems.Problem{}, refusal.Conflict("not_refuted")
	}
	p, err := s.Problems.Get(ctx, actor, submission.Problem, submission.Contest)
	if err != nil {
		return problems.Problem{}, err
	}
	if err := s.Problems.CheckHints(ctx, p); err != nil {
		return problems.Problem{}, err
	}
	return p, nil
}
