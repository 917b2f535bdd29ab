package similarity

import (
	"cmp"
	"slices"

	"quarry/internal/base/unit"
)

// SourcesPerAuthor is how many of one author's submissions to a problem are compared.
const SourcesPerAuthor = 10

// An Attempt is a submission, with how well it did.
type Attempt struct {
	ID    int64
	Score unit.Score
	Stars int // 0 unless it was accepted
}

// Choose takes one author's attempts in the order in which they were sent, and returns the IDs of those to compare.
// A copy may be sent first and disguised later, or follow many honest tries. So if there are too many it keeps the
// first and the last, the first to earn their best score and their most stars, and others spread evenly.
func Choose(attempts []Attempt) []int64 {
	if len(attempts) == 0 {
		return nil
	}
	byScore := func(a, b Attempt) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(min(a.Stars, 1), min(b.Stars, 1)))
	}
	byStars := func(a, b Attempt) int { return cmp.Compare(a.Stars, b.Stars) }
	chosen := []int64{
		attempts[0].ID,
		attempts[len(attempts)-1].ID,
		slices.MaxFunc(attempts, byScore).ID,
		slices.MaxFunc(attempts, byStars).ID,
	}
	slices.Sort(chosen)
	chosen = slices.Compact(chosen)
	rest := slices.DeleteFunc(slices.Clone(attempts), func(a Attempt) bool { return slices.Contains(chosen, a.ID) })
	room := min(SourcesPerAuthor-len(chosen), len(rest))
	for i := range room {
		chosen = append(chosen, rest[i*len(rest)/room].ID)
	}
	slices.Sort(chosen)
	return chosen
}
