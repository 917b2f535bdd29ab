package lang

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"hash"
	"io"
	"log/slog"
	"maps"
	"os"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// Caches save compiling. Either may be nil, to do without it.
type Caches struct {
	// Programs has contestants' compiled programs, apart from the test data so that they cannot push that out.
	Programs *blob.Cache
	Headers  *Headers
}

// Stores are where the caches keep their files.
func (c Caches) Stores() (stores []*blob.Cache) {
	if c.Programs != nil {
		stores = append(stores, c.Programs)
	}
	if c.Headers != nil {
		stores = append(stores, c.Headers.cache)
	}
	return stores
}

// largestShare is the part of its cache that one program may take: an eighth.
const largestShare = 8

// keptProgram is a compilation as a cache holds it. Whoever reads one has a copy of their own, in memory.
type keptProgram struct {
	Files sandbox.Files
	Log   string
}

// CompileKept is CompileFiles for a setter's program, which is kept in the given cache.
func (t *Toolchain) CompileKept(
	ctx context.Context, box *sandbox.Box, cache *blob.Cache, sources Sources,
) (Compilation, error) {
	return t.compileThrough(ctx, box, cache, sources, compileLimits)
}

func (t *Toolchain) compileThrough(
	ctx context.Context, box *sandbox.Box, cache *blob.Cache, sources Sources, limits sandbox.Limits,
) (Compilation, error) {
	key := t.programKey(fmt.Sprintf("compile %#v", limits), sources)
	return once(ctx, cache, key, t.newProgram(sources), func() (Compilation, error) {
		return t.compile(ctx, box, sources, limits)
	})
}

// once fills in a new program from the cache, or else calls compile and keeps what it makes. It keeps no
// failure, since that may be the host's. A cache that fails costs only time.
func once(
	ctx context.Context, cache *blob.Cache, key string, program *Program, compile func() (Compilation, error),
) (Compilation, error) {
	if cache == nil {
		return compile()
	}
	if kept, ok := readKept(ctx, cache, key); ok {
		maps.Copy(program.files, kept.Files)
		return Compilation{Program: program, Log: kept.Log}, nil
	}
	compiled, err := compile()
	if err != nil {
		return Compilation{}, err
	}
	if compiled.Program == nil || compiled.Program.size() > cache.Limit()/largestShare {
		return compiled, nil
	}
	if err := writeKept(cache, key, keptProgram{Files: compiled.Program.files, Log: compiled.Log}); err != nil {
		slog.WarnContext(ctx, "could not keep a compiled program", "error", err)
	}
	return compiled, nil
}

func readKept(ctx context.Context, cache *blob.Cache, key string) (kept keptProgram, ok bool) {
	id, ok := cache.Derived(key)
	if !ok {
		return keptProgram{}, false
	}
	f, err := cache.Open(ctx, id)
	if err != nil {
		return keptProgram{}, false
	}
	defer f.Close()
	if err := gob.NewDecoder(f).Decode(&kept); err != nil {
		return keptProgram{}, false
	}
	return kept, cache.Vouch(id, f) == nil
}

func writeKept(cache *blob.Cache, key string, kept keptProgram) error {
	_, err := cache.Derive(key, func() (blob.ID, error) {
		return cache.Put(func(w io.Writer) error { return gob.NewEncoder(w).Encode(kept) })
	})
	return err
}

func (p *Program) size() (size unit.Bytes) {
	for _, content := range p.files {
		size += unit.Bytes(len(content))
	}
	return size
}

// programKey stands for all that a script's result depends on. The task names the script and its limits.
func (t *Toolchain) programKey(task string, sources Sources) string {
	digest := sha256.New()
	hashFiles(digest, sources.Files)
	hashFiles(digest, sources.Data)
	return fmt.Sprintf("program %s %s %q %x", t.identity(), task, sources.Entry, digest.Sum(nil))
}

func hashFiles[Content string | []byte](digest hash.Hash, files map[string]Content) {
	fmt.Fprintln(digest, len(files))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(digest, "%q %d\n", name, len(files[name]))
		digest.Write([]byte(files[name]))
	}
}

// identity is the toolchain's key, with the times at which its folders on the host last changed. The key
// alone would miss an upgrade that is made while this process runs.
func (t *Toolchain) identity() string {
	return fmt.Sprint(t.Key, " ", modified(t.onHost.home), modified(t.onHost.runtime))
}

// modified is 0 for a path that is not there.
func modified(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.ModTime().UnixNano()
}
