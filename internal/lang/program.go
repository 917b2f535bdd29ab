package lang

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// Program is a compiled source.
type Program struct {
	// Source is the text that its author wrote, if whoever compiled it has set it.
	Source string

	toolchain *Toolchain
	files     sandbox.Files
	entry     string
	data      []string // names those of its files that it reads in its working folder
	writable  bool     // it runs on copies of them
}

// seedDir is where a writable program's data lies among its files. No plain name begins with a dot.
const seedDir = ".seed"

// newProgram starts a program with those of its sources that are data. The compiler's files are added later.
func (t *Toolchain) newProgram(sources Sources) *Program {
	p := &Program{toolchain: t, files: sandbox.Files{}, entry: sources.Entry}
	maps.Copy(p.files, sources.Data)
	for name, text := range sources.Files {
		if !t.Compiles(name) && !isHeader(name) {
			p.files[name] = []byte(text)
		}
	}
	p.data = slices.Collect(maps.Keys(p.files))
	return p
}

func isHeader(name string) bool { return path.Ext(name) == ".h" || path.Ext(name) == ".hpp" }

// AllowWriting gives each run fresh copies of the program's data files, in a folder where it can write.
// Otherwise a program that has any runs in their folder, which is read-only.
func (p *Program) AllowWriting() {
	for _, name := range p.data {
		p.files[path.Join(seedDir, name)] = p.files[name]
	}
	p.writable = true
}

// WithWorkFiles returns a program like p, each of whose runs finds copies of these files in its working folder.
func (p *Program) WithWorkFiles(files sandbox.Files) *Program {
	if len(files) == 0 {
		return p
	}
	seeded := *p
	seeded.files = maps.Clone(p.files)
	seeded.AllowWriting()
	for name, content := range files {
		seeded.files[path.Join(seedDir, name)] = content
	}
	seeded.data = slices.AppendSeq(slices.Clone(p.data), maps.Keys(files))
	return &seeded
}

// Language is the ID of the language that the program was written in.
func (p *Program) Language() string { return p.toolchain.ID }

// maxProcesses leaves room for a runtime's own threads.
const maxProcesses = 64

// Load puts the program into the box, and returns a spec that runs it with the given CPU time,
// memory and output. The caller adds its arguments and streams.
func (p *Program) Load(box *sandbox.Box, cpu time.Duration, memory, output unit.Bytes) (sandbox.Spec, error) {
	t := p.toolchain
	facts := runFacts{
		Home:     t.home,
		Prepared: t.prepared(),
		Entry:    cmp.Or(p.entry, t.Source),
		MemoryMB: int(memory / unit.MiB),
	}
	argv, err := expand(t.Run, facts)
	if err != nil {
		return sandbox.Spec{}, err
	}
	runEnv, err := expand(t.RunEnv, facts)
	if err != nil {
		return sandbox.Spec{}, err
	}
	spec := sandbox.Spec{
		Argv: argv,
		Env:  slices.Concat(baseEnv, t.Env, runEnv),
		Limits: sandbox.Limits{
			CPU:       cpu,
			Wall:      2*cpu + time.Second,
			Memory:    memory + unit.Bytes(t.ExtraMemoryMB)*unit.MiB,
			Output:    output,
			FileSize:  output,
			Processes: maxProcesses,
		},
	}
	if len(p.data) > 0 {
		if p.writable {
			spec.Seed = path.Join(sandbox.ProgramDir, seedDir)
		} else {
			spec.Dir = sandbox.ProgramDir
		}
	}
	if err := box.Hold(p, p.files); err != nil {
		return sandbox.Spec{}, err
	}
	return spec, nil
}

// RanOutOfMemory reports whether a crashed program's standard error says that its runtime refused
// it memory, which happens before the kernel would step in.
func (p *Program) RanOutOfMemory(stderr string) bool {
	return mentions(stderr, p.toolchain.OutOfMemory)
}

// Crashed reports whether standard error tells of a crash that left the exit status at 0, as that of
// a thread started for its big stack does.
func (p *Program) Crashed(stderr string) bool { return mentions(stderr, p.toolchain.Crashed) }

func mentions(text string, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}
