package contest

import "time"

// Honours is what a scoreboard awards as it stands. Participants are given by their IDs, in the board's order.
type Honours struct {
	Winners    []int64
	Medals     map[Medal][]int64
	Qualifiers []int64
	// GroupWinners is by group, and lacks those in which no official participant has scored.
	GroupWinners map[string][]int64
	// FirstSolves is by problem, and lacks those that no official participant has solved.
	FirstSolves map[int64]FirstSolve
}

// FirstSolve is the earliest solve of a problem.
type FirstSolve struct {
	ParticipantID int64
	Elapsed       time.Duration // from their start
}

// Honours takes a function that gives a participant's group, or "". With nil there are no groups, and until the
// qualifiers are fixed it reads no more rows than win something.
func (b *Board) Honours(groupOf func(participantID int64) string) Honours {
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
	if groupOf != nil {
		honours.GroupWinners = b.groupWinners(groupOf)
	}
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

func (b *Board) groupWinners(groupOf func(participantID int64) string) map[string][]int64 {
	winners := map[string][]int64{}
	for _, row := range b.all {
		if !row.Official || row.Points == 0 {
			break
		}
		group := groupOf(row.ID)
		earlier := winners[group]
		if group != "" && (len(earlier) == 0 || byMerit(b.byParticipant[earlier[0]], row) == 0) {
			winners[group] = append(earlier, row.ID)
		}
	}
	return winners
}

// PointsMinute is that of the try that gave the cell its points, from the participant's start.
func (c Cell) PointsMinute() int { return int(c.improvedAt / time.Minute) }
