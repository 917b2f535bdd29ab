package hunt

import (
	"cmp"
	"context"
	"slices"

	"quarry/internal/judge/hunt/harness"
)

const (
	// The search for rare results looks at this many, and calls the secret this often to make them small.
	maxRareResults = 8
	maxShrinkCalls = 4000
)

// exampleChooser fills up the rows that a player sees at first. Each is the best of the candidates whose result has
// been shown least, unless the corpus has a rarer result for an input that can be made readable.
type exampleChooser struct {
	*builder
	shown      []entry
	candidates []entry // from the best
	others     []entry // the rest of the corpus, from the simplest

	rareResultsLeft int
	callsLeft       int
}

// chooseExamples pins its choice, and leaves it for arrange.
func (b *builder) chooseExamples(ctx context.Context) error {
	if b.corpus.Examples >= shownExamples {
		return nil
	}
	b.sortAfterExamples()
	c := exampleChooser{
		builder:         b,
		shown:           slices.Clone(b.corpus.entries[:b.corpus.Examples]),
		candidates:      b.exampleCandidates(),
		others:          slices.Clone(b.corpus.entries[b.corpus.Examples:]),
		rareResultsLeft: maxRareResults,
		callsLeft:       maxShrinkCalls,
	}
	for len(c.shown) < shownExamples && len(c.others) > 0 {
		next, err := c.next(ctx)
		if err != nil {
			return err
		}
		c.shown = append(c.shown, next)
		isNext := func(e entry) bool { return e.input == next.input }
		c.candidates = slices.DeleteFunc(c.candidates, isNext)
		c.others = slices.DeleteFunc(c.others, isNext)
	}
	b.chosenExamples = c.shown[b.corpus.Examples:]
	slices.SortStableFunc(b.chosenExamples, func(x, y entry) int { return b.weigh(x.input).Compare(b.weigh(y.input)) })
	return b.addPinned(ctx, inputsOf(b.chosenExamples), maxCorpus)
}

// exampleCandidates has the inputs that were drawn to be read, the small ones first and then the shortest. After
// them come the corpus's other small inputs, in random order: its simplest are too alike to learn from.
func (b *builder) exampleCandidates() []entry {
	isSmall := func(e entry) bool { return !isLong(e.input) && b.space.IsSmall(b.space.Decode(e.input)) }
	var small, larger, others []entry
	lengths := map[string]int{}
	for _, e := range b.readable(b.showcaseCandidates) {
		if isSmall(e) {
			small = append(small, e)
		} else {
			larger = append(larger, e)
			lengths[e.input] = len(b.spec.Describe(e.input))
		}
	}
	slices.SortStableFunc(larger, func(x, y entry) int { return cmp.Compare(lengths[x.input], lengths[y.input]) })
	for _, e := range b.corpus.entries[b.corpus.Examples:] {
		if isSmall(e) {
			others = append(others, e)
		}
	}
	shuffle(b.random, others)
	return slices.Concat(small, larger, b.readable(others))
}

func (c *exampleChooser) next(ctx context.Context) (entry, error) {
	if len(c.candidates) == 0 {
		simplest, _ := c.leastShown(c.others)
		return simplest, nil
	}
	best, bestUses := c.leastShown(c.candidates)
	for bestUses > 0 && c.rareResultsLeft > 0 && len(c.others) > 0 {
		rare, uses := c.leastShown(c.others)
		if uses >= bestUses {
			break
		}
		c.rareResultsLeft--
		rare, err := c.shrink(ctx, rare)
		if err != nil {
			return entry{}, err
		}
		// One long row is better than a table in which all results are the same.
		if allSame := bestUses == len(c.shown); allSame || len(c.readable([]entry{rare})) > 0 {
			return rare, nil
		}
		c.others = slices.DeleteFunc(c.others, func(e entry) bool { return e.expected == rare.expected })
	}
	return best, nil
}

// leastShown returns the first of those whose result the fewest rows have, and how many those are. Doubles that are
// within the tolerance of each other count as one result.
func (c *exampleChooser) leastShown(from []entry) (least entry, leastUses int) {
	for i, e := range from {
		uses := 0
		for _, shown := range c.shown {
			if c.spec.Matches(shown.expected, e.expected) {
				uses++
			}
		}
		if i == 0 || uses < leastUses {
			least, leastUses = e, uses
		}
		if uses == 0 {
			break
		}
	}
	return least, leastUses
}

// shrink moves, round by round, to a simpler input that has the same result and is not shown yet.
func (c *exampleChooser) shrink(ctx context.Context, e entry) (entry, error) {
	if c.corpus.Whole { // It is the simplest already.
		return e, nil
	}
	for range maxShrinkRounds {
		simpler, err := c.shrinkOnce(ctx, e)
		if err != nil || simpler == e {
			return simpler, err
		}
		e = simpler
	}
	return e, nil
}

func (c *exampleChooser) shrinkOnce(ctx context.Context, from entry) (entry, error) {
	shown := inputsOf(c.shown)
	inputs := slices.DeleteFunc(c.space.Simpler(from.input), func(input string) bool {
		return slices.Contains(shown, input)
	})
	inputs = inputs[:min(len(inputs), c.callsLeft)]
	simplest := from
	err := c.secret.run(ctx, harness.Call, inputs, func(index int, call callResult) error {
		c.callsLeft--
		switch {
		case call.failure != "":
			return c.fault(c.secret.describeFailure(inputs[index], call))
		case call.invalid || call.value != from.expected:
			return nil
		}
		simplest.input = inputs[index]
		return errEnough
	})
	if err != nil {
		return entry{}, err
	}
	return simplest, nil
}
