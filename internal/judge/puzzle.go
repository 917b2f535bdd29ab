package judge

import (
	"context"

	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
)

// HuntTest names the one test in a puzzle's report.
const HuntTest = "hunt"

// Hunts is the slot as package hunt sees it.
func (s *Slot) Hunts() hunt.Host { return hunt.Host(*s) }

var callVerdicts = map[puzzle.Failure]Verdict{
	"": WrongAnswer, puzzle.Crashed: RuntimeError, puzzle.OutOfTime: TimeLimit, puzzle.OutOfBudget: TimeLimit,
	puzzle.OutOfMemory: MemoryLimit, puzzle.TooLarge: OutputLimit,
}

// hunt reports the whole of a hunt as one test.
func (s *Slot) hunt(ctx context.Context, p *problem.Problem, syntax string, player hunt.Player, report *Report) error {
	o, err := s.Hunts().Run(ctx, p, player)
	if err != nil {
		return err
	}
	if o.WrongSignature {
		report.CompileLog = harness.Demand(syntax, p.Puzzle)
		return nil
	}
	if report.Verdict = Accepted; o.Refuted {
		report.Verdict = callVerdicts[o.Failure]
	}
	report.InputsTried, report.Cases, report.SecretFailures = o.Tried, o.Cases, o.SecretFailures
	report.TestCount = 1
	report.Tests = []TestResult{{Name: HuntTest, Verdict: report.Verdict, TimeMS: o.CPU.Milliseconds(), MemoryKB: int64(o.Memory / unit.KiB)}}
	return nil
}
