package breaker

import (
	"context"
	"errors"
	"log"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyOneCallASecondWaitsForARedisThatKeepsFailing(t *testing.T) {
	synctest.Test(t, checkProbing)
}

func checkProbing(t *testing.T) {
	b := New()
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
		// A real clock moves a little between any two calls.
		time.Sleep(time.Until(start.Add(step.at + time.Duration(i))))
		err := b.Call(t.Context(), func(context.Context) error { return step.outcome })
		if got := !errors.Is(err, ErrNotTried); got != step.allowed {
			t.Fatalf("call %d, at %s: allowed is %t, want %t", i, step.at, got, step.allowed)
		}
	}
}

func hang(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestNobodyWaitsBesideAProbeOfARedisThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New()
		start := time.Now()
		for range 2 * failuresToTrip {
			_ = b.Call(t.Context(), hang)
		}
		if got, want := time.Since(start), failuresToTrip*CallTimeout; got != want {
			t.Errorf("the calls waited for %s, want %s", got, want)
		}
		time.Sleep(probeInterval + time.Millisecond)
		probe := make(chan error)
		go func() { probe <- b.Call(t.Context(), hang) }()
		synctest.Wait()
		if err := b.Call(t.Context(), hang); !errors.Is(err, ErrNotTried) {
			t.Errorf("a call beside the probe: got %v, want %v", err, ErrNotTried)
		}
		if err := <-probe; !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the probe: got %v, want a timeout", err)
		}
	})
}

func TestACallerThatLeavesDoesNotCountAgainstRedis(t *testing.T) {
	b := New()
	ctx, leave := context.WithCancel(t.Context())
	leave()
	for range 2 * failuresToTrip {
		if err := b.Call(ctx, context.Context.Err); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnOutageIsLoggedOnceAtEachEnd(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	synctest.Test(t, func(t *testing.T) {
		b := New()
		for range 3 * failuresToTrip {
			_ = b.Call(t.Context(), hang)
			time.Sleep(2 * probeInterval)
		}
		_ = b.Call(t.Context(), context.Context.Err)
	})
	for _, want := range []string{"Redis does not answer", "deadline exceeded", "Redis answers again"} {
		if strings.Count(logged.String(), want) != 1 {
			t.Errorf("got %q, want %q once", logged.String(), want)
		}
	}
}
