package judge

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

const (
	maxTriedSamples = 10
	// ownExcerptSize is kept of each end of what a program prints on its author's test.
	ownExcerptSize = 16 << 10
)

// TryOut runs a program on the first samples, or on its author's test if that is not nil.
func (s *Slot) TryOut(ctx context.Context, p *problem.Problem, submission Submission, own *OwnTest) (Tryout, error) {
	toolchain, err := s.Toolchain(ctx, submission.Language)
	if err != nil {
		return Tryout{}, err
	}
	sources := toolchain.Single(textenc.Decode(submission.Source))
	compiled, err := s.Compile(ctx, p, toolchain, sources)
	if err != nil {
		return Tryout{}, err
	}
	if compiled.Program == nil {
		log, advice := explainCompiling(toolchain.Language, compiled)
		return Tryout{CompileLog: log, Advice: advice, Tests: []TriedTest{}}, nil
	}
	tester, err := s.Tester(ctx, p, compiled.Program)
	if err != nil {
		return Tryout{}, err
	}
	tests, err := tester.try(ctx, own)
	for i, test := range tests {
		tests[i].Advice = cmp.Or(test.Advice, adviseOnVerdict(toolchain.Language, sources, test.Verdict))
	}
	return Tryout{Compiled: true, CompileLog: compiled.Log, Tests: tests}, err
}

func (t *Tester) try(ctx context.Context, own *OwnTest) ([]TriedTest, error) {
	if own != nil {
		tried, err := t.tryOwn(ctx, *own)
		return []TriedTest{tried}, err
	}
	tests := []TriedTest{}
	for _, test := range t.problem.Tests {
		if !test.Sample || len(tests) == maxTriedSamples {
			continue
		}
		tried, err := t.trySample(ctx, test)
		tests = append(tests, tried)
		if err != nil || tried.Verdict == TimeLimit {
			return tests, err
		}
	}
	return tests, nil
}

func (t *Tester) trySample(ctx context.Context, test problem.Test) (TriedTest, error) {
	best, _, err := fairest(t.limit, t.spec.Limits.Wall, func(wall time.Duration) (*attempt, error) { return t.attempt(ctx, test, wall) })
	if err != nil {
		return TriedTest{}, err
	}
	tried := t.describe(best)
	if tried.Verdict == Accepted && fallsShortOnSample(best.decision.credits) {
		tried.Verdict = WrongAnswer
	}
	// As the statement shows them: an interactive sample's files are for the interactor alone.
	for _, sample := range t.problem.Samples {
		if sample.Name == test.Name {
			tried.Input, tried.Expected = sample.Input, sample.Output
		}
	}
	tried.Name, tried.Sample = test.Name, true
	return tried, nil
}

func (t *Tester) tryOwn(ctx context.Context, own OwnTest) (tried TriedTest, err error) {
	a := &attempt{stdout: textenc.Excerpt{Keep: ownExcerptSize}, stderr: textenc.Excerpt{Keep: ownExcerptSize}}
	t.comparer.Reset(strings.NewReader(own.Expected), t.problem.Tests[0].Compare)
	spec := t.spec
	spec.Input, spec.Stdout, spec.Stderr = []byte(own.Input), io.MultiWriter(&t.comparer, &a.stdout), &a.stderr
	if a.Usage, err = t.slot.Run(ctx, spec); err == nil {
		a.decision.Accepted, err = t.comparer.Finish()
	}
	tried = t.describe(a)
	if tried.Input, tried.Expected = own.Input, own.Expected; own.Expected == "" && (tried.Verdict == Accepted || tried.Verdict == WrongAnswer) {
		tried.Verdict = ""
	}
	return tried, err
}

func (t *Tester) describe(a *attempt) TriedTest {
	return TriedTest{TestResult: TestResult{
		Verdict: t.verdict(a), TimeMS: a.CPU.Round(time.Millisecond).Milliseconds(), MemoryKB: int64(a.Memory / unit.KiB),
		Outcome: a.Outcome(), Output: a.stdout.String(), Stderr: a.stderr.String(), TeamMessage: a.decision.TeamMessage,
		Advice: t.adviseOnRun(a),
	}}
}
