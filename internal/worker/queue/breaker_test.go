package queue

import (
	"os"
	"testing"
	"time"
)

func TestOnlyOneCallASecondWaitsForARedisThatKeepsFailing(t *testing.T) {
	var b breaker
	failure := os.ErrDeadlineExceeded
	start := time.Now()
	for i, step := range []struct {
		at      time.Duration
		allowed bool
		outcome error
	}{
		{0, true, failure}, {0, true, failure}, {0, true, nil}, // not three in a row
		{0, true, failure}, {0, true, failure}, {0, true, failure},
		{999 * time.Millisecond, false, nil},
		{time.Second, true, failure},
		{1999 * time.Millisecond, false, nil},
		{2 * time.Second, true, nil},
		{2 * time.Second, true, failure}, {2 * time.Second, true, nil},
	} {
		now := start.Add(step.at)
		if got := b.allows(now); got != step.allowed {
			t.Fatalf("call %d, at %s: allowed is %t, want %t", i, step.at, got, step.allowed)
		} else if got {
			b.record(now, step.outcome)
		}
	}
}
