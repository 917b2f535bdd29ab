package catalogue

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"quarry/internal/store"
)

// Solvers are counted afresh, over all submissions, by a reader who finds that something has changed. So storing a
// verdict does no work for them, and no freeze, rejudge or deletion can leave a count wrong. To bound the cost, a
// process spends at most a share of its time on it, and beyond that serves the counts that it has. On a small site
// they are always current; where counting takes a second, they may be 100 seconds old.
const (
	countingShare = 0.01
	countingBurst = time.Second
)

// stamp differs whenever the counts may.
type stamp struct {
	openRevision     int64
	practiceRevision int64
	lastSubmission   int64
	stillUnsettled   int
}

func (x *index) stampOfCounts(state store.CatalogueState) stamp {
	return stamp{
		openRevision:     state.OpenRevision,
		practiceRevision: state.PracticeRevision,
		lastSubmission:   state.LastSubmission,
		stillUnsettled:   x.countUnsettled(state.Now),
	}
}

// counts are never changed.
type counts struct {
	stamp     stamp
	byProblem map[int64]store.SolverCount
}

type cachedCounts struct {
	last atomic.Pointer[counts]

	counting sync.Mutex
	// paidUntil is when the counting done so far will have been earned. It is guarded by counting.
	paidUntil time.Time
}

func (c *cachedCounts) read(ctx context.Context, s *store.Store, now stamp) (*counts, error) {
	last := c.last.Load()
	switch {
	case last == nil:
		c.counting.Lock()
	case last.stamp == now || !c.counting.TryLock():
		return last, nil
	}
	defer c.counting.Unlock()
	last = c.last.Load()
	if last != nil && (last.stamp == now || time.Until(c.paidUntil) > timeToEarn(countingBurst)) {
		return last, nil
	}
	start := time.Now()
	byProblem, err := s.SolverCounts(ctx)
	if err != nil {
		return nil, err
	}
	if c.paidUntil.Before(start) {
		c.paidUntil = start
	}
	c.paidUntil = c.paidUntil.Add(timeToEarn(time.Since(start)))
	fresh := &counts{stamp: now, byProblem: byProblem}
	c.last.Store(fresh)
	return fresh, nil
}

func timeToEarn(counting time.Duration) time.Duration {
	return time.Duration(float64(counting) / countingShare)
}
