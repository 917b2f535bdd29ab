package app

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"sync"

	"quarry/internal/contest"
	"quarry/internal/store"
)

// maxBoards are kept in memory. The one read longest ago is dropped, and built again when it is next read.
const maxBoards = 32

// liveBoard is a contest's true board and its public one. They come from Postgres alone: on each
// read, the entries that have changed since the last are worked out again.
type liveBoard struct {
	mu            sync.RWMutex
	rules         *contest.Rules
	rulesRevision int64
	revision      int64
	truth, public *contest.Board // the same, if there is no freeze
	lastRead      int64          // guarded by the mutex of boards
}

type boards struct {
	mu    sync.Mutex
	byID  map[int64]*liveBoard
	reads int64
}

func (b *boards) of(id int64) *liveBoard {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byID[id] == nil {
		if len(b.byID) >= maxBoards {
			delete(b.byID, slices.MinFunc(slices.Collect(maps.Keys(b.byID)), func(x, y int64) int { return cmp.Compare(b.byID[x].lastRead, b.byID[y].lastRead) }))
		}
		b.byID[id] = &liveBoard{}
	}
	b.reads++
	b.byID[id].lastRead = b.reads
	return b.byID[id]
}

// readBoards calls read with boards that hold at least all that c knew of.
func (a *App) readBoards(ctx context.Context, c Contest, read func(*liveBoard)) error {
	b := a.boards.of(c.ID)
	b.mu.RLock()
	if b.revision >= c.Revision && b.rulesRevision >= c.RulesRevision {
		defer b.mu.RUnlock()
		read(b)
		return nil
	}
	b.mu.RUnlock()
	b.mu.Lock()
	defer b.mu.Unlock()
	// Other readers are waiting on this, so it goes on if ours leaves.
	if err := b.catchUp(context.WithoutCancel(ctx), a.store, c); err != nil {
		return err
	}
	read(b)
	return nil
}

func (b *liveBoard) catchUp(ctx context.Context, s *store.Store, c Contest) error {
	rules, since, rebuild := b.rules, b.revision, b.rulesRevision < c.RulesRevision
	if rebuild {
		rules, since = c.Rules(), -1
	} else if b.revision >= c.Revision {
		return nil
	}
	var truth, public []*contest.Row
	var gone []int64
	revision, err := s.BoardChanges(ctx, c.ID, since, func(e store.Entrant, attempts []contest.Attempt) {
		if e.Disqualified {
			gone = append(gone, e.ID)
		} else if truth = append(truth, rules.Score(e.Entrant, attempts, false)); !rules.Freeze.IsZero() {
			public = append(public, rules.Score(e.Entrant, attempts, true))
		}
	})
	if err != nil {
		return err
	}
	if b.revision = revision; rebuild {
		b.rules, b.rulesRevision, b.truth = rules, c.RulesRevision, contest.NewBoard(rules, truth)
		if b.public = b.truth; !rules.Freeze.IsZero() {
			b.public = contest.NewBoard(rules, public)
		}
		return nil
	}
	for _, id := range gone {
		b.truth.Put(id, nil)
		b.public.Put(id, nil)
	}
	for _, row := range truth {
		b.truth.Put(row.ID, row)
	}
	for _, row := range public {
		b.public.Put(row.ID, row)
	}
	return nil
}

// seenBy is the true board for an admin, unless they ask for what everyone sees.
func (b *liveBoard) seenBy(c Contest, asPublic bool) *contest.Board {
	if c.admin && !asPublic {
		return b.truth
	}
	return b.public
}

// BoardRequest asks for a page of a contest's board.
type BoardRequest struct {
	PageRequest
	contest.Filter
	AsPublic bool
}

// Board is a page of one.
type Board struct {
	Page[contest.Line]
	Total   int
	Own     *contest.Line // the caller's, on this page or not
	Frozen  bool          // this view is
	Schools []string
}

// Board reflects every verdict stored before c was read. Only admins get student numbers.
func (a *App) Board(ctx context.Context, caller Caller, c Contest, r BoardRequest) (Board, error) {
	board := Board{Frozen: c.Frozen() && (!c.admin || r.AsPublic)}
	offset, err := r.number(0)
	if err != nil {
		return board, err
	}
	err = a.readBoards(ctx, c, func(live *liveBoard) {
		b := live.seenBy(c, r.AsPublic)
		board.Items, board.Total = b.Page(r.Filter, int(offset), r.size())
		if own, ok := b.Find(caller.ID); ok {
			board.Own = &own
		}
		board.Schools = b.Schools()
	})
	if next := offset + int64(r.size()); next > 0 && next < int64(board.Total) {
		board.Next = FormatID(next)
	}
	if c.censor(board.Items); board.Own != nil {
		own := []contest.Line{*board.Own}
		c.censor(own)
		board.Own = &own[0]
	}
	return board, err
}

func (c Contest) censor(lines []contest.Line) {
	for i := range lines {
		if lines[i].Cells = c.cellsOf(lines[i]); !c.admin {
			lines[i].StudentNumber = ""
		}
	}
}

// cellsOf has one per problem that the caller knows of, even if the board is of newer rules than c.
func (c Contest) cellsOf(line contest.Line) []contest.Cell {
	if !c.ShowsProblems() {
		return nil
	} else if len(line.Cells) != len(c.Problems) {
		return make([]contest.Cell, len(c.Problems))
	}
	return line.Cells
}

func (a *App) wholeBoard(ctx context.Context, c Contest, asPublic bool) (lines []contest.Line, err error) {
	err = a.readBoards(ctx, c, func(live *liveBoard) { lines, _ = live.seenBy(c, asPublic).Page(contest.Filter{}, 0, math.MaxInt) })
	c.censor(lines)
	return lines, err
}

// Reveal is a moment in the unfreezing of a board.
type Reveal struct {
	Lines   []contest.Line // those around the row that is next
	Entrant int64          // with Problem, the cell that has just been shown
	Problem int
	Done    bool
}

// revealWindow is how many lines a projector shows.
const revealWindow = 14

// Reveal is for admins, after the end. It changes nothing: see contest.NewReveal for its steps.
func (a *App) Reveal(ctx context.Context, caller Caller, c Contest, top, steps int) (r Reveal, err error) {
	if err := caller.RequireAdmin(); err != nil {
		return r, err
	} else if !c.Ended() {
		return r, Refuse(Conflict, "not_over")
	}
	err = a.readBoards(ctx, c, func(live *liveBoard) {
		moment := contest.NewReveal(live.public, live.truth, top, max(steps, 0))
		from := max(0, moment.Next+3-revealWindow)
		if shown, ok := moment.Find(moment.Entrant); ok && !moment.Done {
			from = min(from, max(0, shown.Position-1))
		}
		r = Reveal{Entrant: moment.Entrant, Problem: moment.Problem, Done: moment.Done}
		r.Lines, _ = moment.Page(contest.Filter{}, from, revealWindow)
	})
	c.censor(r.Lines)
	return r, err
}

// OwnCells is how the caller truly stands on each problem that they know of, freeze or no freeze.
func (a *App) OwnCells(ctx context.Context, caller Caller, c Contest) (cells []contest.Cell, err error) {
	var own contest.Line
	if c.Entered() {
		err = a.readBoards(ctx, c, func(live *liveBoard) { own, _ = live.truth.Find(caller.ID) })
	}
	for i := range own.Cells {
		own.Cells[i].First = false // which depends on others' verdicts
	}
	return c.cellsOf(own), err
}
