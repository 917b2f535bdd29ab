package lang

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"quarry/internal/sandbox"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

// Toolchain is a language that is ready to compile on this host.
type Toolchain struct {
	*Language
	Release string // the first line that its version command prints
	Key     string // changes whenever the entry, the release or the support files do

	home     string // as containers see it
	dir      string // prepared files, on the host
	banner   string // all that the version command prints
	seal     []byte // the fingerprint that dir must have
	outdated atomic.Bool
}

// The limits of a compilation. A program that passes one gets a compile error.
var compileLimits = sandbox.Limits{
	CPU: 20 * time.Second, Wall: time.Minute, Memory: unit.GiB,
	Output: 32 * unit.MiB, FileSize: maxProgramSize, Processes: 128,
}

const (
	maxProgramSize = 64 * unit.MiB
	maxCompileLog  = 32 << 10
)

var baseEnv = []string{"PATH=/usr/bin:/bin", "HOME=" + sandbox.ScratchDir, "LANG=C.UTF-8", "ONLINE_JUDGE=1"}

func identify(ctx context.Context, box *sandbox.Box, l *Language, home, cacheDir string) (*Toolchain, error) {
	t := &Toolchain{Language: l, home: home}
	var err error
	if t.banner, err = t.askVersion(ctx, box); err != nil {
		return nil, err
	}
	files, err := t.supportFiles()
	if err != nil {
		return nil, err
	}
	t.Release, _, _ = strings.Cut(t.banner, "\n")
	t.Key = fmt.Sprintf("%s-%.8x", l.ID, sha256.Sum256(fmt.Appendf(nil, "%#v %q %q %q", *l, home, t.banner, files)))
	t.dir = filepath.Join(cacheDir, t.Key)
	return t, nil
}

func (t *Toolchain) askVersion(ctx context.Context, box *sandbox.Box) (string, error) {
	usage, log, err := t.script(ctx, box, t.Version, sandbox.Spec{Limits: compileLimits})
	if err == nil && !usage.OK() {
		err = fmt.Errorf("its version command %s: %s", usage.Outcome(), log)
	}
	return log, err
}

func (t *Toolchain) prepared() string { return path.Join(preparedMount, t.Key) }

// script completes spec to run one of the entry's shell scripts in /program, and returns all that
// it printed.
func (t *Toolchain) script(ctx context.Context, box *sandbox.Box, script string, spec sandbox.Spec) (sandbox.Usage, string, error) {
	log := &textenc.Excerpt{Keep: maxCompileLog / 2}
	spec.Stdout, spec.Stderr = log, log
	spec.Argv = []string{"/bin/sh", "-ec", "cd " + sandbox.ProgramDir + "\n" + script}
	spec.Env = slices.Concat(baseEnv, t.Env, spec.Env,
		[]string{"HOME_DIR=" + t.home, "PREPARED=" + t.prepared(), "OUT=" + sandbox.OutDir, "FLAGS=" + t.Flags})
	usage, err := box.Run(ctx, spec)
	return usage, strings.TrimSpace(log.String()), err
}

// Compilation is the result of compiling. Program is nil if the source is at fault.
type Compilation struct {
	Program *Program
	Log     string
}

var errTooLarge = errors.New("the compiled program is larger than " + maxProgramSize.String())

// Sources is the UTF-8 text of a program, by file. The names must be plain words to a shell.
type Sources struct {
	Files map[string]string `json:"files"`
	// Entry is the file or class that the program starts in, for a language that could not tell.
	Entry string `json:"entry,omitempty"`
}

// Own is all of the program's text, to be measured.
func (s Sources) Own() string {
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		texts = append(texts, s.Files[name])
	}
	return strings.Join(texts, "\n")
}

// newProgram has the files that are data. A program with any runs in their folder, where it cannot write.
func (t *Toolchain) newProgram(sources Sources) *Program {
	p := &Program{toolchain: t, files: sandbox.Files{}, entry: sources.Entry}
	for name, text := range sources.Files {
		if ext := path.Ext(name); !t.Compiles(name) && ext != ".h" && ext != ".hpp" {
			p.files[name], p.dir = []byte(text), sandbox.ProgramDir
		}
	}
	return p
}

// Single is a program of one file.
func (l *Language) Single(source string) Sources {
	return Sources{Files: map[string]string{l.Source: source}}
}

// CompileSource compiles a program of one file.
func (t *Toolchain) CompileSource(ctx context.Context, box *sandbox.Box, source string) (Compilation, error) {
	return t.CompileFiles(ctx, box, t.Single(source))
}

// CompileFiles gives the compiler the files that have one of its extensions, with the others beside
// them. An error means that the host failed, not the source.
func (t *Toolchain) CompileFiles(ctx context.Context, box *sandbox.Box, sources Sources) (Compilation, error) {
	files, names := sandbox.Files{}, []string(nil)
	for _, name := range slices.Sorted(maps.Keys(sources.Files)) {
		files[name] = []byte(sources.Files[name])
		if t.Compiles(name) {
			names = append(names, name)
		}
	}
	if err := box.Load(files); err != nil {
		return Compilation{}, err
	}
	env := []string{"SOURCES=" + strings.Join(names, " "), "ENTRY=" + sources.Entry}
	program, room := t.newProgram(sources), maxProgramSize
	collect := func(name string, size unit.Bytes, r io.Reader) error {
		if room -= size; room < 0 {
			return errTooLarge
		}
		program.files[name] = make([]byte, size)
		_, err := io.ReadFull(r, program.files[name])
		return err
	}
	usage, log, err := t.script(ctx, box, t.Compile, sandbox.Spec{Env: env, Limits: compileLimits, Collect: collect})
	log = strings.NewReplacer(t.prepared()+"/", "", sandbox.OutDir+"/", "", sandbox.ProgramDir+"/", "", sandbox.ScratchDir+"/", "").Replace(log)
	switch {
	case errors.Is(err, errTooLarge):
		return Compilation{Log: err.Error()}, nil
	case err != nil:
		return Compilation{}, fmt.Errorf("compile: %w", err)
	case usage.OK():
		return Compilation{Program: program, Log: log}, nil
	case usage.WasStarved():
		return Compilation{}, errors.New("compile: the host is too busy to finish")
	}
	// Before blaming the source, make sure that the toolchain was not removed or upgraded under us.
	if banner, err := t.askVersion(ctx, box); err != nil || banner != t.banner || !t.intact() {
		t.outdated.Store(true)
		return Compilation{}, errors.Join(fmt.Errorf("compile: the %s toolchain has changed", t.Name), err)
	}
	if usage.Exceeded != "" || log == "" {
		log = strings.TrimSpace(log + "\nThe compiler " + usage.Outcome() + limitQuoted(usage.Exceeded) + ".")
	}
	return Compilation{Log: log}, nil
}

func limitQuoted(limit sandbox.Limit) string {
	value, ok := map[sandbox.Limit]fmt.Stringer{
		sandbox.CPULimit: compileLimits.CPU, sandbox.WallLimit: compileLimits.Wall, sandbox.MemoryLimit: compileLimits.Memory,
		sandbox.OutputLimit: compileLimits.Output, sandbox.FileSizeLimit: compileLimits.FileSize,
	}[limit]
	if !ok {
		return ""
	}
	return " of " + value.String()
}
