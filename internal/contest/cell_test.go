package contest

import (
	"testing"

	"quarry/internal/base/unit"
)

func TestACellIsDrawnByItsFormatsFigureAndTheFirstStateThatFits(t *testing.T) {
	const some = 5 * unit.Point
	for _, c := range []struct {
		format    Format
		cell      Cell
		figure    Figure
		state     State
		hasPoints bool
	}{
		{Hunt, Cell{}, NoFigure, "", false},
		{Hunt, Cell{Pending: 1}, NoFigure, "waiting", false},
		{Hunt, Cell{Tries: 2}, WrongTriesFigure, "failed", true},
		{Hunt, Cell{Solved: true, Tries: 2, Stars: 1, Points: some}, StarsFigure, "solved", true},
		{ICPC, Cell{}, NoFigure, "", false},
		{ICPC, Cell{Tries: 2}, WrongTriesFigure, "failed", false},
		{ICPC, Cell{Tries: 2, Pending: 1}, WrongTriesFigure, "waiting", false},
		{ICPC, Cell{Solved: true, Tries: 2, Pending: 1}, SolveTimeFigure, "solved", false},
		{ICPC, Cell{Solved: true, Tries: 1, First: true}, SolveTimeFigure, "first", false},
		{IOI, Cell{}, NoFigure, "", false},
		{IOI, Cell{Tries: 1}, ScoreFigure, "failed", true},
		{IOI, Cell{Tries: 1, Points: some}, ScoreFigure, "partial", true},
		{IOI, Cell{Tries: 1, Points: some, Pending: 1}, ScoreFigure, "waiting", true},
		{IOI, Cell{Solved: true, Tries: 1, Points: some}, ScoreFigure, "solved", true},
		{"of a newer site", Cell{Tries: 1, Points: some}, ScoreFigure, "partial", true},
	} {
		want := CellView{Cell: c.cell, Figure: c.figure, State: c.state, HasPoints: c.hasPoints}
		if got := c.format.View(c.cell); got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", c.format, got, want)
		}
	}
}
