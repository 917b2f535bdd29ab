package reference

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

// toolMemory is the least that a solver or generator gets, whatever contestants do.
const toolMemory = 2 * unit.GiB

// tool is a Go program of the setter's. It is compiled only if the cache lacks one of its outputs.
type tool struct {
	problem.Program
	key      string // of the toolchain
	compiled *lang.Program
	// fault is set once it is not worth running again: it does not compile, or has hung.
	fault error
}

func (b *builder) tool(ctx context.Context, path string) (*tool, error) {
	if t := b.tools[path]; t != nil {
		return t, nil
	}
	toolchain, err := b.slot.Toolchain(ctx, "go")
	if err != nil {
		return nil, err
	}
	_, sources, err := Read(b.slot.Languages.Table, b.Package, problem.Source{Path: path, Language: "go"})
	if Lacking(err) {
		err = result.FaultTempProse(path, "is not a Go program")
	} else if err == nil && path == b.Reference {
		sources, err = b.slot.WithIncludes(ctx, b.built, toolchain.Language, sources)
	}
	if err != nil {
		return nil, err
	}
	t := &tool{Program: problem.Program{Path: path, Language: "go"}, key: toolchain.Key}
	b.tools[path] = t
	t.Sources, err = putJSON(b.slot.Data, sources)
	return t, err
}

// call is one run of a tool, for one test.
type call struct {
	test   string
	args   []string
	input  blob.ID // or "" for none
	cpu    time.Duration
	output unit.Bytes
}

func (t *tool) cacheKey(c call) string {
	return fmt.Sprintf("%s %q %q %s %d", t.key, t.Sources, c.args, c.input, c.output)
}

func (b *builder) generate(ctx context.Context, source problem.TestSource) (blob.ID, error) {
	t, err := b.tool(ctx, source.Generator)
	if err != nil {
		return "", err
	}
	c := call{test: source.Name, args: source.GeneratorArgs, cpu: problem.MaxTime, output: maxInput}
	return b.slot.Data.Derive(t.cacheKey(c), func() (blob.ID, error) {
		first, err := b.run(ctx, t, c)
		if err != nil {
			return "", err
		}
		second, err := b.run(ctx, t, c)
		if err == nil && first != second {
			err = result.FaultTempProse(t.Path, "is not deterministic: two runs for test %s differ. Seed it from its last argument, "+
				"as in rand.New(rand.NewPCG(seed, 0)); rand.Seed does nothing", c.test)
		}
		return first, err
	})
}

func (b *builder) solve(ctx context.Context, test problem.Test) (blob.ID, error) {
	t, err := b.tool(ctx, b.Reference)
	if err != nil {
		return "", err
	}
	c := call{test: test.Name, input: test.Input, args: test.Args, cpu: problem.MaxTime, output: b.Limits.Output}
	if b.Limits.Time != 0 { // generous, since the solver need only be right
		c.cpu = max(10*time.Second, 5*b.Limits.Time)
	}
	return b.slot.Data.Derive(t.cacheKey(c), func() (blob.ID, error) { return b.run(ctx, t, c) })
}

// run returns what the tool prints.
func (b *builder) run(ctx context.Context, t *tool, c call) (blob.ID, error) {
	if t.compiled == nil && t.fault == nil {
		t.compiled, t.fault = b.slot.CompileSetterProgram(ctx, t.Program)
	}
	if t.fault != nil {
		return "", t.fault
	}
	spec, err := t.compiled.Load(b.slot.Box, c.cpu, max(toolMemory, b.Limits.Memory), c.output)
	if err != nil {
		return "", err
	}
	if c.input != "" {
		if spec.Stdin, err = b.slot.Data.Open(ctx, c.input); err != nil {
			return "", err
		}
		defer spec.Stdin.Close()
	}
	return b.slot.Data.Put(func(w io.Writer) error {
		stderr := &textenc.Excerpt{Keep: 512}
		spec.Argv, spec.Stdout, spec.Stderr = slices.Concat(spec.Argv, c.args), w, stderr
		usage, err := b.slot.Run(ctx, spec)
		if err == nil && c.input != "" {
			err = b.slot.Data.Vouch(c.input, spec.Stdin)
		}
		switch {
		case err != nil || usage.OK():
			return err
		case usage.WasStarved():
			return errors.New("the host is too busy to build a package")
		}
		fault := result.FaultTempProse(t.Path, "%s", strings.TrimSpace(fmt.Sprintf("%s on test %s\n%s", usage.Outcome(), c.test, stderr)))
		if usage.Exceeded == sandbox.CPULimit || usage.Exceeded == sandbox.WallLimit {
			t.fault = fault
		}
		return fault
	})
}
