package boards

import (
	"context"
	"math"
	"sync"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// maxReplays is fewer contests than maxCached, since a replay keeps every attempt.
const maxReplays = 8

// cachedReplay is a contest's, as it stood at a revision. All its virtual runs share it.
type cachedReplay struct {
	mu            sync.Mutex
	replay        *contest.Replay
	rulesRevision int64
	revision      int64
}

// readVirtual calls use with the scoreboard of the actor's virtual run. Once that has ended, it has all that the
// entrants sent.
func (s *Service) readVirtual(ctx context.Context, c access.Contest, use func(*contest.Board)) error {
	if err := c.Actor.RequireSignIn(); err != nil {
		return err
	}
	if c.Virtual == nil {
		return refusal.Conflict("no_virtual_run")
	}
	own, err := s.virtualRow(ctx, c)
	if err != nil {
		return err
	}
	elapsed := time.Duration(math.MaxInt64)
	if c.InVirtualRun() {
		elapsed = c.Now.Sub(c.OwnWindow().StartsAt)
	}
	cached := entryOf(s.replays, c.ID)
	cached.mu.Lock()
	defer cached.mu.Unlock()
	// Other readers are waiting on this, so it goes on even if ours leaves.
	if err := cached.catchUp(context.WithoutCancel(ctx), s.store, c.Contest); err != nil {
		return err
	}
	if cached.rulesRevision > c.RulesRevision { // The actor's row may have other columns.
		return refusal.Conflict("changed")
	}
	cached.replay.ReadAt(elapsed, own, use)
	return nil
}

func (r *cachedReplay) catchUp(ctx context.Context, s *store.Store, c contest.Contest) error {
	if r.rulesRevision < c.RulesRevision {
		r.replay = contest.NewReplay(c.Rules())
		r.rulesRevision = c.RulesRevision
		r.revision = store.FromTheStart
	}
	if r.revision >= c.Revision {
		return nil
	}
	revision, err := s.BoardChanges(ctx, c.ID, r.revision, r.replay.Put)
	if err != nil {
		return err
	}
	r.revision = revision
	return nil
}

func (s *Service) virtualRow(ctx context.Context, c access.Contest) (*contest.Row, error) {
	run := *c.Virtual
	run.User = c.Actor.Username
	attempts, err := s.store.Attempts(ctx, run)
	if err != nil {
		return nil, err
	}
	return c.Rules().Score(run, attempts, c.OwnAudience()), nil
}
