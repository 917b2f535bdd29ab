package contest

import (
	"cmp"
	"slices"
	"time"
)

// Standing is a user's row on the practice board.
type Standing struct {
	Rank   int
	User   string
	Points int64
	Solved int
	Stars  int
	// Improved is when they sent the last submission that raised their points.
	Improved time.Time
}

// RankPractice sorts and ranks as a hunt does: by points, and then by the earlier last improvement. Ties
// share a rank, and the ranks after them are skipped.
func RankPractice(standings []Standing) {
	byMerit := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), a.Improved.Compare(b.Improved))
	}
	slices.SortFunc(standings, func(a, b Standing) int {
		return cmp.Or(byMerit(a, b), cmp.Compare(a.User, b.User))
	})
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && byMerit(standings[i-1], standings[i]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
}
