package store

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxSharers = 256 // of one trip
	// longestTrip is how long one that is slow, or whose connection has hung, may hold up the next.
	longestTrip = 250 * time.Millisecond
)

// sharing lets callers who come at the same time share one trip to Postgres. A caller who comes alone waits for nobody.
// Those who come while a trip is under way go together on the next, which so starts after all of them have called.
// It is safe for concurrent use.
type sharing[Work any] struct {
	// carryOut leaves its outcome in each piece of work.
	carryOut func(context.Context, []*Work)
	// mayJoin says whether a piece can go with some others. If it is nil, any can.
	mayJoin func(others []*Work, piece *Work) bool

	mu         sync.Mutex
	waiting    []sharer[Work]
	isUnderWay bool
}

type sharer[Work any] struct {
	ctx  context.Context
	work *Work
	done chan struct{}
}

// do fails only if ctx ends first. The work may then be done all the same, and the caller must not look at it.
func (s *sharing[Work]) do(ctx context.Context, work *Work) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan struct{})
	s.mu.Lock()
	s.waiting = append(s.waiting, sharer[Work]{ctx: ctx, work: work, done: done})
	if !s.isUnderWay {
		s.startLocked()
	}
	s.mu.Unlock()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// startLocked starts a trip for those who are waiting, if anyone is.
func (s *sharing[Work]) startLocked() {
	var sharers []sharer[Work]
	var pieces []*Work
	s.waiting = slices.DeleteFunc(s.waiting, func(next sharer[Work]) bool {
		if len(pieces) == maxSharers || s.mayJoin != nil && !s.mayJoin(pieces, next.work) {
			return false
		}
		sharers = append(sharers, next)
		pieces = append(pieces, next.work)
		return true
	})
	s.isUnderWay = len(sharers) > 0
	if s.isUnderWay {
		go s.makeTrip(sharers, pieces)
	}
}

// makeTrip belongs to its sharers: it is cancelled when the last of them leaves.
func (s *sharing[Work]) makeTrip(sharers []sharer[Work], pieces []*Work) {
	startNext := sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.startLocked()
	})
	timer := time.AfterFunc(longestTrip, startNext)
	defer timer.Stop()

	// The first lends its values, so that the trip is among its noted statements.
	ctx, cancel := context.WithCancel(context.WithoutCancel(sharers[0].ctx))
	defer cancel()
	var left atomic.Int64
	for _, one := range sharers {
		stop := context.AfterFunc(one.ctx, func() {
			if left.Add(1) == int64(len(sharers)) {
				cancel()
			}
		})
		defer stop()
	}

	s.carryOut(ctx, pieces)
	startNext()
	for _, one := range sharers {
		close(one.done)
	}
}
