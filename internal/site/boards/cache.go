// Package boards serves scoreboards: each contest's, and the practice board.
//
// A process keeps a contest's scoreboard in memory, sorted. Whatever changes a row raises the contest's
// revision in Postgres, and stamps the participant with it, in the same transaction. A reader who comes with
// a newer revision than the board's has only the stamped rows worked out again. So a board never lags
// Postgres, and needs nothing from Redis.
package boards

import (
	"context"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"quarry/internal/contest"
	"quarry/internal/store"
)

// maxCached is a number of contests. The one read longest ago is dropped, and built again when it is read.
const maxCached = 32

// Service is safe for concurrent use.
type Service struct {
	store     *store.Store
	byContest *lru.Cache[int64, *cachedBoards]
	practice  cachedPractice
}

// New makes one, with nothing in memory.
func New(s *store.Store) *Service {
	byContest, _ := lru.New[int64, *cachedBoards](maxCached) // it fails only for a size below 1
	return &Service{store: s, byContest: byContest}
}

// pair is a contest's two scoreboards. They are one and the same if it has no freeze.
type pair struct {
	staff  *contest.Board
	public *contest.Board
}

func (p pair) of(audience contest.Audience) *contest.Board {
	if audience == contest.Staff {
		return p.staff
	}
	return p.public
}

// cachedBoards is a pair as it stood at a revision.
type cachedBoards struct {
	mu sync.RWMutex
	pair
	rules         *contest.Rules
	rulesRevision int64
	revision      int64
}

// read calls use with scoreboards that hold at least all that had happened when c was read. use must not
// change them.
func (s *Service) read(ctx context.Context, c contest.Contest, use func(pair)) error {
	cached := s.cached(c.ID)
	if cached.useIfCurrent(c, use) {
		return nil
	}
	cached.mu.Lock()
	defer cached.mu.Unlock()
	// Other readers are waiting on this, so it goes on even if ours leaves.
	if err := cached.catchUp(context.WithoutCancel(ctx), s.store, c); err != nil {
		return err
	}
	use(cached.pair)
	return nil
}

func (s *Service) cached(contestID int64) *cachedBoards {
	if cached, ok := s.byContest.Get(contestID); ok {
		return cached
	}
	empty := &cachedBoards{}
	if addedMeanwhile, ok, _ := s.byContest.PeekOrAdd(contestID, empty); ok {
		return addedMeanwhile
	}
	return empty
}

func (b *cachedBoards) useIfCurrent(c contest.Contest, use func(pair)) bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.rulesRevision < c.RulesRevision || b.revision < c.Revision {
		return false
	}
	use(b.pair)
	return true
}

func (b *cachedBoards) catchUp(ctx context.Context, s *store.Store, c contest.Contest) error {
	switch {
	case b.rulesRevision < c.RulesRevision:
		return b.rebuild(ctx, s, c)
	case b.revision < c.Revision:
		return b.update(ctx, s, c.ID)
	default: // another reader has done it while we waited
		return nil
	}
}

func (b *cachedBoards) rebuild(ctx context.Context, s *store.Store, c contest.Contest) error {
	rules := c.Rules()
	changes, err := scoreChanges(ctx, s, c.ID, rules, store.FromTheStart)
	if err != nil {
		return err
	}
	b.rules = rules
	b.rulesRevision = c.RulesRevision
	b.revision = changes.revision
	b.staff = contest.NewBoard(rules, changes.staffRows)
	b.public = b.staff
	if rules.Freezes() {
		b.public = contest.NewBoard(rules, changes.publicRows)
	}
	return nil
}

func (b *cachedBoards) update(ctx context.Context, s *store.Store, contestID int64) error {
	changes, err := scoreChanges(ctx, s, contestID, b.rules, b.revision)
	if err != nil {
		return err
	}
	b.revision = changes.revision
	for _, participantID := range changes.disqualified {
		b.staff.Remove(participantID)
		b.public.Remove(participantID)
	}
	for _, row := range changes.staffRows {
		b.staff.Put(row)
	}
	for _, row := range changes.publicRows {
		b.public.Put(row)
	}
	return nil
}

// changedRows brings a pair up to a revision.
type changedRows struct {
	revision     int64
	staffRows    []*contest.Row
	publicRows   []*contest.Row // none if there is no freeze
	disqualified []int64
}

func scoreChanges(
	ctx context.Context, s *store.Store, contestID int64, rules *contest.Rules, since int64,
) (changedRows, error) {
	var changes changedRows
	score := func(p contest.Participant, attempts []contest.Attempt) {
		if p.Disqualified {
			changes.disqualified = append(changes.disqualified, p.ID)
			return
		}
		changes.staffRows = append(changes.staffRows, rules.Score(p, attempts, contest.Staff))
		if rules.Freezes() {
			changes.publicRows = append(changes.publicRows, rules.Score(p, attempts, contest.Public))
		}
	}
	revision, err := s.BoardChanges(ctx, contestID, since, score)
	if err != nil {
		return changedRows{}, err
	}
	changes.revision = revision
	return changes, nil
}

// Stamp differs whenever a scoreboard may look different. It tells nothing else.
type Stamp struct {
	board   *contest.Board
	changes int
}

// Stamps has one for each of a contest's scoreboards. The public one does not change with a frozen verdict.
type Stamps struct {
	Staff  Stamp
	Public Stamp
}

// Stamps brings a contest's scoreboards up to date, and returns their stamps.
func (s *Service) Stamps(ctx context.Context, c contest.Contest) (Stamps, error) {
	var stamps Stamps
	err := s.read(ctx, c, func(boards pair) {
		stamps.Staff = Stamp{board: boards.staff, changes: boards.staff.Changes}
		stamps.Public = Stamp{board: boards.public, changes: boards.public.Changes}
	})
	return stamps, err
}
