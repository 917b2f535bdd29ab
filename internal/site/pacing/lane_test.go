package pacing

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"quarry/internal/site/access"
)

var testLimits = Limits{Reads: 32, Longest: 2 * time.Minute, Busy: errors.New("busy")}

// stalled is a client that reads nothing until it is closed.
type stalled chan struct{}

func (s stalled) Write([]byte) (int, error) {
	<-s
	return 0, io.ErrClosedPipe
}

func writeForEver(_ context.Context, out io.Writer) error {
	for {
		if _, err := out.Write(make([]byte, 1000)); err != nil {
			return err
		}
	}
}

func writeNothing(context.Context, io.Writer) error { return nil }

func TestStalledStrangersHoldNoCoreAndCrowdOutOnlyEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lanes := NewLanes(testLimits)
		strangers := lanes[KindIn(access.Contest{})]
		client := make(stalled)
		var readers sync.WaitGroup
		for range testLimits.Reads {
			readers.Go(func() { _ = strangers.Read(t.Context(), client, writeForEver) })
		}
		synctest.Wait()
		if err := strangers.Read(t.Context(), io.Discard, writeNothing); !errors.Is(err, testLimits.Busy) {
			t.Errorf("one more stranger got %v", err)
		}
		for _, other := range []*Lane{lanes[Entrants], lanes[KindIn(access.Contest{Role: access.Judge})]} {
			if err := other.Read(t.Context(), io.Discard, writeNothing); err != nil {
				t.Errorf("another kind of reader got %v", err)
			}
		}
		close(client)
		readers.Wait()
		if err := strangers.Read(t.Context(), io.Discard, writeNothing); err != nil {
			t.Errorf("after they had left, a stranger got %v", err)
		}
	})
}

type slow struct{}

func (slow) Write(data []byte) (int, error) {
	time.Sleep(10 * time.Second)
	return len(data), nil
}

func TestASlowStrangerIsCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if err := NewLanes(testLimits)[Others].Read(t.Context(), slow{}, writeForEver); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}
