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

// arrange gives the corpus its final order: the setter's examples, the showcase, and the rest from the simplest.
// The showcase begins with the examples that we have chosen.
func (b *builder) arrange() {
	b.sortAfterExamples()
	examples := b.corpus.entries[:b.corpus.Examples]
	rest := b.corpus.entries[b.corpus.Examples:]

	candidates := b.readable(b.showcaseCandidates)
	if len(candidates) < shownExamples {
		candidates = rest[:min(len(rest), showcaseSize)]
	}
	uses := resultUses{}
	for _, e := range slices.Concat(examples, b.chosenExamples) {
		uses[e.expected]++
	}
	varied := chooseVaried(without(candidates, b.chosenExamples), showcaseSize-len(b.chosenExamples), uses)
	showcase := slices.Concat(b.chosenExamples, varied)

	b.corpus.entries = slices.Concat(examples, showcase, without(rest, showcase))
	b.corpus.Showcase = len(showcase)
}

func without(entries, unwanted []entry) []entry {
	isUnwanted := func(e entry) bool {
		return slices.ContainsFunc(unwanted, func(other entry) bool { return other.input == e.input })
	}
	return slices.DeleteFunc(slices.Clone(entries), isUnwanted)
}

// readable returns the entries whose rows a person can work from. Where the bounds allow no call of about a line,
// those are the ones that are little longer than the simplest. The corpus must be in order.
func (b *builder) readable(entries []entry) (kept []entry) {
	if len(entries) == 0 {
		return nil
	}
	simplest := b.corpus.entries[b.corpus.Examples]
	least := b.spec.NewRow(simplest.input, simplest.expected)
	longestCall := max(readableCall, len(b.spec.Call(least))*5/4)
	longestResult := max(readableResult, len(least.Expected)*5/4)
	for _, e := range entries {
		row := b.spec.NewRow(e.input, e.expected)
		if len(row.Cut) == 0 && len(b.spec.Call(row)) <= longestCall && len(row.Expected) <= longestResult {
			kept = append(kept, e)
		}
	}
	return kept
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
