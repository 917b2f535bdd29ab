package judge

import (
	"context"
	"fmt"

	"quarry/internal/hunt"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/textenc"
)

// Submission is a source file as its author saved it.
type Submission struct {
	Language string
	Source   []byte
}

// Judge runs a program until it fails a test or a call, and rates it if it fails none.
func (s *Slot) Judge(ctx context.Context, p *problem.Problem, submission Submission) (Report, error) {
	return s.judge(ctx, p, submission, thorough)
}

// Verdict is Judge without the work that only explains a verdict.
func (s *Slot) Verdict(ctx context.Context, p *problem.Problem, submission Submission) (Verdict, error) {
	report, err := s.judge(ctx, p, submission, verdictOnly)
	return report.Verdict, err
}

// depth is how much of a report is wanted.
type depth int

const (
	verdictOnly depth = iota
	thorough
)

func (s *Slot) judge(ctx context.Context, p *problem.Problem, submission Submission, d depth) (Report, error) {
	toolchain, err := s.Toolchain(ctx, submission.Language)
	if err != nil {
		return Report{}, err
	}
	source := textenc.Decode(submission.Source)
	compiled, err := s.Compile(ctx, p, toolchain, source)
	if err != nil {
		return Report{}, err
	}
	report := Report{
		Verdict: CompileError, CompileLog: compiled.Log, Tests: []TestResult{}, TestCount: len(p.Tests),
		Toolchain: toolchain.Release, Par: p.Pars[toolchain.Syntax].Size,
	}
	if report.Size, err = rating.Size(toolchain.Syntax, source); err != nil || compiled.Program == nil {
		return report, err
	}
	if p.Kind == problem.Puzzle {
		player := hunt.Player{Program: compiled.Program, Literals: rating.Literals(toolchain.Syntax, source), NoTable: d == verdictOnly}
		err = s.hunt(ctx, p, toolchain.Syntax, player, &report)
	} else {
		err = s.runTests(ctx, p, compiled.Program, &report)
	}
	if err != nil || report.Verdict != Accepted {
		return report, err
	}
	report.Score, report.Rating = 100, rating.Stars(report.Size, report.Par)
	report.Points = rating.Points(p.Weight, 0, report.Rating)
	if size, ok := rating.NextStar(report.Size, report.Par); ok {
		report.NextStar = size
	}
	return report, nil
}

// Compile builds a source with whatever its problem puts around it.
func (s *Slot) Compile(ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, source string) (lang.Compilation, error) {
	if p.Kind == problem.Puzzle {
		return s.Hunts().Compile(ctx, toolchain, p.Puzzle, source)
	}
	return toolchain.CompileSource(ctx, s.Box, source)
}

func (s *Slot) runTests(ctx context.Context, p *problem.Problem, program *lang.Program, report *Report) error {
	tester, err := s.Tester(program, p.Limits)
	if err != nil {
		return err
	}
	report.Verdict = Accepted
	for _, test := range p.Tests {
		result, err := tester.Run(ctx, test)
		if err != nil {
			return fmt.Errorf("test %s: %w", test.Name, err)
		}
		if report.Tests, report.Verdict = append(report.Tests, result), result.Verdict; result.Verdict != Accepted {
			break
		}
	}
	return nil
}
