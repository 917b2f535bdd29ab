package contest

import (
	"cmp"
	"slices"
	"strings"
)

// officialFirst puts unofficial participants last, where they are ranked among themselves.
func officialFirst(a, b *Row) int {
	switch {
	case a.Official == b.Official:
		return 0
	case a.Official:
		return -1
	default:
		return 1
	}
}

// byMerit is 0 for rows that share a rank.
func byMerit(a, b *Row) int {
	return cmp.Or(
		officialFirst(a, b),
		cmp.Compare(b.Points, a.Points),
		cmp.Compare(a.Penalty, b.Penalty),
		cmp.Compare(a.tieTime, b.tieTime),
	)
}

// byPosition is the order in which rows are listed. No two are equal in it.
func byPosition(a, b *Row) int {
	if merit := byMerit(a, b); merit != 0 {
		return merit
	}
	return cmp.Or(strings.Compare(a.User, b.User), cmp.Compare(a.ID, b.ID))
}

// ranking is rows in order. Moving one shifts pointers, which for 100,000 takes microseconds.
type ranking []*Row

// countAhead says how many rows come before one in some order, of which byPosition is a refinement.
func (r ranking) countAhead(row *Row, order func(a, b *Row) int) int {
	ahead, _ := slices.BinarySearchFunc(r, row, order)
	return ahead
}

func (r ranking) position(row *Row) int { return r.countAhead(row, byPosition) }

func (r ranking) with(row *Row) ranking { return slices.Insert(r, r.position(row), row) }

func (r ranking) without(row *Row) ranking {
	i := r.position(row)
	return slices.Delete(r, i, i+1)
}
