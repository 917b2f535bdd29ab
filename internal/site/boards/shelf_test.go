package boards

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/pacing"
)

const megabyte = 1 << 20

// endingIn is a contest of five hours.
func endingIn(id int64, format contest.Format, left time.Duration) contest.Contest {
	var c contest.Contest
	c.ID = id
	c.Format = format
	c.Now = time.Date(2027, 3, 6, 9, 0, 0, 0, time.UTC)
	c.EndsAt = c.Now.Add(left)
	c.StartsAt = c.EndsAt.Add(-5 * time.Hour)
	return c
}

func (s *shelf[T]) put(c contest.Contest, megabytes int64) {
	s.weigh(c, s.of(c), megabytes*megabyte-leastSize)
}

func wantKept(t *testing.T, s *shelf[int], want ...int64) {
	t.Helper()
	if got := s.entries.Keys(); !slices.Equal(got, want) {
		t.Errorf("got the contests %v, want %v", got, want)
	}
}

func TestNoHomeworkOrOldContestPushesAnIdleRoundOut(t *testing.T) {
	s := newShelf[int](room{rounds: 10 * megabyte, others: 3 * megabyte})
	s.put(endingIn(1, contest.ICPC, time.Hour), 4)
	s.put(endingIn(2, contest.ICPC, -time.Hour), 4) // its ceremony is still to come
	for id := int64(10); id < 110; id += 2 {
		s.put(endingIn(id, contest.Homework, time.Hour), 1)
		s.put(endingIn(id+1, contest.ICPC, -24*time.Hour), 1)
	}
	wantKept(t, s, 1, 2, 107, 108, 109)

	s.put(endingIn(200, contest.ICPC, -24*time.Hour), 50)
	wantKept(t, s, 1, 2, 200)
	s.of(endingIn(1, contest.ICPC, time.Hour))
	s.put(endingIn(3, contest.IOI, time.Hour), 4)
	wantKept(t, s, 200, 1, 3)
}

func TestARoundThatIsLongOverGivesUpItsRoom(t *testing.T) {
	s := newShelf[int](room{rounds: 10 * megabyte, others: 3 * megabyte})
	s.put(endingIn(1, contest.ICPC, time.Hour), 4)
	tomorrows := endingIn(2, contest.ICPC, -24*time.Hour)
	tomorrows.Now = tomorrows.Now.Add(24 * time.Hour)
	s.put(tomorrows, 1)
	wantKept(t, s, 2)
}

func never() bool { return false }

func TestStrangersHaveOldBoardsBuiltOneAtATimeAndForAShareOfTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const span, strangers = time.Hour, 50
		a := newArchive()
		walk, stop := context.WithTimeout(t.Context(), span)
		defer stop()
		var building time.Duration
		var walkers sync.WaitGroup
		isBuilding := false
		for range strangers {
			walkers.Go(func() {
				for walk.Err() == nil {
					holdsGate := true
					err := a.build(pacing.WithGate(walk, func() { holdsGate = false }), never, func() error {
						if isBuilding {
							t.Error("two are being built at once")
						}
						isBuilding = true
						time.Sleep(time.Second)
						isBuilding = false
						building += time.Second
						return nil
					})
					if holdsGate || err != nil && !errors.Is(err, errArchiveBusy) && walk.Err() == nil {
						t.Errorf("got %v; the gate is held: %v", err, holdsGate)
					}
				}
			})
		}
		walkers.Wait()
		if share := building.Seconds() / span.Seconds(); share < 0.09 || share > 0.11 {
			t.Errorf("building took %.2f of the time, want about 0.1", share)
		}
	})
}

func TestAnOldBoardThatIsBuiltWaitsForNoOther(t *testing.T) {
	a := newArchive()
	a.turn <- struct{}{}
	if err := a.build(t.Context(), func() bool { return true }, nil); err != nil {
		t.Error(err)
	}
}
