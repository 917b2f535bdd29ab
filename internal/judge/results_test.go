package judge

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
	"quarry/internal/result"
)

func TestOnlyTheTestsThatMatterAreRunAndEachOnce(t *testing.T) {
	// A test's input names its verdict.
	verdicts := map[rune]result.Verdict{'w': result.WrongAnswer, 't': result.TimeLimit, 'u': result.TimeLimit}
	for _, c := range []struct {
		inputs  string
		options Options
		run     string
		listed  int
		verdict result.Verdict
	}{
		{"abc", Options{}, "abc", 3, result.Accepted},
		{"awtb", Options{}, "aw", 2, result.WrongAnswer},
		{"abab", Options{}, "ab", 4, result.Accepted},
		{"awtb", Options{EveryTest: true}, "awtb", 4, result.WrongAnswer},
		{"tautb", Options{EveryTest: true}, "tau", 4, result.TimeLimit},
	} {
		p := &problem.Problem{}
		for i, input := range c.inputs {
			p.Tests = append(p.Tests, problem.Test{Name: fmt.Sprint(i), Input: blob.ID(input)})
		}
		run := ""
		judgeTest := func(_ context.Context, test problem.Test) (judgedTest, error) {
			run += string(test.Input)
			verdict, fails := verdicts[rune(test.Input[0])]
			if !fails {
				verdict = result.Accepted
			}
			return judgedTest{TestResult: result.TestResult{Verdict: verdict}}, nil
		}
		var report result.Report
		if err := judgeTests(t.Context(), newTestResults(p, judgeTest, c.options), &report); err != nil {
			t.Fatal(err)
		}
		named := slices.EqualFunc(report.Tests, p.Tests[:c.listed], func(got result.TestResult, want problem.Test) bool {
			return got.Name == want.Name
		})
		if run != c.run || !named || report.Verdict != c.verdict {
			t.Errorf("%+v: ran %s for %s, and listed %+v", c, run, report.Verdict, report.Tests)
		}
	}
}
