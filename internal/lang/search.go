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
	answers sync.Map // from a question to the func() (string, error) that answers it
}

func newSearch(ctx context.Context) *search { return &search{ctx: ctx} }

func (s *search) find(l *Language) (at place, err error) {
	if at.home, err = s.ask(l.Home, l.MinVersion); err != nil || l.Runtime == "" {
		return at, err
	}
	at.runtime, err = s.ask(l.Runtime, l.MinVersion)
	return at, err
}

func (s *search) ask(script, minVersion string) (string, error) {
	answer, _ := s.answers.LoadOrStore([2]string{script, minVersion}, sync.OnceValues(func() (string, error) {
		path, err := runOnHost(s.ctx, script, "MIN_VERSION="+minVersion)
		if err != nil || !filepath.IsAbs(path) {
			return "", ErrNotInstalled
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return "", fmt.Errorf("%w: %w", ErrNotInstalled, err)
		}
		return path, nil
	}))
	return answer.(func() (string, error))()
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
