package app

import (
	"context"

	"quarry/internal/store"
)

// Health is the state of the whole platform, for monitoring.
type Health struct {
	Postgres, Redis bool // answer. Without Postgres the rest is unknown.
	store.Figures
	Queue []store.Backlog
}

// Health decides nothing on who may know it.
func (a *App) Health(ctx context.Context) (h Health) {
	var err error
	if h.Figures, err = a.store.Figures(ctx); err == nil {
		h.Queue, err = a.store.Backlogs(ctx)
	}
	h.Postgres, h.Redis = err == nil, a.queue.Reachable(context.WithoutCancel(ctx))
	return h
}
