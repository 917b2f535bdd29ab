// Package reference builds a package into a problem: it runs the generators for inputs and the
// solver for expected outputs, all in the sandbox, and measures par.
//
// What a program prints is cached under its source, its toolchain, its arguments and its input, so
// building a package again runs only what has changed.
package reference

import (
	"context"
	"errors"
	"slices"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// Progress is told of each step before it is taken.
type Progress func(done, total int, step i18n.Message)

// Quietly is the Progress that nobody watches.
func Quietly(int, int, i18n.Message) {}

// Examination is a built problem, with what the build learned that is of use in checking the package.
type Examination struct {
	Problem  *problem.Problem
	Warnings result.Findings
	// Inputs is by test name, and includes the tests that the solver could not answer.
	Inputs map[string]blob.ID
	// Timed has, by path, the runs of solutions that the build has made, where they hold under its time limit.
	Timed map[string]Run
	// Outputs are the package's examples of what a program might print.
	Outputs []Output
}

// builder holds the state of one build. The embedded package is what the setter wrote, and built is
// what has been made of it so far.
type builder struct {
	*problem.Package
	built    *problem.Problem
	slot     *judge.Slot
	progress Progress
	faults   result.Findings
	warnings problem.Tally

	tools map[string]*tool // by path
	// checker is nil if the problem has none, or if it is at fault.
	checker judge.Checker

	// recoded has the files of test data that are to be converted from encoding to UTF-8.
	recoded  map[string]bool
	encoding textenc.DataEncoding
	// ingested has the test data that is in the cache, by its file on disk, which links may share.
	ingested map[string]blob.ID

	// These are spent on PDFs.
	drawnPages  int
	drawingTime time.Duration

	// These go into the Examination.
	inputs  map[string]blob.ID
	timed   map[string]Run
	outputs []Output
}

// Build returns the problem, whose files are then in the slot's cache, and warnings for the setter.
// If the package is to blame, the error is a *result.FaultError, and the problem has what could be made.
func Build(
	ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress Progress,
) (*problem.Problem, result.Findings, error) {
	examination, err := Examine(ctx, slot, pkg, progress)
	return examination.Problem, examination.Warnings, err
}

// Examine is Build for a caller that goes on to check the package.
func Examine(ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress Progress) (Examination, error) {
	b := newBuilder(slot, pkg, progress)
	b.warnOfLanguages()
	steps := []func(context.Context) error{
		b.addDownloads,
		b.addIncludes,
		b.addWrappings,
		b.addValidators,
		b.surveyData,
		b.addUnjudgedSamples,
		b.addTests,
		b.addTestFiles,
		b.addDialogues,
		b.renderDocuments,
		b.addOutputs,
		b.addPuzzle,
		b.addStress,
		b.deriveTimeLimit,
		b.measurePars,
	}
	for _, step := range steps {
		if err := b.faults.Absorb(step(ctx)); err != nil {
			return Examination{}, err
		}
	}
	examination := Examination{
		Problem:  b.built,
		Warnings: slices.Concat(pkg.Warnings, b.warnings.Findings()),
		Inputs:   b.inputs,
		Timed:    b.timed,
		Outputs:  b.outputs,
	}
	return examination, b.faults.AsError()
}

func newBuilder(slot *judge.Slot, pkg *problem.Package, progress Progress) *builder {
	built := &problem.Problem{
		Facts:   pkg.Facts,
		Samples: []problem.Sample{},
		Measure: rating.Version,
		Secret: problem.Secret{
			Hints:      pkg.Hints,
			Scoring:    pkg.Scoring,
			Scale:      pkg.Scale,
			Transcript: pkg.Transcript,
		},
	}
	return &builder{
		Package:  pkg,
		built:    built,
		slot:     slot,
		progress: progress,
		tools:    map[string]*tool{},
		recoded:  map[string]bool{},
		ingested: map[string]blob.ID{},
		inputs:   map[string]blob.ID{},
		timed:    map[string]Run{},
	}
}

// addPuzzle draws the inputs that every hunt begins with.
func (b *builder) addPuzzle(ctx context.Context) error {
	if b.Kind != problem.Puzzle {
		return nil
	}
	b.progress(0, 1, i18n.Say("reference.drawing_inputs"))
	warnings, err := b.slot.Hunts().Build(ctx, b.Package, b.built)
	for _, warning := range warnings {
		b.warnings.Add(warning.File, warning.Message)
	}
	return err
}

// addStress keeps the programs with which a worker searches for a small failing input.
func (b *builder) addStress(ctx context.Context) error {
	if !b.Stress {
		return nil
	}
	// One input proves that the generator compiles and takes its arguments.
	source := problem.TestSource{
		Test:          problem.Test{Name: "stress 1 1"},
		Generator:     b.Generator,
		GeneratorArgs: []string{"1", "1"},
	}
	input, err := b.generate(ctx, source)
	if err != nil {
		return err
	}
	if _, err := b.solve(ctx, problem.Test{Name: source.Name, Input: input}); err != nil {
		return err
	}
	b.built.Secret.Generator = &b.tools[b.Generator].Program
	b.built.Secret.Solver = &b.tools[b.Reference].Program
	return nil
}

// isFault tells the setter's doing from ours.
func isFault(err error) bool {
	_, ok := errors.AsType[*result.FaultError](err)
	return ok
}
