package hunt

import (
	"context"
	"errors"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem/puzzle"
)

// The search for unreached goals is bounded by counts, never by time, so that it is repeatable.
const (
	triesPerRound = 200
	patience      = 10 // rounds without coming nearer, after which a goal is left
	maxSearched   = 100_000
	maxUnreached  = 20
	// These are in bytes of input. The first keeps a goal with a long input from starving the rest.
	bytesPerRound, maxSearchedBytes = 4 << 20, 128 << 20
)

// approach is the input that has come nearest to a goal.
type approach struct {
	input    string
	distance float64
	stale    int
}

// climber mutates the inputs that come nearest to each goal, and keeps those that come nearer.
type climber struct {
	*builder
	instrumented *secret
	best         []approach
	tooSlow      bool
}

// addBranches looks for inputs that reach what the corpus does not, and reports what none reaches.
func (b *builder) addBranches(ctx context.Context) error {
	c := climber{builder: b}
	goals, err := c.open(ctx, true)
	if _, ok := errors.AsType[compileError](err); ok {
		goals, err = c.open(ctx, false)
	}
	if err != nil {
		return err
	}
	c.best = make([]approach, len(goals))
	inputs := inputsOf(b.entries)
	for tried, size := 0, 0; len(inputs) > 0; {
		if err := c.try(ctx, inputs); err != nil {
			return err
		}
		inputs = nil
		for g := range c.best {
			a := &c.best[g]
			if a.stale++; a.distance == 0 || a.stale > patience || b.Whole || c.tooSlow {
				continue
			}
			base := b.space.Decode(a.input)
			for n := 0; n < triesPerRound && n*len(a.input) < bytesPerRound && tried < maxSearched && size < maxSearchedBytes; n++ {
				inputs = append(inputs, b.space.Encode(b.space.Mutate(b.r, base, a.distance)))
				tried, size = tried+1, size+len(a.input)
			}
		}
	}
	if c.tooSlow {
		b.warn("is too slow to have its branches traced, so some may be untried")
		return nil
	}
	reported := 0
	for g, goal := range goals {
		input := c.best[g].input
		if goal.branch == "" || b.pinned[input] || reported == maxUnreached {
			continue
		}
		if reported++; input == "" {
			b.warn("line %d: no input was found that %s; if there is one, add it as an example or make it in Generate", goal.line, goal.branch)
		} else {
			b.warn("line %d: the input that %s does not fit in the size cap of %d MiB; add a smaller one as an example", goal.line, goal.branch, maxCorpus>>20)
		}
	}
	return nil
}

func (c *climber) open(ctx context.Context, comparisons bool) ([]goal, error) {
	source, goals, err := instrument(c.source, comparisons)
	if err == nil {
		c.instrumented, err = c.openSecret(ctx, c.Box, &c.pkg.Facts, source, len(goals))
	}
	return goals, err
}

// try adds to the corpus each input that is the first to reach a goal, or that the secret fails on.
func (c *climber) try(ctx context.Context, inputs []string) error {
	var found []string
	err := c.instrumented.each(ctx, harness.Cover, inputs, func(i int, res callResult) bool {
		news, _ := puzzle.Decode(res.coverage) // what is garbled reaches nothing
		for ; len(news) >= 2; news = news[2:] {
			g, _ := news[0].(int64)
			distance, _ := news[1].(float64)
			if g < 0 || int(g) >= len(c.best) || c.best[g].input != "" && distance >= c.best[g].distance {
				continue
			}
			if c.best[g] = (approach{input: inputs[i], distance: distance}); distance == 0 {
				found = append(found, inputs[i])
			}
		}
		if res.failure != "" {
			found, c.tooSlow = append(found, inputs[i]), true // unless the plain secret fails too
		}
		return res.failure == ""
	})
	if err == nil {
		err = c.insist(ctx, found, maxCorpus)
	}
	return err
}
