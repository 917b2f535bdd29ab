package lang

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"quarry/internal/sandbox"
	"quarry/internal/unit"
)

// The limits of a compilation. A program that passes one gets a compile error.
var compileLimits = sandbox.Limits{
	CPU: 20 * time.Second, Wall: time.Minute, Memory: unit.GiB,
	Output: 32 * unit.MiB, FileSize: maxProgramSize, Processes: 128,
}

const (
	maxProgramSize = 64 * unit.MiB
	maxCompileLog  = 32 << 10
)

// Compilation is the result of compiling. Program is nil if the source is at fault.
type Compilation struct {
	Program *Program
	Log     string
}

var errTooLarge = errors.New("the compiled program is larger than " + maxProgramSize.String())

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
