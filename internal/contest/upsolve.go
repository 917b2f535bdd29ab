package contest

import (
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// Upsolve is what a participant has made of a problem since their time ran out. No rank depends on it.
type Upsolve struct {
	Solved bool
	Score  unit.Score // the best of any one submission
}

// upsolveOf takes one participant's attempts at one problem.
func (r *Rules) upsolveOf(attempts []Attempt, p Participant, window Window, audience Audience) Upsolve {
	var upsolve Upsolve
	for _, attempt := range attempts {
		isInVirtualRun := p.Virtual && window.PhaseAt(attempt.At) == Running
		// In a freeze, an upsolve would tell that the problem was not solved in time.
		if !attempt.AfterEnd || isInVirtualRun || r.Hides(audience, attempt.At) {
			continue
		}
		upsolve.Solved = upsolve.Solved || attempt.Verdict == result.Accepted
		if !r.Format.Traits().Deadline { // A score would be taken for a mark.
			upsolve.Score = max(upsolve.Score, attempt.Score)
		}
	}
	return upsolve
}

// beyond is the upsolve if it has gone further than a cell's ranked tries, and otherwise nothing.
func (u Upsolve) beyond(cell Cell, format Format) Upsolve {
	hasScores := format.scoring().figure(cell) == ScoreFigure
	switch {
	case cell.Solved:
		return Upsolve{}
	case !hasScores:
		return Upsolve{Solved: u.Solved}
	case u.Solved || u.Score > cell.Points:
		return u
	default:
		return Upsolve{}
	}
}

// ranked is the cell without its upsolve.
func (c Cell) ranked() Cell {
	c.Upsolve = Upsolve{}
	return c
}

// Upsolved counts the problems that were solved only afterwards.
func (r Row) Upsolved() int {
	count := 0
	for _, cell := range r.Cells {
		if cell.Upsolve.Solved {
			count++
		}
	}
	return count
}
