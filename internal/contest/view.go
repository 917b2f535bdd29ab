package contest

import "fmt"

// Figure is the main thing that a cell shows.
type Figure int

// The figures.
const (
	NoFigure         Figure = iota // nothing has been tried
	StarsFigure                    // Stars, and the Points that they earn
	SolveTimeFigure                // the Minute, and the number of Tries that it took
	WrongTriesFigure               // the number of Tries
	ScoreFigure                    // the Points
)

// State is what colours a cell.
type State string

// The states. A cell is in the first that fits it.
const (
	FirstSolved State = "first"
	Solved      State = "solved"
	Waiting     State = "waiting"
	Partial     State = "partial"
	Failed      State = "failed"
	Untried     State = ""
)

// CellView is a cell as the pages, the client and the exports draw it, with no word of its format.
// Pending tries are shown beside any figure.
type CellView struct {
	Cell
	Figure Figure
	State  State
	// HasPoints says that the cell has been tried, and that its worth is a number of points.
	HasPoints bool
}

// View says how to draw a cell.
func (f Format) View(cell Cell) CellView {
	view := CellView{Cell: cell, State: cell.state()}
	if cell.Tries > 0 || cell.Solved {
		view.Figure = f.figure(cell)
		view.HasPoints = !f.Traits().Penalty
	}
	return view
}

func (c Cell) state() State {
	switch {
	case c.First:
		return FirstSolved
	case c.Solved:
		return Solved
	case c.Pending > 0:
		return Waiting
	case c.Points != 0:
		return Partial
	case c.Tries > 0:
		return Failed
	default:
		return Untried
	}
}

// Traits describe a format to whatever draws it.
type Traits struct {
	// Sectors says that its problems may be in several groups, which open in turn.
	Sectors bool
	// Stars says that brevity earns points.
	Stars bool
	// Penalty says that its totals are the number solved and a penalty, where others have points.
	Penalty bool
	// HidesFrozenTries says that a frozen scoreboard does not even show tries as pending.
	HidesFrozenTries bool
}

// Labels names columns by sector and place if there are several sectors, and otherwise by letter, or by
// number if the letters would run out.
func Labels(sectorSizes []int) []string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	var labels []string
	for sector, size := range sectorSizes {
		for place := range size {
			switch {
			case len(sectorSizes) > 1:
				labels = append(labels, fmt.Sprintf("%d.%d", sector+1, place+1))
			case size > len(letters):
				labels = append(labels, fmt.Sprint(place+1))
			default:
				labels = append(labels, letters[place:place+1])
			}
		}
	}
	return labels
}

// Traits describes the format.
func (f Format) Traits() Traits {
	return Traits{Sectors: f == Hunt, Stars: f == Hunt, Penalty: f == ICPC, HidesFrozenTries: f == Hunt}
}

func (f Format) figure(cell Cell) Figure {
	switch {
	case f == IOI:
		return ScoreFigure
	case !cell.Solved:
		return WrongTriesFigure
	case f == Hunt:
		return StarsFigure
	default:
		return SolveTimeFigure
	}
}
