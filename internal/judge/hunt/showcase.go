package hunt

import (
	"slices"

	"quarry/internal/judge/hunt/draw"
)

const (
	showcaseSize = 120
	// A row that a person can work from is about a line long.
	readableCall, readableResult = 110, 130
)

// sortFrom puts the entries after the first few in order of weight.
func (b *builder) sortFrom(start int) {
	weights := make(map[string]draw.Weight, len(b.entries))
	for _, e := range b.entries[start:] {
		weights[e.input] = b.space.Weigh(b.space.Decode(e.input))
	}
	slices.SortStableFunc(b.entries[start:], func(x, y entry) int { return weights[x.input].Compare(weights[y.input]) })
}

// arrange gives the corpus its final order.
func (b *builder) arrange() {
	b.sortFrom(b.Examples)
	spec, rest := b.pkg.Puzzle, b.entries[b.Examples:]
	candidates := slices.DeleteFunc(b.readable, func(e entry) bool {
		row := spec.NewRow(e.input, e.expected)
		return len(spec.Call(row)) > readableCall || len(row.Expected) > readableResult
	})
	if len(candidates) < shownExamples {
		candidates = rest[:min(len(rest), showcaseSize)]
	}
	uses := map[string]int{}
	for _, e := range b.entries[:b.Examples] {
		uses[e.expected]++
	}
	showcase := varied(candidates, showcaseSize, uses, func(e entry) string { return e.expected })
	rest = slices.DeleteFunc(slices.Clone(rest), func(e entry) bool { return slices.Contains(showcase, e) })
	b.entries, b.Showcase = slices.Concat(b.entries[:b.Examples], showcase, rest), len(showcase)
}

// varied takes count items, each time the first of those whose result has been used least. A column
// of equal results teaches nothing.
func varied[T any](from []T, count int, uses map[string]int, resultOf func(T) string) (chosen []T) {
	from = slices.Clone(from)
	for len(chosen) < count && len(from) > 0 {
		best := 0
		for i, item := range from {
			if uses[resultOf(item)] < uses[resultOf(from[best])] {
				best = i
			}
		}
		uses[resultOf(from[best])]++
		chosen, from = append(chosen, from[best]), slices.Delete(from, best, best+1)
	}
	return chosen
}
