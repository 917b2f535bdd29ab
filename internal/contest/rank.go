// Package contest ranks players. It is pure: it reads no clock and no database.
package contest

import (
	"cmp"
	"slices"
	"time"
)

// Standing is a player's row on a board.
type Standing struct {
	Rank   int
	User   string
	Points int64
	Solved int
	Stars  int
	// Improved is when they sent the last submission that raised their points.
	Improved time.Time
}

// RankHunt sorts and ranks by points, and then by the earlier last improvement. Ties share a rank,
// and the ranks after them are skipped.
func RankHunt(standings []Standing) {
	order := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), a.Improved.Compare(b.Improved))
	}
	slices.SortFunc(standings, func(a, b Standing) int { return cmp.Or(order(a, b), cmp.Compare(a.User, b.User)) })
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && order(standings[i-1], standings[i]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
}
