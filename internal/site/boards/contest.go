package boards

import (
	"context"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
)

// Request asks for a page of a contest's scoreboard.
type Request struct {
	paging.Request
	contest.Filter
	// AsPublic gives staff the scoreboard that everyone else sees.
	AsPublic bool
	// Virtual gives the reader's virtual run, among the entrants as they stood at the same time of theirs.
	Virtual bool
}

// Page is part of a contest's scoreboard. Its cells must not be changed.
type Page struct {
	paging.Page[contest.Line]
	Total   int           // that pass the filter
	Own     *contest.Line // the reader's, whether or not it is on this page
	Frozen  bool          // this view of it is
	Sealed  bool          // this view of it has no results
	Virtual bool
	Schools []string
}

// Page reflects every verdict that was stored before c was read.
func (s *Service) Page(ctx context.Context, c access.Contest, request Request) (Page, error) {
	if err := c.CheckReadBoard(); err != nil {
		return Page{}, err
	}
	audience := c.Audience(request.AsPublic)
	page := Page{
		Frozen:  c.Frozen() && (audience != contest.Staff || request.Virtual),
		Sealed:  audience == contest.Sealed,
		Virtual: request.Virtual,
	}
	fetch := func(offset, limit int) (lines []contest.Line, total int, err error) {
		take := func(board *contest.Board, own *contest.Participant) {
			lines, page.Total = board.SharedPage(request.Filter, offset, limit)
			page.Own = ownLine(c, own, board)
			page.Schools = board.Schools()
		}
		if request.Virtual {
			err = s.readVirtual(ctx, c, func(board *contest.Board) { take(board, c.Virtual) })
		} else {
			err = s.read(ctx, c.Contest, func(boards views) { take(boards.of(audience), c.Participant) })
		}
		return censor(c, lines), page.Total, err
	}
	lines, err := paging.ByPosition(request.Request, fetch)
	if err != nil {
		return Page{}, err
	}
	page.Page = lines
	return page, nil
}

// ownLine is nil unless the actor's participant is on the board.
func ownLine(c access.Contest, own *contest.Participant, board *contest.Board) *contest.Line {
	if own == nil {
		return nil
	}
	line, found := board.Find(own.ID)
	if !found {
		return nil
	}
	return new(c.Censor(line))
}

func censor(c access.Contest, lines []contest.Line) []contest.Line {
	for i, line := range lines {
		lines[i] = c.Censor(line)
	}
	return lines
}

// Snapshot is the whole of a scoreboard, with nothing taken from its lines. The caller has decided that its reader is
// of that audience, and censors what it shows.
func (s *Service) Snapshot(
	ctx context.Context, c contest.Contest, audience contest.Audience,
) (*contest.Snapshot, error) {
	var snapshot *contest.Snapshot
	err := s.read(ctx, c, func(boards views) { snapshot = boards.of(audience).Snapshot() })
	return snapshot, err
}

// OwnCells is how the actor stands on each problem that they know of, freeze or no freeze. Only a round's scoreboard
// is sure to be in memory, so in any other contest it reads the actor's attempts alone.
func (s *Service) OwnCells(ctx context.Context, c access.Contest) ([]contest.Cell, error) {
	var own contest.Line
	switch acting := c.Acting(); {
	case acting != nil && acting.Virtual:
		row, err := s.virtualRow(ctx, c)
		if err != nil {
			return nil, err
		}
		own.Row = *row
	case c.Entered() && !isRound(c.Contest):
		rules := c.Rules()
		err := s.store.ParticipantAttempts(ctx, c.ID, acting.ID, func(p contest.Participant, sent []contest.Attempt) {
			own.Row = *rules.Score(p, sent, c.OwnAudience())
		})
		if err != nil {
			return nil, err
		}
	case c.Entered():
		err := s.read(ctx, c.Contest, func(boards views) { own, _ = boards.of(c.OwnAudience()).Find(acting.ID) })
		if err != nil {
			return nil, err
		}
	}
	// Who solved first depends on the verdicts of others, which may be frozen.
	for i := range own.Cells {
		own.Cells[i].First = false
	}
	return c.Censor(own).Cells, nil
}

// Reveal is a moment in the unfreezing of a scoreboard.
type Reveal struct {
	Lines []contest.Line // those around the row that is next
	// ParticipantID and Column are the cell that has just been shown.
	ParticipantID int64
	Column        int
	Done          bool
}

const (
	// projectedLines is how many a projector shows.
	projectedLines = 14
	// linesBelowNext are shown beneath the row whose turn it is.
	linesBelowNext = 2
)

// Reveal is for staff, once it is over. It changes nothing: see contest.NewReveal for its steps.
func (s *Service) Reveal(ctx context.Context, c access.Contest, top, steps int) (Reveal, error) {
	if err := c.CheckStaff(); err != nil {
		return Reveal{}, err
	}
	if !c.Over() {
		return Reveal{}, refusal.Conflict("not_over")
	}
	var moment contest.Reveal
	err := s.read(ctx, c.Contest, func(boards views) {
		moment = contest.NewReveal(boards.of(contest.Public), boards.of(contest.Staff), top, max(steps, 0))
	})
	if err != nil {
		return Reveal{}, err
	}
	first := max(0, moment.Next+1+linesBelowNext-projectedLines)
	// The row that has just been shown may have leapt up, and stays in view.
	if shown, found := moment.Find(moment.ParticipantID); found && !moment.Done {
		first = min(first, max(0, shown.Position-1))
	}
	lines, _ := moment.Page(contest.Filter{}, first, projectedLines)
	for _, line := range lines {
		for i := range line.Cells {
			line.Cells[i].Upsolve = contest.Upsolve{}
		}
	}
	// A medal is shown once its row can move no more.
	for i, line := range lines {
		if !moment.Done && line.Position <= moment.Next {
			lines[i].Medal = ""
		}
	}
	return Reveal{
		Lines:         censor(c, lines),
		ParticipantID: moment.ParticipantID,
		Column:        moment.Column,
		Done:          moment.Done,
	}, nil
}
