package sandbox

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Config is what a pool's containers have in common.
type Config struct {
	Mounts []Mount
	// Cgroup is the cgroup to work beneath, as a path from the hierarchy's root. Empty means this
	// process's own.
	Cgroup string
}

// Pool hands out containers, each with a core of its own. It is safe for concurrent use.
type Pool struct {
	mounts  []Mount
	cgroups cgroupParent
	undo    func()
	cores   []int

	mu   sync.Mutex
	idle []*container
}

// Open checks that this host can run containers by starting one. If it cannot, the error is a
// *HostError. On cgroup v2, call it before starting any child process.
func Open(config Config) (*Pool, error) {
	cores, _, err := usableCores()
	if err != nil {
		return nil, err
	}
	cgroups, undo, err := openCgroupParent(config.Cgroup)
	if err != nil {
		return nil, err
	}
	p := &Pool{mounts: config.Mounts, cgroups: cgroups, undo: undo, cores: cores}
	c, err := startContainer(p.mounts, p.cgroups)
	if err != nil {
		undo()
		return nil, explain(err)
	}
	p.idle = []*container{c}
	return p, nil
}

// Hides returns an error if programs could read the host folder dir.
func (p *Pool) Hides(dir string) error {
	real, err := filepath.EvalSymlinks(dir)
	if err == nil {
		real, err = filepath.Abs(real)
	}
	if err != nil {
		return err
	}
	if Shows(real) || slices.ContainsFunc(p.mounts, func(m Mount) bool { return within(m.Source, real) }) {
		return fmt.Errorf("%s is inside a folder that sandboxed programs can read; keep test data elsewhere", dir)
	}
	return nil
}

// Acquire waits for a free core and returns an empty container pinned to it.
func (p *Pool) Acquire(ctx context.Context) (*Box, error) {
	core, lock, err := claimCore(ctx, p.cores)
	if err != nil {
		return nil, err
	}
	c := p.takeIdle()
	if c == nil {
		if c, err = startContainer(p.mounts, p.cgroups); err != nil {
			unlock(lock)
			return nil, err
		}
	}
	return &Box{container: c, pool: p, core: core, lock: lock}, nil
}

func (p *Pool) takeIdle() *container {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		c := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if c.alive() {
			return c
		}
		c.stop()
	}
	return nil
}

// Close stops the containers and removes their cgroups. Every Box must have been released.
func (p *Pool) Close() {
	for c := p.takeIdle(); c != nil; c = p.takeIdle() {
		c.stop()
	}
	p.undo()
}

// Box is a container and a core, held for a series of runs. It is not safe for concurrent use.
type Box struct {
	*container
	pool *Pool
	core int
	lock *os.File
}

// Core is the core that the box's programs run on.
func (b *Box) Core() int { return b.core }

// Release gives up the core, and returns the container to the pool, emptied.
func (b *Box) Release() {
	defer unlock(b.lock)
	if b.broken || b.Load(nil) != nil {
		b.stop()
		return
	}
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	b.pool.idle = append(b.pool.idle, b.container)
}
