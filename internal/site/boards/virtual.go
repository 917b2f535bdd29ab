package boards

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// cachedReplay is a contest's, as it stood at a revision. All its virtual runs share it.
type cachedReplay struct {
	built atomic.Bool // as in cachedBoards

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
	cached := s.replays.of(c.Contest)
	if isOld(c.Contest) {
		build := func() error { return s.catchUpReplay(ctx, cached, c.Contest) }
		if err := s.archive.build(ctx, cached.built.Load, build); err != nil {
			return err
		}
	}
	if err := s.catchUpReplay(ctx, cached, c.Contest); err != nil {
		return err
	}
	cached.mu.Lock()
	defer cached.mu.Unlock()
	if cached.rulesRevision > c.RulesRevision { // The actor's row may have other columns.
		return refusal.Conflict("changed")
	}
	cached.replay.ReadAt(elapsed, own, use)
	return nil
}

func (s *Service) catchUpReplay(ctx context.Context, r *cachedReplay, c contest.Contest) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.rulesRevision < c.RulesRevision {
		r.replay = contest.NewReplay(c.Rules())
		r.rulesRevision = c.RulesRevision
		r.revision = store.FromTheStart
	}
	if r.revision >= c.Revision {
		return nil
	}
	// Other readers are waiting on this, so it goes on even if ours leaves.
	revision, err := s.store.BoardChanges(context.WithoutCancel(ctx), c.ID, r.revision, r.replay.Put)
	if err != nil {
		return err
	}
	r.revision = revision
	r.built.Store(true)
	s.replays.weigh(c, r, r.replay.Size())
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
