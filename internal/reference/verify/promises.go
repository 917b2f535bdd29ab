package verify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// codes are the package format's names for verdicts. It has none for memory or output.
var codes = map[result.Verdict]string{
	result.Accepted: "AC", result.WrongAnswer: "WA", result.TimeLimit: "TLE",
	result.RuntimeError: "RTE", result.MemoryLimit: "RTE", result.OutputLimit: "RTE",
}

// brokenPromise says how a solution failed to do as the package says it does, or returns "".
func (c *checker) brokenPromise(s problem.Solution, report result.Report) string {
	filed := fmt.Sprintf("is filed under %s, but ", s.Folder)
	// In the legacy format a grader may excuse a failed test, and so accept a solution.
	if report.Verdict == result.CompileError || report.Verdict == result.JudgeError || s.Folder == "accepted" && report.Verdict != result.Accepted && len(s.Promises) == 1 {
		return filed + "gets " + judge.Explain(report, c.built)
	} else if s.Folder == "accepted" && c.Legacy && len(s.Promises) == 1 {
		return ""
	}
	for _, promise := range s.Promises {
		if broken := c.breach(promise, report); broken != "" {
			return filed + broken
		}
	}
	return ""
}

// overall is the verdict of the whole, by the package's own aggregation.
func (c *checker) overall(report result.Report) string {
	graded := cmp.Or(report.Graded, report.Verdict)
	if report.Verdict != result.Accepted && (graded == result.Accepted || c.Scored && c.Scoring.Legacy == nil && report.Score > 0) {
		return problem.Partial
	}
	return codes[graded]
}

func (c *checker) breach(p problem.Promise, report result.Report) string {
	overall := c.overall(report)
	if p.Overall == overall || p.Overall == "WA" && report.Verdict == result.OutputLimit {
		return ""
	} else if p.Overall == problem.Partial {
		return "gets " + judge.Explain(report, c.built)
	}
	required, messaged := p.Required == nil, p.Message == ""
	for _, test := range report.Tests {
		if !p.Covers(test.Name) {
			continue
		}
		if p.Permitted != nil && !slices.Contains(p.Permitted, codes[test.Verdict]) {
			return fmt.Sprintf("gets %s on test %s%s, where only %s may come", test.Verdict, test.Name, test.Hint(), strings.Join(p.Permitted, " or "))
		}
		required, messaged = required || slices.Contains(p.Required, codes[test.Verdict]), messaged || strings.Contains(test.Message, p.Message)
	}
	// A run of every test ends after a few timeouts, and the tests in question may be beyond them.
	unrun := slices.ContainsFunc(c.tests, func(name string) bool {
		return p.Tests != "" && p.Covers(name) && !slices.ContainsFunc(report.Tests, func(t result.TestResult) bool { return t.Name == name })
	})
	switch {
	case !required && !unrun:
		return fmt.Sprintf("no test%s gives %s: it gets %s", strings.TrimSuffix(" of "+p.Tests, " of "), strings.Join(p.Required, " or "), judge.Explain(report, c.built))
	case !messaged && !unrun:
		return fmt.Sprintf("no judge's message has %q", p.Message)
	case p.Score == nil:
		return ""
	}
	for _, group := range slices.Sorted(maps.Keys(report.GroupScores)) {
		if score := report.GroupScores[group]; p.Names(group) && (score < p.Score[0] || score > p.Score[1]) {
			return fmt.Sprintf("scores %v on %s, and not from %v to %v", score, cmp.Or(group, "the whole"), p.Score[0], p.Score[1])
		}
	}
	return ""
}
