package judge

import (
	"cmp"
	"fmt"

	"quarry/internal/problem"
	"quarry/internal/result"
)

// Explain gives the verdict with where it came from, for a setter.
func Explain(report result.Report, p *problem.Problem) string {
	if report.Verdict == result.CompileError || report.Verdict == result.JudgeError {
		return fmt.Sprintf("%s:\n%.2000s", report.Verdict, cmp.Or(report.Error.String(), report.CompileLog))
	}
	text := string(report.Verdict) + whereItFailed(report, p)
	if p.Scored {
		text += fmt.Sprint(" with a score of ", report.Score)
	}
	if advice := firstAdvice(report); !advice.IsZero() {
		text += "\n" + advice.String()
	}
	return text
}

func whereItFailed(report result.Report, p *problem.Problem) string {
	if report.Verdict == result.Accepted {
		return ""
	}
	if len(report.Cases) > 0 {
		return " on " + p.Puzzle.Call(report.Cases[0].Row)
	}
	for _, test := range report.Tests {
		if test.Verdict == report.Verdict {
			return " on test " + test.Name + test.Hint()
		}
	}
	return ""
}

func firstAdvice(report result.Report) result.Message {
	if !report.Advice.IsZero() {
		return report.Advice
	}
	for _, test := range report.Tests {
		if !test.Advice.IsZero() {
			return test.Advice
		}
	}
	return result.Message{}
}
