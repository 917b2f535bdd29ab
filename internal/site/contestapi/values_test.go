package contestapi

import (
	"strings"
	"testing"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

func TestSpansHaveTheAPIsForm(t *testing.T) {
	for span, want := range map[time.Duration]string{
		0:                                "0:00:00.000",
		time.Minute - time.Microsecond:   "0:00:59.999",
		100*time.Hour + 5*time.Minute:    "100:05:00.000",
		-90*time.Second - time.Second/10: "-0:01:30.100",
	} {
		if got := formatSpan(span); got != want {
			t.Errorf("%v: got %s, want %s", span, got, want)
		}
	}
}

func TestLanguagesKeepDistinctAndValidIDs(t *testing.T) {
	seen := map[string]bool{}
	for _, language := range []string{"python", "python3", strings.Repeat("x", 37), strings.Repeat("x", 38)} {
		id := languageID(language)
		if seen[id] || len(id) > maxID {
			t.Errorf("%s has the ID %s", language, id)
		}
		seen[id] = true
	}
}

func TestTheStateFollowsTheClockAndTheOrganiser(t *testing.T) {
	start := time.Date(2027, 3, 6, 9, 0, 0, 0, time.UTC)
	hour := func(n int) *time.Time { return new(start.Add(time.Duration(n) * time.Hour)) }
	for _, c := range []struct {
		name                string
		now                 int
		unfrozen, finalised *time.Time
		want                string // the hours of started, frozen, ended, thawed, finalized and end_of_updates
	}{
		{"coming", -1, nil, nil, "- - - - - -"},
		{"running", 1, nil, nil, "09 - - - - -"},
		{"frozen", 4, nil, nil, "09 13 - - - -"},
		{"ended", 5, nil, nil, "09 13 14 - - -"},
		{"thawed", 8, hour(6), nil, "09 13 14 15 - -"},
		{"finalised", 8, hour(6), hour(7), "09 13 14 15 16 16"},
		{"unfrozen before the end", 8, hour(4), hour(7), "09 - 14 - 16 16"},
	} {
		round := contest.Contest{Now: *hour(c.now), UnfrozenAt: c.unfrozen, FinalisedAt: c.finalised, Finalised: c.finalised != nil}
		round.Schedule = contest.Schedule{Window: contest.Window{StartsAt: start, EndsAt: *hour(5)}, FreezeAt: hour(4), Unfrozen: c.unfrozen != nil}
		state := Reader{contest: access.Contest{Contest: round}}.state()
		var hours []string
		for _, moment := range []nullable{state.Started, state.Frozen, state.Ended, state.Thawed, state.Finalized, state.EndOfUpdates} {
			if moment == "" {
				hours = append(hours, "-")
			} else {
				hours = append(hours, string(moment[11:13]))
			}
		}
		if got := strings.Join(hours, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
