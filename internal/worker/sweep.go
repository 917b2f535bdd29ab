package worker

import (
	"context"
	"log/slog"
	"slices"
	"time"
)

// sweeper is what a worker remembers from one sweep to the next.
type sweeper struct {
	*worker
	deaths deathWatch
	// The worker last showed signs of life at markedAt, when it served this many languages.
	markedAt        time.Time
	markedLanguages int
}

// sweepUntilDone repairs, ten times a lease, whatever a crash or an outage has left undone. Every
// worker sweeps; the statements are safe to run at once.
func (w *worker) sweepUntilDone(ctx context.Context) {
	var lastOutage time.Time
	failing := false
	s := &sweeper{worker: w}
	for {
		// If we could not reach Postgres, other workers may not have, and need a lease to catch up.
		err := s.sweep(ctx, time.Since(lastOutage) > w.Lease && !failing)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !failing:
			slog.Warn("the sweep failed, and will keep trying", "error", err)
		case err == nil && failing:
			slog.Info("the sweep works again")
		}
		if failing || err != nil {
			lastOutage = time.Now()
		}
		failing = err != nil
		pause(ctx, w.Lease/10)
	}
}

func (s *sweeper) sweep(ctx context.Context, mayRecover bool) error {
	ctx, cancel := context.WithTimeout(ctx, s.Lease/2)
	defer cancel()
	if err := s.markIfDue(ctx); err != nil {
		return err
	}
	hasJobs, err := s.store.HasJobs(ctx)
	if err != nil {
		return err
	}
	s.isSiteIdle.Store(!hasJobs)
	if !hasJobs {
		s.deaths = deathWatch{}
		return nil
	}
	if err := s.store.ForgetBuilders(ctx); err != nil {
		return err
	}
	if err := s.recoverJobs(ctx, mayRecover); err != nil {
		return err
	}
	admitted, err := s.store.AdmitWaiting(ctx)
	if err != nil {
		return err
	}
	s.queue.Send(ctx, admitted)
	unanswered, err := s.store.TicketsToResend(ctx, s.Lease)
	if err != nil {
		return err
	}
	s.queue.Send(ctx, unanswered)
	return nil
}

func (s *sweeper) recoverJobs(ctx context.Context, mayRecover bool) error {
	absent, err := s.store.AbsentWorkers(ctx)
	if err != nil {
		return err
	}
	dead := s.deaths.confirm(absent)
	if !mayRecover {
		return nil
	}
	recovered, err := s.store.RecoverJobs(ctx, s.Lease, dead...)
	if err != nil {
		return err
	}
	if recovered > 0 {
		slog.Warn("took jobs back from a worker that stopped answering", "jobs", recovered)
	}
	return nil
}

// markIfDue shows signs of life at every fourth sweep, and as soon as another language is ready.
func (s *sweeper) markIfDue(ctx context.Context) error {
	served, _ := s.languages.list()
	if len(served) == s.markedLanguages && time.Since(s.markedAt) < s.Lease*4/10 {
		return nil
	}
	if err := s.showSignsOfLife(ctx); err != nil {
		return err
	}
	s.markedAt = time.Now()
	s.markedLanguages = len(served)
	return nil
}

const (
	// builderMemory is how long builds wait for a worker that has gone, if they could do without it.
	builderMemory = time.Hour
	// hopeMemory is that for languages that a worker has yet to test, and may turn out to lack.
	hopeMemory = 10 * time.Second
)

func (w *worker) showSignsOfLife(ctx context.Context) error {
	online := w.judgingAbility().Queues
	if err := w.store.MarkOnline(ctx, online); err != nil {
		return err
	}
	if err := w.store.MarkWorker(ctx, w.name, w.Slots, w.judgingAbility().Languages); err != nil {
		return err
	}
	served, pending := w.languages.list()
	if hoped := slices.Concat(served, pending); len(pending) > 0 && slices.Contains(hoped, "go") {
		if err := w.store.MarkBuilder(ctx, hoped, hopeMemory); err != nil {
			return err
		}
	}
	if !slices.Contains(served, "go") {
		return nil
	}
	return w.store.MarkBuilder(ctx, served, builderMemory)
}
