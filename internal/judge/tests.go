package judge

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem"
)

const (
	fullScore = 100 * unit.Point
	// enoughTimeouts ends a run of every test.
	enoughTimeouts = 3
	// detailedFailures keep their output and messages, so that a report stays small.
	detailedFailures = 20
)

// results runs a program's tests as they are asked for, each once. Groups often share tests.
type results struct {
	*Tester
	byIndex   map[int]TestResult
	byContent map[string]TestResult
	progress  func(done, total int)
}

func (r *results) of(ctx context.Context, index int) (TestResult, error) {
	test := r.problem.Tests[index]
	key := fmt.Sprintf("%q %q %q %q %q %q",
		test.Input, test.Answer, test.Args, test.Validator, test.ValidatorArgs, test.Compare.Flags())
	result, known := r.byContent[key]
	if !known {
		var err error
		if result, err = r.Run(ctx, test); err != nil {
			return result, fmt.Errorf("test %s: %w", test.Name, err)
		}
		r.byContent[key] = result
	}
	result.Name, result.Sample = test.Name, test.Sample
	r.byIndex[index] = result
	r.progress(len(r.byIndex), len(r.problem.Tests))
	return result, nil
}

func (s *Slot) runTests(ctx context.Context, p *problem.Problem, program *lang.Program, o Options, report *Report) error {
	tester, err := s.Tester(ctx, p, program)
	if err != nil {
		return err
	}
	r := &results{tester, map[int]TestResult{}, map[string]TestResult{}, o.Progress}
	if p.Scored {
		err = r.score(ctx, report)
	} else {
		report.Verdict = Accepted
		for i := 0; i < len(p.Tests) && report.Verdict == Accepted && err == nil; i++ {
			var result TestResult
			result, err = r.of(ctx, i)
			report.Verdict = result.Verdict
		}
	}
	for i, timeouts := 0, 0; o.EveryTest && i < len(p.Tests) && timeouts < enoughTimeouts && err == nil; i++ {
		var result TestResult
		if result, err = r.of(ctx, i); result.Verdict == TimeLimit {
			timeouts++
		}
	}
	failures := 0
	for _, i := range slices.Sorted(maps.Keys(r.byIndex)) {
		result := r.byIndex[i]
		if result.Verdict != Accepted {
			if failures++; failures > detailedFailures {
				result.Output, result.Stderr, result.Message, result.TeamMessage, result.Advice = "", "", "", "", i18n.Message{}
			}
		} else if !o.EveryTest {
			result.Message = ""
		}
		report.Tests = append(report.Tests, result)
	}
	return err
}
