//go:build linux

package sandbox

import (
	"context"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// siblingsFile reads the same for all the threads of one physical core.
const siblingsFile = "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list"

// usableCores lists the cores that this process may use, best first: one thread of each physical
// core before any sibling, and core 0, which takes most interrupts, last among those.
func usableCores() (cores []int, physical int, err error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, 0, fmt.Errorf("list cores: %w", err)
	}
	var siblings []int
	seen := map[string]bool{}
	for core := len(allowed)*64 - 1; core >= 0; core-- {
		if !allowed.IsSet(core) {
			continue
		}
		family, err := os.ReadFile(fmt.Sprintf(siblingsFile, core))
		if err == nil && seen[string(family)] {
			siblings = append(siblings, core)
		} else {
			seen[string(family)] = true
			cores = append(cores, core)
		}
	}
	return append(cores, siblings...), len(cores), nil
}

// DefaultSlots is one slot per physical core, less a core for everything else.
func DefaultSlots() int {
	_, physical, _ := usableCores()
	return max(1, physical-1)
}

// claimCore waits for one of the cores to be free of every Quarry process on the host. Cores are
// claimed per job, so an idle worker holds none. Claimants pass a turnstile, or a busy worker
// would take its core back before a waiting process looked.
func (d lockDirs) claimCore(ctx context.Context, cores []int) (int, hostLock, error) {
	turnstile, err := d.open(turnstileLock)
	if err != nil {
		return 0, nil, fmt.Errorf("claim a core: %w", err)
	}
	defer unlock(turnstile)
	// The holder of the turnstile may be paused, or waiting for cores that are not ours.
	jumpQueueAt := time.Now().Add(250 * time.Millisecond)
	for {
		if tryLock(turnstile) || time.Now().After(jumpQueueAt) {
			core, lock, err := d.lockFreeCore(cores)
			if err != nil {
				return 0, nil, fmt.Errorf("claim a core: %w", err)
			}
			if lock != nil {
				return core, lock, nil
			}
		}
		select {
		case <-ctx.Done():
			return 0, nil, context.Cause(ctx)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// lockFreeCore returns no lock if every core is held.
func (d lockDirs) lockFreeCore(cores []int) (int, hostLock, error) {
	for _, core := range cores {
		lock, err := d.open(coreLock(core))
		if err != nil {
			return 0, nil, err
		}
		if tryLock(lock) {
			return core, lock, nil
		}
		unlock(lock)
	}
	return 0, nil, nil
}
