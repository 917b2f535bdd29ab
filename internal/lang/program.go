package lang

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// Program is a compiled source.
type Program struct {
	toolchain *Toolchain
	files     sandbox.Files
	entry     string
	data      []string // names those of its files that it reads in its working folder
	writable  bool     // it runs on copies of them
}

// seedDir is where a writable program's data lies among its files. No plain name begins with a dot.
const seedDir = ".seed"

// newProgram has the files that are data, and awaits the compiler's.
func (t *Toolchain) newProgram(sources Sources) *Program {
	p := &Program{toolchain: t, files: sandbox.Files{}, entry: sources.Entry}
	maps.Copy(p.files, sources.Data)
	for name, text := range sources.Files {
		if ext := path.Ext(name); !t.Compiles(name) && ext != ".h" && ext != ".hpp" {
			p.files[name] = []byte(text)
		}
	}
	p.data = slices.Collect(maps.Keys(p.files))
	return p
}

// AllowWriting gives each run fresh copies of the program's data files, in a folder where it can write.
// Otherwise a program that has any runs in their folder, which is read-only.
func (p *Program) AllowWriting() {
	for _, name := range p.data {
		p.files[path.Join(seedDir, name)] = p.files[name]
	}
	p.writable = true
}

// Language is the ID of the language that the program was written in.
func (p *Program) Language() string { return p.toolchain.ID }

// runFacts is what the templates in a language's run and run_env can use.
type runFacts struct {
	Home, Prepared, Entry string
	MemoryMB              int
}

var templateFuncs = template.FuncMap{
	"add":     func(a, b int) int { return a + b },
	"mul":     func(a, b int) int { return a * b },
	"min":     func(a, b int) int { return min(a, b) },
	"percent": func(a, b int) int { return a * b / 100 },
}

func expand(words []string, facts runFacts) ([]string, error) {
	expanded := make([]string, len(words))
	for i, word := range words {
		var out strings.Builder
		t, err := template.New(word).Funcs(templateFuncs).Parse(word)
		if err == nil {
			err = t.Execute(&out, facts)
		}
		if err != nil {
			return nil, err
		}
		expanded[i] = out.String()
	}
	return expanded, nil
}

// maxProcesses leaves room for a runtime's own threads.
const maxProcesses = 64

// Load puts the program into the box, and returns a spec that runs it with the given CPU time,
// memory and output. The caller adds its arguments and streams.
func (p *Program) Load(box *sandbox.Box, cpu time.Duration, memory, output unit.Bytes) (sandbox.Spec, error) {
	t := p.toolchain
	words, err := expand(slices.Concat(t.Run, t.RunEnv), runFacts{t.home, t.prepared(), cmp.Or(p.entry, t.Source), int(memory / unit.MiB)})
	if err != nil {
		return sandbox.Spec{}, err
	}
	spec := sandbox.Spec{
		Argv: slices.Clip(words[:len(t.Run)]),
		Env:  slices.Concat(baseEnv, t.Env, words[len(t.Run):]),
		Limits: sandbox.Limits{
			CPU: cpu, Wall: 2*cpu + time.Second, Memory: memory + unit.Bytes(t.ExtraMemoryMB)*unit.MiB,
			Output: output, FileSize: output, Processes: maxProcesses,
		},
	}
	if len(p.data) > 0 && p.writable {
		spec.Seed = path.Join(sandbox.ProgramDir, seedDir)
	} else if len(p.data) > 0 {
		spec.Dir = sandbox.ProgramDir
	}
	return spec, box.Hold(p, p.files)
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

// Test compiles and runs the entry's self-test, which must add two numbers.
func (t *Toolchain) Test(ctx context.Context, box *sandbox.Box) error {
	compiled, err := t.CompileSource(ctx, box, t.SelfTest)
	if err != nil {
		return err
	}
	if compiled.Program == nil {
		return fmt.Errorf("its self-test does not compile: %s", compiled.Log)
	}
	spec, err := compiled.Program.Load(box, compileLimits.CPU, 256*unit.MiB, unit.MiB)
	if err != nil {
		return err
	}
	stdout, stderr := &textenc.Excerpt{Keep: 1024}, &textenc.Excerpt{Keep: 1024}
	spec.Input, spec.Stdout, spec.Stderr = []byte("19 23\n"), stdout, stderr
	usage, err := box.Run(ctx, spec)
	if err == nil && (!usage.OK() || strings.TrimSpace(stdout.String()) != "42") {
		err = fmt.Errorf("given 19 and 23, its self-test printed %q and %s: %s", stdout, usage.Outcome(), stderr)
	}
	return err
}
