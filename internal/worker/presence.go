package worker

import (
	"context"
	"log/slog"
	"slices"
	"sync"

	"quarry/internal/store"
)

// showPresence holds the lock by which other workers know that this one lives, until stop is called. It returns
// once the lock is held, or the first try has failed. Jobs that are claimed without it have only their leases.
func (w *worker) showPresence(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	tried := make(chan struct{})
	noteTried := sync.OnceFunc(func() { close(tried) })
	var keeper sync.WaitGroup
	keeper.Go(func() {
		for ctx.Err() == nil {
			err := w.store.KeepPresence(ctx, w.presence, w.Lease, noteTried)
			noteTried()
			slog.Debug("the connection that shows this worker to be alive has ended", "error", err)
			pause(ctx, w.Lease/40)
		}
	})
	<-tried
	return func() {
		cancel()
		keeper.Wait()
	}
}

// deathWatch tells dead workers from those that have lost a connection, and will have another in a moment.
type deathWatch struct {
	absentLastTime []store.Presence
}

// confirm takes the workers that a sweep finds absent, and returns those that the one before found absent too.
func (d *deathWatch) confirm(absent []store.Presence) (dead []store.Presence) {
	for _, worker := range absent {
		if slices.Contains(d.absentLastTime, worker) {
			dead = append(dead, worker)
		}
	}
	d.absentLastTime = absent
	return dead
}
