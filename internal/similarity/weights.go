package similarity

import (
	"cmp"
	"math"
	"slices"
)

// "Most" is never reckoned among fewer authors than these, besides the two of a pair. Three of a class of four are
// no crowd. So it takes five different programs to make a phrase common, or seven authors of the same one.
const (
	fewestForVariants = 6
	fewestForAuthors  = 10
)

// crowding is how much a phrase's weight falls each time that its holders double. In a class of thousands, what a
// hundred have is an idiom.
const crowding = 0.1

// A weighing is a Comparison whose phrases have their weights.
type weighing struct {
	*Comparison
	weights  []float32 // by phrase, from 0 to 1
	isGiven  []bool    // by phrase: it is in the starter code
	byAuthor [][]int32 // programs
	// crowds has the number of authors in each family.
	crowds map[string]int
	// twins has the programs of each signature, in the order of the first of each.
	twins [][]int32
}

func (c *Comparison) weigh() *weighing {
	w := &weighing{
		Comparison: c,
		weights:    make([]float32, len(c.phrases)),
		isGiven:    make([]bool, len(c.phrases)),
	}
	w.sortPrograms()
	for _, phrase := range c.starters {
		w.isGiven[phrase] = true
	}
	authors := w.countHolders(w.byAuthor)
	variants := w.countHolders(w.twins)
	isWeighed := slices.Clone(w.isGiven)
	for i := range c.programs {
		p := &c.programs[i]
		for _, phrase := range p.phrases {
			if !isWeighed[phrase] {
				isWeighed[phrase] = true
				w.weights[phrase] = weightOf(int(authors[phrase]), int(variants[phrase]), w.crowds[p.family])
			}
			p.weight += float64(w.weights[phrase])
		}
	}
	return w
}

// sortPrograms fills in byAuthor, crowds, twins and each program's senders.
func (w *weighing) sortPrograms() {
	w.byAuthor = make([][]int32, len(w.authors))
	w.crowds = map[string]int{}
	twinNumbers := map[uint64]int{}
	for i, p := range w.programs {
		isOfFamily := func(other int32) bool { return w.programs[other].family == p.family }
		if !slices.ContainsFunc(w.byAuthor[p.author], isOfFamily) {
			w.crowds[p.family]++
		}
		w.byAuthor[p.author] = append(w.byAuthor[p.author], int32(i))
		number, known := twinNumbers[p.signature]
		if !known {
			number = len(w.twins)
			twinNumbers[p.signature] = number
			w.twins = append(w.twins, nil)
		}
		w.twins[number] = append(w.twins[number], int32(i))
	}
	for _, twins := range w.twins {
		authors := map[int32]bool{}
		for _, p := range twins {
			authors[w.programs[p].author] = true
		}
		for _, p := range twins {
			w.programs[p].senders = len(authors)
		}
	}
}

// countHolders says, for each phrase, how many of some sets of programs have it.
func (w *weighing) countHolders(sets [][]int32) []int32 {
	counts := make([]int32, len(w.phrases))
	lastCounted := slices.Repeat([]int32{-1}, len(w.phrases))
	for set, programs := range sets {
		for _, p := range programs {
			for _, phrase := range w.programs[p].phrases {
				if lastCounted[phrase] != int32(set) {
					lastCounted[phrase] = int32(set)
					counts[phrase]++
				}
			}
		}
	}
	return counts
}

// isMost reports whether so many authors of a crowd are most of it, besides the two of a pair.
func isMost(authors, crowd int) bool { return 2*(authors-2) >= max(crowd-2, fewestForAuthors) }

// weightOf is for a phrase that so many of a crowd's authors have, in so many different programs. A program that
// is passed round unchanged thus stays as rare as it was.
func weightOf(authors, variants, crowd int) float32 {
	if isMost(authors, crowd) {
		return 0
	}
	others := float64(max(0, min(authors, variants)-2))
	share := others / float64(max(crowd-2, fewestForVariants))
	return float32(max(0, 1-2*share) / (1 + crowding*math.Log2(1+others)))
}

func (w *weighing) widespread() (found []Widespread) {
	for _, twins := range w.twins {
		first := w.programs[twins[0]]
		own := 0
		for _, phrase := range first.phrases {
			if !w.isGiven[phrase] {
				own++
			}
		}
		isEvidence := certainty(first.tokensFor(float64(own)), smallCrowd) >= GroupScore
		if isMost(first.senders, w.crowds[first.family]) && isEvidence {
			found = append(found, Widespread{First: first.id, Authors: first.senders})
		}
	}
	slices.SortStableFunc(found, func(a, b Widespread) int { return cmp.Compare(b.Authors, a.Authors) })
	return found
}
