package contest

import (
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// IOI sums the best score on each group of tests, over all of a participant's tries. Equal totals tie.
const IOI Format = "ioi"

type ioi struct{ verdictsAtOnce }

func (ioi) traits() Traits { return Traits{Groups: true} }

// versionedGroup keeps apart the groups of different versions, which have nothing to do with each other.
type versionedGroup struct {
	version int64
	name    string
}

func (ioi) scoreCell(_ *Rules, problem Problem, tries []Attempt) Cell {
	cell := Cell{Tries: len(tries)}
	best := map[versionedGroup]unit.Score{}
	for _, try := range tries {
		var sum unit.Score
		for _, group := range try.Groups {
			key := versionedGroup{try.Version, group.Name}
			best[key] = max(best[key], group.Score)
			sum += best[key]
		}
		// A problem may have no groups, and their rounded thirds may fall short of the rounded whole.
		points := max(sum, try.Score)
		cell.improve(points, try)
		hasFullMarks := problem.MaxScore > 0 && points >= problem.MaxScore
		if hasFullMarks || try.Verdict == result.Accepted {
			cell.solve(try)
		}
	}
	return cell
}

func (ioi) breakTies(*Rules, []Cell) tieBreak { return tieBreak{} }

func (ioi) figure(Cell) Figure { return ScoreFigure }
