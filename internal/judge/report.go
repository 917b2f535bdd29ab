package judge

import (
	"cmp"
	"fmt"
	"slices"

	"quarry/internal/problem"
)

// Explain gives the verdict with where it came from, for a setter.
func Explain(r Report, p *problem.Problem) string {
	text := string(r.Verdict)
	switch failed := slices.IndexFunc(r.Tests, func(t TestResult) bool { return t.Verdict == r.Verdict }); {
	case r.Verdict == CompileError || r.Verdict == JudgeError:
		return fmt.Sprintf("%s:\n%.2000s", text, cmp.Or(r.Error.String(), r.CompileLog))
	case r.Verdict == Accepted:
	case len(r.Cases) > 0:
		text += " on " + p.Puzzle.Call(r.Cases[0].Row)
	case failed >= 0:
		text += " on test " + r.Tests[failed].Name + r.Tests[failed].Hint()
	}
	if p.Scored {
		text += fmt.Sprint(" with a score of ", r.Score)
	}
	for _, test := range r.Tests {
		if advice := cmp.Or(r.Advice, test.Advice); !advice.IsZero() {
			return text + "\n" + advice.String()
		}
	}
	return text
}
