package judge

import (
	"context"
	"slices"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

// excerptSize is kept of each end of a failed test's output and standard error.
const excerptSize = 2 << 10

// Tester runs one program on test after test.
type Tester struct {
	slot    *Slot
	problem *problem.Problem
	program *lang.Program
	runner  runner
	// specs start the program within each of the limits that its tests have had.
	specs map[problem.TestLimits]sandbox.Spec
}

// Tester loads a program into the slot, which must run nothing else while the tester is in use.
func (s *Slot) Tester(ctx context.Context, p *problem.Problem, program *lang.Program) (*Tester, error) {
	runner, err := kindOf(p).newRunner(ctx, s, p)
	if err != nil {
		return nil, err
	}
	t := &Tester{
		slot:    s,
		problem: p,
		program: program,
		runner:  runner,
		specs:   map[problem.TestLimits]sandbox.Spec{},
	}
	if _, err := t.specWithin(problem.TestLimits{}); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Tester) timeLimit(own problem.TestLimits) time.Duration {
	return t.problem.Limits.With(own).TimeFor(t.program.Language())
}

// specWithin makes a spec for each set of limits, since a runtime is told its memory in its arguments.
func (t *Tester) specWithin(own problem.TestLimits) (sandbox.Spec, error) {
	if spec, known := t.specs[own]; known {
		return spec, nil
	}
	limits := t.problem.Limits.With(own)
	spec, err := t.program.Load(t.slot.Box, withMargin(t.timeLimit(own)), limits.Memory, limits.Output)
	if err != nil {
		return sandbox.Spec{}, err
	}
	t.specs[own] = WithFiles(spec, t.problem.Files)
	return t.specs[own], nil
}

// Run gives the program one test. If a program of the setter's fails, the error is a *result.FaultError.
func (t *Tester) Run(ctx context.Context, test problem.Test) (result.TestResult, error) {
	judged, err := t.judgeTest(ctx, test)
	return judged.TestResult, err
}

func (t *Tester) judgeTest(ctx context.Context, test problem.Test) (judgedTest, error) {
	best, runs, err := t.runFairly(ctx, test)
	if err != nil {
		return judgedTest{}, err
	}
	judged := t.judgeAttempt(test, best)
	if runs > 1 {
		judged.Runs = runs
	}
	return judged, nil
}

// judgeAttempt takes the run that stands.
func (t *Tester) judgeAttempt(test problem.Test, best *attempt) judgedTest {
	verdict := t.verdict(best)
	judged := judgedTest{TestResult: best.measured(verdict)}
	judged.Name = test.Name
	judged.Sample = test.Sample
	judged.Wall = best.Wall
	judged.Message = best.decision.Message
	if verdict == result.Accepted || verdict == result.WrongAnswer {
		judged.credits = best.decision.credits
	}
	if verdict != result.Accepted {
		best.describe(&judged.TestResult)
	}
	if best.refusedFirst {
		judged.Outcome = i18n.Say("judge.refused_by_interactor")
	}
	if verdict != result.Accepted || test.Sample || len(judged.credits) > 0 {
		judged.TeamMessage = best.decision.TeamMessage
	}
	return judged
}

// runFairly returns the run on a test that stands, and how many were made.
func (t *Tester) runFairly(ctx context.Context, test problem.Test) (best *attempt, runs int, err error) {
	spec, err := t.specWithin(test.Limits)
	if err != nil {
		return nil, 0, err
	}
	return fairest(t.timeLimit(test.Limits), spec.Limits.Wall, func(wall time.Duration) (*attempt, error) {
		spec.Limits.Wall = wall
		return t.runOnce(ctx, test, spec)
	})
}

func (t *Tester) runOnce(ctx context.Context, test problem.Test, spec sandbox.Spec) (*attempt, error) {
	t.slot.GiveWay()
	opened, err := t.slot.openTest(ctx, test)
	if err != nil {
		return nil, err
	}
	defer opened.close()

	opened.source = t.program.Source
	a := t.newAttempt(test.Limits, excerptSize)
	spec.Argv = slices.Concat(spec.Argv, test.Args)
	spec.Stderr = &a.stderr
	runErr := t.runner.run(ctx, spec, opened, a)

	if err := t.slot.vouchFor(opened); err != nil {
		return nil, err
	}
	if runErr != nil {
		return nil, runErr
	}
	return a, nil
}

// newAttempt returns an attempt that keeps so many bytes of each end of what the program prints.
func (t *Tester) newAttempt(limits problem.TestLimits, keep int) *attempt {
	return &attempt{
		timeLimit: t.timeLimit(limits),
		files:     t.problem.Files,
		stdout:    textenc.Excerpt{Keep: keep},
		stderr:    textenc.Excerpt{Keep: keep},
	}
}

// verdict is the one place where facts about a run become a verdict.
func (t *Tester) verdict(a *attempt) result.Verdict {
	switch {
	case a.refusedFirst:
		return result.WrongAnswer
	case a.Exceeded == sandbox.MemoryLimit:
		return result.MemoryLimit
	case a.Exceeded == sandbox.OutputLimit || a.Exceeded == sandbox.FileSizeLimit:
		return result.OutputLimit
	case a.Exceeded != "" || a.CPU > a.timeLimit:
		return result.TimeLimit
	case t.problem.FileWriting && a.Written+a.printedBytes() > t.problem.Limits.Output:
		return result.OutputLimit
	case a.OK() && a.decision.isRightFor(t.problem):
		return result.Accepted
	case t.program.RanOutOfMemory(a.stderr.String()):
		return result.MemoryLimit
	case !a.OK() || t.program.Crashed(a.stderr.String()):
		return result.RuntimeError
	}
	return result.WrongAnswer
}
