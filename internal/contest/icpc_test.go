package contest

import (
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

func icpcSolve(tries, minute int) Cell {
	return Cell{Solved: true, Points: unit.Point, Tries: tries, Minute: minute}
}

func TestICPCChargesTheMinuteAndTwentyForEachEarlierWrongTry(t *testing.T) {
	compileError, judgeError := judged(result.CompileError, problemA, 1), judged(result.JudgeError, problemA, 2)
	solve := starred(3, problemA, 30)
	for _, c := range []struct {
		name     string
		attempts []Attempt
		want     Cell
		penalty  int
	}{
		{"the first try", []Attempt{solve}, icpcSolve(1, 30), 30},
		{"minutes are floored", []Attempt{accepted(problemA, 30.99)}, icpcSolve(1, 30), 30},
		{"two wrong tries", []Attempt{wrong(problemA, 1), wrong(problemA, 2), solve}, icpcSolve(3, 30), 70},
		{"tries afterwards", []Attempt{solve, wrong(problemA, 31), accepted(problemA, 32)}, icpcSolve(1, 30), 30},
		{"errors before it", []Attempt{compileError, judgeError, solve}, icpcSolve(1, 30), 30},
		{"never solved", []Attempt{wrong(problemA, 1), partial(problemA, 2, 99)}, Cell{Tries: 2}, 0},
	} {
		row := newRules(ICPC).Score(official("ann"), c.attempts, Staff)
		if got := visible(row.Cells[0]); got != c.want || row.Penalty != c.penalty {
			t.Errorf("%s: got %+v and penalty %d, want %+v and %d", c.name, got, row.Penalty, c.want, c.penalty)
		}
	}
}

func TestICPCRanksBySolvedThenPenaltyThenTheEarlierLastSolve(t *testing.T) {
	checkOrders(t, ICPC, []orderCase{
		{
			"more solved, whatever the weights and the penalty",
			[]Attempt{starred(3, problemC, 1)},
			[]Attempt{accepted(problemA, 170), accepted(problemB, 171)},
			bobAhead,
		},
		{
			"less penalty, though the last solve is later",
			[]Attempt{wrong(problemA, 1), accepted(problemA, 10)},
			[]Attempt{accepted(problemA, 29)},
			bobAhead,
		},
		{
			"equal penalties",
			[]Attempt{accepted(problemA, 50), accepted(problemB, 10)},
			[]Attempt{accepted(problemA, 29), accepted(problemB, 31)},
			bobAhead,
		},
		{"seconds do not count", []Attempt{accepted(problemA, 10.9)}, []Attempt{accepted(problemA, 10.1)}, tied},
		{"tries without a solve do not count", []Attempt{wrong(problemA, 10)}, nil, tied},
	})
}
