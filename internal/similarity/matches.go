package similarity

import (
	"cmp"
	"slices"
)

const (
	// shortestMatch is in tokens.
	shortestMatch = 8
	// triesPerToken bounds the places in the second program from which a run is tried, for each in the first.
	triesPerToken = 8
)

// A run is tokens that two programs have in common, by where each has them.
type run struct{ a, b, length int }

// match finds the parts to mark, of which none overlap.
func (w *weighing) match(a, b *program) []Match {
	var runs []run
	for _, r := range commonRuns(a.tokens, b.tokens) {
		if r, ok := w.withoutWeightlessEnds(a, r); ok {
			runs = append(runs, r)
		}
	}
	slices.SortStableFunc(runs, func(x, y run) int { return cmp.Compare(y.length, x.length) })
	runs = runs[:min(len(runs), MaxMatches)]
	slices.SortFunc(runs, func(x, y run) int { return cmp.Compare(x.a, y.a) })
	matches := make([]Match, len(runs))
	for i, r := range runs {
		matches[i] = Match{A: extentOf(a.tokens[r.a:][:r.length]), B: extentOf(b.tokens[r.b:][:r.length])}
	}
	return matches
}

// commonRuns goes through the first program, and takes at each token the longest run that is left of the second.
func commonRuns(a, b []place) (runs []run) {
	starts := map[int32][]int{}
	for j, t := range b {
		if t.phrase != noPhrase {
			starts[t.phrase] = append(starts[t.phrase], j)
		}
	}
	taken := make([]bool, len(b))
	for i := 0; i < len(a); {
		left := starts[a[i].phrase]
		for len(left) > 0 && taken[left[0]] {
			left = left[1:]
		}
		starts[a[i].phrase] = left
		var best run
		for _, j := range left[:min(len(left), triesPerToken)] {
			if length := runLength(a[i:], b[j:], taken[j:]); length > best.length {
				best = run{a: i, b: j, length: length}
			}
		}
		if best.length < shortestMatch {
			i++
			continue
		}
		for k := range best.length {
			taken[best.b+k] = true
		}
		runs = append(runs, best)
		i += best.length
	}
	return runs
}

// runLength counts the tokens that both begin with, up to one that is taken.
func runLength(a, b []place, taken []bool) int {
	phrases := 0
	for phrases < min(len(a), len(b)) && a[phrases].phrase != noPhrase && a[phrases].phrase == b[phrases].phrase {
		if slices.Contains(taken[phrases:phrases+phraseLengths[0]], true) {
			break
		}
		phrases++
	}
	if phrases == 0 {
		return 0
	}
	return phrases + phraseLengths[0] - 1
}

func (w *weighing) withoutWeightlessEnds(p *program, r run) (_ run, ok bool) {
	return r, true
}

// extentOf does not take the first and the last, since a string begins and ends outside the code in its holes.
func extentOf(tokens []place) Extent {
	e := Extent{From: int(tokens[0].from)}
	for _, t := range tokens {
		e.From = min(e.From, int(t.from))
		e.To = max(e.To, int(t.to))
	}
	return e
}
