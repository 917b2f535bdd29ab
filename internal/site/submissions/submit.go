// Package submissions takes submissions in, and shows them and their results.
//
// Submit commits a submission with its job, and sends a ticket that wakes a worker. From there the path goes
// on in package worker, which judges it and calls store.FinishSubmission, and in package boards, which takes
// the verdict in when the scoreboard is next read.
package submissions

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"

	"quarry/internal/judge/answers"
	"quarry/internal/site/access"
	"quarry/internal/site/limits"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Queue    *queue.Queue
	Limiter  *limits.Limiter
	Problems *problems.Service
}

const maxKeyLength = 255

var keyPattern = regexp.MustCompile(fmt.Sprintf(`^[ -~]{0,%d}$`, maxKeyLength))

// Receipt says that a submission is stored.
type Receipt struct {
	ID     int64
	Status store.Status
}

// Submit returns once the submission is committed, after which it cannot be lost. Sending the same draft
// with the same key again returns the first submission. The key may be "".
func (s *Service) Submit(ctx context.Context, actor access.Actor, draft problems.Draft, key string) (Receipt, error) {
	if err := actor.RequireSignIn(); err != nil {
		return Receipt{}, err
	}
	if !keyPattern.MatchString(key) {
		return Receipt{}, refusal.Invalid("bad_key", "Max", maxKeyLength)
	}
	p, err := s.Problems.GetForDraft(ctx, actor, draft)
	if err != nil {
		return Receipt{}, err
	}
	if p.Content.OutputOnly {
		draft, err = draft.WithAnswers(answers.ForTests(&p.Content.Facts))
		if err != nil {
			return Receipt{}, err
		}
	}
	submission := s.newSubmission(p, draft, key)
	if err := s.Problems.CheckDraft(ctx, p, draft); err != nil {
		return s.refuseUnlessStored(ctx, actor, submission, err)
	}
	if err := s.Problems.CheckNotSealed(ctx, p); err != nil {
		return Receipt{}, err
	}
	if err := s.Limiter.Submit(ctx, actor.ID, p.TeamID()); err != nil {
		return s.refuseUnlessStored(ctx, actor, submission, err)
	}

	id, tickets, err := s.Store.CreateSubmission(ctx, submission)
	switch {
	case errors.Is(err, store.ErrKeyReused):
		return Receipt{}, refusal.Conflict("key_reused")
	case errors.Is(err, store.ErrTooManyPending):
		return Receipt{}, refusal.TooMany("too_many_pending", "Max", submission.MaxPending)
	case err != nil:
		return Receipt{}, err
	}
	slog.InfoContext(ctx, "stored",
		"submission", id, "user", actor.Username, "problem", p.Slug, "language", draft.Language)
	s.Queue.Send(ctx, tickets)

	mayBeARepeat := key != "" && len(tickets) == 0
	if mayBeARepeat {
		return s.receiptOf(ctx, actor, id), nil
	}
	return Receipt{ID: id, Status: store.Queued}, nil
}

func (s *Service) newSubmission(p problems.Problem, draft problems.Draft, key string) store.NewSubmission {
	submission := store.NewSubmission{
		UserID:         p.Actor.ID,
		ProblemID:      p.ID,
		VersionID:      p.VersionID,
		Language:       draft.Language,
		Source:         draft.Source,
		Ranked:         p.CountsOnPracticeBoard(),
		IdempotencyKey: key,
		MaxPending:     s.Limiter.MaxPendingToSubmit(),
	}
	if c := p.Contest; c != nil && c.Acting() != nil {
		submission.ContestID = c.ID
		submission.ParticipantID = c.Acting().ID
		submission.AfterEnd = c.Over() && !c.Format.Traits().Deadline
		submission.Urgent = c.IsUrgent()
		// It is timed by the reading of the clock that lets it in, so it cannot be let in and yet be late.
		submission.At = &c.Now
	}
	return submission
}

// refuseUnlessStored is for a refusal that the first sending of a submission may not have met: the contest
// may have ended, or the rate limit been reached, while its answer was lost on the way.
func (s *Service) refuseUnlessStored(
	ctx context.Context, actor access.Actor, n store.NewSubmission, refused error,
) (Receipt, error) {
	hasArisenSince := access.IsTooLate(refused) || refusal.Is(refused, refusal.KindTooMany)
	if n.IdempotencyKey == "" || !hasArisenSince {
		return Receipt{}, refused
	}
	id, err := s.Store.SubmissionWithKey(ctx, n)
	if err != nil {
		return Receipt{}, refused
	}
	return s.receiptOf(ctx, actor, id), nil
}

// receiptOf is for a submission that may be further along than the queue. It is stored, so failing to look
// is no failure.
func (s *Service) receiptOf(ctx context.Context, actor access.Actor, id int64) Receipt {
	stored, err := s.Get(ctx, actor, id)
	if err != nil {
		return Receipt{ID: id, Status: store.Queued}
	}
	return Receipt{ID: id, Status: stored.Status}
}
