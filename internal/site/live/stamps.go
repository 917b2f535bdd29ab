package live

import (
	"context"

	"quarry/internal/contest"
	"quarry/internal/site/boards"
)

// Every open page of a contest watches it, and most of them want nothing of its scoreboard. So a feed asks for that
// only while some watcher does, and only when the contest has changed. Otherwise each open homework would keep its
// scoreboard in memory, and one that has been dropped would be built again at every poll.

// snapshot is a contest at one moment, with the stamps of its scoreboards if anyone wanted them.
type snapshot struct {
	contest.Contest
	boards.Stamps
}

func (l *Contests) snapshotOf(ctx context.Context, c contest.Contest, withStamps bool) (snapshot, error) {
	if !withStamps {
		return snapshot{Contest: c}, nil
	}
	stamps, err := l.boards.Stamps(ctx, c)
	if err != nil {
		return snapshot{}, err
	}
	return snapshot{Contest: c, Stamps: stamps}, nil
}

// hasBoardWatcher needs the lock.
func (f *feed) hasBoardWatcher() bool {
	for w := range f.watchers {
		if w.Board {
			return true
		}
	}
	return false
}

// nextSnapshot is for the goroutine that polls.
func (l *Contests) nextSnapshot(ctx context.Context, f *feed, c contest.Contest) (snapshot, error) {
	l.mu.Lock()
	isWanted := f.hasBoardWatcher()
	if f.firstStamped != nil {
		f.stamped = *f.firstStamped
		f.told.Stamps = f.stamped.Stamps
		f.firstStamped = nil
	}
	l.mu.Unlock()
	if isWanted && (c.Revision != f.stamped.Revision || c.PublicAudience() != f.stamped.PublicAudience()) {
		stamped, err := l.snapshotOf(ctx, c, true)
		if err != nil {
			return snapshot{}, err
		}
		f.stamped = stamped
	}
	return snapshot{Contest: c, Stamps: f.stamped.Stamps}, nil
}
