package contest

import "slices"

// Reveal is a frozen board on its way to the true one.
type Reveal struct {
	*Board
	// ParticipantID and Column are the cell that was shown last, or 0 and -1 before the first step.
	ParticipantID int64
	Column        int
	Next          int // the position of the row that the next step shows
	Done          bool
}

// NewReveal takes some steps. Each shows the leftmost hidden cell of the lowest row that has one.
// A row that is below the first top, and stays there, is shown whole and takes no step.
func NewReveal(frozen, truth *Board, top, steps int) Reveal {
	reveal := Reveal{Board: NewBoard(truth.rules, frozen.all), Column: -1}
	position := len(reveal.all) - 1
	for position >= 0 {
		row := reveal.all[position]
		trueRow := truth.byParticipant[row.ID]
		column := firstDifference(row.Cells, trueRow.Cells)
		staysBelowTop := position >= top && truth.all.position(trueRow) >= top
		switch {
		case column < 0:
			position--
		case staysBelowTop || !row.Official:
			reveal.Put(trueRow)
		case steps == 0:
			reveal.Next = position
			return reveal
		default:
			cells := slices.Clone(row.Cells)
			cells[column] = trueRow.Cells[column].ranked()
			reveal.Put(truth.rules.total(row.Participant, cells))
			reveal.ParticipantID = row.ID
			reveal.Column = column
			steps--
		}
	}
	reveal.Done = true
	return reveal
}

// firstDifference is -1 if there is none.
func firstDifference(shown, truth []Cell) int {
	for i := range shown {
		if shown[i].ranked() != truth[i].ranked() {
			return i
		}
	}
	return -1
}
