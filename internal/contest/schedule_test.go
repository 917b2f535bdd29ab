package contest

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAWindowIncludesItsStartAndNotItsEnd(t *testing.T) {
	for _, c := range []struct {
		now            time.Time
		want           Phase
		started, ended bool
	}{
		{justBefore(minute(0)), Coming, false, false},
		{minute(0), Running, true, false},
		{minute(0).In(time.FixedZone("east", 8*60*60)), Running, true, false},
		{justBefore(minute(180)), Running, true, false},
		{minute(180), Ended, true, true},
	} {
		round := Contest{Settings: newRules(ICPC).Settings, Now: c.now}
		if round.Phase() != c.want || round.Started() != c.started || round.Ended() != c.ended {
			t.Errorf("at %v: got %s, started %t, ended %t; want %s, %t, %t",
				c.now, round.Phase(), round.Started(), round.Ended(), c.want, c.started, c.ended)
		}
	}
}

// statesAt names all that holds of a schedule at a moment.
func statesAt(s Schedule, now time.Time) string {
	var states []string
	for name, holds := range map[string]bool{
		"follows":  s.FollowsVersionsAt(now),
		"freezes":  s.Freezes(),
		"frozen":   Contest{Settings: Settings{Schedule: s}, Now: now}.Frozen(),
		"reserves": s.ReservesProblemsAt(now),
		"settled":  s.SettledAt(now),
		"uses":     s.UsesProblemsAt(now),
	} {
		if holds {
			states = append(states, name)
		}
	}
	slices.Sort(states)
	return strings.Join(states, " ")
}

func TestAContestHoldsItsProblemsUntilItHasEndedAndIsUnfrozen(t *testing.T) {
	plain := Schedule{Window: threeHours}
	freezing := Schedule{Window: threeHours, FreezeAt: new(minute(120))}
	unfrozen := Schedule{Window: threeHours, FreezeAt: new(minute(120)), Unfrozen: true}
	freezingLast := Schedule{Window: threeHours, FreezeAt: new(justBefore(minute(180)))}
	freezingAtEnd := Schedule{Window: threeHours, FreezeAt: new(minute(180))}
	freezingAfterEnd := Schedule{Window: threeHours, FreezeAt: new(minute(181))}
	demo := Schedule{Window: threeHours, Demo: true}
	for _, c := range []struct {
		name     string
		schedule Schedule
		now      time.Time
		want     string
	}{
		{"before the start", plain, justBefore(minute(0)), "follows reserves"},
		{"at the start", plain, minute(0), "reserves uses"},
		{"before the end", plain, justBefore(minute(180)), "reserves uses"},
		{"at the end", plain, minute(180), "settled"},
		{"before the freeze", freezing, justBefore(minute(120)), "freezes reserves uses"},
		{"at the freeze", freezing, minute(120), "freezes frozen reserves uses"},
		{"frozen long after the end", freezing, minute(9999), "freezes frozen reserves uses"},
		{"unfrozen before the end", unfrozen, minute(150), "reserves uses"},
		{"unfrozen at the end", unfrozen, minute(180), "settled"},
		{"a freeze just before the end", freezingLast, minute(200), "freezes frozen reserves uses"},
		{"a freeze at the end", freezingAtEnd, minute(200), "settled"},
		{"a freeze after the end", freezingAfterEnd, minute(200), "settled"},
		{"the demo before its start", demo, minute(-1), "follows"},
		{"the demo as it runs", demo, minute(90), "follows"},
		{"the demo at its end", demo, minute(180), "follows settled"},
	} {
		if got := statesAt(c.schedule, c.now); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
