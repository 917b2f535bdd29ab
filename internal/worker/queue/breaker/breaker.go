// Package breaker keeps a Redis that hangs from adding its timeouts to every request and every job.
package breaker

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sony/gobreaker/v2"
)

const (
	// CallTimeout is the most that one call waits for Redis.
	CallTimeout = 250 * time.Millisecond
	// failuresToTrip must come in a row. One alone may be no more than a busy host.
	failuresToTrip = 3
	// probeInterval is how long after a failure the next call is let through, to see whether Redis is back.
	probeInterval = time.Second
)

// ErrNotTried means that a call was not made.
var ErrNotTried = errors.New("not tried, as Redis has not been answering")

// Breaker guards the calls to one Redis. It is safe for concurrent use.
type Breaker struct {
	circuit     *gobreaker.CircuitBreaker[struct{}]
	lastFailure atomic.Pointer[error] // for the log, since the circuit does not say why it opened
}

// New returns a breaker that lets calls through.
func New() *Breaker {
	b := &Breaker{}
	b.circuit = gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:       probeInterval,
		ReadyToTrip:   func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= failuresToTrip },
		OnStateChange: b.logChange,
	})
	return b
}

// Call runs do under a timeout, or returns ErrNotTried. It outlasts ctx, since a caller's going away
// says nothing about Redis.
func (b *Breaker) Call(ctx context.Context, do func(context.Context) error) error {
	_, err := b.circuit.Execute(func() (struct{}, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), CallTimeout)
		defer cancel()
		err := do(ctx)
		if err != nil {
			b.lastFailure.Store(&err)
		}
		return struct{}{}, err
	})
	if errors.Is(err, gobreaker.ErrOpenState) || errors.Is(err, gobreaker.ErrTooManyRequests) {
		return ErrNotTried
	}
	return err
}

// logChange tells of an outage's start and end, and of none of the failed probes in between.
func (b *Breaker) logChange(_ string, from, to gobreaker.State) {
	switch {
	case from == gobreaker.StateClosed:
		const consequence = "until it does, workers find their jobs in Postgres and rate limits are lifted"
		slog.Warn("Redis does not answer; "+consequence, "error", *b.lastFailure.Load())
	case to == gobreaker.StateClosed:
		slog.Info("Redis answers again")
	}
}
