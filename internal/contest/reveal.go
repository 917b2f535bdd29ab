package contest

import "slices"

// Reveal is a frozen board on its way to the true one.
type Reveal struct {
	*Board
	// Entrant and Problem are the cell that was shown last, or 0 and -1 before the first step.
	Entrant int64
	Problem int
	Next    int // the position of the row that the next step shows
	Done    bool
}

// NewReveal takes some steps. Each shows the leftmost hidden cell of the lowest row that has one.
// A row that is below the first top, and stays there, is shown whole and takes no step.
func NewReveal(frozen, truth *Board, top, steps int) Reveal {
	r := Reveal{Board: NewBoard(truth.rules, frozen.all), Problem: -1}
	for position := len(r.all) - 1; position >= 0; {
		row := r.all[position]
		target := truth.byID[row.ID]
		hidden := 0
		for hidden < len(row.Cells) && row.Cells[hidden] == target.Cells[hidden] {
			hidden++
		}
		switch {
		case hidden == len(row.Cells):
			position--
		case position >= top && truth.all.index(target) >= top || !row.Official:
			r.Put(row.ID, target)
		case steps == 0:
			r.Next = position
			return r
		default:
			cells := slices.Clone(row.Cells)
			cells[hidden] = target.Cells[hidden]
			r.Put(row.ID, truth.rules.total(row.Entrant, cells))
			r.Entrant, r.Problem, steps = row.ID, hidden, steps-1
		}
	}
	r.Done = true
	return r
}
