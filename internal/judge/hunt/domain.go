package hunt

import (
	"context"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/harness"
)

const (
	// A domain is tried whole if it has at most maxListed inputs, and at most maxWhole of them are valid.
	maxListed = 20 * MinInputs
	maxWhole  = 2 * MinInputs
	// simplestCandidates is how many of a whole domain's inputs the showcase is chosen from.
	simplestCandidates = 2000
)

// addWholeDomain adds every valid input, if there are few enough.
func (b *builder) addWholeDomain(ctx context.Context) error {
	all, ok := b.space.All(maxListed)
	if !ok {
		return nil
	}
	inputs := b.encodeAll(all)
	valid, err := b.filterValid(ctx, inputs)
	if err != nil {
		return err
	}
	if len(valid) > maxWhole {
		return nil
	}
	if len(valid) == 0 {
		example := b.spec.Describe(inputs[0])
		return b.fault(i18n.Say("hunt.valid_refuses_domain", "count", len(inputs), "call", example))
	}

	// The size cap may cut the domain short, and must not take one end of it.
	if err := b.addPinned(ctx, b.extremes(valid), extremesShare); err != nil {
		return err
	}
	shuffle(b.random, valid)
	if _, err := b.add(ctx, valid); err != nil {
		return err
	}
	b.corpus.Whole = !b.room.capped

	b.sortAfterExamples()
	rest := b.corpus.entries[b.corpus.Examples:]
	b.showcaseCandidates = slices.Clone(rest[:min(len(rest), simplestCandidates)])
	shuffle(b.random, b.showcaseCandidates)
	return nil
}

// filterValid returns the inputs that Valid accepts, up to one more than maxWhole. It ends with any
// input on which Valid fails, so that the failure is met again and reported.
func (b *builder) filterValid(ctx context.Context, inputs []string) ([]string, error) {
	var valid []string
	err := b.secret.run(ctx, harness.Filter, inputs, func(index int, call callResult) error {
		if !call.invalid {
			valid = append(valid, inputs[index])
		}
		if call.failure != "" || len(valid) > maxWhole {
			return errEnough
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return valid, nil
}

// extremes are the ends of a listed domain, and the inputs over a few small or extreme values.
func (b *builder) extremes(valid []string) []string {
	heaviest := valid[0]
	var greatestWeight draw.Weight
	for _, input := range valid {
		if weight := b.weigh(input); weight.Compare(greatestWeight) > 0 {
			heaviest = input
			greatestWeight = weight
		}
	}
	ends := []string{heaviest, valid[0], valid[len(valid)-1]}
	return append(ends, b.encodeAll(b.space.Small(32))...)
}
