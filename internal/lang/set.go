package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"quarry/internal/sandbox"
)

// preparedMount is where containers see what the languages' prepare scripts left.
const preparedMount = "/opt/prepared"

// ErrNotInstalled means that this host lacks a language's toolchain.
var ErrNotInstalled = errors.New("its toolchain is not installed")

// Set is the languages of one host. It is safe for concurrent use.
type Set struct {
	Table
	dir     string // holds prepared files
	mounts  []sandbox.Mount
	entries map[string]*entry
}

type entry struct {
	place place // as containers see it
	err   error // why there is no place

	mu    sync.Mutex
	ready *Toolchain
}

// Locate finds the table's toolchains on this host. What is prepared for them is kept in dir.
func Locate(ctx context.Context, table Table, dir string) (*Set, error) {
	if err := errors.Join(os.MkdirAll(dir, 0o755), os.Chmod(dir, 0o755)); err != nil {
		return nil, err
	}
	s := &Set{Table: table, dir: dir, entries: map[string]*entry{}, mounts: []sandbox.Mount{{Source: dir, Target: preparedMount}}}
	var wg sync.WaitGroup
	search := newSearch(ctx)
	for _, l := range table {
		e := &entry{}
		s.entries[l.ID] = e
		wg.Go(func() { e.place, e.err = search.find(&l) })
	}
	wg.Wait()
	for _, l := range table {
		e := s.entries[l.ID]
		if e.err != nil {
			continue
		}
		e.place.home = s.show(e.place.home, "/opt/"+l.ID)
		if e.place.runtime != "" {
			e.place.runtime = s.show(e.place.runtime, "/opt/"+l.ID+".runtime")
		}
		for _, pattern := range l.Mounts {
			paths, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
			for _, path := range paths {
				s.mount(path, path)
			}
		}
	}
	return s, nil
}

// show returns where containers see a host path, which is mounted at target if need be.
func (s *Set) show(path, target string) string {
	// /usr itself is not shown, but all that a toolchain keeps beneath it is.
	if path == "/usr" || sandbox.Shows(path) {
		return path
	}
	s.mount(path, target)
	return target
}

func (s *Set) mount(source, target string) {
	if m := (sandbox.Mount{Source: source, Target: target}); !slices.Contains(s.mounts, m) {
		s.mounts = append(s.mounts, m)
	}
}

// Mounts is what containers need to see of the toolchains.
func (s *Set) Mounts() []sandbox.Mount { return s.mounts }

// Ready returns a language's toolchain, first preparing it in the box if that has not been done or
// its prepared files have been disturbed.
func (s *Set) Ready(ctx context.Context, box *sandbox.Box, id string) (*Toolchain, error) {
	l, ok := s.Find(id)
	if !ok {
		return nil, fmt.Errorf("unknown language %q; the languages are %s", id, strings.Join(s.IDs(), ", "))
	}
	e := s.entries[id]
	if e.err != nil {
		return nil, fmt.Errorf("%s: %w", l.Name, e.err)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ready != nil && !e.ready.outdated.Load() && e.ready.intact() {
		return e.ready, nil
	}
	t, err := identify(ctx, box, l, e.place, s.dir)
	if err == nil && !t.adopt() {
		err = t.prepare(ctx, box)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Name, err)
	}
	e.ready = t
	return t, nil
}
