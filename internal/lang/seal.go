package lang

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// sealFile holds the fingerprint that a prepared folder had when it passed its self-test.
func sealFile(dir string) string { return dir + ".seal" }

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

// intact reports whether the prepared files are as they were sealed.
func (t *Toolchain) intact() bool { return slices.Equal(t.seal, t.fingerprint()) }

// adoptPrepared reads the seal. It reports whether some process has prepared and tested this toolchain,
// and all is as that left it.
func (t *Toolchain) adoptPrepared() bool {
	t.seal, _ = os.ReadFile(sealFile(t.dir)) // no seal matches no fingerprint
	return t.intact()
}

// sealedAt is the zero time for a folder that was never sealed.
func sealedAt(dir string) time.Time {
	info, err := os.Stat(sealFile(dir))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
