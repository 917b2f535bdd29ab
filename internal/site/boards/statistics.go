package boards

import (
	"context"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// Statistics are a contest's true ones.
type Statistics struct {
	Timeline []store.Interval
	Problems []ProblemStatistics
}

// ProblemStatistics count participants.
type ProblemStatistics struct {
	Slug   string
	Tried  int
	Solved int
	Stars  [3]int // those whose best is one, two and three
}

func (p *ProblemStatistics) count(cell contest.Cell) {
	if cell.Tries > 0 {
		p.Tried++
	}
	if cell.Solved {
		p.Solved++
	}
	if cell.Stars > 0 {
		p.Stars[cell.Stars-1]++
	}
}

// Statistics is for staff.
func (s *Service) Statistics(ctx context.Context, c access.Contest) (Statistics, error) {
	if err := c.CheckStaff(); err != nil {
		return Statistics{}, err
	}
	board, err := s.Snapshot(ctx, c.Contest, contest.Staff)
	if err != nil {
		return Statistics{}, err
	}
	problems := make([]ProblemStatistics, len(c.Problems))
	for i, p := range c.Problems {
		problems[i].Slug = p.Slug
	}
	for line := range board.Lines() {
		for i, cell := range c.Censor(line).Cells {
			problems[i].count(cell)
		}
	}
	elapsed := min(c.Now.Sub(c.StartsAt), c.Closes().Sub(c.StartsAt))
	// Rounding up to a whole second makes the last interval reach the present.
	step := max(elapsed/store.TimelineIntervals, 0).Truncate(time.Second) + time.Second
	timeline, err := s.store.Timeline(ctx, c.ID, c.StartsAt, step)
	if err != nil {
		return Statistics{}, err
	}
	return Statistics{Timeline: timeline, Problems: problems}, nil
}
