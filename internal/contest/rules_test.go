package contest

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

func wrongAt(moment time.Time) []Attempt {
	return []Attempt{{Problem: problemA, At: moment, Verdict: result.WrongAnswer}}
}

func TestAnAttemptCountsFromTheStartUntilJustBeforeTheEnd(t *testing.T) {
	for _, format := range Formats() {
		checkCells(t, newRules(format), Staff, []cellCase{
			{"before the start", wrongAt(justBefore(minute(0))), Cell{}},
			{"at the start", wrongAt(minute(0)), Cell{Tries: 1}},
			{"before the end", wrongAt(justBefore(minute(180))), Cell{Tries: 1}},
			{"at the end", wrongAt(minute(180)), Cell{}},
			{"unjudged and outside", []Attempt{unjudged(problemA, -1), unjudged(problemA, 180)}, Cell{}},
		})
	}
}

func TestAttemptsAreTakenByTimeAndThenByID(t *testing.T) {
	solve := withID(2, accepted(problemA, 9))
	checkCells(t, newRules(ICPC), Staff, []cellCase{
		{"an earlier time", []Attempt{solve, withID(3, wrong(problemA, 8))}, icpcSolve(2, 9)},
		{"an earlier ID", []Attempt{solve, withID(1, wrong(problemA, 9))}, icpcSolve(2, 9)},
		{"a later ID", []Attempt{withID(3, wrong(problemA, 9)), solve}, icpcSolve(1, 9)},
	})
}

func TestEachAttemptGoesToItsOwnColumnOrToNone(t *testing.T) {
	const removedProblem = 15
	attempts := []Attempt{
		accepted(problemC, 3), accepted(removedProblem, 4), unjudged(problemA, 1), wrong(problemB, 2),
	}
	var got []Cell
	for _, cell := range newRules(ICPC).Score(official("ann"), attempts, Staff).Cells {
		got = append(got, visible(cell))
	}
	if want := []Cell{{Pending: 1}, {Tries: 1}, icpcSolve(1, 3)}; !slices.Equal(got, want) {
		t.Errorf(" got %+v\nwant %+v", got, want)
	}
}

// The same attempts are scored once for each audience.
func TestScoringLeavesTheCallersAttemptsAlone(t *testing.T) {
	got := []Attempt{accepted(problemA, 9), unjudged(problemA, 1), wrong(problemB, 2)}
	want := slices.Clone(got)
	newRules(ICPC).Score(official("ann"), got, Staff)
	if !reflect.DeepEqual(got, want) {
		t.Errorf(" got %+v\nwant %+v", got, want)
	}
}

func frozenRules(format Format) *Rules {
	rules := newRules(format)
	rules.FreezeAt = new(minute(120))
	return rules
}

func TestAFreezeShowsThePublicEachLaterAttemptAsPending(t *testing.T) {
	later := []Attempt{
		judged(result.CompileError, problemA, 121),
		judged(result.JudgeError, problemA, 122),
		accepted(problemA, 123),
		wrong(problemA, 124),
		unjudged(problemA, 125),
	}
	for _, format := range []Format{ICPC, IOI} {
		checkCells(t, frozenRules(format), Public, []cellCase{
			{"before the freeze", wrongAt(justBefore(minute(120))), Cell{Tries: 1}},
			{"at the freeze", wrongAt(minute(120)), Cell{Pending: 1}},
			{"whatever the verdict", later, Cell{Pending: 5}},
			{"after the end", wrongAt(minute(180)), Cell{}},
		})
	}
}

func TestAFrozenHuntShowsThePublicNoLaterActivity(t *testing.T) {
	checkCells(t, frozenRules(Hunt), Public, []cellCase{
		{"later tries", []Attempt{wrong(problemA, 120), accepted(problemA, 121), unjudged(problemA, 122)}, Cell{}},
		{"an earlier try that is not judged", []Attempt{unjudged(problemA, 119)}, Cell{Pending: 1}},
		{
			"a later improvement",
			[]Attempt{starred(1, problemA, 5), starred(3, problemA, 130)},
			Cell{Solved: true, Points: 2 * unit.Point, Stars: 1, Tries: 1, Minute: 5},
		},
	})
}

func TestStaffSeeThroughAFreezeAndSoDoesThePublicOnceItIsLifted(t *testing.T) {
	attempts := []Attempt{wrong(problemA, 130), accepted(problemA, 140), unjudged(problemB, 150)}
	for _, format := range Formats() {
		want := newRules(format).Score(official("ann"), attempts, Public)
		lifted := frozenRules(format)
		lifted.Unfrozen = true
		for name, got := range map[string]*Row{
			"staff":    frozenRules(format).Score(official("ann"), attempts, Staff),
			"unfrozen": lifted.Score(official("ann"), attempts, Public),
		} {
			if got.Solved != 1 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s:\n got %+v\nwant %+v, with one solved", format, name, got, want)
			}
		}
	}
}
