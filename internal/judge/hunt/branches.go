package hunt

import (
	"context"
	"errors"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/judge/hunt/instrument"
	"quarry/internal/problem/puzzle"
)

// The search for unreached goals is bounded by counts, never by time, so that it is repeatable.
const (
	// These bound one round for one goal. The second keeps a goal with a long input from starving the rest.
	triesPerRound = 200
	bytesPerRound = 4 << 20
	// patience is how many rounds may come no nearer to a goal before it is left.
	patience = 10
	// These bound the whole search.
	maxSearched      = 100_000
	maxSearchedBytes = 128 << 20

	maxBranchWarnings = 20
)

// approach is the input that has come nearest to a goal. It is zero if no input came by the goal at all.
type approach struct {
	input       string
	distance    float64 // 0 once the goal is reached
	staleRounds int
}

// climber mutates the inputs that come nearest to each goal, and keeps those that come nearer.
type climber struct {
	builder      *builder
	instrumented *secret
	goals        []instrument.Goal
	best         []approach // for each goal
	tooSlow      bool       // the instrumented secret failed where the plain one does not

	searched      int
	searchedBytes int
}

// addBranches looks for inputs that reach what the corpus does not, and reports what none reaches.
func (b *builder) addBranches(ctx context.Context) error {
	c, err := b.newClimber(ctx, true)
	if _, ok := errors.AsType[compileError](err); ok {
		c, err = b.newClimber(ctx, false)
	}
	if err != nil {
		return err
	}
	for inputs := inputsOf(b.corpus.entries); len(inputs) > 0; inputs = c.nextRound() {
		if err := c.try(ctx, inputs); err != nil {
			return err
		}
	}
	if c.tooSlow {
		b.warn(i18n.Say("hunt.too_slow_to_trace"))
		return nil
	}
	c.warnOfMissingBranches()
	return nil
}

// newClimber loads the instrumented secret into the slot's own container, beside the plain one.
func (b *builder) newClimber(ctx context.Context, withComparisons bool) (*climber, error) {
	source, goals, err := instrument.Secret(b.source, withComparisons)
	if err != nil {
		return nil, err
	}
	instrumented, err := b.host.openSecret(ctx, b.host.Box, &b.pkg.Facts, source, len(goals))
	if err != nil {
		return nil, err
	}
	return &climber{builder: b, instrumented: instrumented, goals: goals, best: make([]approach, len(goals))}, nil
}

// try adds to the corpus each input that is the first to reach a goal, or that the secret fails on.
func (c *climber) try(ctx context.Context, inputs []string) error {
	var found []string
	err := c.instrumented.run(ctx, harness.Cover, inputs, func(index int, call callResult) error {
		if c.noteCoverage(inputs[index], call.coverage) {
			found = append(found, inputs[index])
		}
		if call.failure != "" {
			// If the plain secret fails on it too, so will the build.
			found = append(found, inputs[index])
			c.tooSlow = true
			return errEnough
		}
		return nil
	})
	if err != nil {
		return err
	}
	return c.builder.addPinned(ctx, found, maxCorpus)
}

// noteCoverage reads how near an input came to goals, as pairs of a goal's index and a distance. It
// reports whether the input is the first to reach one.
func (c *climber) noteCoverage(input, coverage string) (reached bool) {
	pairs, _ := puzzle.Decode(coverage) // What is garbled reaches nothing.
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		index, _ := pairs[0].(int64)
		distance, _ := pairs[1].(float64)
		if index < 0 || int(index) >= len(c.best) {
			continue
		}
		if best := c.best[index]; best.input != "" && distance >= best.distance {
			continue
		}
		c.best[index] = approach{input: input, distance: distance}
		reached = reached || distance == 0
	}
	return reached
}

// nextRound returns the inputs to try next, or none if the search is over.
func (c *climber) nextRound() []string {
	if c.builder.corpus.Whole || c.tooSlow {
		return nil
	}
	var inputs []string
	for i := range c.best {
		best := &c.best[i]
		best.staleRounds++
		if best.distance != 0 && best.staleRounds <= patience {
			inputs = append(inputs, c.mutations(*best)...)
		}
	}
	return inputs
}

func (c *climber) mutations(from approach) []string {
	space := c.builder.space
	base := space.Decode(from.input)
	var inputs []string
	for len(inputs) < triesPerRound && len(inputs)*len(from.input) < bytesPerRound {
		if c.searched >= maxSearched || c.searchedBytes >= maxSearchedBytes {
			break
		}
		inputs = append(inputs, space.Encode(space.Mutate(c.builder.random, base, from.distance)))
		c.searched++
		c.searchedBytes += len(from.input)
	}
	return inputs
}

// warnOfMissingBranches names the branches that no input of the corpus enters.
func (c *climber) warnOfMissingBranches() {
	b := c.builder
	warnings := 0
	for i, goal := range c.goals {
		input := c.best[i].input
		if goal.Branch.IsZero() || b.room.pinned[input] {
			continue
		}
		if input == "" {
			b.warn(i18n.Say("hunt.branch_not_reached", "line", goal.Line, "branch", goal.Branch))
		} else {
			b.warn(i18n.Say("hunt.branch_input_too_large",
				"line", goal.Line, "branch", goal.Branch, "limit", maxCorpusMiB))
		}
		warnings++
		if warnings == maxBranchWarnings {
			return
		}
	}
}
