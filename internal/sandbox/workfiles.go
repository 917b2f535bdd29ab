//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

// seededAt is the modification time of a seeded file, by which one that is still as it came is known.
var seededAt = time.Unix(1, 0)

// seed copies a folder into /tmp, as the property of the user who is about to run there.
func (l *launcher) seed(req request) error {
	files := os.DirFS(req.Seed)
	if err := withoutFileSizeLimit(req, func() error { return os.CopyFS(ScratchDir, files) }); err != nil {
		return fmt.Errorf("copy the program's files to %s: %w", ScratchDir, err)
	}
	return fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name == "." {
			return nil
		}
		return l.handOver(req, filepath.Join(ScratchDir, name))
	})
}

// withoutFileSizeLimit lifts the run's limit, which this process has for the run to inherit.
func withoutFileSizeLimit(req request, write func() error) error {
	if err := setSoftLimit(unix.RLIMIT_FSIZE, math.MaxInt64); err != nil {
		return err
	}
	writeErr := write()
	return errors.Join(writeErr, setSoftLimit(unix.RLIMIT_FSIZE, req.Limits.FileSize))
}

// handOver marks a file as seeded, and gives it to the user who is about to run.
func (l *launcher) handOver(req request, path string) error {
	if err := os.Chtimes(path, seededAt, seededAt); err != nil {
		return err
	}
	if l.rootless {
		return nil // there is only one user
	}
	return os.Chown(path, firstUID+req.Core, firstUID+req.Core)
}

// noteWrittenFiles records what a run that has ended created or changed in /tmp. It passes over
// whatever the program has made unreadable.
func noteWrittenFiles(usage *Usage, outputFile string) {
	visit := func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && name != outputFile {
			noteWrittenFile(usage, name, entry)
		}
		return nil
	}
	_ = fs.WalkDir(os.DirFS(ScratchDir), ".", visit) // visit never fails
}

func noteWrittenFile(usage *Usage, name string, entry fs.DirEntry) {
	info, err := entry.Info()
	if err != nil || info.ModTime().Equal(seededAt) {
		return
	}
	usage.Written += unit.Bytes(info.Size())
	// Runtimes keep their own files in folders, or hide them.
	inPlainSight := name == entry.Name() && name[0] != '.'
	if usage.WroteFile == "" && inPlainSight {
		usage.WroteFile = name
	}
}
