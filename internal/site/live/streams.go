// Package live tells open pages and clients what has changed: in a contest, and in the judging of a
// submission or a trial. However many are listening, a process asks Postgres at a fixed rate.
//
// A stream outlasts the check that let its reader in. A contest's feed reads all its watchers' rights again every
// few seconds, and before each message. Any other stream is held by the Guard.
package live

import (
	"context"
	"sync"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
)

// These bound the event streams that one process has open. Strangers share a number, since they cannot be
// told apart.
const (
	maxStreams         = 50_000
	maxStrangerStreams = 5000
	maxUserStreams     = 16
)

var errTooManyStreams = refusal.Unavailable("too_many_watchers")

// Streams counts those that are open. Its zero value is ready for use.
type Streams struct {
	mu     sync.Mutex
	byUser map[int64]int
	total  int
}

// open refuses an actor who may have no more, and otherwise counts one until ctx ends.
func (s *Streams) open(ctx context.Context, actor access.Actor) error {
	most := maxStrangerStreams
	if actor.SignedIn() {
		most = maxUserStreams
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total >= maxStreams || s.byUser[actor.ID] >= most {
		return errTooManyStreams
	}
	if s.byUser == nil {
		s.byUser = map[int64]int{}
	}
	s.byUser[actor.ID]++
	s.total++
	context.AfterFunc(ctx, func() { s.close(actor) })
	return nil
}

// Count is for a stream that another package sends. It refuses an actor who may have no more, and otherwise
// counts one until ctx ends.
func (s *Streams) Count(ctx context.Context, actor access.Actor) error { return s.open(ctx, actor) }

func (s *Streams) close(actor access.Actor) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.total--
	s.byUser[actor.ID]--
	if s.byUser[actor.ID] == 0 {
		delete(s.byUser, actor.ID)
	}
}
