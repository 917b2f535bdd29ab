package contestapi

import (
	"runtime"
	"testing"
	"time"

	"quarry/internal/contest"
)

func TestOldContestsDoNotPushARoundsLedgerOut(t *testing.T) {
	now := time.Now()
	endingIn := func(id int64, left time.Duration) (c contest.Contest) {
		c.ID, c.Now, c.StartsAt, c.EndsAt = id, now, now.Add(-5*time.Hour), now.Add(left)
		return c
	}
	k := newKeepers(nil)
	round, old := endingIn(1, time.Hour), endingIn(2, -time.Hour)
	k.of(round).pulseAt = now
	k.of(old).pulseAt = now
	for i := range int64(maxKept) {
		k.of(endingIn(3+i, -time.Hour))
	}
	runtime.GC()
	if k.of(round).pulseAt.IsZero() || !k.of(old).pulseAt.IsZero() {
		t.Error("want the round's keeper kept, and the oldest contest's dropped")
	}
}
