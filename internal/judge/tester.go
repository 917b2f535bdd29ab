package judge

import (
	"context"
	"io"
	"time"

	"quarry/internal/compare"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/sandbox"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

// excerptSize is kept of each end of a failed test's output and standard error.
const excerptSize = 2 << 10

// Tester runs one program on test after test.
type Tester struct {
	slot     *Slot
	program  *lang.Program
	spec     sandbox.Spec
	limit    time.Duration
	comparer compare.Comparer
}

// Tester loads a program into the slot, which must run nothing else while the tester is in use.
func (s *Slot) Tester(program *lang.Program, limits problem.Limits) (t *Tester, err error) {
	t = &Tester{slot: s, program: program, limit: limits.TimeFor(program.Language())}
	t.spec, err = program.Load(s.Box, withMargin(t.limit), limits.Memory, limits.Output)
	return t, err
}

// attempt is one run on one test.
type attempt struct {
	sandbox.Usage
	matches        bool
	stdout, stderr textenc.Excerpt
}

// Run gives the program one test.
func (t *Tester) Run(ctx context.Context, test problem.Test) (TestResult, error) {
	best, runs, err := fairest(t.limit, t.spec.Limits.Wall, func(wall time.Duration) (*attempt, error) {
		return t.attempt(ctx, test, wall)
	})
	if err != nil {
		return TestResult{}, err
	}
	result := TestResult{
		Name: test.Name, Sample: test.Sample, Verdict: t.verdict(best),
		TimeMS: best.CPU.Round(time.Millisecond).Milliseconds(), MemoryKB: int64(best.Memory / unit.KiB),
	}
	if runs > 1 {
		result.Runs = runs
	}
	if result.Verdict != Accepted {
		result.Outcome, result.Output, result.Stderr = best.Outcome(), best.stdout.String(), best.stderr.String()
	}
	return result, nil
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
	t.comparer.Reset(answer, test.Compare)
	a := &attempt{stdout: textenc.Excerpt{Keep: excerptSize}, stderr: textenc.Excerpt{Keep: excerptSize}}
	spec := t.spec
	spec.Limits.Wall, spec.Stdin, spec.Stdout, spec.Stderr = wall, input, io.MultiWriter(&t.comparer, &a.stdout), &a.stderr
	if a.Usage, err = t.slot.Run(ctx, spec); err != nil {
		return nil, err
	}
	a.matches, err = t.comparer.Finish()
	return a, err
}

// verdict is the one place where facts about a run become a verdict.
func (t *Tester) verdict(a *attempt) Verdict {
	switch {
	case a.Exceeded == sandbox.MemoryLimit:
		return MemoryLimit
	case a.Exceeded == sandbox.OutputLimit || a.Exceeded == sandbox.FileSizeLimit:
		return OutputLimit
	case a.Exceeded != "" || a.CPU > t.limit:
		return TimeLimit
	case a.OK() && a.matches:
		return Accepted
	case t.program.RanOutOfMemory(a.stderr.String()):
		return MemoryLimit
	case !a.OK() || t.program.Crashed(a.stderr.String()):
		return RuntimeError
	}
	return WrongAnswer
}
