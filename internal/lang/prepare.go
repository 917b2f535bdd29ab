package lang

import (
	"context"
	"crypto/sha256"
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
	CPU: time.Hour, Wall: time.Hour, Memory: 3 * unit.GiB, Output: 32 * unit.MiB, FileSize: unit.GiB, Processes: 1024,
}

// keptPerLanguage bounds the cache, with room for processes that run with other settings.
const keptPerLanguage = 3

func (t *Toolchain) supportFiles() (files sandbox.Files, err error) {
	files = sandbox.Files{}
	for _, name := range t.Support {
		if files[name], err = support.ReadFile("support/" + name); err != nil {
			return nil, fmt.Errorf("no support file %q is built in", name)
		}
	}
	return files, nil
}

// prepare runs the prepare script and the self-test, and then seals what the script left.
func (t *Toolchain) prepare(ctx context.Context, box *sandbox.Box) error {
	lock := flock.New(filepath.Join(filepath.Dir(t.dir), t.ID+".lock"))
	_, err := lock.TryLockContext(ctx, 100*time.Millisecond)
	if err != nil {
		return err
	}
	defer lock.Close()
	if t.adopt() { // another process did it while we waited
		return nil
	}
	if t.Prepare != "" {
		slog.InfoContext(ctx, "preparing a toolchain, which is done once and can take a minute", "language", t.Name)
	}
	t.removeOldest()
	files, err := t.supportFiles()
	if err := errors.Join(err, os.RemoveAll(t.dir), makeSharedDir(t.dir), box.Load(files)); err != nil {
		return err
	}
	usage, log, err := t.script(ctx, box, t.Prepare, sandbox.Spec{Limits: prepareLimits, Unpinned: true, Collect: t.keep})
	if err != nil {
		return fmt.Errorf("prepare: %w", err)
	}
	if !usage.OK() {
		return fmt.Errorf("its prepare script %s: %s", usage.Outcome(), log)
	}
	t.seal = t.fingerprint()
	if err := t.Test(ctx, box); err != nil {
		return err
	}
	return os.WriteFile(t.dir+".seal", t.seal, 0o644)
}

func (t *Toolchain) keep(name string, _ unit.Bytes, content io.Reader) error {
	path := filepath.Join(t.dir, name)
	if err := makeSharedDir(filepath.Dir(path)); err != nil {
		return err
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Chmod(0o755), f.Sync(), f.Close())
}

// makeSharedDir makes folders that a container's user can read, whatever the umask.
func makeSharedDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return errors.Join(makeSharedDir(filepath.Dir(dir)), os.Mkdir(dir, 0o755), os.Chmod(dir, 0o755))
}

// fingerprint changes when a prepared file is added, removed or written to.
func (t *Toolchain) fingerprint() []byte {
	hash := sha256.New()
	_ = filepath.Walk(t.dir, func(path string, info fs.FileInfo, err error) error { // the function never fails
		if err != nil {
			fmt.Fprintln(hash, err)
		} else {
			fmt.Fprintln(hash, strings.TrimPrefix(path, t.dir), info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return hash.Sum(nil)
}

func (t *Toolchain) intact() bool { return slices.Equal(t.seal, t.fingerprint()) }

// adopt reports whether some process has prepared and tested this toolchain, and all is as it left it.
func (t *Toolchain) adopt() bool {
	t.seal, _ = os.ReadFile(t.dir + ".seal") // no seal matches no fingerprint
	return t.intact()
}

func (t *Toolchain) removeOldest() {
	dirs, _ := filepath.Glob(filepath.Join(filepath.Dir(t.dir), t.ID+"-"+strings.Repeat("[0-9a-f]", 16)))
	made := func(dir string) time.Time {
		if info, err := os.Stat(dir + ".seal"); err == nil {
			return info.ModTime()
		}
		return time.Time{}
	}
	slices.SortFunc(dirs, func(a, b string) int { return made(b).Compare(made(a)) })
	for _, dir := range dirs[min(len(dirs), keptPerLanguage-1):] {
		os.Remove(dir + ".seal")
		os.RemoveAll(dir)
	}
}
