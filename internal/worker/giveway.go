package worker

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"quarry/internal/judge"
	"quarry/internal/store"
)

// lookInterval is the least time between two looks for more urgent work, however fast a job's tests go by.
const lookInterval = 50 * time.Millisecond

// interlude does more urgent jobs on the core of one that is under way, between two of its tests. That one keeps
// its containers and its lease meanwhile, and then goes on from where it was.
type interlude struct {
	lane     *lane
	slot     *judge.Slot
	priority store.Priority // of the job that waits
	nextLook time.Time
}

// perform sees a claimed job through. ctx stops it from claiming others; jobCtx stops them all.
func (l *lane) perform(ctx, jobCtx context.Context, job store.Job, slot *judge.Slot) (cooldown time.Duration) {
	if job.Priority > store.ContestPriority {
		i := interlude{lane: l, slot: slot, priority: job.Priority, nextLook: time.Now().Add(lookInterval)}
		slot.OnGiveWay(func() { i.serveUrgent(ctx, jobCtx) })
	}
	return heldJob{Job: job, worker: l.worker}.perform(jobCtx, slot)
}

func (i *interlude) serveUrgent(ctx, jobCtx context.Context) {
	for ctx.Err() == nil && time.Now().After(i.nextLook) {
		cooldown, err := i.serveOne(ctx, jobCtx)
		if err != nil {
			cooldown = lookInterval
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			// Or each test would wait for a Postgres that is away, which the job itself has no need of yet.
			cooldown = i.lane.Lease
			slog.Warn("could not give way to a more urgent job", "error", err)
		}
		if cooldown > 0 {
			i.nextLook = time.Now().Add(cooldown)
		}
	}
}

// serveOne returns ErrNotFound if nothing more urgent is waiting.
func (i *interlude) serveOne(ctx, jobCtx context.Context) (cooldown time.Duration, _ error) {
	can := i.lane.unserved()
	if len(can.Queues) == 0 {
		return 0, store.ErrNotFound
	}
	can.AheadOf = i.priority
	claiming, cancel := context.WithTimeout(jobCtx, i.lane.Lease)
	defer cancel()
	job, err := i.lane.store.Claim(claiming, can, i.lane.claimant())
	if err != nil {
		return 0, err
	}
	lent, err := i.slot.Lend()
	if err != nil {
		return 0, errors.Join(err, i.lane.store.ReleaseJob(claiming, job))
	}
	defer lent.Release()
	return i.lane.perform(ctx, jobCtx, job, lent), nil
}

// unserved has the queues whose jobs would have to wait for one of this lane's. Those are its own if it has no
// idle slot. If the host has no free core, a build also keeps submissions waiting.
func (l *lane) unserved() store.Ability {
	can := l.ability()
	if l.engine.Pool.IsContended() {
		if slices.Contains(can.Queues, store.BuildQueue) {
			can.Queues = append(can.Queues, l.judgingAbility().Queues...)
		}
		return can
	}
	if l.hasIdleSlot() {
		return store.Ability{}
	}
	return can
}
