package contest

import "time"

// Honours is what a scoreboard awards as it stands. Participants are given by their IDs, in the board's order.
type Honours struct {
	Winners    []int64
	Medals     map[Medal][]int64
	Qualifiers []int64
	// FirstSolves is by problem, and lacks those that no official participant has solved.
	FirstSolves map[int64]FirstSolve
}

// FirstSolve is the earliest solve of a problem.
type FirstSolve struct {
	ParticipantID int64
	Elapsed       time.Duration // from their start
}

// Honours reads no more rows than win something, until the qualifiers are fixed.
func (b *Board) Honours() Honours {
	honours := Honours{Medals: map[Medal][]int64{}, FirstSolves: map[int64]FirstSolve{}}
	for _, row := range b.all {
		rank := 1 + b.all.countAhead(row, byMerit)
		medal := b.rules.wonBy(row, rank)
		isWinner := rank == 1 && row.Official && row.Points > 0
		if medal == "" && !isWinner {
			break
		}
		if isWinner {
			honours.Winners = append(honours.Winners, row.ID)
		}
		if medal != "" {
			honours.Medals[medal] = append(honours.Medals[medal], row.ID)
		}
	}
	honours.Qualifiers = b.qualifiers()
	for i, row := range b.firstSolvers {
		if row != nil {
			first := FirstSolve{ParticipantID: row.ID, Elapsed: row.Cells[i].solvedAt}
			honours.FirstSolves[b.rules.Problems[i].ID] = first
		}
	}
	return honours
}

func (b *Board) qualifiers() (ids []int64) {
	candidates := b.contenders
	if b.rules.Finalised { // a rejudge may have moved them anywhere
		candidates = b.all
	}
	for _, row := range candidates {
		if b.qualifies(row) {
			ids = append(ids, row.ID)
		} else if !b.rules.Finalised {
			break
		}
	}
	return ids
}

// PointsMinute is that of the try that gave the cell its points, from the participant's start.
func (c Cell) PointsMinute() int { return int(c.improvedAt / time.Minute) }
