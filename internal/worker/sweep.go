package worker

import (
	"context"
	"log/slog"
	"slices"
	"time"
)

// sweepUntilDone repairs, ten times a lease, whatever a crash or an outage has left undone. Every
// worker sweeps; the statements are safe to run at once.
func (w *worker) sweepUntilDone(ctx context.Context) {
	var lastOutage time.Time
	failing := false
	for {
		// If we could not reach Postgres, other workers may not have, and need a lease to catch up.
		err := w.sweep(ctx, time.Since(lastOutage) > w.Lease && !failing)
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

func (w *worker) sweep(ctx context.Context, mayRecover bool) error {
	ctx, cancel := context.WithTimeout(ctx, w.Lease/2)
	defer cancel()
	if err := w.showSignsOfLife(ctx); err != nil {
		return err
	}
	if err := w.store.ForgetBuilders(ctx); err != nil {
		return err
	}
	if mayRecover {
		recovered, err := w.store.RecoverJobs(ctx, w.Lease)
		if err != nil {
			return err
		}
		if recovered > 0 {
			slog.Warn("took jobs back from a worker that stopped answering", "jobs", recovered)
		}
	}
	admitted, err := w.store.AdmitWaiting(ctx)
	if err != nil {
		return err
	}
	w.queue.Send(ctx, admitted)
	unanswered, err := w.store.TicketsToResend(ctx, w.Lease)
	if err != nil {
		return err
	}
	w.queue.Send(ctx, unanswered)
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
