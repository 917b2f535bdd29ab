package contest

import (
	"iter"
	"slices"
)

// Snapshot is a scoreboard at one moment. It shares its rows with the board, so it costs only a pointer or two for
// each. It is safe for concurrent use, whatever then becomes of the board.
type Snapshot struct {
	board Board // with only what a line is made from
}

// Snapshot takes one.
func (b *Board) Snapshot() *Snapshot {
	return &Snapshot{board: Board{
		rules:        b.rules,
		all:          slices.Clone(b.all),
		contenders:   slices.Clone(b.contenders[:min(len(b.contenders), b.rules.Qualify+1)]),
		firstSolvers: slices.Clone(b.firstSolvers),
	}}
}

// Line is the one at a position. Its cells may be shared, and must not be changed.
func (s *Snapshot) Line(position int) Line { return s.board.sharedLine(s.board.all[position]) }

// Lines has each Line, from the top.
func (s *Snapshot) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for position := range s.board.all {
			if !yield(s.Line(position)) {
				return
			}
		}
	}
}

// HasTeams reports whether any row is a team's.
func (s *Snapshot) HasTeams() bool {
	return slices.ContainsFunc(s.board.all, func(row *Row) bool { return row.IsTeam })
}
