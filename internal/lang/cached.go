package lang

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"

	"quarry/internal/base/blob"
	"quarry/internal/sandbox"
)

// errNoProgram keeps a failed compilation out of the cache.
var errNoProgram = errors.New("it does not compile")

// CompileKept is CompileFiles for a setter's program, which a host compiles once and keeps in its
// cache. A contestant's is never kept.
func (t *Toolchain) CompileKept(
	ctx context.Context, box *sandbox.Box, cache *blob.Cache, sources Sources,
) (Compilation, error) {
	var fresh Compilation // stays empty if the cache has the program
	key := fmt.Sprintf("program %s %q %q %x", t.Key, sources.Files, sources.Entry, sources.Data)
	id, err := cache.Derive(key, func() (id blob.ID, err error) {
		fresh, err = t.CompileFiles(ctx, box, sources)
		if err != nil {
			return "", err
		}
		if fresh.Program == nil {
			return "", errNoProgram
		}
		return cache.Put(func(w io.Writer) error { return gob.NewEncoder(w).Encode(fresh.Program.files) })
	})
	if errors.Is(err, errNoProgram) {
		return fresh, nil
	}
	if err != nil {
		return Compilation{}, err
	}
	if fresh.Program != nil {
		return fresh, nil
	}
	return t.readKept(ctx, cache, id, sources)
}

func (t *Toolchain) readKept(ctx context.Context, cache *blob.Cache, id blob.ID, sources Sources) (Compilation, error) {
	f, err := cache.Open(ctx, id)
	if err != nil {
		return Compilation{}, err
	}
	defer f.Close()
	program := t.newProgram(sources)
	if err := gob.NewDecoder(f).Decode(&program.files); err != nil {
		return Compilation{}, err
	}
	return Compilation{Program: program}, nil
}
