package worker

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"quarry/internal/judge"
)

// recallInterval is how often a slot that has been lent looks whether someone is waiting for it.
const recallInterval = 10 * time.Millisecond

// lend is a judge.Lender. It lends an idle slot with a core of its own, unless a job could use it.
func (l *lane) lend(ctx context.Context) (judge.Loan, bool) {
	if !l.hasIdleSlot() || !l.isQueueEmpty(ctx) || !l.reserve() {
		return judge.Loan{}, false
	}
	slot, err := l.engine.TryAcquire()
	if err != nil {
		slog.Warn("could not use an idle slot for a submission's tests", "error", err)
	}
	if slot == nil {
		<-l.slots
		return judge.Loan{}, false
	}
	l.lent.Add(1)
	lasts, recall := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for pause(lasts, recallInterval) {
			if l.waiting.Load() > 0 || l.engine.Pool.IsContended() {
				recall()
			}
		}
	})
	giveBack := func() {
		recall()
		watcher.Wait()
		slot.Release()
		l.lent.Add(-1)
		<-l.slots
	}
	return judge.Loan{Slot: slot, Lasts: lasts, GiveBack: giveBack}, true
}

// isQueueEmpty is false if Postgres does not say so at once.
func (l *lane) isQueueEmpty(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, l.Lease/10)
	defer cancel()
	hasJobs, err := l.store.HasOverdue(ctx, l.ability(), 0)
	if err != nil {
		return false
	}
	return !hasJobs
}
