package judge

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// detailedFailures is how many failed tests keep their output and messages, so that a report stays small.
const detailedFailures = 20

// judgedTest is a test's result with what scoring needs, and no report shows.
type judgedTest struct {
	result.TestResult
	credits credits
}

// judgeTestFunc judges one submission on a test.
type judgeTestFunc func(ctx context.Context, test problem.Test) (judgedTest, error)

// testResults judges a submission on each test when its result is first asked for. A report lists only
// the tests that were asked for, so it does not depend on where or when they were run.
type testResults struct {
	problem   *problem.Problem
	judgeTest judgeTestFunc
	spreader  *spreader // if there is one, it is asked in place of judgeTest
	options   Options
	asked     map[int]judgedTest // by the test's index
	// byContent saves running a test again under another name. Groups often share tests.
	byContent map[string]judgedTest
}

func newTestResults(p *problem.Problem, judgeTest judgeTestFunc, options Options) *testResults {
	return &testResults{
		problem:   p,
		judgeTest: judgeTest,
		options:   options,
		asked:     map[int]judgedTest{},
		byContent: map[string]judgedTest{},
	}
}

// get returns the result of the problem's test with this index.
func (r *testResults) get(ctx context.Context, index int) (judgedTest, error) {
	test := r.problem.Tests[index]
	judged, err := r.judgeOnce(ctx, index)
	if err != nil {
		return judgedTest{}, fmt.Errorf("test %s: %w", test.Name, err)
	}
	judged.Name = test.Name
	judged.Sample = test.Sample
	r.asked[index] = judged
	r.options.reportProgress(len(r.asked), len(r.problem.Tests))
	return judged, nil
}

func (r *testResults) judgeOnce(ctx context.Context, index int) (judged judgedTest, err error) {
	test := r.problem.Tests[index]
	content := contentOf(test)
	if judged, ok := r.byContent[content]; ok {
		return judged, nil
	}
	if r.spreader != nil {
		judged, err = r.spreader.get(ctx, index)
	} else {
		judged, err = r.judgeTest(ctx, test)
	}
	if err != nil {
		return judgedTest{}, err
	}
	r.byContent[content] = judged
	return judged, nil
}

// contentOf is the same for two tests that differ only in their names.
func contentOf(test problem.Test) string {
	return fmt.Sprintf("%q %q %q %q %q %q %v %q", test.Input, test.Answer, test.Args,
		test.Validator, test.ValidatorArgs, test.Compare.Flags(), test.Limits, test.Files.Output)
}

// overrule changes the verdict with which a test that was asked for is listed.
func (r *testResults) overrule(index int, verdict result.Verdict) {
	judged := r.asked[index]
	judged.Verdict = verdict
	r.asked[index] = judged
}

// list returns the results that were asked for, in the problem's order, as a report shows them.
func (r *testResults) list() []result.TestResult {
	tests := make([]result.TestResult, 0, len(r.asked))
	failures := 0
	for _, index := range slices.Sorted(maps.Keys(r.asked)) {
		test := r.asked[index].TestResult
		if test.Verdict != result.Accepted {
			failures++
			if failures > detailedFailures {
				dropDetails(&test)
			}
		} else if !r.options.EveryTest {
			test.Message = ""
		}
		tests = append(tests, test)
	}
	return tests
}

func dropDetails(test *result.TestResult) {
	test.Output = ""
	test.Stderr = ""
	test.Message = ""
	test.TeamMessage = ""
	test.Advice = i18n.Message{}
}
