// Package live tells open pages and clients what has changed: in a contest, and in the judging of a
// submission or a trial. However many are listening, a process asks Postgres at a fixed rate.
//
// A stream outlasts the check that let its reader in. A contest's feed reads all its watchers' rights again every
// few seconds, and before each message. Any other stream is held by the Guard.
package live

import (
	"context"
	"log/slog"
	"sync"
	"time"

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

// streamsPerContestant are one for the contest, and one for a verdict.
const streamsPerContestant = 2

const fileLimitRemedy = "raise its hard limit to 65536, with LimitNOFILE under systemd, " +
	"--ulimit nofile under Docker, or ulimit -n in a shell"

// Streams counts those that are open.
type Streams struct {
	fileLimit int
	most      int

	mu       sync.Mutex
	byUser   map[int64]int
	total    int
	warnedAt time.Time
}

// NewStreams takes the number of files that the process may open. Streams leave a quarter of them to pages, to
// submissions and to the database. It warns if that is too few for a large contest.
func NewStreams(fileLimit int) *Streams {
	const largeContest = 3000
	s := &Streams{fileLimit: fileLimit, most: min(maxStreams, fileLimit/4*3), byUser: map[int64]int{}}
	if contestants := s.most / streamsPerContestant; contestants < largeContest {
		slog.Warn("this process may open too few files to keep a large contest's pages live",
			"limit", fileLimit, "contestants", contestants, "fix", fileLimitRemedy)
	}
	return s
}

// warnOfFileLimit says why streams are refused, once a minute.
func (s *Streams) warnOfFileLimit() {
	if s.most == maxStreams || time.Since(s.warnedAt) < time.Minute {
		return
	}
	s.warnedAt = time.Now()
	slog.Warn("live streams are being refused, since this process may open too few files",
		"limit", s.fileLimit, "streams", s.total, "fix", fileLimitRemedy)
}

// open refuses an actor who may have no more, and otherwise counts one until ctx ends.
func (s *Streams) open(ctx context.Context, actor access.Actor) error {
	most := maxStrangerStreams
	if actor.SignedIn() {
		most = maxUserStreams
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total >= s.most {
		s.warnOfFileLimit()
		return errTooManyStreams
	}
	if s.byUser[actor.ID] >= most {
		return errTooManyStreams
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
