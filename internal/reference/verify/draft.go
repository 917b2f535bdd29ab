package verify

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// typedTest is the name that a typed input has while it is tried.
const typedTest = "secret/_typed"

// Draft is a package that is still being written, with something to try of it.
type Draft struct {
	*problem.Package
	request result.DraftRequest
	faults  result.Findings
}

// OpenDraft makes a typed input one of the package's tests, so that it is read and compared as they are.
func OpenDraft(ctx context.Context, cache *blob.Cache, files blob.Tree, request result.DraftRequest) (*Draft, error) {
	if request.Test == "" {
		request.Test = typedTest
		files = maps.Clone(files)
		for ending, text := range map[string]string{".in": request.Input, ".ans": request.Answer} {
			if text == "" && ending == ".ans" {
				continue
			}
			id, err := cache.PutText(text)
			if err != nil {
				return nil, err
			}
			files["data/"+typedTest+ending] = id
		}
	}
	pkg, faults, err := problem.Inspect(cache.FS(ctx, files))
	if err != nil {
		return nil, err
	}
	return &Draft{Package: pkg, request: request, faults: faults}, nil
}

// Try does what was asked. An error means that we could not.
func (d *Draft) Try(ctx context.Context, slot *judge.Slot) (result.DraftOutcome, error) {
	var outcome result.DraftOutcome
	try := d.tryProgram
	if d.Kind == problem.Puzzle {
		try = d.tryPuzzle
	}
	err := try(ctx, slot, &outcome)
	if reference.LacksToolchain(err) {
		err = result.Fault(cmp.Or(d.request.Program, "."), i18n.Say("reference.cannot_run", "cause", err))
	}
	if err := outcome.Faults.Absorb(err); err != nil {
		return result.DraftOutcome{}, err
	}
	bounded := result.NewVerification(outcome.Faults, outcome.Warnings)
	outcome.Faults, outcome.Warnings = bounded.Errors, bounded.Warnings
	return outcome, nil
}

func (d *Draft) tryProgram(ctx context.Context, slot *judge.Slot, outcome *result.DraftOutcome) error {
	tests := slices.Concat(d.UnjudgedSamples, d.Tests)
	i := slices.IndexFunc(tests, func(test problem.TestSource) bool { return test.Name == d.request.Test })
	if i < 0 {
		return cmp.Or(d.faults.AsError(), result.Fault(d.request.Test, i18n.Say("editing.no_such_test")))
	}
	test := tests[i]
	if test.Name == typedTest { // A message knows it by what was typed.
		test.Name = fmt.Sprintf("%.40q", strings.TrimSpace(d.request.Input))
	}
	tried, err := d.runOn(ctx, slot, test)
	if err == nil || tried.Input != "" {
		outcome.Test = &tried
	}
	return err
}

// runOn runs the program in the way that its role asks. An interactor is tried against the solver.
func (d *Draft) runOn(ctx context.Context, slot *judge.Slot, test problem.TestSource) (result.TriedTest, error) {
	path := d.request.Program
	isIt := func(source problem.Source) bool { return source.Path == path }
	isAmong := func(v *problem.Validators) bool { return v != nil && slices.ContainsFunc(v.Sources, isIt) }
	bench := reference.NewWorkbench(slot, d.Package, test)
	if i := slices.IndexFunc(d.InputValidators, isIt); i >= 0 {
		return d.validate(ctx, slot, bench, d.InputValidators[i])
	}
	switch {
	case path == "" || path == d.Reference && !d.IsDialogue():
		return bench.Solve(ctx)
	case isAmong(d.Checker) && !d.MultiPass:
		return bench.Check(ctx, d.request.Output)
	case isAmong(d.Interactor) || isAmong(d.Checker) || path == d.Reference:
		if d.Reference == "" {
			return result.TriedTest{}, result.Fault(path, i18n.Say("verify.no_solver_to_try_with"))
		}
		return bench.Judge(ctx, d.Tools[d.Reference])
	}
	if solution := d.solution(); solution != nil {
		return bench.Judge(ctx, solution.Source)
	}
	if _, err := fs.Stat(d.FS, path); err != nil {
		return result.TriedTest{}, result.Fault(path, i18n.Say("editing.no_such_program", "path", path))
	}
	return bench.Generate(ctx, path, d.request.Args)
}

// solution is nil unless the program is one.
func (d *Draft) solution() *problem.Solution {
	isIt := func(solution problem.Solution) bool { return solution.Path == d.request.Program }
	if i := slices.IndexFunc(d.Solutions, isIt); i >= 0 {
		return &d.Solutions[i]
	}
	return nil
}

func (d *Draft) validate(
	ctx context.Context, slot *judge.Slot, bench *reference.Workbench, source problem.Source,
) (result.TriedTest, error) {
	input, tried, err := bench.Input(ctx)
	if err != nil {
		return tried, err
	}
	v := &verifier{Package: d.Package, slot: slot}
	validator, err := v.compileInputValidator(ctx, source)
	if err != nil {
		return tried, err
	}
	if tried.Outcome, err = validator.refusal(ctx, slot, d.Tests[0], input); err != nil {
		return tried, err
	}
	tried.Verdict = result.WrongAnswer
	if tried.Outcome.IsZero() {
		tried.Verdict = result.Accepted
	}
	return tried, nil
}

func (d *Draft) tryPuzzle(ctx context.Context, slot *judge.Slot, outcome *result.DraftOutcome) error {
	if err := d.faults.AsError(); err != nil {
		return err
	}
	d.Warnings = nil // The typed test is among them, and the editor shows the others already.
	built, warnings, err := reference.Build(ctx, slot, d.Package, reference.Quietly)
	outcome.Warnings = warnings
	if err != nil {
		return err
	}
	outcome.Puzzle, outcome.Pars = built.Puzzle, built.Pars

	submission := judge.Submission{Language: d.request.Language, Source: []byte(d.request.Source)}
	if solution := d.solution(); solution != nil {
		language, sources, err := reference.ReadSolution(slot.Languages.Table, d.Package, solution.Source)
		if err != nil {
			return err
		}
		if !language.Puzzles {
			return result.Fault(solution.Path, i18n.Say("verify.language_not_for_puzzles", "language", language.Name))
		}
		submission = judge.Submission{Language: language.ID, Source: []byte(sources.Own())}
	}
	if submission.Language == "" {
		warnings, err := checkStarters(ctx, slot, d.Package, built, reference.Quietly)
		outcome.Warnings = append(outcome.Warnings, warnings...)
		return err
	}
	report, err := slot.Judge(ctx, built, submission)
	if err != nil {
		return err
	}
	outcome.Report = &report
	return nil
}
