package contest

import (
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// ICPC counts the problems solved, then the penalty, then the minute of the last solve.
const ICPC Format = "icpc"

// UsualPenaltyMinutes is what a contest's PenaltyMinutes is unless its organiser says otherwise.
const UsualPenaltyMinutes = 20

type icpc struct{ verdictsAtOnce }

func (icpc) traits() Traits { return Traits{Penalty: true} }

func (icpc) scoreCell(_ *Rules, _ Problem, tries []Attempt) Cell {
	var cell Cell
	for _, try := range tries {
		cell.Tries++
		if try.Verdict == result.Accepted {
			cell.improve(unit.Point, try)
			cell.solve(try)
			break
		}
	}
	return cell
}

func (icpc) breakTies(rules *Rules, cells []Cell) tieBreak {
	var tie tieBreak
	for _, cell := range cells {
		if cell.Solved {
			tie.penalty += cell.Minute + rules.PenaltyMinutes*(cell.Tries-1)
			tie.time = max(tie.time, cell.solvedAt.Truncate(time.Minute))
		}
	}
	return tie
}

func (icpc) figure(cell Cell) Figure {
	if cell.Solved {
		return SolveTimeFigure
	}
	return WrongTriesFigure
}
