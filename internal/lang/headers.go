package lang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"

	"github.com/gofrs/flock"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// Headers keeps the headers that were precompiled from programs' openings. A compilation never waits for
// one: it leaves a wish, for whoever calls Build. It is safe for concurrent use, and several processes can
// share its folder.
//
// Containers cannot see the folder. A compiler is handed its header as an open file, which stays whole
// if the cache drops it meanwhile.
type Headers struct {
	*wishList
	cache    *blob.Cache
	lockFile string // held while a header is built
}

// OpenHeaders keeps at most limit bytes in dir.
func OpenHeaders(dir string, limit unit.Bytes) (*Headers, error) {
	cache, err := blob.Open(dir, limit)
	if err != nil {
		return nil, err
	}
	wishes, err := newWishList()
	if err != nil {
		return nil, err
	}
	return &Headers{wishList: wishes, cache: cache, lockFile: dir + ".lock"}, nil
}

// header is a precompiled opening.
type header struct {
	opening
	file *os.File
}

// refusal is kept in the place of a header that cannot be made, so that nobody tries again.
const refusal = ""

func (t *Toolchain) headerKey(o opening) string {
	return fmt.Sprintf("header %s\n%s", t.identity(), o.text())
}

// find returns the header of an opening, or else that of its longest beginning that has one, or else nil.
// The caller closes its file. isSettled says that the whole opening needs no building.
func (h *Headers) find(ctx context.Context, t *Toolchain, whole opening) (found *header, isSettled bool) {
	for o := whole; o.gainsFromHeader(); o = o.withoutLastInclude() {
		id, ok := h.cache.Derived(t.headerKey(o))
		if !ok {
			continue
		}
		isSettled = isSettled || len(o.includes) == len(whole.includes)
		if id == blob.Sum([]byte(refusal)) {
			continue
		}
		if file, err := h.cache.Open(ctx, id); err == nil { // or it has just been dropped
			return &header{opening: o, file: file}, isSettled
		}
	}
	return nil, isSettled
}

// ErrBuilding means that a header is being built in the same folder, perhaps the one that is wished for.
var ErrBuilding = errors.New("another header is being built")

// errUnfit means that an opening can have no header with this toolchain.
var errUnfit = errors.New("the opening cannot be precompiled")

// Build precompiles an opening, unless that has been done. The wish is forgotten unless ctx ends or the
// error is ErrBuilding; after another error, the next program with that opening makes it again.
func (h *Headers) Build(ctx context.Context, box *sandbox.Box, wish Wish) error {
	lock := flock.New(h.lockFile)
	locked, err := lock.TryLock()
	if err != nil {
		h.forget(wish)
		return err
	}
	if !locked {
		return ErrBuilding
	}
	defer lock.Close()
	_, err = h.cache.Derive(wish.key, func() (blob.ID, error) {
		id, err := h.buildAndProve(ctx, box, wish.toolchain, wish.opening)
		if errors.Is(err, errUnfit) {
			slog.InfoContext(ctx, "programs with an opening will be compiled in full",
				"opening", wish.opening.text(), "reason", err)
			return h.cache.PutText(refusal)
		}
		return id, err
	})
	if ctx.Err() == nil {
		h.forget(wish)
	}
	return err
}

// buildAndProve gives the sandbox nothing of any program but its opening.
func (h *Headers) buildAndProve(ctx context.Context, box *sandbox.Box, t *Toolchain, o opening) (blob.ID, error) {
	want, err := t.compileWitness(ctx, box, o, way{})
	if err != nil {
		return "", err
	}
	id, err := h.precompile(ctx, box, t, o)
	if err != nil {
		return "", err
	}
	file, err := h.cache.Open(ctx, id)
	if err != nil {
		return "", err
	}
	defer file.Close()
	got, err := t.compileWitness(ctx, box, o, way{header: &header{opening: o, file: file}})
	if err != nil {
		return "", err
	}
	if !maps.EqualFunc(got, want, bytes.Equal) {
		return "", fmt.Errorf("%w: its header changes what a program compiles to", errUnfit)
	}
	return id, nil
}

// compileWitness compiles a program that shows the state in which an opening leaves the compiler.
func (t *Toolchain) compileWitness(ctx context.Context, box *sandbox.Box, o opening, how way) (sandbox.Files, error) {
	witness, err := support.ReadFile("support/witness.cpp")
	if err != nil {
		return nil, err
	}
	tried, err := t.runCompiler(ctx, box, t.Single(o.text()+string(witness)), compileLimits, how)
	if err != nil {
		return nil, err
	}
	if err := wantSilence(tried.usage, tried.log); err != nil {
		return nil, err
	}
	return tried.program.files, nil
}

// wantSilence refuses an opening that gives even a warning, since its header would hide that.
func wantSilence(usage sandbox.Usage, log string) error {
	if usage.Exceeded != "" || usage.Signal != 0 {
		return fmt.Errorf("the compiler %s", usage.Outcome())
	}
	if !usage.OK() || log != "" {
		return fmt.Errorf("%w: the compiler %s: %.300s", errUnfit, usage.Outcome(), log)
	}
	return nil
}

var precompileLimits = sandbox.Limits{
	CPU:       compileLimits.CPU,
	Wall:      compileLimits.Wall,
	Memory:    2 * unit.GiB,
	Output:    compileLimits.Output,
	FileSize:  512 * unit.MiB,
	Processes: compileLimits.Processes,
}

// precompile stores the one file that the entry's script leaves.
func (h *Headers) precompile(ctx context.Context, box *sandbox.Box, t *Toolchain, o opening) (id blob.ID, err error) {
	if err := box.Load(o.files()); err != nil {
		return "", err
	}
	store := func(_ string, size unit.Bytes, content io.Reader) (err error) {
		if size > h.cache.Limit()/2 {
			return fmt.Errorf("its header of %s would take over half of the cache (QUARRY_HEADER_CACHE_MB)", size)
		}
		id, err = h.cache.Put(func(w io.Writer) error {
			_, err := io.Copy(w, content)
			return err
		})
		return err
	}
	spec := sandbox.Spec{Env: []string{openingVariable}, Limits: precompileLimits, Collect: store}
	usage, log, err := t.script(ctx, box, t.Precompile, spec)
	if err != nil {
		return "", err
	}
	if err := wantSilence(usage, log); err != nil {
		return "", err
	}
	if id == "" {
		return "", fmt.Errorf("%w: the precompile script left no file", errUnfit)
	}
	return id, nil
}
