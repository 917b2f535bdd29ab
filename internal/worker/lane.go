package worker

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"quarry/internal/judge"
	"quarry/internal/store"
)

// overdueAfter is how long a job's ticket may take before an idle slot goes and gets the job.
const overdueAfter = 2 * time.Second

// corePatience is how long a slot waits for a core before it asks for that of a language's preparation.
const corePatience = 200 * time.Millisecond

// lane is a fixed number of slots that serve some queues, which grow as languages come online.
//
// A ticket wakes a slot, but does not choose its job: asynq's queues cannot order work across
// languages and priorities, so the slot claims whatever Postgres ranks first. It keeps the ticket,
// and goes on claiming, until the ticket's own job has been taken by someone. That way every queued
// job has either a ticket in Redis or a slot working towards it.
type lane struct {
	*worker
	ability func() store.Ability
	slots   chan struct{} // holds a token per busy slot
	lent    atomic.Int32  // of the busy slots, those that run another's tests
	waiting atomic.Int32  // how many want a slot for a job, and have none yet

	heard         []string // the queues whose tickets it is listening for
	stopListening func()
}

func newLane(w *worker, ability func() store.Ability, slots int) *lane {
	return &lane{worker: w, ability: ability, slots: make(chan struct{}, slots), stopListening: func() {}}
}

// run serves until ctx ends and its jobs are finished or handed back.
func (l *lane) run(ctx context.Context) {
	jobCtx, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer abort()
	l.dispatch(ctx, jobCtx)
	deadline := time.AfterFunc(l.Drain, abort)
	defer deadline.Stop()
	l.stopListening()
	for range cap(l.slots) {
		l.slots <- struct{}{}
	}
}

// dispatch sets slots to work until ctx ends.
func (l *lane) dispatch(ctx, jobCtx context.Context) {
	for {
		l.listen(ctx, jobCtx)
		if !pause(ctx, l.Lease/10) {
			return
		}
		// Tickets do not come while Redis is down, or while it thinks that a dead worker has them.
		spare := cap(l.slots) - len(l.slots) + int(l.lent.Load()) - int(l.waiting.Load())
		if len(l.heard) > 0 && spare > 0 && !l.isSiteIdle.Load() && l.hasOverdue(ctx) {
			for range spare {
				go l.serveWhenFree(ctx, jobCtx, nil)
			}
		}
	}
}

// listen replaces the listener if the queues have changed. The new one starts before the old one stops,
// and stopping leaves a slot at its job, so at worst a ticket is heard twice.
func (l *lane) listen(ctx, jobCtx context.Context) {
	queues := l.ability().Queues
	if slices.Equal(queues, l.heard) {
		return
	}
	stop := l.queue.Listen(queues, cap(l.slots), func(ticket store.Ticket) { l.serveWhenFree(ctx, jobCtx, &ticket) })
	l.stopListening()
	l.heard = queues
	l.stopListening = stop
}

// serveWhenFree waits for a slot. One that has been lent is given back to it at once.
func (l *lane) serveWhenFree(ctx, jobCtx context.Context, ticket *store.Ticket) {
	l.waiting.Add(1)
	select {
	case l.slots <- struct{}{}:
		l.waiting.Add(-1)
		l.serve(ctx, jobCtx, ticket)
	case <-ctx.Done():
		l.waiting.Add(-1)
	}
}

func (l *lane) hasIdleSlot() bool { return len(l.slots) < cap(l.slots) }

func (l *lane) hasOverdue(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, l.Lease)
	defer cancel()
	overdue, _ := l.store.HasOverdue(ctx, l.ability(), overdueAfter) // the sweep reports an outage
	return overdue
}

func (l *lane) hasForeground(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, l.Lease)
	defer cancel()
	found, _ := l.store.HasForeground(ctx, l.ability()) // the sweep reports an outage
	return found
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
// the queues are empty. ctx stops it from claiming; jobCtx stops the job that it has.
func (l *lane) serve(ctx, jobCtx context.Context, ticket *store.Ticket) {
	defer func() { <-l.slots }()
	for ctx.Err() == nil {
		served, cooldown, err := l.serveOne(ctx, jobCtx)
		if err != nil {
			if !errors.Is(err, store.ErrNotFound) && ctx.Err() == nil {
				slog.Warn("could not claim a job", "error", err)
			}
			return
		}
		pause(ctx, cooldown)
		if ticket != nil && (served == *ticket || !l.isQueued(ctx, *ticket)) {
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
func (l *lane) serveOne(ctx, jobCtx context.Context) (_ store.Ticket, cooldown time.Duration, _ error) {
	slot, err := l.acquire(ctx)
	if err != nil {
		return store.Ticket{}, 0, err
	}
	defer slot.Release()
	// Not under ctx: a claim that committed as we stopped would be lost until its lease ran out.
	claiming, cancel := context.WithTimeout(jobCtx, l.Lease)
	defer cancel()
	job, err := l.claim(claiming)
	if err != nil {
		return store.Ticket{}, 0, err
	}
	return job.Ticket, l.perform(ctx, jobCtx, job, slot), nil
}

// claim begins no import or background build while a submission is waiting for one of this worker's cores.
func (l *lane) claim(ctx context.Context) (_ store.Job, err error) {
	can := l.ability()
	if slices.Contains(can.Queues, store.BuildQueue) {
		if can.IsBusy, err = l.store.HasOverdue(ctx, l.judgingAbility(), 0); err != nil {
			return store.Job{}, err
		}
	}
	return l.store.Claim(ctx, can, l.claimant())
}

// acquire waits for a core, and takes that of a language's preparation if there is a job for it. There
// may be none: a ticket can be for background work, or for a job that only another worker can take.
func (l *lane) acquire(ctx context.Context) (*judge.Slot, error) {
	waiting, stop := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer stop()
	watcher.Go(func() {
		for pause(waiting, corePatience) {
			if interrupt := l.preparer.interrupter(); interrupt != nil && l.hasForeground(waiting) {
				interrupt()
			}
		}
	})
	return l.engine.Acquire(ctx)
}
