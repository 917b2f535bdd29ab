package app

import (
	"context"
	"sync"

	"quarry/internal/contest"
)

// practiceBoard keeps the last ranking until a result changes it, so its cost does not grow with
// its readers.
type practiceBoard struct {
	mu        sync.Mutex
	revision  string
	standings []contest.Standing
}

// Leaderboard is the practice board. It reflects every verdict stored before the call.
func (a *App) Leaderboard(ctx context.Context, page PageRequest) (Page[contest.Standing], error) {
	offset, err := page.number(0)
	if err != nil {
		return Page[contest.Standing]{}, err
	}
	standings, err := a.practiceStandings(ctx)
	rest := standings[min(offset, int64(len(standings))):]
	return cut(page, rest, func(contest.Standing) string { return FormatID(offset + int64(page.size())) }), err
}

func (a *App) practiceStandings(ctx context.Context) ([]contest.Standing, error) {
	wanted, err := a.store.PracticeRevision(ctx)
	if err != nil {
		return nil, err
	}
	b := &a.board
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.revision == wanted {
		return b.standings, nil
	}
	// Reading the revision again lets this ranking serve the readers who are queued behind us.
	revision, err := a.store.PracticeRevision(ctx)
	if err != nil || revision == b.revision {
		return b.standings, err
	}
	standings, err := a.store.PracticeStandings(ctx)
	if err != nil {
		return nil, err
	}
	contest.RankHunt(standings)
	b.revision, b.standings = revision, standings
	return standings, nil
}
