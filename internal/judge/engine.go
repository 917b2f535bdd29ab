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
	cacheDir, err := makeCacheDir(config.CacheDir)
	if err != nil {
		return nil, fmt.Errorf("make the cache folder (QUARRY_CACHE names another): %w", err)
	}
	data, err := blob.Open(filepath.Join(cacheDir, "data"), config.CacheLimit)
	if err != nil {
		return nil, err
	}
	caches, err := openCaches(cacheDir, config)
	if err != nil {
		return nil, err
	}
	data.Lesser = caches.Stores()
	pool, err := sandbox.Open(config.Cgroup)
	if err != nil {
		return nil, err
	}
	engine := &Engine{Data: data, Pool: pool}
	if err := engine.start(ctx, table, cacheDir); err != nil {
		engine.Close()
		return nil, err
	}
	engine.Languages.Caches = caches
	return engine, nil
}

// openCaches leaves out a cache whose limit is 0.
func openCaches(cacheDir string, config settings.EngineConfig) (caches lang.Caches, err error) {
	if config.ProgramCacheLimit > 0 {
		caches.Programs, err = blob.Open(filepath.Join(cacheDir, "programs"), config.ProgramCacheLimit)
		if err != nil {
			return lang.Caches{}, err
		}
	}
	if config.HeaderCacheLimit > 0 {
		caches.Headers, err = lang.OpenHeaders(filepath.Join(cacheDir, "headers"), config.HeaderCacheLimit)
		if err != nil {
			return lang.Caches{}, err
		}
	}
	return caches, nil
}

// makeCacheDir returns the folder's absolute path.
func makeCacheDir(path string) (string, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, nil
}

// start shows the toolchains to the containers, and makes sure that they cannot see the test data.
func (e *Engine) start(ctx context.Context, table lang.Table, cacheDir string) error {
	languages, err := lang.Locate(ctx, table, filepath.Join(cacheDir, "toolchains"))
	if err != nil {
		return err
	}
	e.Languages = languages
	if err := e.Pool.Start(languages.Mounts()); err != nil {
		return err
	}
	return e.Pool.Hides(cacheDir)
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

// TryAcquire returns nil unless a core is free, and nobody is waiting for one.
func (e *Engine) TryAcquire() (*Slot, error) {
	box, err := e.Pool.TryAcquire()
	if err != nil || box == nil {
		return nil, err
	}
	return &Slot{Box: box, Languages: e.Languages, Data: e.Data}, nil
}

// Lend returns another slot on the same core, for use while this one gives way.
func (s *Slot) Lend() (*Slot, error) {
	box, err := s.Box.Lend()
	if err != nil {
		return nil, err
	}
	return &Slot{Box: box, Languages: s.Languages, Data: s.Data}, nil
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
