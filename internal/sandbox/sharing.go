//go:build linux

package sandbox

import (
	"sync/atomic"
	"time"
)

// heldCore is a core as one box and its neighbour have it.
type heldCore struct {
	number  int
	running atomic.Int32 // programs, in either container
	// interlude is what GiveWay calls, or nil.
	interlude func()
	gaveWay   time.Duration
}

// OnGiveWay sets the work that may go ahead of the box's own. It can use Lend.
func (b *Box) OnGiveWay(interlude func()) { b.core.interlude = interlude }

// GiveWay marks a point at which the box's work can wait for as long as more urgent work takes. The caller must
// hold no lock that other work could need. Nothing happens while a program runs in the box or its neighbour.
func (b *Box) GiveWay() {
	if b.core.interlude == nil || b.core.running.Load() > 0 {
		return
	}
	started := time.Now()
	b.core.interlude()
	b.core.gaveWay += time.Since(started)
}

// GaveWayFor is all the time that has been spent in GiveWay.
func (b *Box) GaveWayFor() time.Duration { return b.core.gaveWay }

// Lend returns an empty container on the box's core. The box must run nothing until that has been released.
func (b *Box) Lend() (*Box, error) {
	c, err := b.pool.take()
	if err != nil {
		return nil, err
	}
	return &Box{container: c, pool: b.pool, core: &heldCore{number: b.core.number}}, nil
}

// TryAcquire is Acquire for work that can do without. It returns nil unless a core is free and nobody waits for one.
func (p *Pool) TryAcquire() (*Box, error) {
	if p.IsContended() {
		return nil, nil
	}
	core, lock, err := hostLockDirs.lockFreeCore(p.cores)
	if err != nil || lock == nil {
		return nil, err
	}
	return p.boxOn(core, lock)
}

// IsContended reports whether any process of the host is waiting for a core.
func (p *Pool) IsContended() bool {
	turnstile, err := hostLockDirs.open(turnstileLock)
	if err != nil {
		return false // nobody can wait at a turnstile that does not open
	}
	defer unlock(turnstile)
	return isHeld(turnstile)
}
