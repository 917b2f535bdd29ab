package reference

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Workbench runs a package's programs one at a time, on one test, just as a build would. The package need not be
// sound. If it is to blame for an error, that is a *result.FaultError.
type Workbench struct {
	*builder
	source problem.TestSource
}

// underivedTime is the time limit on a workbench for a package that leaves its own to be derived.
const underivedTime = 10 * time.Second

// NewWorkbench takes a package that it may change, and one of its tests.
func NewWorkbench(slot *judge.Slot, pkg *problem.Package, source problem.TestSource) *Workbench {
	pkg.Tests = []problem.TestSource{source}
	pkg.UnjudgedSamples, pkg.ValidOutputs, pkg.InvalidOutputs, pkg.Interactions = nil, nil, nil, nil
	w := &Workbench{builder: newBuilder(slot, pkg, Quietly), source: source}
	if w.built.Limits.Time == 0 {
		w.built.Limits.Time = underivedTime
	}
	return w
}

// Generate runs a program as a generator, whether or not any test uses it yet.
func (w *Workbench) Generate(ctx context.Context, path string, args []string) (result.TriedTest, error) {
	if _, isKnown := w.Tools[path]; !isKnown {
		w.Tools[path] = problem.Source{Path: path, Header: w.testlibAtTop()}
	}
	source := problem.TestSource{Generator: path, GeneratorArgs: args}
	source.Name = fmt.Sprintf("%.40q", strings.Join(args, " "))
	printed, err := w.generate(ctx, source)
	if err != nil {
		return result.TriedTest{}, err
	}
	var tried result.TriedTest
	tried.Output, err = w.excerpt(ctx, printed)
	return tried, err
}

func (w *Workbench) testlibAtTop() string {
	const header = "testlib.h"
	if f, err := w.FS.Open(header); err == nil {
		f.Close()
		return header
	}
	return ""
}

// Input returns the test's, and a TriedTest that shows it.
func (w *Workbench) Input(ctx context.Context) (input blob.ID, tried result.TriedTest, err error) {
	if err := w.surveyData(ctx); err != nil {
		return "", tried, err
	}
	if input, err = w.makeInput(ctx, w.source); err != nil {
		return "", tried, err
	}
	tried.Input, err = w.excerpt(ctx, input)
	return input, tried, err
}

// prepare returns the test with its input, once the code that goes round a program is in place.
func (w *Workbench) prepare(ctx context.Context) (test problem.Test, tried result.TriedTest, err error) {
	test = w.source.Test
	if test.Input, tried, err = w.Input(ctx); err != nil {
		return test, tried, err
	}
	if err := w.addIncludes(ctx); err != nil {
		return test, tried, err
	}
	return test, tried, w.addWrappings(ctx)
}

// Solve shows the test's input, and what the solver writes as its answer if there is a solver to write one.
// If the test has an answer of its own, the two must agree.
func (w *Workbench) Solve(ctx context.Context) (result.TriedTest, error) {
	test, tried, err := w.prepare(ctx)
	if err != nil || w.Reference == "" || w.IsDialogue() {
		return tried, err
	}
	solved, err := w.solve(ctx, test)
	if err != nil {
		return tried, err
	}
	if tried.Output, err = w.excerpt(ctx, solved); err != nil || w.source.AnswerFile == "" {
		return tried, err
	}
	if test, _, err = w.prepareToCheck(ctx); err != nil {
		return tried, err
	}
	return tried, w.checkSolverOutput(ctx, solved, test, w.source.AnswerFile)
}

// prepareToCheck also readies the answer and whatever decides on an output. The answer is "" if nothing gives one.
func (w *Workbench) prepareToCheck(ctx context.Context) (test problem.Test, tried result.TriedTest, err error) {
	if test, tried, err = w.prepare(ctx); err != nil {
		return test, tried, err
	}
	if err := w.addValidators(ctx); err != nil {
		return test, tried, err
	}
	if err := w.faults.AsError(); err != nil {
		return test, tried, err
	}
	if test.Answer, err = w.suppliedAnswer(w.source); err != nil {
		return test, tried, err
	}
	if test.Answer == "" && w.Reference != "" {
		if test.Answer, err = w.solve(ctx, test); err != nil {
			return test, tried, err
		}
	}
	if test.Answer != "" {
		tried.Expected, err = w.excerpt(ctx, test.Answer)
	}
	return test, tried, err
}

// Check has the checker decide on an output.
func (w *Workbench) Check(ctx context.Context, output string) (result.TriedTest, error) {
	test, tried, err := w.prepareToCheck(ctx)
	if err != nil {
		return tried, err
	}
	if test.Answer == "" {
		return tried, result.Fault(w.Checker.Sources[0].Path, i18n.Say("reference.no_answer_to_check_by"))
	}
	id, err := w.slot.Data.PutText(output)
	if err != nil {
		return tried, err
	}
	decision, err := w.slot.CheckBlob(ctx, w.checker, test, id)
	if err != nil {
		return tried, err
	}
	tried.Output, tried.Message, tried.TeamMessage = output, decision.Message, decision.TeamMessage
	tried.Verdict = result.WrongAnswer
	if decision.Passes() || decision.Accepted && w.Scored {
		tried.Verdict = result.Accepted
	}
	return tried, nil
}

// Judge runs a solution within the problem's limits. If nothing gives an answer, one that ends well has no verdict.
func (w *Workbench) Judge(ctx context.Context, solution problem.Source) (result.TriedTest, error) {
	test, shown, err := w.prepareToCheck(ctx)
	if err != nil {
		return shown, err
	}
	hasAnswer := test.Answer != ""
	if !hasAnswer {
		if test.Answer, err = w.slot.Data.PutText(""); err != nil {
			return shown, err
		}
	}
	w.built.Tests = []problem.Test{test}
	program, err := w.compileSolution(ctx, solution)
	if err != nil {
		return shown, err
	}
	tester, err := w.slot.Tester(ctx, w.built, program)
	if err != nil {
		return shown, err
	}
	tried, err := tester.Try(ctx, test)
	if err != nil {
		return shown, err
	}
	tried.Input, tried.Expected = shown.Input, shown.Expected
	if !hasAnswer && slices.Contains([]result.Verdict{result.Accepted, result.WrongAnswer}, tried.Verdict) {
		tried.Verdict = ""
	}
	return tried, nil
}

// compileSolution takes the first dialect that compiles it.
func (w *Workbench) compileSolution(ctx context.Context, solution problem.Source) (*lang.Program, error) {
	language, sources, err := ReadSolution(w.slot.Languages.Table, w.Package, solution)
	if err != nil {
		return nil, err
	}
	var firstFailure error
	for _, dialect := range dialects(w.slot.Languages.Table, w.Package, language) {
		toolchain, err := w.slot.Toolchain(ctx, dialect.ID)
		if err != nil && dialect.ID != language.ID && ctx.Err() == nil {
			continue
		}
		if err != nil {
			return nil, err
		}
		compiled, err := w.slot.Compile(ctx, w.built, toolchain, sources)
		if err != nil || compiled.Program != nil {
			return compiled.Program, err
		}
		if firstFailure == nil {
			firstFailure = result.Fault(solution.Path, i18n.Say("judge.does_not_compile", "log", compiled.Log))
		}
	}
	return nil, firstFailure
}
