package reference

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

// toolMemory is the least that a solver or generator gets, whatever contestants do.
const toolMemory = 2 * unit.GiB

// tool is the solver or a generator. One in Go is compiled only if the cache lacks one of its outputs.
type tool struct {
	problem.Program
	toolchainKey string
	compiled     *lang.Program
	// fault is set once it is not worth running again: it does not compile, or has hung.
	fault error
}

// tool stores the program at a path, the first time that it is asked for.
func (b *builder) tool(ctx context.Context, path string) (*tool, error) {
	if t := b.tools[path]; t != nil {
		return t, nil
	}
	t, err := b.newTool(ctx, path)
	if isFault(err) {
		t = &tool{Program: problem.Program{Path: path}, fault: err}
	} else if err != nil {
		return nil, err
	}
	b.tools[path] = t
	return t, nil
}

func (b *builder) newTool(ctx context.Context, path string) (*tool, error) {
	language, sources, err := ReadSolution(b.slot.Languages.Table, b.Package, b.Tools[path])
	if errors.Is(err, lang.ErrUnknown) {
		return nil, result.Fault(path, i18n.Say("reference.cannot_run", "cause", err))
	}
	if err != nil {
		return nil, err
	}
	if path == b.Reference {
		sources, err = b.slot.WithSettersCode(ctx, b.built, language, sources)
		if err != nil {
			return nil, err
		}
	}
	id, err := putJSON(b.slot.Data, sources)
	if err != nil {
		return nil, err
	}
	t := &tool{Program: problem.Program{Path: path, Language: language.ID, Sources: id}}
	if len(b.slot.Languages.Dialects(language)) > 1 { // Only compiling it tells which it is in.
		t.Program, t.compiled, err = compileInSomeDialect(ctx, b.slot, t.Program)
		if err != nil {
			return nil, explainMissingTestlib(b.Package, b.Tools[path], err)
		}
	}
	toolchain, err := b.slot.Toolchain(ctx, t.Language)
	if err != nil {
		return nil, err
	}
	t.toolchainKey = toolchain.Key
	return t, nil
}

// call is one run of a tool, for one test.
type call struct {
	test   string
	args   []string
	input  blob.ID // or "" for none
	cpu    time.Duration
	output unit.Bytes
	files  problem.Files
}

func (t *tool) cacheKey(c call) string {
	key := fmt.Sprintf("%s %q %q %s %d", t.toolchainKey, t.Sources, c.args, c.input, c.output)
	if c.files.Any() {
		key += fmt.Sprintf(" %q", c.files)
	}
	return key
}

// generate makes an input. It runs the generator twice, to be sure that it would make the same again.
func (b *builder) generate(ctx context.Context, source problem.TestSource) (blob.ID, error) {
	t, err := b.tool(ctx, source.Generator)
	if err != nil {
		return "", err
	}
	c := call{
		test:   source.Name,
		args:   source.GeneratorArgs,
		cpu:    problem.MaxTime,
		output: maxInput,
	}
	return b.slot.Data.Derive(t.cacheKey(c), func() (blob.ID, error) {
		first, err := b.run(ctx, t, c)
		if err != nil {
			return "", err
		}
		second, err := b.run(ctx, t, c)
		if err != nil {
			return "", err
		}
		if first != second {
			return "", result.Fault(t.Path, i18n.Say("reference.generator_not_deterministic", "test", c.test))
		}
		return first, nil
	})
}

func (b *builder) solve(ctx context.Context, test problem.Test) (blob.ID, error) {
	t, err := b.tool(ctx, b.Reference)
	if err != nil {
		return "", err
	}
	c := call{
		test:   test.Name,
		args:   test.Args,
		input:  test.Input,
		cpu:    problem.MaxTime,
		output: b.Limits.Output,
		files:  b.Files,
	}
	if limit := b.Limits.With(test.Limits).Time; limit != 0 { // It is generous, since the solver need only be right.
		c.cpu = max(10*time.Second, 5*limit)
	}
	return b.slot.Data.Derive(t.cacheKey(c), func() (blob.ID, error) { return b.run(ctx, t, c) })
}

// run returns what the tool prints.
func (b *builder) run(ctx context.Context, t *tool, c call) (blob.ID, error) {
	b.slot.GiveWay()
	if t.compiled == nil && t.fault == nil {
		t.compiled, t.fault = b.slot.CompileSetterProgram(ctx, t.Program)
	}
	if t.fault != nil {
		return "", t.fault
	}
	spec, err := t.compiled.Load(b.slot.Box, c.cpu, max(toolMemory, b.LimitRange().Most.Memory), c.output)
	if err != nil {
		return "", err
	}
	spec = judge.WithFiles(spec, c.files)
	if c.input != "" {
		spec.Stdin, err = b.slot.Data.Open(ctx, c.input)
		if err != nil {
			return "", err
		}
		defer spec.Stdin.Close()
	}
	stderr := &textenc.Excerpt{Keep: 512}
	spec.Argv = slices.Concat(spec.Argv, c.args)
	spec.Stderr = stderr
	return b.slot.Data.Put(func(stdout io.Writer) error {
		spec.Stdout = stdout
		usage, err := b.slot.Run(ctx, spec)
		if err != nil {
			return err
		}
		if c.input != "" {
			if err := b.slot.Data.Vouch(c.input, spec.Stdin); err != nil {
				return err
			}
		}
		return t.checkEnding(c, usage, stderr.String())
	})
}

// checkEnding returns an error unless the run ended well.
func (t *tool) checkEnding(c call, usage sandbox.Usage, stderr string) error {
	if usage.OK() && usage.NoOutputFile {
		return result.Fault(t.Path, i18n.Say("reference.no_output_file", "file", c.files.Output, "test", c.test))
	}
	if usage.OK() {
		return nil
	}
	if usage.WasStarved() {
		return errors.New("the host is too busy to build a package")
	}
	message := i18n.Say("result.on_test", "message", usage.Outcome(), "test", c.test)
	stderr = strings.TrimRightFunc(stderr, unicode.IsSpace)
	if stderr != "" {
		message = i18n.Say("reference.tool_failed", "outcome", usage.Outcome(), "test", c.test, "stderr", stderr)
	}
	fault := result.Fault(t.Path, message)
	if usage.Exceeded == sandbox.CPULimit || usage.Exceeded == sandbox.WallLimit {
		t.fault = fault
	}
	return fault
}
