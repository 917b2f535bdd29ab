package judge

import (
	"context"

	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// enoughTimeouts ends a run of every test.
const enoughTimeouts = 3

// testedBy makes a kind of problem out of a runner's constructor. All such kinds are compiled and
// scored alike, and differ only in how the program is run on a test.
type testedBy func(ctx context.Context, s *Slot, p *problem.Problem) (runner, error)

func (construct testedBy) newRunner(ctx context.Context, s *Slot, p *problem.Problem) (runner, error) {
	return construct(ctx, s, p)
}

func (testedBy) compile(
	ctx context.Context, s *Slot, p *problem.Problem, toolchain *lang.Toolchain, own lang.Sources,
) (lang.Compilation, error) {
	sources, err := s.WithSettersCode(ctx, p, toolchain.Language, own)
	if err != nil {
		return lang.Compilation{}, err
	}
	compiled, err := toolchain.CompileWithin(ctx, s.Box, sources, lang.Allowance{
		Time:        p.Limits.CompileTime,
		Memory:      p.Limits.CompileMemory,
		ProgramSize: p.Limits.Memory,
	})
	if err != nil {
		return lang.Compilation{}, err
	}
	if compiled.Program == nil {
		return compiled, nil
	}
	compiled.Program.Source = own.Own()
	if p.FileWriting {
		compiled.Program.AllowWriting()
	}
	return compiled, nil
}

func (testedBy) judge(ctx context.Context, s *Slot, submission compiledSubmission, report *result.Report) error {
	tester, err := s.Tester(ctx, submission.problem, submission.program)
	if err != nil {
		return err
	}
	results := newTestResults(submission.problem, tester.judgeTest, submission.options)
	if submission.options.Spare != nil {
		results.spreader = newSpreader(tester, submission.options.Spare)
		defer results.spreader.stop()
	}
	return judgeTests(ctx, results, report)
}

// judgeTests asks for the tests that decide the verdict and the score, and lists those that were run.
func judgeTests(ctx context.Context, results *testResults, report *result.Report) error {
	defer func() { report.Tests = results.list() }()

	decide := stopAtFirstFailure
	if results.problem.Scored {
		decide = scoreGroups
	}
	if err := decide(ctx, results, report); err != nil {
		return err
	}
	if results.options.EveryTest {
		return runEveryTest(ctx, results)
	}
	return nil
}

func stopAtFirstFailure(ctx context.Context, results *testResults, report *result.Report) error {
	for i := range results.problem.Tests {
		test, err := results.get(ctx, i)
		if err != nil {
			return err
		}
		if test.Verdict != result.Accepted {
			report.Verdict = test.Verdict
			return nil
		}
	}
	report.Verdict = result.Accepted
	return nil
}

func runEveryTest(ctx context.Context, results *testResults) error {
	timeouts := 0
	for i := range results.problem.Tests {
		test, err := results.get(ctx, i)
		if err != nil {
			return err
		}
		if test.Verdict == result.TimeLimit {
			timeouts++
		}
		if timeouts == enoughTimeouts {
			break
		}
	}
	return nil
}
