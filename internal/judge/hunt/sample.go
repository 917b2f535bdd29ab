package hunt

import (
	"context"
	"errors"
	"math"
	"slices"

	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem/puzzle"
)

const (
	// The sample is drawn in at least minRounds, and in up to maxRounds while it is short and grows.
	minRounds, maxRounds = 3, 40
	// batchBytes bounds the long inputs that one source offers at a time, so that each has a turn.
	batchBytes = 6 << 20
)

// addSample draws from every source. Long inputs get all the room there is only once short ones have
// failed to make up the numbers.
func (b *builder) addSample(ctx context.Context) error {
	if b.Whole {
		return nil
	}
	b.longRoom = longAllowance
	for _, step := range []func(context.Context) error{b.addReadable, b.addLongest, b.addSpread} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	err := b.addRounds(ctx, minRounds, draw.Any, max(1, b.shortSize))
	if b.longRoom = maxCorpus; err == nil {
		err = b.addRounds(ctx, 0, draw.Short, b.largestSize())
	}
	if err == nil && len(b.entries) == 0 {
		return b.fault("Valid accepts none of the %d inputs that were tried, such as %s. If some input is valid, give an example or a function Generate",
			len(b.seen), b.pkg.Puzzle.Describe(b.refused))
	}
	return err
}

func (b *builder) addReadable(ctx context.Context) error {
	small, err := b.generate(ctx, 300, func(int) int { return 2 + b.r.IntN(5) })
	if err != nil {
		return err
	}
	added, err := b.add(ctx, append(small, b.random(300, draw.Readable)...))
	b.readable = append(b.readable, added...)
	return err
}

func (b *builder) addLongest(ctx context.Context) error {
	made, err := b.generate(ctx, 3, func(int) int { return b.largestSize() })
	if err != nil {
		return err
	}
	return b.insist(ctx, append(made, b.random(6, draw.Longest)...), longestShare)
}

// addSpread adds the small inputs, and Generate's at sizes of every order of magnitude.
func (b *builder) addSpread(ctx context.Context) error {
	made, err := b.generate(ctx, 600, func(int) int { return int(math.Pow(float64(b.largestSize()+1), b.r.Float64())) })
	if err == nil {
		_, err = b.add(ctx, append(made, b.encodeAll(b.space.Small(700))...))
	}
	return err
}

// addRounds draws some rounds, and goes on while the corpus is short and grows. Generate is asked
// for sizes up to most, but mainly for small ones.
func (b *builder) addRounds(ctx context.Context, least int, size draw.Size, most int) error {
	const generated = 1500
	for round, grew := 0, true; !b.capped && round < maxRounds && (round < least || grew && len(b.entries) < MinInputs); round++ {
		before := len(b.entries)
		made, err := b.generate(ctx, generated, func(i int) int {
			top := most
			if i < generated-generated/10 {
				top = min(most, 100)
			}
			return min(top, 1+b.r.IntN(top+top/8))
		})
		if err != nil {
			return err
		}
		if _, err := b.add(ctx, slices.Concat(made, b.random(2000, size), b.variations(round))); err != nil {
			return err
		}
		grew = len(b.entries) > before || round < least
	}
	return nil
}

func (b *builder) encodeAll(inputs []draw.Input) (encoded []string) {
	for _, in := range inputs {
		encoded = append(encoded, b.space.Encode(in))
	}
	return encoded
}

// random turns to short inputs when long ones have no room, or are seldom valid.
func (b *builder) random(count int, size draw.Size) (inputs []string) {
	// Where even the shortest are long, the batch ends early.
	for long := 0; len(inputs) < count && long < 2*batchBytes; {
		if size == draw.Any && (long >= batchBytes || b.long >= b.longRoom || b.longRefusals >= 2*longAllowance) {
			size = draw.Short
		}
		input := b.space.Encode(b.space.Random(b.r, size))
		if inputs = append(inputs, input); len(input) > longInput {
			long += len(input)
		}
	}
	return inputs
}

// variations are changed copies of valid inputs, which pass a strict Valid more often than fresh ones.
func (b *builder) variations(round int) (inputs []string) {
	if len(b.entries) == 0 {
		return nil
	}
	base := bases(b.space, b.entries)
	for size := 0; len(inputs) < 300*(1+round) && size < longAllowance; size += len(inputs[len(inputs)-1]) {
		inputs = append(inputs, b.space.Encode(b.space.Mutate(b.r, base(b.r), 0)))
	}
	return inputs
}

// largestSize is the most that Generate is asked for.
func (b *builder) largestSize() (size int) {
	for _, p := range b.pkg.Puzzle.Params {
		size = max(size, p.Length[1], p.InnerLength[1])
	}
	if size == 0 {
		return 100
	}
	return size
}

// generate calls the setter's Generate up to count times, until it has made a batch of long inputs.
func (b *builder) generate(ctx context.Context, count int, size func(i int) int) (inputs []string, err error) {
	if !b.secret.has.Generate {
		return nil, nil
	}
	spec, asker := b.pkg.Puzzle, puzzle.Spec{Params: []puzzle.Param{{Type: puzzle.Long}, {Type: puzzle.Int}}}
	var sizes []int
	var requests []string
	for i := range count {
		n := min(size(i), b.largestSize())
		request := asker.Encode([]puzzle.Value{b.r.Int64(), int64(n)})
		if sizes, requests = append(sizes, n), append(requests, request); i < 20 { // the first few are asked for twice
			sizes, requests = append(sizes, n), append(requests, request)
		}
	}
	var fault error
	last, long := "", 0
	err = b.secret.each(ctx, harness.Generate, requests, func(i int, res callResult) bool {
		switch {
		case res.failure != "":
			fault = b.fault("Generate fails at size %d: %s", sizes[i], res.text)
			return false
		case i > 0 && requests[i] == requests[i-1]:
			if res.text != last {
				fault = b.fault("Generate is not deterministic at size %d: it must draw from r alone", sizes[i])
			}
			return fault == nil
		case len(res.text) > longInput:
			long += len(res.text)
		default:
			b.shortSize = max(b.shortSize, sizes[i])
		}
		last = res.text
		args, _ := puzzle.Decode(res.text) // what is garbled is outside the bounds
		if err := spec.Check(args); err == nil {
			inputs = append(inputs, spec.Encode(args))
		} else if b.strays++; b.strays == 1 {
			b.warn("Generate makes inputs outside the bounds, which are dropped: in %s, %v", spec.Describe(res.text), err)
		}
		return long < batchBytes
	})
	return inputs, errors.Join(err, fault)
}
