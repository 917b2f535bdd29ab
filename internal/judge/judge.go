package judge

import (
	"context"
	"errors"

	"quarry/internal/base/textenc"
	"quarry/internal/judge/hunt"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// Submission is a source file as its author saved it.
type Submission struct {
	Language string
	Source   []byte
}

// Options change how much is run, and never the verdict.
type Options struct {
	// EveryTest also runs the tests that cannot matter, until a few have run out of time.
	EveryTest bool
	// VerdictOnly leaves out a puzzle's table.
	VerdictOnly bool
	// Progress, if set, is told how many tests have been run: with 0 once the program has compiled.
	Progress func(done, total int)
}

// Judge runs a program on as much as decides its verdict and score, and rates it if it is accepted.
func (s *Slot) Judge(ctx context.Context, p *problem.Problem, submission Submission) (Report, error) {
	return s.JudgeWith(ctx, p, submission, Options{})
}

// JudgeWith is Judge with options.
func (s *Slot) JudgeWith(ctx context.Context, p *problem.Problem, submission Submission, o Options) (Report, error) {
	toolchain, err := s.Toolchain(ctx, submission.Language)
	if err != nil {
		return Report{}, err
	}
	return s.JudgeFiles(ctx, p, toolchain, toolchain.Single(textenc.Decode(submission.Source)), o)
}

// JudgeFiles is Judge for a program that may have several files.
func (s *Slot) JudgeFiles(ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources, o Options) (Report, error) {
	compiled, err := s.Compile(ctx, p, toolchain, sources)
	if err != nil {
		return Report{}, err
	}
	report := Report{
		Verdict: CompileError, Tests: []TestResult{}, TestCount: len(p.Tests),
		Toolchain: toolchain.Release, Par: rating.ParFor(p.Pars, toolchain.Syntax).Size,
	}
	report.CompileLog, report.Advice = explainCompiling(toolchain.Language, compiled)
	if report.Size, err = rating.Size(toolchain.Syntax, sources.Own()); err != nil || compiled.Program == nil {
		return report, err
	}
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	if o.Progress(0, len(p.Tests)); p.Kind == problem.Puzzle {
		player := hunt.Player{Program: compiled.Program, Literals: rating.Literals(toolchain.Syntax, sources.Own()), NoTable: o.VerdictOnly}
		err = s.hunt(ctx, p, toolchain.Syntax, player, &report)
	} else {
		err = s.runTests(ctx, p, compiled.Program, o, &report)
	}
	// A setter's program that is at fault would be so again, and is not retried.
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		report.Verdict, report.Error, report.Score, report.Groups = JudgeError, fault.Message(), 0, nil
		report.Faults = fault.Faults
		return report, nil
	}
	if err != nil || report.Verdict != Accepted {
		report.Advice = adviseOnVerdict(toolchain.Language, sources, report.Verdict)
		return report, err
	}
	if !p.Scored {
		report.Score = fullScore
	}
	report.Rating = rating.Stars(report.Size, report.Par)
	report.Points = rating.Points(p.Weight, 0, report.Rating)
	if size, ok := rating.NextStar(report.Size, report.Par); ok {
		report.NextStar = size
	}
	return report, nil
}
