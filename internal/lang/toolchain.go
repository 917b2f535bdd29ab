package lang

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"quarry/internal/base/textenc"
	"quarry/internal/sandbox"
)

// Toolchain is a language that is ready to compile on this host.
type Toolchain struct {
	*Language
	Release string // the first line that its version command prints
	Key     string // changes whenever the entry, the release or the support files do

	place    // as containers see it
	onHost   place
	caches   *Caches
	dir      string // prepared files, on the host
	banner   string // all that the version command prints
	seal     []byte // the fingerprint that dir must have
	outdated atomic.Bool
}

var baseEnv = []string{"PATH=/usr/bin:/bin", "HOME=" + sandbox.ScratchDir, "LANG=C.UTF-8", "ONLINE_JUDGE=1"}

// identify asks a toolchain for its release, and works out its key and so its folder in cacheDir.
func identify(ctx context.Context, box *sandbox.Box, l *Language, at place, cacheDir string) (*Toolchain, error) {
	t := &Toolchain{Language: l, place: at}
	banner, err := t.askVersion(ctx, box)
	if err != nil {
		return nil, err
	}
	files, err := t.supportFiles()
	if err != nil {
		return nil, err
	}
	t.banner = banner
	t.Release, _, _ = strings.Cut(banner, "\n")
	if err := l.checkVersion(t.Release); err != nil {
		return nil, err
	}
	t.Key = toolchainKey(l, at, banner, files)
	t.dir = filepath.Join(cacheDir, t.Key)
	return t, nil
}

// toolchainKey is the language's ID and 16 hexadecimal digits, which stand for all that preparing depends on.
func toolchainKey(l *Language, at place, banner string, supportFiles sandbox.Files) string {
	// An entry with no precompile script has the key that it would have without the field.
	entry := strings.Replace(fmt.Sprintf("%#v", *l), ` Precompile:"",`, "", 1)
	description := fmt.Appendf(nil, "%s %q %q %q", entry, at, banner, supportFiles)
	return fmt.Sprintf("%s-%.8x", l.ID, sha256.Sum256(description))
}

func (t *Toolchain) askVersion(ctx context.Context, box *sandbox.Box) (string, error) {
	usage, log, err := t.script(ctx, box, t.Version, sandbox.Spec{Limits: compileLimits})
	if err != nil {
		return "", err
	}
	if !usage.OK() {
		return "", fmt.Errorf("its version command %s: %s", usage.Outcome(), log)
	}
	return log, nil
}

// prepared is where containers see the toolchain's prepared files.
func (t *Toolchain) prepared() string { return path.Join(preparedMount, t.Key) }

// script completes spec to run one of the entry's shell scripts in /program, and returns all that
// it printed.
func (t *Toolchain) script(
	ctx context.Context, box *sandbox.Box, script string, spec sandbox.Spec,
) (sandbox.Usage, string, error) {
	log := &textenc.Excerpt{Keep: maxCompileLog / 2}
	spec.Stdout, spec.Stderr = log, log
	spec.Argv = []string{"/bin/sh", "-ec", "cd " + sandbox.ProgramDir + "\n" + script}
	spec.Env = slices.Concat(baseEnv, t.Env, spec.Env, t.variables(),
		[]string{"PREPARED=" + t.prepared(), "OUT=" + sandbox.OutDir, "FLAGS=" + t.Flags})
	usage, err := box.Run(ctx, spec)
	if err != nil {
		return sandbox.Usage{}, "", err
	}
	return usage, strings.TrimSpace(log.String()), nil
}
