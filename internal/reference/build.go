// Package reference builds a package into a problem: it runs the Go generators for inputs and the
// Go solver for expected outputs, all in the sandbox, and measures par.
//
// What a program prints is cached under its source, its toolchain, its arguments and its input, so
// building a package again runs only what has changed.
package reference

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"quarry/internal/blob"
	"quarry/internal/compare"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

const (
	maxInput = unit.GiB
	// sampleExcerpt is shown of each end of a sample.
	sampleExcerpt = 8 << 10
)

type builder struct {
	*problem.Package
	slot     *judge.Slot
	tools    map[string]*tool
	faults   problem.Notes
	warnings problem.Notes
}

// Build returns the problem, whose test data is then in the slot's cache, and warnings for the
// setter. If the package is to blame, the error is a *problem.FaultError.
func Build(ctx context.Context, slot *judge.Slot, pkg *problem.Package) (*problem.Problem, problem.Notes, error) {
	b := &builder{Package: pkg, slot: slot, tools: map[string]*tool{}, warnings: slices.Clone(pkg.Warnings)}
	p := &problem.Problem{Facts: pkg.Facts, Samples: []problem.Sample{}, Measure: rating.Version}
	for _, source := range pkg.Tests {
		if err := b.note(b.addTest(ctx, p, source)); err != nil {
			return nil, nil, err
		}
	}
	if err := b.note(b.addSecrets(ctx, p)); err != nil {
		return nil, nil, err
	}
	if err := b.faults.AsError(); err != nil {
		return nil, b.warnings, err
	}
	solutions, err := b.acceptedSolutions()
	if err == nil {
		p.Pars, err = b.measurePars(solutions)
	}
	if err == nil && p.Limits.Time == 0 {
		p.Limits.Time, err = b.deriveTimeLimit(ctx, *p, solutions)
	}
	if err != nil {
		return nil, b.warnings, err
	}
	return p, b.warnings, nil
}

// addSecrets keeps what a worker needs to hunt in a puzzle, or to stress a classic problem.
func (b *builder) addSecrets(ctx context.Context, p *problem.Problem) error {
	if p.Kind == problem.Puzzle {
		warnings, err := b.slot.Hunts().Build(ctx, b.Package, p)
		b.warnings = append(b.warnings, warnings...)
		return err
	}
	if !p.Stress {
		return nil
	}
	// One input proves that the generator compiles and takes its arguments.
	trial := problem.TestSource{Name: "stress 1 1", Generator: b.Generator, Args: []string{"1", "1"}}
	input, err := b.generate(ctx, trial)
	if err == nil {
		_, err = b.solve(ctx, trial.Name, input)
	}
	if err == nil {
		p.Secret.Generator, err = b.slot.Data.PutText(b.tools[b.Generator].source)
	}
	if err == nil {
		p.Secret.Reference, err = b.slot.Data.PutText(b.tools[b.Reference].source)
	}
	return err
}

// note records the package's faults, once each, so that the build can go on to find more. It
// returns any other error.
func (b *builder) note(err error) error {
	fault, ok := errors.AsType[*problem.FaultError](err)
	if !ok {
		return err
	}
	for _, n := range fault.Faults {
		if !slices.Contains(b.faults, n) {
			b.faults = append(b.faults, n)
		}
	}
	return nil
}

func faultf(file, format string, args ...any) error {
	var faults problem.Notes
	faults.Add(file, format, args...)
	return faults.AsError()
}

func (b *builder) addTest(ctx context.Context, p *problem.Problem, source problem.TestSource) (err error) {
	test := problem.Test{Name: source.Name, Sample: source.Sample, Compare: source.Compare}
	if source.Generator != "" {
		test.Input, err = b.generate(ctx, source)
	} else {
		test.Input, err = b.ingest(source.Input)
	}
	if err != nil {
		return err
	}
	if test.Answer, err = b.answer(ctx, source, test.Input); err != nil {
		return err
	}
	p.Tests = append(p.Tests, test)
	if test.Sample {
		input, inputErr := b.excerpt(ctx, test.Input)
		output, outputErr := b.excerpt(ctx, test.Answer)
		p.Samples = append(p.Samples, problem.Sample{Name: test.Name, Input: input, Output: output})
		return errors.Join(inputErr, outputErr)
	}
	return nil
}

// ingest copies a file of test data into the cache in its clean form.
func (b *builder) ingest(name string) (blob.ID, error) {
	f, err := b.FS.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && unit.Bytes(info.Size()) > maxInput {
		return "", faultf(name, "larger than %s", maxInput)
	}
	return b.slot.Data.Put(func(w io.Writer) error {
		changes, err := textenc.CopyData(w, f)
		if len(changes) > 0 {
			b.warnings.Add(name, "%s", strings.Join(changes, ", "))
		}
		return err
	})
}

// answer is the supplied one, which the solver must agree with, or else the solver's own.
func (b *builder) answer(ctx context.Context, source problem.TestSource, input blob.ID) (blob.ID, error) {
	if b.Reference == "" {
		return b.ingest(source.Answer)
	}
	solved, err := b.solve(ctx, source.Name, input)
	if err != nil || source.Answer == "" {
		return solved, err
	}
	supplied, err := b.ingest(source.Answer)
	if err != nil {
		return "", err
	}
	if same, err := b.agree(ctx, solved, supplied, source.Compare); err != nil || same {
		return supplied, err
	}
	got, gotErr := b.excerpt(ctx, solved)
	want, wantErr := b.excerpt(ctx, supplied)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return "", err
	}
	return "", faultf(b.Reference, "disagrees with the answer of test %s: it printed %.200q, and %s has %.200q",
		source.Name, got, source.Answer, want)
}

func (b *builder) agree(ctx context.Context, output, answer blob.ID, options compare.Options) (bool, error) {
	got, err := b.slot.Data.Open(ctx, output)
	if err != nil {
		return false, err
	}
	defer got.Close()
	want, err := b.slot.Data.Open(ctx, answer)
	if err != nil {
		return false, err
	}
	defer want.Close()
	return compare.Streams(got, want, options)
}

func (b *builder) excerpt(ctx context.Context, id blob.ID) (string, error) {
	f, err := b.slot.Data.Open(ctx, id)
	if err != nil {
		return "", err
	}
	defer f.Close()
	excerpt := textenc.Excerpt{Keep: sampleExcerpt}
	_, err = io.Copy(&excerpt, f)
	return excerpt.String(), err
}
