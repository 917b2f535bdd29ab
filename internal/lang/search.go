package lang

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// place is where a toolchain is. It has a runtime only if its entry asks for one.
type place struct{ home, runtime string }

func (p place) variables() []string {
	return []string{"HOME_DIR=" + p.home, "RUNTIME_DIR=" + p.runtime}
}

// search finds toolchains on the host. It runs a command once, however many dialects share it.
type search struct {
	ctx     context.Context
	mu      sync.Mutex
	answers map[question]func() (string, error) // each runs its command at most once
}

// question is a command that prints a toolchain's path, and the least version that it should look for.
type question struct{ script, minVersion string }

func newSearch(ctx context.Context) *search {
	return &search{ctx: ctx, answers: map[question]func() (string, error){}}
}

func (s *search) find(l *Language) (place, error) {
	home, err := s.ask(question{script: l.Home, minVersion: l.MinVersion})
	if err != nil {
		return place{}, err
	}
	if l.Runtime == "" {
		return place{home: home}, nil
	}
	runtime, err := s.ask(question{script: l.Runtime, minVersion: l.MinVersion})
	if err != nil {
		return place{}, err
	}
	return place{home: home, runtime: runtime}, nil
}

func (s *search) ask(q question) (string, error) {
	s.mu.Lock()
	answer, asked := s.answers[q]
	if !asked {
		answer = sync.OnceValues(func() (string, error) { return q.run(s.ctx) })
		s.answers[q] = answer
	}
	s.mu.Unlock()
	return answer()
}

func (q question) run(ctx context.Context) (string, error) {
	path, err := runOnHost(ctx, q.script, "MIN_VERSION="+q.minVersion)
	if err != nil || !filepath.IsAbs(path) {
		return "", ErrNotInstalled
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNotInstalled, err)
	}
	return path, nil
}

// runOnHost is for the operator's own commands, and returns what one printed.
func runOnHost(ctx context.Context, script string, env ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", script)
	cmd.Dir = "/" // a project's own settings could select another toolchain
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.Output()
	return string(bytes.TrimSpace(out)), err
}
