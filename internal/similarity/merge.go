package similarity

import (
	"cmp"
	"slices"
)

// MaxPairs is how many Merge keeps.
const MaxPairs = 20_000

// Merge makes one list of the pairs of several problems, the most alike first, and numbers the groups afresh in that
// order. If there are too many, everyone's best pair is kept before anyone's second.
func Merge(problems [][]Pair) (pairs []Pair, leftOut int) {
	groups := 0
	for _, ofProblem := range problems {
		before := groups
		for _, p := range ofProblem {
			if p.Group != 0 {
				p.Group += before
				groups = max(groups, p.Group)
			}
			pairs = append(pairs, p)
		}
	}
	byScore := func(x, y Pair) int {
		return cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
	}
	if leftOut = max(0, len(pairs)-MaxPairs); leftOut > 0 {
		slices.SortFunc(pairs, func(x, y Pair) int { return cmp.Or(cmp.Compare(x.Rank, y.Rank), byScore(x, y)) })
		pairs = pairs[:MaxPairs]
	}
	slices.SortFunc(pairs, byScore)
	numbers := map[int]int{0: 0}
	for i, p := range pairs {
		if _, known := numbers[p.Group]; !known {
			numbers[p.Group] = len(numbers)
		}
		pairs[i].Group = numbers[p.Group]
	}
	return pairs, leftOut
}
