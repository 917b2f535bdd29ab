package boards

import (
	"context"
	"errors"
	"sync"

	"quarry/internal/contest"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// practiceBoard is a ranking, and the state that it was made from. It is never changed.
type practiceBoard struct {
	state     store.PracticeState
	standings []contest.Standing
}

// cachedPractice keeps the last ranking until something changes it, so its cost does not grow with its
// readers.
type cachedPractice struct {
	mu   sync.Mutex
	last *practiceBoard // or nil
}

func (c *cachedPractice) has(state store.PracticeState) bool {
	return c.last != nil && c.last.state.Equal(state)
}

// readPractice reflects every verdict that was stored before the call.
func (s *Service) readPractice(ctx context.Context) (*practiceBoard, error) {
	state, err := s.store.PracticeState(ctx)
	if err != nil {
		return nil, err
	}
	cache := &s.practice
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.has(state) {
		return cache.last, nil
	}
	// We may have waited for the lock. Reading the state again lets this ranking serve those behind us too.
	state, err = s.store.PracticeState(ctx)
	if err != nil {
		return nil, err
	}
	if cache.has(state) {
		return cache.last, nil
	}
	standings, err := s.store.PracticeStandings(ctx, state)
	if err != nil {
		return nil, err
	}
	contest.RankPractice(standings)
	cache.last = &practiceBoard{state: state, standings: standings}
	return cache.last, nil
}

// Practice is a page of the practice board, which anyone may read.
func (s *Service) Practice(ctx context.Context, page paging.Request) (paging.Page[contest.Standing], error) {
	return paging.ByPosition(page, func(offset, limit int) ([]contest.Standing, int, error) {
		board, err := s.readPractice(ctx)
		if err != nil {
			return nil, 0, err
		}
		return paging.Part(board.standings, offset, limit), len(board.standings), nil
	})
}

// Profile is what anyone may know of a user: what the practice board counts, and no more.
type Profile struct {
	contest.Standing
	Solves []store.Solve
	Open   int // problems that could be solved
}

// Profile is for anyone.
func (s *Service) Profile(ctx context.Context, username string) (Profile, error) {
	user, err := s.store.Login(ctx, username)
	if errors.Is(err, store.ErrNotFound) || user.Disabled {
		return Profile{}, refusal.NotFound("no_user")
	}
	if err != nil {
		return Profile{}, err
	}
	board, err := s.readPractice(ctx)
	if err != nil {
		return Profile{}, err
	}
	solves, err := s.store.PracticeSolves(ctx, board.state, user.ID)
	if err != nil {
		return Profile{}, err
	}
	open, err := s.store.CountOpenProblems(ctx)
	if err != nil {
		return Profile{}, err
	}
	return Profile{Standing: board.standingOf(user.Username), Solves: solves, Open: open}, nil
}

// standingOf has the rank 0 for someone who has solved nothing.
func (b *practiceBoard) standingOf(username string) contest.Standing {
	for _, standing := range b.standings {
		if standing.User == username {
			return standing
		}
	}
	return contest.Standing{User: username}
}
