package judge

import (
	"context"
	"slices"
	"strings"

	"quarry/internal/judge/compare"
	"quarry/internal/problem"
	"quarry/internal/result"
)

const (
	maxTriedSamples = 10
	// ownExcerptSize is kept of each end of what a program prints on its author's test.
	ownExcerptSize = 16 << 10
)

// TryOut runs a program on the first samples, or on its author's test if that is not nil.
func (s *Slot) TryOut(
	ctx context.Context, p *problem.Problem, submission Submission, own *result.OwnTest,
) (result.Tryout, error) {
	if sendsAnswers(p, submission) {
		return s.tryAnswers(ctx, p, submission)
	}
	toolchain, sources, err := s.readSubmission(ctx, submission)
	if err != nil {
		return result.Tryout{}, err
	}
	compiled, err := s.Compile(ctx, p, toolchain, sources)
	if err != nil {
		return result.Tryout{}, err
	}
	if compiled.Program == nil {
		log, advice := explainCompiling(toolchain.Language, compiled)
		return result.Tryout{CompileLog: log, Advice: advice, Tests: []result.TriedTest{}}, nil
	}
	tester, err := s.Tester(ctx, p, compiled.Program)
	if err != nil {
		return result.Tryout{}, err
	}
	tests, err := tester.try(ctx, own)
	if err != nil {
		return result.Tryout{}, err
	}
	for i, test := range tests {
		if test.Advice.IsZero() {
			tests[i].Advice = adviseOnVerdict(toolchain.Language, sources, test.Verdict)
		}
	}
	return result.Tryout{Compiled: true, CompileLog: compiled.Log, Tests: tests}, nil
}

func (t *Tester) try(ctx context.Context, own *result.OwnTest) ([]result.TriedTest, error) {
	if own == nil {
		return t.trySamples(ctx)
	}
	tried, err := t.tryOwn(ctx, *own)
	if err != nil {
		return nil, err
	}
	return []result.TriedTest{tried}, nil
}

// trySamples goes on after a failure, unless the program ran out of time.
func (t *Tester) trySamples(ctx context.Context) ([]result.TriedTest, error) {
	tests := []result.TriedTest{}
	for _, test := range slices.Concat(t.problem.UnjudgedSamples, t.problem.Tests) {
		if !test.Sample {
			continue
		}
		tried, err := t.trySample(ctx, test)
		if err != nil {
			return nil, err
		}
		tests = append(tests, tried)
		if tried.Verdict == result.TimeLimit || len(tests) == maxTriedSamples {
			break
		}
	}
	return tests, nil
}

// Try is Run for a setter, who sees the program's output and the checker's message whatever the verdict.
func (t *Tester) Try(ctx context.Context, test problem.Test) (result.TriedTest, error) {
	best, _, err := t.runFairly(ctx, test)
	if err != nil {
		return result.TriedTest{}, err
	}
	tried := t.triedTest(best)
	tried.Message = best.decision.Message
	return tried, nil
}

func (t *Tester) trySample(ctx context.Context, test problem.Test) (result.TriedTest, error) {
	best, _, err := t.runFairly(ctx, test)
	if err != nil {
		return result.TriedTest{}, err
	}
	tried := t.triedTest(best)
	if tried.Verdict == result.Accepted && best.decision.credits.fallShortOnSample() {
		tried.Verdict = result.WrongAnswer
	}
	return besideSample(t.problem, test, tried), nil
}

// besideSample adds the statement's texts, since an interactive sample's files are for the interactor alone.
func besideSample(p *problem.Problem, test problem.Test, tried result.TriedTest) result.TriedTest {
	tried.Name = test.Name
	tried.Sample = true
	for _, sample := range p.Samples {
		if sample.Name == test.Name {
			tried.Input = sample.Input
			tried.Expected = sample.Output
		}
	}
	return tried
}

// tryOwn always uses the built-in comparer, so that the contestant learns nothing of a setter's checker. The
// program has the widest limits of any test.
func (t *Tester) tryOwn(ctx context.Context, own result.OwnTest) (result.TriedTest, error) {
	options := t.problem.Tests[0].Compare
	var output compare.Comparer
	output.Reset(strings.NewReader(own.Expected), options)
	spec, err := t.specWithin(t.problem.TestLimits.Most)
	if err != nil {
		return result.TriedTest{}, err
	}
	a := t.newAttempt(t.problem.TestLimits.Most, ownExcerptSize)
	spec.Stderr = &a.stderr
	if err := t.runner.runOwn(ctx, spec, []byte(own.Input), &output, a); err != nil {
		return result.TriedTest{}, err
	}
	same, err := output.Finish()
	if err != nil {
		return result.TriedTest{}, err
	}
	a.decision.Accepted = same
	if err := a.noteSpacing(strings.NewReader(own.Expected), options); err != nil {
		return result.TriedTest{}, err
	}

	tried := t.triedTest(a)
	tried.Input = own.Input
	tried.Expected = own.Expected
	endedWell := tried.Verdict == result.Accepted || tried.Verdict == result.WrongAnswer
	if endedWell && own.Expected == "" {
		tried.Verdict = ""
	}
	return tried, nil
}

// triedTest shows what the program printed, whatever its verdict.
func (t *Tester) triedTest(a *attempt) result.TriedTest {
	test := a.measured(t.verdict(a))
	a.describe(&test)
	test.TeamMessage = a.decision.TeamMessage
	return result.TriedTest{TestResult: test}
}
