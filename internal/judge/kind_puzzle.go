package judge

import (
	"context"
	"errors"

	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

// HuntTest names the one test in a puzzle's report.
const HuntTest = "hunt"

// Hunts is the slot as package hunt sees it.
func (s *Slot) Hunts() hunt.Host { return hunt.Host(*s) }

// puzzleKind judges a function by hunting for an input on which it differs from the secret one.
type puzzleKind struct{}

func isPuzzle(p *problem.Problem) bool { return p.Kind == problem.Puzzle }

func (puzzleKind) compile(
	ctx context.Context, s *Slot, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources,
) (lang.Compilation, error) {
	return s.Hunts().Compile(ctx, toolchain, p.Puzzle, sources.Files[toolchain.Source])
}

func newPlayer(toolchain *lang.Toolchain, sources lang.Sources, program *lang.Program) hunt.Player {
	return hunt.Player{Program: program, Toolchain: toolchain, Source: sources.Files[toolchain.Source]}
}

// judge reports the whole of a hunt as one test.
func (puzzleKind) judge(ctx context.Context, s *Slot, submission compiledSubmission, report *result.Report) error {
	syntax := submission.toolchain.Syntax
	player := newPlayer(submission.toolchain, submission.sources, submission.program)
	player.NoTable = submission.options.VerdictOnly
	player.Unguided = submission.options.Unguided
	outcome, err := s.Hunts().Run(ctx, submission.problem, player)
	if err != nil {
		return err
	}
	if outcome.WrongSignature {
		report.Verdict = result.CompileError
		report.CompileLog = harness.Demand(syntax, submission.problem.Puzzle)
		return nil
	}
	report.Verdict = verdictOfHunt(outcome)
	report.InputsTried = outcome.Tried
	report.Cases = outcome.Cases
	report.SecretFailures = outcome.SecretFailures
	report.TestCount = 1
	report.Tests = []result.TestResult{{
		Name:     HuntTest,
		Verdict:  report.Verdict,
		TimeMS:   outcome.CPU.Milliseconds(),
		MemoryKB: int64(outcome.Memory / unit.KiB),
	}}
	return nil
}

func (puzzleKind) newRunner(context.Context, *Slot, *problem.Problem) (runner, error) {
	return nil, errors.New("a puzzle has no tests to run a program on")
}

func verdictOfHunt(outcome hunt.Outcome) result.Verdict {
	if !outcome.Refuted {
		return result.Accepted
	}
	switch outcome.Failure {
	case puzzle.Crashed:
		return result.RuntimeError
	case puzzle.OutOfTime, puzzle.OutOfBudget:
		return result.TimeLimit
	case puzzle.OutOfMemory:
		return result.MemoryLimit
	case puzzle.TooLarge:
		return result.OutputLimit
	}
	return result.WrongAnswer
}
