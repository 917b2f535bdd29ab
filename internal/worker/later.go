package worker

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"quarry/internal/store"
)

// leasesOfPatience is how long, in leases, a language gives way to other work before it takes its turn.
const leasesOfPatience = 30

// preparer brings a worker's pending languages online, one at a time, while the worker judges.
//
// A language that jobs are waiting for goes first, and is work like any other. One that the site offers
// already is tried at once, since it is most likely prepared and needs only its self-test. The rest wait
// until the worker has been idle for a moment, which on a first start is after the site is ready.
// A preparation that keeps a job from getting a core is stopped, and begun again when it is quiet.
// Background builds neither delay it nor stop it.
type preparer struct {
	*worker
	eager      []string  // offered by the site, and not tried yet
	quietSince time.Time // when the worker was last seen to have work

	mu        sync.Mutex
	interrupt context.CancelFunc // nil unless a preparation that gives way is running
}

// run returns once every language is settled, or ctx ends. An error means that the worker is of no use.
func (p *preparer) run(ctx context.Context) error {
	p.quietSince = time.Now()
	registered, _ := p.store.Languages(ctx) // without them, all wait for a quiet moment
	for _, l := range registered {
		p.eager = append(p.eager, l.ID)
	}
	for ctx.Err() == nil {
		served, pending := p.languages.list()
		if len(pending) == 0 {
			return checkServed(served)
		}
		if err := p.settleOne(ctx, pending); err != nil && ctx.Err() == nil {
			return err
		}
	}
	return nil
}

// checkServed is for once every language is settled.
func checkServed(served []string) error {
	if len(served) == 0 {
		return errNoLanguage
	}
	if !slices.Contains(served, "go") {
		slog.Warn("this worker will build no packages, since it lacks Go")
	}
	return nil
}

// settleOne tries until one of the pending languages has passed or failed, or ctx ends.
func (p *preparer) settleOne(ctx context.Context, pending []string) error {
	deadline := time.Now().Add(leasesOfPatience * p.Lease)
	for ctx.Err() == nil {
		id, givesWay := p.next(ctx, pending, deadline)
		if id == "" {
			pause(ctx, p.Lease/40)
			continue
		}
		if settled, err := p.try(ctx, id, givesWay); settled || err != nil {
			return err
		}
	}
	return nil
}

// next returns "" if it is no language's turn yet.
func (p *preparer) next(ctx context.Context, pending []string, deadline time.Time) (id string, givesWay bool) {
	demand, err := p.demand(ctx)
	if err != nil { // the sweep reports an outage
		return "", false
	}
	if demand.Busy {
		p.quietSince = time.Now()
	}
	if id := firstAmong(pending, demand.Awaited); id != "" {
		return id, false
	}
	if id := firstAmong(pending, p.eager); id != "" {
		return id, true
	}
	if time.Now().After(deadline) {
		return pending[0], false
	}
	if time.Since(p.quietSince) > p.Lease/10 {
		return pending[0], true
	}
	return "", false
}

func (p *preparer) demand(ctx context.Context) (store.Demand, error) {
	ctx, cancel := context.WithTimeout(ctx, p.Lease)
	defer cancel()
	served, _ := p.languages.list()
	queues := slices.Concat(p.judgingAbility().Queues, p.buildingAbility().Queues)
	return p.store.Demand(ctx, p.name, store.Ability{Queues: queues, Languages: served})
}

func firstAmong(ids, others []string) string {
	for _, id := range ids {
		if slices.Contains(others, id) {
			return id
		}
	}
	return ""
}

// try prepares a language, tests it and offers it. It is not settled if it was interrupted.
func (p *preparer) try(ctx context.Context, id string, givesWay bool) (settled bool, err error) {
	p.eager = without(p.eager, []string{id})
	attempt, cancel := context.WithCancel(ctx)
	defer cancel()
	if givesWay {
		p.setInterrupt(cancel)
		defer p.setInterrupt(nil)
	}
	toolchain := p.selfTest(attempt, id)
	if toolchain == nil && attempt.Err() != nil {
		p.quietSince = time.Now()
		return false, nil
	}
	if toolchain == nil {
		p.languages.settle(id, false)
		return true, nil
	}
	if err := p.offer(ctx, toolchain); err != nil {
		return false, err
	}
	slog.Info("another language is ready", "language", toolchain.Name)
	return true, nil
}

func (p *preparer) setInterrupt(interrupt context.CancelFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.interrupt = interrupt
}

// interrupter returns what stops the running preparation, or nil if there is none that gives way.
func (p *preparer) interrupter() context.CancelFunc {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.interrupt
}
