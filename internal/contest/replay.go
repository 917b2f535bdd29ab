package contest

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Replay is a contest's scoreboard as it stood at any time from each participant's own start. Going to another
// time scores again only those who sent something in between. It is not safe for concurrent use.
type Replay struct {
	rules   *Rules
	board   *Board
	entries map[int64]*replayed
}

// replayed is a participant with the attempts that they made in their window, oldest first.
type replayed struct {
	Participant
	attempts []Attempt
	shown    int // how many of them the board has, or -1 if it has no row that is up to date
}

// NewReplay has no participants yet. Nobody qualifies or wins a medal in it.
func NewReplay(rules *Rules) *Replay {
	plain := &Rules{Settings: rules.Settings}
	plain.Qualify = 0
	plain.Medals = Medals{}
	return &Replay{rules: plain, board: NewBoard(plain, nil), entries: map[int64]*replayed{}}
}

// Put adds a participant, or replaces what is known of them. It does not keep the slice.
func (r *Replay) Put(p Participant, attempts []Attempt) {
	if p.Disqualified {
		delete(r.entries, p.ID)
		r.board.Remove(p.ID)
		return
	}
	start := p.WindowIn(r.rules.Schedule).StartsAt
	entry := &replayed{Participant: p, shown: -1}
	for _, attempt := range attempts {
		if !attempt.AfterEnd {
			attempt.elapsed = attempt.At.Sub(start)
			entry.attempts = append(entry.attempts, attempt)
		}
	}
	slices.SortFunc(entry.attempts, func(a, b Attempt) int { return a.At.Compare(b.At) })
	r.entries[p.ID] = entry
}

// ReadAt calls use with the public scoreboard of all that was sent before some time had passed, with a visitor's
// row among the others. use must not keep or change it.
func (r *Replay) ReadAt(elapsed time.Duration, visitor *Row, use func(*Board)) {
	var changed []*Row
	for _, entry := range r.entries {
		sent, _ := slices.BinarySearchFunc(entry.attempts, elapsed, func(a Attempt, limit time.Duration) int {
			return cmp.Compare(a.elapsed, limit)
		})
		if sent != entry.shown {
			entry.shown = sent
			changed = append(changed, r.rules.Score(entry.Participant, entry.attempts[:sent], Public))
		}
	}
	r.take(changed)
	r.board.Put(visitor)
	defer r.board.Remove(visitor.ID)
	use(r.board)
}

// mostMoved is how many rows are moved one by one. Beyond that it is quicker to sort them all.
const mostMoved = 100

func (r *Replay) take(changed []*Row) {
	if len(changed) <= mostMoved {
		for _, row := range changed {
			r.board.Put(row)
		}
		return
	}
	rows := r.board.byParticipant
	for _, row := range changed {
		rows[row.ID] = row
	}
	r.board = NewBoard(r.rules, slices.Collect(maps.Values(rows)))
}
