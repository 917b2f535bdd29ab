package hunt

import (
	"slices"

	"quarry/internal/judge/hunt/draw"
)

const (
	showcaseSize = 120
	// A row that a person can work from is about a line long.
	readableCall   = 110
	readableResult = 130
)

// arrange gives the corpus its final order: the examples, the showcase, and the rest from the simplest.
func (b *builder) arrange() {
	b.sortAfterExamples()
	examples := b.corpus.entries[:b.corpus.Examples]
	rest := b.corpus.entries[b.corpus.Examples:]

	candidates := slices.DeleteFunc(b.showcaseCandidates, b.isTooLongToRead)
	if len(candidates) < shownExamples {
		candidates = rest[:min(len(rest), showcaseSize)]
	}
	uses := resultUses{}
	for _, e := range examples {
		uses[e.expected]++
	}
	showcase := chooseVaried(candidates, showcaseSize, uses)

	rest = slices.DeleteFunc(slices.Clone(rest), func(e entry) bool { return slices.Contains(showcase, e) })
	b.corpus.entries = slices.Concat(examples, showcase, rest)
	b.corpus.Showcase = len(showcase)
}

func (b *builder) isTooLongToRead(e entry) bool {
	row := b.spec.NewRow(e.input, e.expected)
	return len(b.spec.Call(row)) > readableCall || len(row.Expected) > readableResult
}

// sortAfterExamples puts all the entries but the setter's examples in order, from the simplest.
func (b *builder) sortAfterExamples() {
	rest := b.corpus.entries[b.corpus.Examples:]
	weights := make(map[string]draw.Weight, len(rest))
	for _, e := range rest {
		weights[e.input] = b.weigh(e.input)
	}
	slices.SortStableFunc(rest, func(x, y entry) int { return weights[x.input].Compare(weights[y.input]) })
}

func (b *builder) weigh(input string) draw.Weight { return b.space.Weigh(b.space.Decode(input)) }

// resultUses counts the rows that show each of the secret's results.
type resultUses map[string]int

func (e entry) secretsResult() string { return e.expected }

// chooseVaried takes count items, each time the first of those whose result has been used least, and
// counts their uses. A column of equal results teaches nothing.
func chooseVaried[T interface{ secretsResult() string }](from []T, count int, uses resultUses) []T {
	from = slices.Clone(from)
	var chosen []T
	for len(chosen) < count && len(from) > 0 {
		best := 0
		for i, item := range from {
			if uses[item.secretsResult()] < uses[from[best].secretsResult()] {
				best = i
			}
		}
		uses[from[best].secretsResult()]++
		chosen = append(chosen, from[best])
		from = slices.Delete(from, best, best+1)
	}
	return chosen
}
