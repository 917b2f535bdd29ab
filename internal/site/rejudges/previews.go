package rejudges

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// ErrNotHeld refuses to decide a preview twice.
var ErrNotHeld = refusal.Conflict("not_held")

// CheckApply says why the actor may not apply a preview that Get has returned. A contest that has taken the
// problem since the preview began puts it out of a setter's hands.
func (s *Service) CheckApply(ctx context.Context, actor access.Actor, preview store.Rejudge) error {
	if preview.OfOneContest {
		return s.checkReview(ctx, actor, preview)
	}
	rule := func(p access.Problem) error { return p.CheckApplyRejudge(preview.RejudgeFacts) }
	_, err := s.checkProblem(ctx, actor, preview.Problem, rule)
	return err
}

// Decide applies or drops a preview.
func (s *Service) Decide(
	ctx context.Context, actor access.Actor, id int64, state store.RejudgeState,
) (store.Rejudge, error) {
	preview, err := s.Get(ctx, actor, id)
	if err != nil {
		return store.Rejudge{}, err
	}
	check := s.checkReview
	if state == store.Applied {
		check = s.CheckApply
	}
	if err := check(ctx, actor, preview); err != nil {
		return store.Rejudge{}, err
	}
	err = s.Store.DecideRejudge(ctx, id, state)
	switch {
	case errors.Is(err, store.ErrNotHeld):
		return store.Rejudge{}, ErrNotHeld
	case errors.Is(err, store.ErrStale):
		return store.Rejudge{}, refusal.Conflict("stale_preview")
	case err != nil:
		return store.Rejudge{}, err
	}
	s.Audit.Record(ctx, actor, "rejudge "+string(state), fmt.Sprint(id), "")
	return s.Store.Rejudge(ctx, actor.ID, id)
}

// PreviewAgain drops a preview, and returns a new one of the same scope. Asking twice at once makes only one.
func (s *Service) PreviewAgain(ctx context.Context, actor access.Actor, id int64) (store.Rejudge, error) {
	old, err := s.Get(ctx, actor, id)
	if err != nil {
		return store.Rejudge{}, err
	}
	if err := s.CheckApply(ctx, actor, old); err != nil {
		return store.Rejudge{}, err
	}
	if old.State == store.Applied {
		return store.Rejudge{}, ErrNotHeld
	}
	if _, err := s.Decide(ctx, actor, id, store.Dropped); err != nil && !errors.Is(err, ErrNotHeld) {
		return store.Rejudge{}, err
	}
	request := Request{
		Problem:      old.Problem,
		Contest:      old.Contest,
		ErrorsOnly:   old.ErrorsOnly,
		Preview:      true,
		MayBeARepeat: true,
		practiceOnly: old.PracticeOnly,
	}
	if old.SubmissionID != 0 {
		request.Submission = &old.SubmissionID
	}
	return s.Start(ctx, actor, request)
}
