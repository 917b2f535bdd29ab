//go:build linux

package sandbox

import "fmt"

// AcquireSpare is Acquire for a chore that can wait. It returns nil unless a physical core is free and no
// process on the host is waiting for one.
func (p *Pool) AcquireSpare() (*Box, error) {
	if p.IsAwaited() {
		return nil, nil
	}
	core, lock, err := hostLockDirs.lockFreeCore(p.cores[:p.physical])
	if err != nil {
		return nil, fmt.Errorf("claim a core: %w", err)
	}
	if lock == nil {
		return nil, nil
	}
	c, err := p.take()
	if err != nil {
		unlock(lock)
		return nil, err
	}
	return &Box{container: c, pool: p, core: core, lock: lock}, nil
}

// IsAwaited reports whether some process on the host is waiting for a core, or may be.
func (p *Pool) IsAwaited() bool {
	turnstile, err := hostLockDirs.open(turnstileLock)
	if err != nil {
		return true
	}
	defer unlock(turnstile)
	return !tryLock(turnstile)
}
