package contest

import (
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// ungrouped is a wrong answer with some score, to a problem that has no groups.
func ungrouped(score unit.Score, at float64) Attempt {
	attempt := wrong(problemA, at)
	attempt.Score = score
	return attempt
}

func TestIOISumsEachGroupsBestScore(t *testing.T) {
	onNewVersion := partial(problemA, 2, 0, 50)
	onNewVersion.Version = 2
	thirds := ungrouped(100*unit.Point, 4)
	for _, name := range []string{"x", "y", "z"} {
		thirds.Groups = append(thirds.Groups, result.GroupResult{Name: name, Score: 100 * unit.Point / 3})
	}
	acceptedInPart := partial(problemA, 6, 30, 30)
	acceptedInPart.Verdict = result.Accepted
	checkCells(t, newRules(IOI), Staff, []cellCase{
		{
			"each group from another try",
			[]Attempt{partial(problemA, 1, 30, 5), partial(problemA, 2, 10, 40), partial(problemA, 3, 0, 0)},
			Cell{Points: 70 * unit.Point, Tries: 3},
		},
		{
			"full marks from two wrong answers",
			[]Attempt{partial(problemA, 1, 30, 0), partial(problemA, 2, 0, 70)},
			Cell{Solved: true, Points: 100 * unit.Point, Tries: 2, Minute: 2},
		},
		{
			"groups of different versions",
			[]Attempt{partial(problemA, 1, 30, 0), onNewVersion},
			Cell{Points: 50 * unit.Point, Tries: 2},
		},
		{
			"no groups",
			[]Attempt{ungrouped(60*unit.Point, 1), ungrouped(20*unit.Point, 2)},
			Cell{Points: 60 * unit.Point, Tries: 2},
		},
		{"rounded thirds", []Attempt{thirds}, Cell{Solved: true, Points: 100 * unit.Point, Tries: 1, Minute: 4}},
		{
			"accepted below full marks",
			[]Attempt{acceptedInPart},
			Cell{Solved: true, Points: 60 * unit.Point, Tries: 1, Minute: 6},
		},
	})
}

func TestNoScoreIsFullMarksOnAProblemWithoutABound(t *testing.T) {
	rules := newRules(IOI)
	rules.Problems[0].MaxScore = 0
	checkCells(t, rules, Staff, []cellCase{
		{"a high score", []Attempt{partial(problemA, 1, 5000)}, Cell{Points: 5000 * unit.Point, Tries: 1}},
	})
}

func TestIOIRanksByTheTotalAlone(t *testing.T) {
	checkOrders(t, IOI, []orderCase{
		{"a millionth more", []Attempt{ungrouped(unit.Point, 1)}, []Attempt{ungrouped(unit.Point+1, 99)}, bobAhead},
		{
			"neither time, tries nor solves count",
			[]Attempt{wrong(problemA, 1), partial(problemA, 170, 50), partial(problemB, 171, 50)},
			[]Attempt{accepted(problemA, 1)},
			tied,
		},
	})
}
