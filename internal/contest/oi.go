package contest

import "quarry/internal/result"

// OI scores the last submission that compiles, and gives no results until the end. Equal totals tie.
const OI Format = "oi"

type oi struct{}

func (oi) traits() Traits { return Traits{Sealed: true} }

func (oi) scoreCell(_ *Rules, problem Problem, tries []Attempt) Cell {
	cell := Cell{Tries: len(tries)}
	last := tries[len(tries)-1]
	cell.improve(last.Score, last)
	hasFullMarks := problem.MaxScore > 0 && last.Score >= problem.MaxScore
	if hasFullMarks || last.Verdict == result.Accepted {
		cell.solve(last)
	}
	return cell
}

func (oi) breakTies(*Rules, []Cell) tieBreak { return tieBreak{} }

func (oi) figure(Cell) Figure { return ScoreFigure }

func (oi) feedback(bool) Feedback { return CompileFeedback }
