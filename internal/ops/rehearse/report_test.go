package rehearse

import (
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/web/wire"
)

func TestAReportCountsWhatTheSiteLostOrLeftUnjudged(t *testing.T) {
	seen := newTally()
	seen.addConnection()
	start := time.Now()
	for i, id := range []string{"judged", "waiting", "lost"} {
		seen.addSubmission(id, start, start.Add(time.Duration(i)*time.Second))
	}
	accepted := &wire.Report{Verdict: result.Accepted}
	got := seen.report(Plan{Contestants: 1}, 1, []wire.Submission{
		{Receipt: wire.Receipt{ID: "judged"}, Report: accepted},
		{Receipt: wire.Receipt{ID: "waiting"}},
		{Receipt: wire.Receipt{ID: "never acknowledged"}, Report: accepted},
	})
	if got.Lost != 1 || got.Unjudged != 1 || got.Verdicts[result.Accepted] != 1 || got.SpanMS != 2000 || got.Sound() {
		t.Errorf("got %+v, want one each lost, unjudged and accepted within 2 s", got)
	}
}

func TestSlotsNeededDoNotBlameJudgingForASlowSite(t *testing.T) {
	plan := Plan{Contestants: 100, Interval: 10 * time.Second}
	for lasted, want := range map[time.Duration]int{time.Minute: 29, time.Second: 15} {
		seen := newTally()
		seen.addWait(Judging, 2*time.Second)
		seen.addWait(Verdict, 2*time.Second)
		seen.firstSent = seen.lastVerdict.Add(-lasted)
		if got := seen.slotsNeeded(plan, 1); got != want {
			t.Errorf("after %s with one slot: got %d, want %d", lasted, got, want)
		}
	}
}

func TestJudgingIsTimedOnlyIfItsStartIsKnown(t *testing.T) {
	for _, c := range []struct {
		statuses         []string
		known, restarted bool
	}{
		{[]string{wire.Done}, true, false},
		{[]string{wire.Judging, wire.Done}, true, false},
		{[]string{wire.Queued, wire.Judging, wire.Done}, true, true},
		{[]string{wire.Queued, wire.Done}, false, false},
	} {
		clock := judgingClock{known: true}
		for _, status := range c.statuses {
			clock.onEvent("progress", `{"status": "`+status+`"}`)
		}
		if restarted := !clock.began.IsZero(); clock.known != c.known || restarted != c.restarted {
			t.Errorf("%v: got known %t and restarted %t, want %t and %t", c.statuses, clock.known, restarted, c.known, c.restarted)
		}
	}
}
