package judge

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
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
	spec    sandbox.Spec
	limit   time.Duration
	// An output is compared as it streams by, unless the problem has programs to decide on it.
	comparer   compare.Comparer
	checker    Checker
	interactor *validator
}

// Tester loads a program into the slot, which must run nothing else while the tester is in use.
func (s *Slot) Tester(ctx context.Context, p *problem.Problem, program *lang.Program) (t *Tester, err error) {
	t = &Tester{slot: s, problem: p, program: program, limit: p.Limits.TimeFor(program.Language())}
	if t.checker, err = s.Checker(ctx, p); err == nil && p.Secret.Interactor != nil {
		t.interactor, err = s.validator(ctx, p, *p.Secret.Interactor)
	}
	if err == nil {
		t.spec, err = program.Load(s.Box, withMargin(t.limit), p.Limits.Memory, p.Limits.Output)
	}
	return t, err
}

// attempt is one run on one test.
type attempt struct {
	sandbox.Usage
	decision       Decision
	refusedFirst   bool // by an interactor that ended before the program did
	stdout, stderr textenc.Excerpt
}

func (a *attempt) printed() unit.Bytes { return unit.Bytes(a.stdout.Total() + a.stderr.Total()) }

// Run gives the program one test. If a program of the setter's fails, the error is a *result.FaultError.
func (t *Tester) Run(ctx context.Context, test problem.Test) (TestResult, error) {
	best, runs, err := fairest(t.limit, t.spec.Limits.Wall, func(wall time.Duration) (*attempt, error) {
		return t.attempt(ctx, test, wall)
	})
	if err != nil {
		return TestResult{}, err
	}
	got := TestResult{
		Name: test.Name, Sample: test.Sample, Verdict: t.verdict(best),
		TimeMS: best.CPU.Round(time.Millisecond).Milliseconds(), MemoryKB: int64(best.Memory / unit.KiB),
		Message: best.decision.Message, Wall: best.Wall,
	}
	if got.Verdict == Accepted || got.Verdict == WrongAnswer {
		got.Credits = best.decision.credits
	}
	if runs > 1 {
		got.Runs = runs
	}
	if got.Verdict != Accepted {
		got.Outcome, got.Output, got.Stderr = best.Outcome(), best.stdout.String(), best.stderr.String()
		got.Advice = t.adviseOnRun(best)
	}
	if best.refusedFirst {
		got.Outcome = result.Say("judge.refused_by_interactor")
	}
	if got.Verdict != Accepted || test.Sample || len(creditsOf(got)) > 0 {
		got.TeamMessage = best.decision.TeamMessage
	}
	return got, nil
}

func (t *Tester) attempt(ctx context.Context, test problem.Test, wall time.Duration) (*attempt, error) {
	input, err := t.slot.Data.Open(ctx, test.Input)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	answer, err := t.slot.Data.Open(ctx, test.Answer)
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	a := &attempt{stdout: textenc.Excerpt{Keep: excerptSize}, stderr: textenc.Excerpt{Keep: excerptSize}}
	spec := t.spec
	spec.Argv, spec.Limits.Wall, spec.Stderr = slices.Concat(spec.Argv, test.Args), wall, &a.stderr
	if t.checker != nil || t.interactor != nil {
		err = t.validated(ctx, a, spec, test, input, answer)
	} else {
		err = t.compared(ctx, a, spec, test, input, answer)
	}
	return a, cmp.Or(t.slot.Data.Vouch(test.Input, input), t.slot.Data.Vouch(test.Answer, answer), err)
}

func (t *Tester) compared(ctx context.Context, a *attempt, spec sandbox.Spec, test problem.Test, input, answer *os.File) (err error) {
	t.comparer.Reset(answer, test.Compare)
	spec.Stdin, spec.Stdout = input, io.MultiWriter(&t.comparer, &a.stdout)
	if a.Usage, err = t.slot.Run(ctx, spec); err == nil {
		a.decision.Accepted, err = t.comparer.Finish()
	}
	return err
}

// validated keeps the output on disk for the checker, which runs once the program has ended.
func (t *Tester) validated(ctx context.Context, a *attempt, spec sandbox.Spec, test problem.Test, input, answer *os.File) error {
	output, err := t.slot.Data.Scratch()
	if err != nil {
		return err
	}
	defer output.Close()
	if t.interactor != nil {
		err = t.interact(ctx, a, spec, test, input, answer, output)
	} else {
		spec.Stdin, spec.Stdout = input, io.MultiWriter(output, &a.stdout)
		a.Usage, err = t.slot.Run(ctx, spec)
	}
	if err != nil || !a.OK() || a.CPU > t.limit || t.interactor != nil && !a.decision.Accepted {
		return err
	}
	// A descriptor that can only read is handed over with no copy.
	written, err := os.Open(fmt.Sprint("/proc/self/fd/", output.Fd()))
	if err != nil {
		return err
	}
	defer written.Close()
	var checked Decision
	switch {
	case t.checker != nil:
		checked, err = t.checker.Check(ctx, test, input, answer, written)
	case t.interactor.Protocol == problem.Testlib:
		checked, err = t.checkTranscript(ctx, test, answer, written)
	default:
		return nil
	}
	a.decision = a.decision.then(checked)
	return err
}

// verdict is the one place where facts about a run become a verdict.
func (t *Tester) verdict(a *attempt) Verdict {
	switch {
	case a.refusedFirst:
		return WrongAnswer
	case a.Exceeded == sandbox.MemoryLimit:
		return MemoryLimit
	case a.Exceeded == sandbox.OutputLimit || a.Exceeded == sandbox.FileSizeLimit:
		return OutputLimit
	case a.Exceeded != "" || a.CPU > t.limit:
		return TimeLimit
	case t.problem.FileWriting && a.Written+a.printed() > t.problem.Limits.Output:
		return OutputLimit
	case a.OK() && (a.decision.Passes() || a.decision.Accepted && t.problem.Scored):
		return Accepted
	case t.program.RanOutOfMemory(a.stderr.String()):
		return MemoryLimit
	case !a.OK() || t.program.Crashed(a.stderr.String()):
		return RuntimeError
	}
	return WrongAnswer
}
