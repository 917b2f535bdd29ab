package queue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

const (
	// callTimeout is the most that one call waits for Redis.
	callTimeout = 250 * time.Millisecond
	// failuresToTrip are in a row. One alone may be no more than a busy host.
	failuresToTrip = 3
	// probeInterval is how often a call is let through to see whether Redis is back.
	probeInterval = time.Second
)

var errAway = errors.New("not tried, as Redis has not been answering")

// breaker keeps a Redis that hangs from adding its timeouts to every request and every job.
type breaker struct {
	mu        sync.Mutex
	failures  int
	nextProbe time.Time
}

// call runs do under a timeout, or returns errAway. It outlasts ctx, since a caller's going away
// says nothing about Redis.
func (b *breaker) call(ctx context.Context, do func(context.Context) error) error {
	if !b.allows(time.Now()) {
		return errAway
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
	defer cancel()
	err := do(ctx)
	b.record(time.Now(), err)
	return err
}

func (b *breaker) allows(now time.Time) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures < failuresToTrip {
		return true
	} else if now.Before(b.nextProbe) {
		return false
	}
	b.nextProbe = now.Add(probeInterval)
	return true
}

func (b *breaker) record(now time.Time, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil {
		if b.failures >= failuresToTrip {
			slog.Info("Redis answers again")
		}
		b.failures = 0
	} else if b.failures++; b.failures == failuresToTrip {
		b.nextProbe = now.Add(probeInterval)
		slog.Warn("Redis does not answer; until it does, workers find their jobs in Postgres and rate limits are lifted", "error", err)
	}
}
