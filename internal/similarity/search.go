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
		for _, other := range w.closest(x, int32(place), w.meet(x, int32(place), met)) {
			b := &w.programs[x.order[other.place]]
			authors := [2]int32{min(a.author, b.author), max(a.author, b.author)}
			if !linked[authors] && w.isReported(a, b, w.score(a, b)) {
				linked[authors] = true
				links = append(links, w.linkAuthors(a.author, b.author))
			}
		}
	}
	return links, nil
}

// An acquaintance is a program that another has met, with the weight of the phrases by which it did.
type acquaintance struct {
	place  int32
	weight float32
}

// meet finds the acquaintances of the program at a place. It adds up their weights in met, which it leaves zero.
func (w *weighing) meet(x index, place int32, met []float32) []acquaintance {
	phrases := w.programs[x.order[place]].phrases
	var others []acquaintance
	meetings := meetingsPerPhrase * len(phrases)
	for _, phrase := range x.rarestFirst(phrases) {
		holders := x.holders(phrase)
		at, _ := slices.BinarySearch(holders, place)
		near := holders[max(0, at-reach):min(len(holders), at+reach+1)]
		for _, other := range near {
			if met[other] == 0 {
				others = append(others, acquaintance{place: other})
			}
			met[other] += w.weights[phrase]
		}
		if meetings -= len(near); meetings <= 0 {
			break
		}
	}
	for i, other := range others {
		others[i].weight = met[other.place]
		met[other.place] = 0
	}
	return others
}

// closest picks the acquaintances of most weight that the program at a place may be paired with, one to an author.
func (w *weighing) closest(x index, place int32, others []acquaintance) (best []acquaintance) {
	authorAt := func(place int32) int32 { return w.programs[x.order[place]].author }
	// Of equals the nearest come first, so that any number of twins are linked in one chain.
	distance := func(a acquaintance) int32 { return max(a.place-place, place-a.place) }
	byCloseness := func(a, b acquaintance) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(distance(a), distance(b)))
	}
	own := w.authors[authorAt(place)]
	for _, other := range others {
		if len(best) == scoredPerProgram && byCloseness(other, best[len(best)-1]) >= 0 {
			continue
		}
		author := authorAt(other.place)
		same := slices.IndexFunc(best, func(a acquaintance) bool { return authorAt(a.place) == author })
		switch {
		case same >= 0:
			best[same] = slices.MinFunc([]acquaintance{best[same], other}, byCloseness)
		case own.mayPairWith(w.authors[author]):
			best = append(best, other)
		}
		slices.SortStableFunc(best, byCloseness)
		best = best[:min(len(best), scoredPerProgram)]
	}
	return best
}

// linkAuthors takes the earliest two of their sources that are about as alike as any.
func (w *weighing) linkAuthors(one, other int32) link {
	var links []link
	best := 0.0
	for _, p := range w.byAuthor[one] {
		for _, q := range w.byAuthor[other] {
			l := link{a: min(p, q), b: max(p, q), score: w.score(&w.programs[p], &w.programs[q])}
			if w.isReported(&w.programs[p], &w.programs[q], l.score) {
				links = append(links, l)
				best = max(best, l.score)
			}
		}
	}
	least := best - sameEnough
	if best >= WeakScore {
		least = max(least, WeakScore)
	}
	links = slices.DeleteFunc(links, func(l link) bool { return l.score < least })
	return slices.MinFunc(links, func(x, y link) int {
		return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(y.score, x.score), cmp.Compare(x.b, y.b))
	})
}
