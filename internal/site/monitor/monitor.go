// Package monitor reports on the queue, the workers and the services.
package monitor

import (
	"context"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// Service is safe for concurrent use.
type Service struct {
	Store *store.Store
	Queue *queue.Queue

	disk diskState
}

// Overview is the state of judging.
type Overview struct {
	Queue    []store.Backlog
	Workers  []store.Worker
	Timeline []store.Interval // the last hour, by the minute
}

// Overview is for admins.
func (s *Service) Overview(ctx context.Context, actor access.Actor) (Overview, error) {
	if err := actor.RequireAdmin(); err != nil {
		return Overview{}, err
	}
	backlogs, err := s.Store.Backlogs(ctx)
	if err != nil {
		return Overview{}, err
	}
	workers, err := s.Store.Workers(ctx)
	if err != nil {
		return Overview{}, err
	}
	from := time.Now().Truncate(time.Minute).Add(-(store.TimelineIntervals - 1) * time.Minute)
	timeline, err := s.Store.Timeline(ctx, 0, from, time.Minute)
	if err != nil {
		return Overview{}, err
	}
	return Overview{Queue: backlogs, Workers: workers, Timeline: timeline}, nil
}

// Health is the state of the whole platform, for monitoring.
type Health struct {
	RedisUp    bool
	DiskIsFull bool // the database's
	PostgresUp bool // without it the rest is unknown
	store.Figures
	Queue []store.Backlog
}

// Health decides nothing on who may know it, since it must work while Postgres is down.
func (s *Service) Health(ctx context.Context) Health {
	health := s.readPostgres(ctx)
	health.DiskIsFull = s.DiskIsFull(ctx)
	// Postgres may have used up the time, which says nothing of Redis.
	health.RedisUp = s.Queue.Reachable(context.WithoutCancel(ctx))
	return health
}

func (s *Service) readPostgres(ctx context.Context) Health {
	figures, err := s.Store.Figures(ctx)
	if err != nil {
		return Health{}
	}
	backlogs, err := s.Store.Backlogs(ctx)
	if err != nil {
		return Health{}
	}
	return Health{PostgresUp: true, Figures: figures, Queue: backlogs}
}
