package worker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"quarry/internal/store"
)

// overdueAfter is how long a job's ticket may take before an idle slot goes and gets the job.
const overdueAfter = 2 * time.Second

// lane is a fixed number of slots that serve some queues.
//
// A ticket wakes a slot, but does not choose its job: asynq's queues cannot order work across
// languages and priorities, so the slot claims whatever Postgres ranks first. It keeps the ticket,
// and goes on claiming, until the ticket's own job has been taken by someone. That way every queued
// job has either a ticket in Redis or a slot working towards it.
type lane struct {
	*worker
	queues []string
	slots  chan struct{} // holds a token per busy slot
}

func newLane(w *worker, queues []string, slots int) *lane {
	return &lane{worker: w, queues: queues, slots: make(chan struct{}, slots)}
}

// run serves until ctx ends and its jobs are finished or handed back.
func (l *lane) run(ctx context.Context) error {
	jobs, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer abort()
	stopListening, err := l.queue.Listen(l.queues, cap(l.slots), func(ticket store.Ticket) {
		select {
		case l.slots <- struct{}{}:
			l.serve(ctx, jobs, &ticket)
		case <-ctx.Done():
		}
	})
	if err != nil {
		return err
	}
	// Tickets do not come while Redis is down, or while it thinks that a dead worker has them.
	for pause(ctx, l.Lease/10) {
		if len(l.slots) < cap(l.slots) && l.hasOverdue(ctx) {
			for l.reserve() {
				go l.serve(ctx, jobs, nil)
			}
		}
	}
	deadline := time.AfterFunc(l.Drain, abort)
	defer deadline.Stop()
	stopListening()
	for range cap(l.slots) {
		l.slots <- struct{}{}
	}
	return nil
}

func (l *lane) hasOverdue(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, l.Lease)
	defer cancel()
	overdue, _ := l.store.HasOverdue(ctx, l.queues, overdueAfter) // the sweep reports an outage
	return overdue
}

func (l *lane) reserve() bool {
	select {
	case l.slots <- struct{}{}:
		return true
	default:
		return false
	}
}

// serve works in a slot that the caller has reserved, and frees it. With no ticket it goes on until
// the queues are empty. ctx stops it from claiming; jobs stops the job that it has.
func (l *lane) serve(ctx, jobs context.Context, ticket *store.Ticket) {
	defer func() { <-l.slots }()
	for ctx.Err() == nil {
		done, rest, err := l.serveOne(ctx, jobs)
		if err != nil {
			if !errors.Is(err, store.ErrNotFound) && ctx.Err() == nil {
				slog.Warn("could not claim a job", "error", err)
			}
			return
		}
		pause(ctx, rest)
		if ticket != nil && (done == *ticket || !l.isQueued(ctx, *ticket)) {
			return
		}
	}
}

func (l *lane) isQueued(ctx context.Context, ticket store.Ticket) bool {
	ctx, cancel := context.WithTimeout(ctx, l.Lease)
	defer cancel()
	queued, _ := l.store.IsQueued(ctx, ticket) // if Postgres is away, the job is found when overdue
	return queued
}

// serveOne gets a core before it claims, so that no job sits leased while another worker is free.
func (l *lane) serveOne(ctx, jobs context.Context) (_ store.Ticket, rest time.Duration, _ error) {
	slot, err := l.engine.Acquire(ctx)
	if err != nil {
		return store.Ticket{}, 0, err
	}
	defer slot.Release()
	// Not under ctx: a claim that committed as we stopped would be lost until its lease ran out.
	claiming, cancel := context.WithTimeout(jobs, l.Lease)
	defer cancel()
	job, err := l.store.ClaimJob(claiming, l.queues, l.name, l.Lease)
	if err == nil {
		rest = l.perform(jobs, slot, job)
	}
	return job.Ticket, rest, err
}
