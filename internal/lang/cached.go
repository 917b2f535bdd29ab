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

var errNoProgram = errors.New("it does not compile")

// CompileKept is CompileFiles for a setter's program, which a host compiles once and keeps in its
// cache. A contestant's is never kept.
func (t *Toolchain) CompileKept(ctx context.Context, box *sandbox.Box, cache *blob.Cache, sources Sources) (compiled Compilation, err error) {
	key := fmt.Sprintf("program %s %q %q %x", t.Key, sources.Files, sources.Entry, sources.Data)
	id, err := cache.Derive(key, func() (id blob.ID, err error) {
		if compiled, err = t.CompileFiles(ctx, box, sources); err != nil {
			return "", err
		} else if compiled.Program == nil {
			return "", errNoProgram
		}
		return cache.Put(func(w io.Writer) error { return gob.NewEncoder(w).Encode(compiled.Program.files) })
	})
	if errors.Is(err, errNoProgram) {
		return compiled, nil
	} else if err != nil || compiled.Program != nil {
		return compiled, err
	}
	f, err := cache.Open(ctx, id)
	if err != nil {
		return compiled, err
	}
	defer f.Close()
	compiled.Program = t.newProgram(sources)
	return compiled, gob.NewDecoder(f).Decode(&compiled.Program.files)
}
