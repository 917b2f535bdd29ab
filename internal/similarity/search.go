package similarity

import (
	"cmp"
	"context"
	"slices"
)

// These keep the search linear.
const (
	// reach is how many programs on each side a program meets, among those that have one of its phrases.
	reach = 24
	// meetingsPerPhrase is how many it meets in all, for each phrase that it has. The rarest come first.
	meetingsPerPhrase = 8
	// scoredPerProgram is how many authors it is scored against, of those that it met most.
	scoredPerProgram = 10
)

// sameEnough is how much lower the score of two authors' earlier sources may be, and those still be the ones
// that are reported. An author who sends their own work again must not seem to have come second.
const sameEnough = 0.1

// A link is a Pair, by the places of its programs.
type link struct {
	a, b        int32 // a is the lower
	score       float64
	rank, group int
}

// An index lists the programs that have each phrase of any weight. Twins stand together in it.
type index struct {
	holders [][]int32 // by phrase: places in order
	order   []int32   // programs
}

func (w *weighing) newIndex() index {
	x := index{holders: make([][]int32, len(w.phrases))}
	for _, twins := range w.twins {
		// An author's repeats add nothing, and would stand in the way of other authors.
		seen := map[int32]bool{}
		for _, p := range twins {
			if author := w.programs[p].author; !seen[author] {
				seen[author] = true
				x.order = append(x.order, p)
			}
		}
	}
	for place, p := range x.order {
		for _, phrase := range w.programs[p].phrases {
			if w.weights[phrase] > 0 {
				x.holders[phrase] = append(x.holders[phrase], int32(place))
			}
		}
	}
	return x
}

// search links each pair of authors that it finds to be alike, once.
func (w *weighing) search(ctx context.Context) ([]link, error) {
	x := w.newIndex()
	met := make([]float32, len(x.order))
	linked := map[[2]int32]bool{}
	var links []link
	for place, p := range x.order {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a := &w.programs[p]
		for _, b := range w.candidates(x, int32(place), met) {
			authors := [2]int32{min(a.author, b.author), max(a.author, b.author)}
			if !linked[authors] && w.score(a, b) >= MinScore {
				linked[authors] = true
				links = append(links, w.linkAuthors(a.author, b.author))
			}
		}
	}
	return links, nil
}

// candidates are the programs, each of another author, that have most in common with the one at a place. It uses
// met to add that up, and leaves it zero.
func (w *weighing) candidates(x index, place int32, met []float32) (found []*program) {
	p := &w.programs[x.order[place]]
	phrases := slices.DeleteFunc(slices.Clone(p.phrases), func(phrase int32) bool { return len(x.holders[phrase]) < 2 })
	slices.SortFunc(phrases, func(a, b int32) int {
		return cmp.Or(cmp.Compare(len(x.holders[a]), len(x.holders[b])), cmp.Compare(a, b))
	})
	var others []int32
	meetings := meetingsPerPhrase * len(p.phrases)
	for ; len(phrases) > 0 && meetings > 0; phrases = phrases[1:] {
		holders := x.holders[phrases[0]]
		at, _ := slices.BinarySearch(holders, place)
		for _, other := range holders[max(0, at-reach):min(len(holders), at+reach+1)] {
			if met[other] == 0 {
				others = append(others, other)
			}
			met[other] += w.weights[phrases[0]]
			meetings--
		}
	}
	// Of equals the nearest come first, so that any number of twins are linked in one chain.
	distance := func(other int32) int32 { return max(other-place, place-other) }
	slices.SortFunc(others, func(a, b int32) int {
		if met[a] != met[b] {
			return cmp.Compare(met[b], met[a])
		}
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a, b))
	})
	for _, other := range others {
		met[other] = 0
		if len(found) == scoredPerProgram {
			continue
		}
		q := &w.programs[x.order[other]]
		isNew := !slices.ContainsFunc(found, func(f *program) bool { return f.author == q.author })
		if isNew && w.authors[p.author].mayPairWith(w.authors[q.author]) {
			found = append(found, q)
		}
	}
	return found
}

// linkAuthors takes the earliest two of their sources that are about as alike as any.
func (w *weighing) linkAuthors(one, other int32) link {
	var links []link
	best := 0.0
	for _, p := range w.byAuthor[one] {
		for _, q := range w.byAuthor[other] {
			l := link{a: min(p, q), b: max(p, q), score: w.score(&w.programs[p], &w.programs[q])}
			links = append(links, l)
			best = max(best, l.score)
		}
	}
	links = slices.DeleteFunc(links, func(l link) bool { return l.score < max(best-sameEnough, MinScore) })
	return slices.MinFunc(links, func(x, y link) int {
		return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(y.score, x.score), cmp.Compare(x.b, y.b))
	})
}
