package contest

import (
	"testing"

	"quarry/internal/base/unit"
)

func TestAHuntsProblemIsWorthItsWeightTimesBaseAndBestStars(t *testing.T) {
	rules := newRules(Hunt)
	rules.Base = 4
	checkCells(t, rules, Staff, []cellCase{
		{"wrong tries", []Attempt{wrong(problemA, 1), partial(problemA, 2, 90)}, Cell{Tries: 2}},
		{
			"a solve after a wrong try",
			[]Attempt{wrong(problemA, 1), starred(2, problemA, 7)},
			Cell{Solved: true, Points: 2 * (4 + 2) * unit.Point, Stars: 2, Tries: 2, Minute: 7},
		},
		{
			"a better solve, and then worse tries",
			[]Attempt{starred(1, problemA, 7), starred(3, problemA, 8), starred(2, problemA, 9), wrong(problemA, 10)},
			Cell{Solved: true, Points: 2 * (4 + 3) * unit.Point, Stars: 3, Tries: 4, Minute: 7},
		},
	})
}

func TestAHuntRanksByPointsAndThenTheEarlierLastImprovement(t *testing.T) {
	checkOrders(t, Hunt, []orderCase{
		{
			"points beat the number solved",
			[]Attempt{accepted(problemA, 1), accepted(problemB, 2)},
			[]Attempt{starred(2, problemC, 170)},
			bobAhead,
		},
		{"seconds count", []Attempt{accepted(problemA, 10.5)}, []Attempt{accepted(problemA, 10.25)}, bobAhead},
		{
			"the last improvement counts, and not the first solve",
			[]Attempt{starred(1, problemA, 1), starred(2, problemA, 50)},
			[]Attempt{starred(2, problemA, 40)},
			bobAhead,
		},
		{
			"the last improvement is over all problems",
			[]Attempt{accepted(problemA, 50), accepted(problemB, 1)},
			[]Attempt{accepted(problemA, 39), accepted(problemB, 40)},
			bobAhead,
		},
		{
			"wrong tries and solves that are no better are free",
			[]Attempt{wrong(problemA, 1), accepted(problemA, 10), accepted(problemA, 90), wrong(problemB, 99)},
			[]Attempt{accepted(problemA, 10)},
			tied,
		},
	})
}
