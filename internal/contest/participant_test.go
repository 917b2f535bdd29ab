package contest

import (
	"testing"
	"time"
)

func withClock(p Participant, start, end float64) Participant {
	p.OwnClock = OwnClock{OwnStart: new(minute(start)), OwnEnd: new(minute(end))}
	return p
}

func TestEachOwnTimeTakesThePlaceOfTheContests(t *testing.T) {
	for _, c := range []struct {
		name          string
		windowMinutes int
		clock         OwnClock
		want          Window
	}{
		{"neither", 0, OwnClock{}, threeHours},
		{"extra time", 0, OwnClock{ExtraMinutes: 60}, Window{minute(0), minute(240)}},
		{"a start, in a contest that no longer has windows", 0, OwnClock{OwnStart: new(minute(30))}, threeHours},
		{"a virtual run", 60, OwnClock{OwnStart: new(minute(300)), OwnEnd: new(minute(360))}, Window{minute(300), minute(360)}},
		{"a window not started", 60, OwnClock{}, Window{minute(180), minute(180)}},
		{"a window", 60, OwnClock{OwnStart: new(minute(30))}, Window{minute(30), minute(90)}},
		{"a window with extra time", 60, OwnClock{OwnStart: new(minute(30)), ExtraMinutes: 5}, Window{minute(30), minute(95)}},
		{"a window started late", 60, OwnClock{OwnStart: new(minute(170))}, Window{minute(170), minute(180)}},
		{"and with extra time", 60, OwnClock{OwnStart: new(minute(170)), ExtraMinutes: 5}, Window{minute(170), minute(185)}},
		{"a window of a contest that was put off", 60, OwnClock{OwnStart: new(minute(-90))}, Window{minute(0), minute(60)}},
	} {
		if got := c.clock.WindowIn(Schedule{Window: threeHours, WindowMinutes: c.windowMinutes}); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAParticipantsPhaseGoesByTheirOwnWindow(t *testing.T) {
	ann := withClock(official("ann"), 60, 240)
	for _, c := range []struct {
		now  time.Time
		want Phase
	}{
		{justBefore(minute(60)), Coming},
		{minute(60), Running},
		{justBefore(minute(240)), Running},
		{minute(240), Ended},
	} {
		if got := (Contest{Settings: newRules(ICPC).Settings, Now: c.now}).PhaseOf(ann); got != c.want {
			t.Errorf("at %v: got %s, want %s", c.now, got, c.want)
		}
	}
}

func TestMinutesAndPenaltyRunFromAParticipantsOwnStart(t *testing.T) {
	late, brief := withClock(official("ann"), 60, 240), withClock(official("ann"), 0, 90)
	for _, c := range []struct {
		name    string
		entry   entry
		want    Cell
		penalty int
	}{
		{"at their start", enter(late, accepted(problemA, 60)), icpcSolve(1, 0), 0},
		{"after a wrong try", enter(late, wrong(problemA, 65), accepted(problemA, 70)), icpcSolve(2, 10), 30},
		{"a wrong try too early", enter(late, wrong(problemA, 59), accepted(problemA, 70)), icpcSolve(1, 10), 10},
		{"after the contest's end", enter(late, accepted(problemA, 200)), icpcSolve(1, 140), 140},
		{"before their start", enter(late, accepted(problemA, 59), unjudged(problemA, 59)), Cell{}, 0},
		{"at their end", enter(late, accepted(problemA, 240)), Cell{}, 0},
		{"at an early end", enter(brief, accepted(problemA, 90), unjudged(problemA, 91)), Cell{}, 0},
	} {
		row := newRules(ICPC).Score(c.entry.Participant, c.entry.attempts, Staff)
		if got := visible(row.Cells[0]); got != c.want || row.Penalty != c.penalty {
			t.Errorf("%s: got %+v and penalty %d, want %+v and %d", c.name, got, row.Penalty, c.want, c.penalty)
		}
	}
}

func TestTiesAreBrokenByTheTimeSinceEachOwnStart(t *testing.T) {
	for _, format := range []Format{Hunt, ICPC} {
		board := boardOf(newRules(format), Staff,
			enter(official("ann"), accepted(problemA, 20)),
			enter(withClock(official("bob"), 60, 240), accepted(problemA, 70)),
			enter(withClock(official("cat"), 30, 210), accepted(problemA, 50)),
		)
		if got, want := ranks(allLines(board)), "1 bob, 2 ann, 2 cat"; got != want {
			t.Errorf("%s: got %s, want %s", format, got, want)
		}
	}
}
