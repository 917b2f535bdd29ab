package judge

import (
	"context"
	"fmt"

	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/textenc"
)

// Submission is a source file as its author saved it.
type Submission struct {
	Language string
	Source   []byte
}

// Judge runs the tests in order until one fails, and rates an accepted program.
func (s *Slot) Judge(ctx context.Context, p *problem.Problem, submission Submission) (Report, error) {
	toolchain, err := s.Toolchain(ctx, submission.Language)
	if err != nil {
		return Report{}, err
	}
	source := textenc.Decode(submission.Source)
	compiled, err := toolchain.CompileSource(ctx, s.Box, source)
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

	tester, err := s.Tester(compiled.Program, p.Limits)
	if err != nil {
		return Report{}, err
	}
	for _, test := range p.Tests {
		result, err := tester.Run(ctx, test)
		if err != nil {
			return Report{}, fmt.Errorf("test %s: %w", test.Name, err)
		}
		report.Tests = append(report.Tests, result)
		if result.Verdict != Accepted {
			report.Verdict = result.Verdict
			return report, nil
		}
	}
	report.Verdict, report.Score = Accepted, 100
	report.Rating = rating.Stars(report.Size, report.Par)
	report.Points = rating.Points(p.Weight, 0, report.Rating)
	if size, ok := rating.NextStar(report.Size, report.Par); ok {
		report.NextStar = size
	}
	return report, nil
}
