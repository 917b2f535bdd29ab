package hunt

import (
	"context"
	"math"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt/draw"
)

const (
	// The sample is drawn in at least minRounds, and in up to maxRounds while it is short and grows.
	minRounds = 3
	maxRounds = 40
	// These are how many inputs each source offers in a round. There are more variations each round.
	generatedPerRound  = 1500
	randomPerRound     = 2000
	variationsPerRound = 300
	// batchBytes bounds the long inputs that one source offers at a time, so that each has a turn.
	batchBytes = 6 << 20
)

// addSample draws from every source. Long inputs get all the room there is only once short ones have
// failed to make up the numbers.
func (b *builder) addSample(ctx context.Context) error {
	if b.corpus.Whole {
		return nil
	}
	b.room.longLimit = longAllowance
	for _, step := range []func(context.Context) error{b.addReadable, b.addLongest, b.addSpread} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := b.addRounds(ctx, minRounds, draw.Any, max(1, b.shortSize)); err != nil {
		return err
	}
	b.room.longLimit = maxCorpus
	if err := b.addRounds(ctx, 0, draw.Short, b.largestSize()); err != nil {
		return err
	}
	if len(b.corpus.entries) == 0 {
		example := b.spec.Describe(b.lastRefused)
		return b.fault(i18n.Say("hunt.valid_refuses_all_tried", "count", len(b.room.tried), "call", example))
	}
	return nil
}

// addReadable adds inputs that a person can work out by hand, from which the showcase is chosen.
func (b *builder) addReadable(ctx context.Context) error {
	generated, err := b.generate(ctx, 300, func(int) int { return 2 + b.random.IntN(5) })
	if err != nil {
		return err
	}
	plain := b.randomInputs(300, draw.Readable)
	contrived := b.randomInputs(300, draw.Contrived)
	added, err := b.add(ctx, slices.Concat(generated, plain, contrived))
	if err != nil {
		return err
	}
	b.showcaseCandidates = append(b.showcaseCandidates, added...)
	return nil
}

func (b *builder) addLongest(ctx context.Context) error {
	generated, err := b.generate(ctx, 3, func(int) int { return b.largestSize() })
	if err != nil {
		return err
	}
	return b.addPinned(ctx, append(generated, b.randomInputs(6, draw.Longest)...), longestShare)
}

// addSpread adds the small inputs, and Generate's at sizes of every order of magnitude.
func (b *builder) addSpread(ctx context.Context) error {
	logUniformSize := func(int) int { return int(math.Pow(float64(b.largestSize()+1), b.random.Float64())) }
	generated, err := b.generate(ctx, 600, logUniformSize)
	if err != nil {
		return err
	}
	_, err = b.add(ctx, append(generated, b.encodeAll(b.space.Small(700))...))
	return err
}

// addRounds draws the required rounds, and goes on while the corpus is short and grows.
func (b *builder) addRounds(ctx context.Context, required int, size draw.Size, maxGenerateSize int) error {
	grew := true
	for round := range maxRounds {
		before := len(b.corpus.entries)
		wanted := round < required || grew && before < MinInputs
		if b.room.capped || !wanted {
			break
		}
		if err := b.addRound(ctx, round, size, maxGenerateSize); err != nil {
			return err
		}
		grew = len(b.corpus.entries) > before || round < required
	}
	return nil
}

func (b *builder) addRound(ctx context.Context, round int, size draw.Size, maxGenerateSize int) error {
	// Nine requests in ten are for small inputs, and the greatest size of each sort comes up often.
	generated, err := b.generate(ctx, generatedPerRound, func(request int) int {
		greatest := maxGenerateSize
		if request < generatedPerRound*9/10 {
			greatest = min(greatest, 100)
		}
		return min(greatest, 1+b.random.IntN(greatest+greatest/8))
	})
	if err != nil {
		return err
	}
	random := b.randomInputs(randomPerRound, size)
	variations := b.variations(variationsPerRound * (1 + round))
	_, err = b.add(ctx, slices.Concat(generated, random, variations))
	return err
}

// randomInputs turns to short inputs when long ones have no room, or are seldom valid. Where even the
// shortest are long, it returns fewer than were asked for.
func (b *builder) randomInputs(count int, size draw.Size) []string {
	var inputs []string
	longBytes := 0
	for len(inputs) < count && longBytes < 2*batchBytes {
		if size == draw.Any && (longBytes >= batchBytes || !b.room.wantsLongInputs()) {
			size = draw.Short
		}
		input := b.space.Encode(b.space.Random(b.random, size))
		inputs = append(inputs, input)
		if isLong(input) {
			longBytes += len(input)
		}
	}
	return inputs
}

// variations are changed copies of valid inputs, which pass a strict Valid more often than fresh ones.
func (b *builder) variations(count int) []string {
	if len(b.corpus.entries) == 0 {
		return nil
	}
	base := baseInputs(b.space, b.corpus.entries)
	var inputs []string
	bytes := 0
	for len(inputs) < count && bytes < longAllowance {
		input := b.space.Encode(b.space.Mutate(b.random, base(b.random), 0))
		inputs = append(inputs, input)
		bytes += len(input)
	}
	return inputs
}
