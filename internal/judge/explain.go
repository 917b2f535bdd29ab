package judge

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// explainedLog is how many characters of a compiler's log, or of a judge error, an explanation quotes.
const explainedLog = 2000

// Explain gives the verdict with where it came from, for a setter.
func Explain(report result.Report, p *problem.Problem) i18n.Message {
	if report.Verdict == result.CompileError || report.Verdict == result.JudgeError {
		return i18n.Join(":\n", report.Verdict.Message(), whyNotJudged(report))
	}
	explanation := verdictWithPlace(report, p)
	if p.Scored {
		explanation = i18n.Say("judge.with_score", "verdict", explanation, "score", report.Score)
	}
	return i18n.Join("\n", explanation, firstAdvice(report))
}

func whyNotJudged(report result.Report) i18n.Message {
	if report.Error.IsZero() {
		return i18n.Verbatim(fmt.Sprintf("%.*s", explainedLog, report.CompileLog))
	}
	if english := report.Error.String(); utf8.RuneCountInString(english) > explainedLog {
		return i18n.Prose(fmt.Sprintf("%.*s", explainedLog, english))
	}
	return report.Error
}

// verdictWithPlace names the first call or test that has the report's verdict, unless that is Accepted.
func verdictWithPlace(report result.Report, p *problem.Problem) i18n.Message {
	verdict := report.Verdict.Message()
	if report.Verdict == result.Accepted {
		return verdict
	}
	if len(report.Cases) > 0 {
		arguments := strings.TrimPrefix(p.Puzzle.Call(report.Cases[0].Row), "Puzzle")
		return i18n.Say("judge.on_call", "verdict", verdict, "arguments", arguments)
	}
	for _, test := range report.Tests {
		if test.Verdict == report.Verdict {
			return i18n.Say("result.on_test", "message", verdict, "test", test.Name+test.Hint())
		}
	}
	return verdict
}

func firstAdvice(report result.Report) i18n.Message {
	if !report.Advice.IsZero() {
		return report.Advice
	}
	for _, test := range report.Tests {
		if !test.Advice.IsZero() {
			return test.Advice
		}
	}
	return i18n.Message{}
}
