package lang

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

var prepareLimits = sandbox.Limits{
	CPU:       time.Hour,
	Wall:      time.Hour,
	Memory:    3 * unit.GiB,
	Output:    32 * unit.MiB,
	FileSize:  unit.GiB,
	Processes: 1024,
}

// keptPerLanguage bounds the cache, with room for processes that run with other settings.
const keptPerLanguage = 3

func (t *Toolchain) supportFiles() (sandbox.Files, error) {
	files := sandbox.Files{}
	for _, name := range t.Support {
		content, err := support.ReadFile("support/" + name)
		if err != nil {
			return nil, fmt.Errorf("no support file %q is built in", name)
		}
		files[name] = content
	}
	return files, nil
}

// prepare runs the prepare script and the self-test, and then seals what the script left.
func (t *Toolchain) prepare(ctx context.Context, box *sandbox.Box) error {
	lock := flock.New(filepath.Join(filepath.Dir(t.dir), t.ID+".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if t.adoptPrepared() { // another process did it while we waited
		return nil
	}
	if t.Prepare != "" {
		slog.InfoContext(ctx, "preparing a toolchain, which is done once and can take a minute", "language", t.Name)
	}
	t.removeOldest()
	if err := t.runPrepareScript(ctx, box); err != nil {
		return err
	}
	t.seal = t.fingerprint()
	if err := t.Test(ctx, box); err != nil {
		return err
	}
	return os.WriteFile(sealFile(t.dir), t.seal, 0o644)
}

// runPrepareScript fills the toolchain's folder afresh.
func (t *Toolchain) runPrepareScript(ctx context.Context, box *sandbox.Box) error {
	files, err := t.supportFiles()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(t.dir); err != nil {
		return err
	}
	if err := makeSharedDir(t.dir); err != nil {
		return err
	}
	if err := box.Load(files); err != nil {
		return err
	}
	spec := sandbox.Spec{Limits: prepareLimits, Unpinned: true, Collect: t.savePrepared}
	usage, log, err := t.script(ctx, box, t.Prepare, spec)
	if err != nil {
		return fmt.Errorf("prepare: %w", err)
	}
	if !usage.OK() {
		return fmt.Errorf("its prepare script %s: %s", usage.Outcome(), log)
	}
	return nil
}

// savePrepared stores one of the files that the prepare script left.
func (t *Toolchain) savePrepared(name string, _ unit.Bytes, content io.Reader) error {
	path := filepath.Join(t.dir, name)
	if err := makeSharedDir(filepath.Dir(path)); err != nil {
		return err
	}
	return sandbox.WithoutForks(func() error { return writeExecutable(path, content) })
}

func writeExecutable(path string, content io.Reader) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if _, err := io.Copy(f, content); err != nil {
		return err
	}
	if err := f.Chmod(0o755); err != nil {
		return err
	}
	if err := f.Sync(); err != nil {
		return err
	}
	return f.Close()
}

// makeSharedDir makes folders that a container's user can read, whatever the umask.
func makeSharedDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeSharedDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	return os.Chmod(dir, 0o755)
}

// removeOldest makes room for one more prepared folder of this language.
func (t *Toolchain) removeOldest() {
	anyKey := t.ID + "-" + strings.Repeat("[0-9a-f]", 16)
	dirs, _ := filepath.Glob(filepath.Join(filepath.Dir(t.dir), anyKey)) // a malformed pattern matches nothing
	newestFirst := func(a, b string) int { return sealedAt(b).Compare(sealedAt(a)) }
	slices.SortFunc(dirs, newestFirst)
	for _, dir := range dirs[min(len(dirs), keptPerLanguage-1):] {
		os.Remove(sealFile(dir))
		os.RemoveAll(dir)
	}
}
