package contest

import (
	"fmt"
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// homeworkRules has its deadline at minute 180, and takes late work at 60% until minute 240.
func homeworkRules() *Rules {
	rules := newRules(Homework)
	rules.LateUntil = new(minute(240))
	rules.LateShare = 6 * unit.Point / 10
	return rules
}

// markAt is such as "60 late by 2", of the problem A, for attempts that are numbered from 1.
func markAt(rules *Rules, p Participant, attempts ...Attempt) string {
	for i := range attempts {
		attempts[i].ID = int64(i + 1)
	}
	cell := rules.Score(p, attempts, Staff).Cells[0]
	mark := cell.Points.String()
	if cell.Late {
		mark += " late"
	}
	if cell.Upsolve.Solved {
		mark += " practised"
	}
	return fmt.Sprint(mark, " by ", cell.Counted)
}

func TestHomeworkIsMarkedByItsBestSubmissionOnceLatenessIsAllowedFor(t *testing.T) {
	const a = problemA
	for _, c := range []struct {
		name     string
		attempts []Attempt
		want     string
	}{
		{"nothing", nil, "0 by 0"},
		{"only wrong ones", []Attempt{wrong(a, 1), wrong(a, 2)}, "0 by 2"},
		{"the package's weight plays no part", []Attempt{accepted(a, 1)}, "100 by 1"},
		{"a worse one later", []Attempt{partial(a, 1, 70), partial(a, 2, 30)}, "70 by 1"},
		{"groups of different tries do not add up", []Attempt{partial(a, 1, 30, 0), partial(a, 2, 0, 40)}, "40 by 2"},
		{"just in time", []Attempt{accepted(a, 179.99)}, "100 by 1"},
		{"at the deadline", []Attempt{accepted(a, 180)}, "60 late by 1"},
		{"late and better", []Attempt{partial(a, 1, 50), accepted(a, 200)}, "60 late by 2"},
		{"late and no better", []Attempt{partial(a, 1, 60), accepted(a, 200)}, "60 by 1"},
		{"late and partly right", []Attempt{partial(a, 200, 50)}, "30 late by 1"},
		{"too late", []Attempt{partial(a, 1, 10), accepted(a, 240)}, "10 practised by 1"},
		{"our failure", []Attempt{partial(a, 1, 10), judged(result.JudgeError, a, 2)}, "10 by 1"},
		{"a score past the bound", []Attempt{partial(a, 1, 150)}, "100 by 1"},
		{"a negative score", []Attempt{partial(a, 1, -5)}, "0 by 1"},
	} {
		if got := markAt(homeworkRules(), official("ann"), c.attempts...); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnExtensionMovesBothOfAStudentsTimesAndCoversWhatTheyHaveSent(t *testing.T) {
	extended := official("ann")
	extended.ExtraMinutes = 100
	for at, want := range map[float64]string{250: "100 by 1", 280: "60 late by 1", 340: "0 practised by 0"} {
		if got := markAt(homeworkRules(), extended, accepted(problemA, at)); got != want {
			t.Errorf("at minute %v: got %s, want %s", at, got, want)
		}
	}
}

func TestAWeightAndStarsScaleAMark(t *testing.T) {
	rules := homeworkRules()
	rules.Problems[0].GivenWeight = new(3)
	rules.Problems[0].MaxScore = 200 * unit.Point
	for _, c := range []struct {
		attempt            Attempt
		without, withStars string
	}{
		{starred(3, problemA, 1), "300 by 1", "300 by 1"},
		{starred(2, problemA, 1), "300 by 1", "270 by 1"},
		{starred(1, problemA, 1), "300 by 1", "240 by 1"},
		{partial(problemA, 1, 199), "298.5 by 1", "238.8 by 1"},
		{starred(2, problemA, 200), "180 late by 1", "162 late by 1"},
	} {
		for counts, want := range map[bool]string{false: c.without, true: c.withStars} {
			rules.StarsCount = counts
			if got := markAt(rules, official("ann"), c.attempt); got != want {
				t.Errorf("%+v, stars count %t: got %s, want %s", c.attempt, counts, got, want)
			}
		}
	}
}

func TestAProblemWhoseScoreHasNoBoundIsAllOrNothing(t *testing.T) {
	rules := homeworkRules()
	rules.Problems[0].MaxScore = 0
	if got := markAt(rules, official("ann"), partial(problemA, 1, 5000)); got != "0 by 1" {
		t.Errorf("a wrong one: got %s", got)
	}
	if got := markAt(rules, official("ann"), accepted(problemA, 1)); got != "100 by 1" {
		t.Errorf("an accepted one: got %s", got)
	}
}
