package verify

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// formatCode is the package format's name for a verdict. The format has none for memory or output.
func formatCode(verdict result.Verdict) string {
	switch verdict {
	case result.Accepted:
		return "AC"
	case result.WrongAnswer:
		return "WA"
	case result.TimeLimit:
		return "TLE"
	case result.RuntimeError, result.MemoryLimit, result.OutputLimit:
		return "RTE"
	}
	return ""
}

// brokenPromise says how a solution failed to do as the package says it does. It is empty if it did so.
func (v *verifier) brokenPromise(s problem.Solution, report result.Report) i18n.Message {
	breach := v.firstBreach(s, report)
	if breach.IsZero() {
		return i18n.Message{}
	}
	return i18n.Say("verify.promise_broken", "folder", s.Folder, "breach", breach)
}

func (v *verifier) firstBreach(s problem.Solution, report result.Report) i18n.Message {
	mustOnlyBeAccepted := s.Folder == "accepted" && len(s.Promises) == 1
	switch {
	case report.Verdict == result.CompileError || report.Verdict == result.JudgeError:
		return v.wrongVerdict(report)
	case mustOnlyBeAccepted && report.Verdict != result.Accepted:
		return v.wrongVerdict(report)
	case mustOnlyBeAccepted && v.Legacy:
		return i18n.Message{} // In that format a grader may excuse a failed test, and so accept a solution.
	}
	for _, promise := range s.Promises {
		if breach := v.breach(promise, report); !breach.IsZero() {
			return breach
		}
	}
	return i18n.Message{}
}

func (v *verifier) wrongVerdict(report result.Report) i18n.Message {
	return i18n.Say("verify.gets", "verdict", judge.Explain(report, v.built))
}

// overall is the format's code for the verdict of the whole, by the package's own aggregation.
func (v *verifier) overall(report result.Report) string {
	graded := cmp.Or(report.Graded, report.Verdict)
	earnedPoints := v.Scored && v.Scoring.Legacy == nil && report.Score > 0
	if report.Verdict != result.Accepted && (graded == result.Accepted || earnedPoints) {
		return problem.Partial
	}
	return formatCode(graded)
}

// breach is empty if the report keeps the promise.
func (v *verifier) breach(p problem.Promise, report result.Report) i18n.Message {
	floodedInPlaceOfWrong := p.Overall == "WA" && report.Verdict == result.OutputLimit
	if p.Overall == v.overall(report) || floodedInPlaceOfWrong {
		return i18n.Message{}
	}
	if p.Overall == problem.Partial {
		return v.wrongVerdict(report)
	}
	var covered []result.TestResult
	for _, test := range report.Tests {
		if p.Covers(test.Name) {
			covered = append(covered, test)
		}
	}
	if breach := forbiddenVerdict(p, covered); !breach.IsZero() {
		return breach
	}
	// A run of every test ends after a few timeouts, and what was promised may lie beyond them.
	if !v.hasUnrunTests(p, covered) {
		if breach := v.missingResult(p, covered, report); !breach.IsZero() {
			return breach
		}
	}
	return wrongScore(p, report)
}

func forbiddenVerdict(p problem.Promise, covered []result.TestResult) i18n.Message {
	for _, test := range covered {
		if p.Permitted != nil && !slices.Contains(p.Permitted, formatCode(test.Verdict)) {
			return i18n.Say("verify.verdict_not_permitted",
				"verdict", test.Verdict.Message(),
				"test", test.Name+test.Hint(),
				"permitted", strings.Join(p.Permitted, " or "))
		}
	}
	return i18n.Message{}
}

// hasUnrunTests is only ever true of a promise that names its tests.
func (v *verifier) hasUnrunTests(p problem.Promise, covered []result.TestResult) bool {
	if p.Tests == "" {
		return false
	}
	ran := map[string]bool{}
	for _, test := range covered {
		ran[test.Name] = true
	}
	return slices.ContainsFunc(v.tests, func(name string) bool { return p.Covers(name) && !ran[name] })
}

// missingResult looks for the verdict and the checker's message that some test must have.
func (v *verifier) missingResult(p problem.Promise, covered []result.TestResult, report result.Report) i18n.Message {
	hasRequired := func(t result.TestResult) bool { return slices.Contains(p.Required, formatCode(t.Verdict)) }
	if p.Required != nil && !slices.ContainsFunc(covered, hasRequired) {
		scope := ""
		if p.Tests != "" {
			scope = " of " + p.Tests
		}
		return i18n.Say("verify.verdict_missing",
			"scope", scope,
			"required", strings.Join(p.Required, " or "),
			"verdict", judge.Explain(report, v.built))
	}
	hasMessage := func(t result.TestResult) bool { return strings.Contains(t.Message, p.Message) }
	if p.Message != "" && !slices.ContainsFunc(covered, hasMessage) {
		return i18n.Say("verify.message_missing", "text", p.Message)
	}
	return i18n.Message{}
}

func wrongScore(p problem.Promise, report result.Report) i18n.Message {
	if p.Score == nil {
		return i18n.Message{}
	}
	least, most := p.Score[0], p.Score[1]
	for _, group := range slices.Sorted(maps.Keys(report.GroupScores)) {
		score := report.GroupScores[group]
		if p.Names(group) && (score < least || score > most) {
			name := cmp.Or(i18n.Verbatim(group), i18n.Say("verify.whole"))
			return i18n.Say("verify.score_not_as_promised",
				"score", score, "group", name, "least", least, "most", most)
		}
	}
	return i18n.Message{}
}
