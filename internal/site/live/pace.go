package live

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

// Anyone can watch every public contest at once, and a university has hundreds of assignments open. So the feeds
// that have few watchers take turns, and those of large rounds never wait for them.
const (
	fewWatchers          = 50
	sharedPollsPerSecond = 200
)

func newSharedPolls() *rate.Limiter {
	return rate.NewLimiter(sharedPollsPerSecond, sharedPollsPerSecond)
}

// repeatUntilDone calls poll as often as a feed may ask Postgres.
func (l *Contests) repeatUntilDone(ctx context.Context, f *feed, poll func()) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if l.hasFewWatchers(f) {
			if err := l.sharedPolls.Wait(ctx); err != nil {
				return
			}
		}
		poll()
	}
}

func (l *Contests) hasFewWatchers(f *feed) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(f.watchers) < fewWatchers
}
