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

// Stress starts a search for a small input on which a submission fails, or returns the one begun before.
func (s *Service) Stress(ctx context.Context, actor access.Actor, submissionID int64) (store.Trial, error) {
	submission, err := s.Submissions.Get(ctx, actor, submissionID)
	if err != nil {
		return store.Trial{}, err
	}
	p, err := s.problemToStress(ctx, actor, submission)
	if err != nil {
		return store.Trial{}, err
	}
	return s.start(ctx, p, store.NewTrial{
		Kind:         store.StressTrial,
		SubmissionID: submission.ID,
		Queue:        submission.Language,
		Needs:        []string{solverLanguage},
		Priority:     store.IdlePriority,
		Keep:         keptOthers,
	})
}

// StressOf is for whoever may read the submission. ErrNoTrial means that it could be stressed, and has not
// been.
func (s *Service) StressOf(
	ctx context.Context, actor access.Actor, submission submissions.Submission,
) (store.Trial, error) {
	if _, err := s.problemToStress(ctx, actor, submission); err != nil {
		return store.Trial{}, err
	}
	trial, err := s.Store.TrialOf(ctx, store.StressTrial, submission.ID)
	if errors.Is(err, store.ErrNotFound) {
		return store.Trial{}, ErrNoTrial
	}
	if err != nil {
		return store.Trial{}, err
	}
	return asSeenBy(actor, trial), nil
}

// problemToStress returns the problem of a submission for which a small failing input may be shown.
func (s *Service) problemToStress(
	ctx context.Context, actor access.Actor, submission submissions.Submission,
) (problems.Problem, error) {
	p, err := s.Problems.Get(ctx, actor, submission.Problem, "")
	if err != nil {
		return problems.Problem{}, err
	}
	if err := p.CheckStress(); err != nil {
		return problems.Problem{}, err
	}
	if !p.Content.Stress {
		return problems.Problem{}, refusal.Conflict("no_stress")
	}
	if submission.Report == nil || !submission.Report.Verdict.FailedATest() {
		return problems.Problem{}, refusal.Conflict("nothing_to_stress")
	}
	return p, nil
}
