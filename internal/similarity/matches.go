package similarity

import (
	"cmp"
	"slices"
)

// triesPerToken bounds the places in the second program from which a run is tried, for each in the first.
const triesPerToken = 8

// A run is tokens that two programs have in common, by where each has them.
type run struct{ a, b, length int }

// match finds the parts to mark, of which none overlap.
func (w *weighing) match(a, b *program) []Match {
	isCommon := w.commonTokens(a)
	var runs []run
	for _, r := range sharedRuns(a.tokens, b.tokens) {
		if r = r.trim(isCommon); r.length > 0 {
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

// sharedRuns goes through the first program, and takes at each token the longest run that is left of the second.
func sharedRuns(a, b []place) (runs []run) {
	starts := map[int32][]int{}
	for j, t := range b {
		if t.short != noPhrase {
			starts[t.short] = append(starts[t.short], j)
		}
	}
	taken := make([]bool, len(b))
	for i := 0; i < len(a); {
		left := starts[a[i].short]
		for len(left) > 0 && taken[left[0]] {
			left = left[1:]
		}
		starts[a[i].short] = left
		var best run
		for _, j := range left[:min(len(left), triesPerToken)] {
			if length := runLength(a[i:], b[j:], taken[j:]); length > best.length {
				best = run{a: i, b: j, length: length}
			}
		}
		if best.length < middlePhrase {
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
	for phrases < min(len(a), len(b)) && a[phrases].short != noPhrase && a[phrases].short == b[phrases].short {
		if slices.Contains(taken[phrases:phrases+shortPhrase], true) {
			break
		}
		phrases++
	}
	if phrases == 0 {
		return 0
	}
	return phrases + shortPhrase - 1
}

// commonTokens says which of a program's lie in a phrase that has no weight. A short one may be so by chance.
func (w *weighing) commonTokens(p *program) []bool {
	isCommon := make([]bool, len(p.tokens))
	for i, t := range p.tokens {
		if t.middle != noPhrase && w.weights[t.middle] == 0 {
			for k := range middlePhrase {
				isCommon[i+k] = true
			}
		}
	}
	return isCommon
}

// trim takes some of the first program's tokens off both ends.
func (r run) trim(isUnwanted []bool) run {
	for r.length > 0 && isUnwanted[r.a] {
		r = run{a: r.a + 1, b: r.b + 1, length: r.length - 1}
	}
	for r.length > 0 && isUnwanted[r.a+r.length-1] {
		r.length--
	}
	return r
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
