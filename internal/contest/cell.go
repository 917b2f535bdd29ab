package contest

import (
	"time"

	"quarry/internal/base/unit"
)

// Cell is how a participant stands on one problem. A large board has millions, so its bools lie together.
type Cell struct {
	Solved bool
	First  bool // no official participant solved it earlier
	// Overridden says that staff have set its Points.
	Overridden bool
	Late       bool // in a homework, the Counted try came after the participant's deadline

	Points  unit.Score
	Stars   int
	Tries   int // judged, and not compile or judge errors
	Pending int // not judged yet, or frozen
	Minute  int // of the try that solved it, from the participant's start
	Upsolve Upsolve
	// Counted is set only in a homework: the ID of the try that gave the points, or with no points of the latest.
	Counted int64

	// These times are from the participant's start.
	improvedAt time.Duration
	solvedAt   time.Duration
	solvedBy   int64 // the attempt's ID
}

// improve raises the cell's points, if a try has earned more.
func (c *Cell) improve(points unit.Score, try Attempt) {
	if points > c.Points {
		c.Points = points
		c.improvedAt = try.elapsed
	}
}

// solve marks the cell as solved by a try, unless an earlier one has solved it.
func (c *Cell) solve(try Attempt) {
	if c.Solved {
		return
	}
	c.Solved = true
	c.Minute = int(try.elapsed / time.Minute)
	c.solvedAt = try.elapsed
	c.solvedBy = try.ID
}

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
	if cell.Tries > 0 || cell.Solved || cell.Overridden {
		view.Figure = f.scoring().figure(cell)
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
