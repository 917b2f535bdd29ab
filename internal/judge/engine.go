// Package judge compiles a submission, runs it on a problem's tests and reports the verdict.
//
// It knows nothing of databases or queues, so workers, the command line and the tests all judge
// through the same code. A wrong, slow or crashing program is a Report. An error means that we
// failed, and the submission should be judged again.
package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"quarry/internal/base/blob"
	"quarry/internal/base/settings"
	"quarry/internal/lang"
	"quarry/internal/sandbox"
)

// Engine is a host's means of judging. It is safe for concurrent use.
type Engine struct {
	Languages *lang.Set
	Data      *blob.Cache
	Pool      *sandbox.Pool
}

// Open finds the toolchains and checks that the host can sandbox.
func Open(ctx context.Context, config settings.EngineConfig) (*Engine, error) {
	table, err := lang.LoadTable(config.LanguagesFile)
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(config.CacheDir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("make the cache folder (QUARRY_CACHE names another): %w", err)
	}
	e := &Engine{}
	if e.Data, err = blob.Open(filepath.Join(dir, "data"), config.CacheLimit); err != nil {
		return nil, err
	}
	if e.Pool, err = sandbox.Open(config.Cgroup); err != nil {
		return nil, err
	}
	if e.Languages, err = lang.Locate(ctx, table, filepath.Join(dir, "toolchains")); err == nil {
		err = e.Pool.Start(e.Languages.Mounts())
	}
	if err == nil {
		err = e.Pool.Hides(dir)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close stops the engine's containers. Every slot must have been released.
func (e *Engine) Close() { e.Pool.Close() }

// Slot is a container and a core on which to judge. It is not safe for concurrent use.
type Slot struct {
	*sandbox.Box
	Languages *lang.Set
	Data      *blob.Cache
}

// Acquire waits for a free core. Release the slot after use.
func (e *Engine) Acquire(ctx context.Context) (*Slot, error) {
	box, err := e.Pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	return &Slot{Box: box, Languages: e.Languages, Data: e.Data}, nil
}

// Toolchain returns a language, ready to compile.
func (s *Slot) Toolchain(ctx context.Context, language string) (*lang.Toolchain, error) {
	return s.Languages.Ready(ctx, s.Box, language)
}

// SelfTest proves that a language works on this host.
func (e *Engine) SelfTest(ctx context.Context, language string) (*lang.Toolchain, error) {
	slot, err := e.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer slot.Release()
	toolchain, err := slot.Toolchain(ctx, language)
	if err != nil {
		return nil, err
	}
	if err := toolchain.Test(ctx, slot.Box); err != nil {
		return nil, fmt.Errorf("%s: %w", toolchain.Name, err)
	}
	return toolchain, nil
}
