package judge

import (
	"encoding/json"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

func TestAVerdictIsExplainedWithItsPlace(t *testing.T) {
	tests := []result.TestResult{
		{Name: "1", Verdict: result.Accepted},
		{Name: "2", Verdict: result.WrongAnswer, Message: "too big\nby far"},
	}
	spec := &puzzle.Spec{Params: []puzzle.Param{{Name: "n", Type: puzzle.Int}}}
	cases := []puzzle.Case{{Row: puzzle.Row{Args: []json.RawMessage{[]byte("7")}}}}
	for _, c := range []struct {
		facts  problem.Facts
		report result.Report
		want   string
	}{
		{problem.Facts{}, result.Report{Verdict: result.CompileError, CompileLog: "oops"}, "compile_error:\noops"},
		{problem.Facts{}, result.Report{Verdict: result.WrongAnswer, Tests: tests}, "wrong_answer on test 2 (too big)"},
		{
			problem.Facts{Scored: true},
			result.Report{Verdict: result.WrongAnswer, Tests: tests, Score: 30 * unit.Point, Advice: i18n.Prose("Try.")},
			"wrong_answer on test 2 (too big) with a score of 30\nTry.",
		},
		{problem.Facts{Puzzle: spec}, result.Report{Verdict: result.TimeLimit, Cases: cases}, "time_limit on Puzzle(7)"},
	} {
		if got := Explain(c.report, &problem.Problem{Facts: c.facts}).String(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
