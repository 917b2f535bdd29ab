// Package boards serves scoreboards: each contest's, and the practice board.
//
// A process keeps a contest's scoreboard in memory, sorted. Whatever changes a row raises the contest's
// revision in Postgres, and stamps the participant with it, in the same transaction. A reader who comes with
// a newer revision than the board's has only the stamped rows worked out again. So a board never lags
// Postgres, and needs nothing from Redis. The practice board is kept in the same way, with users for participants.
//
// The boards in memory are bounded by their size: see shelf.go. One that has been dropped is built again when it is
// read, which for an old contest is paced: see archive.go.
package boards

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"quarry/internal/contest"
	"quarry/internal/site/download"
	"quarry/internal/store"
)

var (
	roomForBoards  = room{rounds: 1 << 30, others: 256 << 20}
	roomForReplays = room{rounds: 128 << 20, others: 128 << 20}
)

// Service is safe for concurrent use.
type Service struct {
	store     *store.Store
	exports   *download.Exports
	byContest *shelf[cachedBoards]
	replays   *shelf[cachedReplay]
	archive   *archive
	practice  cachedPractice
}

// New makes one, with nothing in memory.
func New(s *store.Store, exports *download.Exports) *Service {
	return &Service{
		store:     s,
		exports:   exports,
		byContest: newShelf[cachedBoards](roomForBoards),
		replays:   newShelf[cachedReplay](roomForReplays),
		archive:   newArchive(),
	}
}

// views has a contest's scoreboard for each audience. The public one is the staff's if there is no freeze, and there
// is a sealed one only if the format has any use for it.
type views map[contest.Audience]*contest.Board

// audiencesOf lists those that need a scoreboard of their own.
func audiencesOf(rules *contest.Rules) []contest.Audience {
	audiences := []contest.Audience{contest.Staff}
	if rules.Freezes() {
		audiences = append(audiences, contest.Public)
	}
	if rules.Format.Traits().Sealed {
		audiences = append(audiences, contest.Sealed)
	}
	return audiences
}

// of gives the public scoreboard to a reader who asks for a sealed one, of a format that has since been changed.
func (v views) of(audience contest.Audience) *contest.Board {
	return cmp.Or(v[audience], v[contest.Public], v[contest.Staff])
}

func (v views) size() (size int64) {
	for _, board := range v {
		size += board.Size()
	}
	return size
}

// cachedBoards is the views as they stood at a revision.
type cachedBoards struct {
	// built is read without the lock, so that nobody waits for an old contest outside the archive.
	built atomic.Bool

	mu            sync.RWMutex
	views         views
	rules         *contest.Rules
	rulesRevision int64
	revision      int64
}

// read calls use with scoreboards that hold at least all that had happened when c was read. use must not
// change them.
func (s *Service) read(ctx context.Context, c contest.Contest, use func(views)) error {
	cached := s.byContest.of(c)
	if isOld(c) {
		build := func() error { return s.catchUpAndUse(ctx, cached, c, func(views) {}) }
		if err := s.archive.build(ctx, cached.built.Load, build); err != nil {
			return err
		}
	}
	if cached.useIfCurrent(c, use) {
		return nil
	}
	return s.catchUpAndUse(ctx, cached, c, use)
}

func (s *Service) catchUpAndUse(ctx context.Context, cached *cachedBoards, c contest.Contest, use func(views)) error {
	cached.mu.Lock()
	defer cached.mu.Unlock()
	// Other readers are waiting on this, so it goes on even if ours leaves.
	if err := cached.catchUp(context.WithoutCancel(ctx), s.store, c); err != nil {
		return err
	}
	cached.built.Store(true)
	s.byContest.weigh(c, cached, cached.views.size())
	use(cached.views)
	return nil
}

func (b *cachedBoards) useIfCurrent(c contest.Contest, use func(views)) bool {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.rulesRevision < c.RulesRevision || b.revision < c.Revision {
		return false
	}
	use(b.views)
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
	b.views = views{}
	for _, audience := range audiencesOf(rules) {
		b.views[audience] = contest.NewBoard(rules, changes.rows[audience])
	}
	return nil
}

func (b *cachedBoards) update(ctx context.Context, s *store.Store, contestID int64) error {
	changes, err := scoreChanges(ctx, s, contestID, b.rules, b.revision)
	if err != nil {
		return err
	}
	b.revision = changes.revision
	for audience, board := range b.views {
		for _, participantID := range changes.disqualified {
			board.Remove(participantID)
		}
		for _, row := range changes.rows[audience] {
			board.Put(row)
		}
	}
	return nil
}

// changedRows brings the views up to a revision.
type changedRows struct {
	revision     int64
	rows         map[contest.Audience][]*contest.Row
	disqualified []int64
}

func scoreChanges(
	ctx context.Context, s *store.Store, contestID int64, rules *contest.Rules, since int64,
) (changedRows, error) {
	changes := changedRows{rows: map[contest.Audience][]*contest.Row{}}
	audiences := audiencesOf(rules)
	score := func(p contest.Participant, attempts []contest.Attempt) {
		if p.Disqualified {
			changes.disqualified = append(changes.disqualified, p.ID)
			return
		}
		whole := rules.Score(p, attempts, contest.Staff)
		for _, audience := range audiences {
			// Until something of a participant's is hidden, their row need be in memory only once.
			row := whole
			if slices.ContainsFunc(attempts, func(a contest.Attempt) bool { return rules.Hides(audience, a.At) }) {
				row = rules.Score(p, attempts, audience)
			}
			changes.rows[audience] = append(changes.rows[audience], row)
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
	board   weak.Pointer[contest.Board] // so that a stamp keeps no dropped board in memory
	changes int
}

// Stamps has one for each of a contest's scoreboards. The public one does not change with a hidden verdict.
type Stamps struct {
	Staff  Stamp
	Public Stamp
}

// Stamps brings a contest's scoreboards up to date, and returns their stamps.
func (s *Service) Stamps(ctx context.Context, c contest.Contest) (Stamps, error) {
	var stamps Stamps
	stampOf := func(board *contest.Board) Stamp { return Stamp{board: weak.Make(board), changes: board.Changes} }
	err := s.read(ctx, c, func(boards views) {
		stamps.Staff = stampOf(boards.of(contest.Staff))
		stamps.Public = stampOf(boards.of(c.PublicAudience()))
	})
	return stamps, err
}
