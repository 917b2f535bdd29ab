package contest

import (
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// Hunt gives points for the most stars on each problem. Wrong tries are free, and of equal rows the one
// that last improved earlier is ahead.
const Hunt Format = "hunt"

type hunt struct{ verdictsAtOnce }

func (hunt) traits() Traits {
	// A try in the next sector would prove a solve, so a freeze hides the tries too.
	return Traits{Sectors: true, Stars: true, HidesFrozenTries: true}
}

func (hunt) scoreCell(rules *Rules, problem Problem, tries []Attempt) Cell {
	cell := Cell{Tries: len(tries)}
	for _, try := range tries {
		if try.Verdict != result.Accepted {
			continue
		}
		points := Hunt.StarPoints(problem.Weight, rules.Base, try.Stars)
		cell.improve(unit.Score(points)*unit.Point, try)
		cell.Stars = max(cell.Stars, try.Stars)
		cell.solve(try)
	}
	return cell
}

func (hunt) breakTies(_ *Rules, cells []Cell) tieBreak {
	var tie tieBreak
	for _, cell := range cells {
		tie.time = max(tie.time, cell.improvedAt)
	}
	return tie
}

func (hunt) figure(cell Cell) Figure {
	if cell.Solved {
		return StarsFigure
	}
	return WrongTriesFigure
}
