package boards

import (
	"math"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"quarry/internal/contest"
)

// A contest is a round from a while before its start until its ceremony is surely over.
const (
	roundOpensBefore = time.Hour
	roundLastsAfter  = 6 * time.Hour
)

// roundOf is when a contest's scoreboard must be quick. It is never for a homework, a draft or the demonstration.
func roundOf(c contest.Contest) contest.Window {
	if c.Demo || c.Draft || c.Format.Traits().Deadline {
		return contest.Window{}
	}
	return contest.Window{StartsAt: c.StartsAt.Add(-roundOpensBefore), EndsAt: c.LastEnd().Add(roundLastsAfter)}
}

func isRound(c contest.Contest) bool { return roundOf(c).PhaseAt(c.Now) == contest.Running }

// room is in bytes. Rounds have their own, so nothing else can push one out.
type room struct{ rounds, others int64 }

// leastSize is what an entry counts for while it has nothing, and so bounds how many there are.
const leastSize = 64 << 10

// shelf keeps something for each contest, and drops what was read longest ago when it is out of room. It is safe for
// concurrent use.
type shelf[T any] struct {
	room room

	mu      sync.Mutex
	entries *simplelru.LRU[int64, *shelved[T]]
}

type shelved[T any] struct {
	item  *T
	size  int64
	round contest.Window
}

func newShelf[T any](r room) *shelf[T] {
	entries, _ := simplelru.NewLRU[int64, *shelved[T]](math.MaxInt, nil) // it fails only for a size below 1
	return &shelf[T]{room: r, entries: entries}
}

// of adds an empty item if the contest has none.
func (s *shelf[T]) of(c contest.Contest) *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	entry, found := s.entries.Get(c.ID)
	if !found {
		entry = &shelved[T]{item: new(T)}
		s.entries.Add(c.ID, entry)
	}
	entry.round = roundOf(c)
	return entry.item
}

// weigh notes the size of a contest's item, which it puts back if it has been dropped meanwhile. It makes room by
// dropping others, so an item that is larger than all the room is still kept until the next one comes.
func (s *shelf[T]) weigh(c contest.Contest, item *T, size int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	size += leastSize
	if entry, found := s.entries.Get(c.ID); found && entry.item == item && entry.size == size {
		return
	}
	s.entries.Add(c.ID, &shelved[T]{item: item, size: size, round: roundOf(c)})
	s.makeRoom(c.Now)
}

// makeRoom leaves the latest of the rounds and the latest of the others, however large they are.
func (s *shelf[T]) makeRoom(now time.Time) {
	var used room
	for _, id := range slices.Backward(s.entries.Keys()) { // the latest first
		entry, _ := s.entries.Peek(id)
		taken, most := &used.others, s.room.others
		if entry.round.PhaseAt(now) == contest.Running {
			taken, most = &used.rounds, s.room.rounds
		}
		size := max(entry.size, leastSize)
		if *taken > 0 && *taken+size > most {
			s.entries.Remove(id)
		} else {
			*taken += size
		}
	}
}
