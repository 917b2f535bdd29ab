package hunt

import (
	"context"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem/puzzle"
)

const (
	// repeatedRequests is how many of a batch's requests are made twice, to see that Generate is deterministic.
	repeatedRequests = 20
	// defaultLargestSize is for a puzzle with no lists or strings.
	defaultLargestSize = 100
)

// requestSpec encodes a request to Generate, which is a seed and a size.
var requestSpec = puzzle.Spec{Params: []puzzle.Param{{Type: puzzle.Long}, {Type: puzzle.Int}}}

// largestSize is the most that Generate is asked for.
func (b *builder) largestSize() int {
	size := 0
	for _, p := range b.spec.Params {
		size = max(size, p.Length[1], p.InnerLength[1])
	}
	if size == 0 {
		return defaultLargestSize
	}
	return size
}

// generate calls the setter's Generate, if there is one, up to count times. It stops once that has made
// a batch of long inputs.
func (b *builder) generate(ctx context.Context, count int, sizeOf func(request int) int) ([]string, error) {
	if !b.secret.hasGenerate {
		return nil, nil
	}
	requests, sizes := b.makeRequests(count, sizeOf)
	var inputs []string
	previous := ""
	longBytes := 0
	err := b.secret.run(ctx, harness.Generate, requests, func(i int, call callResult) error {
		if call.failure != "" {
			return b.fault(i18n.Say("hunt.generate_fails", "size", sizes[i], "cause", call.cause))
		}
		if i > 0 && requests[i] == requests[i-1] {
			if call.value != previous {
				return b.fault(i18n.Say("hunt.generate_not_deterministic", "size", sizes[i]))
			}
			return nil
		}
		previous = call.value
		if isLong(call.value) {
			longBytes += len(call.value)
		} else {
			b.shortSize = max(b.shortSize, sizes[i])
		}
		if input, ok := b.checkBounds(call.value); ok {
			inputs = append(inputs, input)
		}
		if longBytes >= batchBytes {
			return errEnough
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return inputs, nil
}

// makeRequests returns requests to Generate in wire form, and the size that each asks for.
func (b *builder) makeRequests(count int, sizeOf func(request int) int) (requests []string, sizes []int) {
	for i := range count {
		size := min(sizeOf(i), b.largestSize())
		request := requestSpec.Encode([]puzzle.Value{b.random.Int64(), int64(size)})
		times := 1
		if i < repeatedRequests {
			times = 2
		}
		for range times {
			requests = append(requests, request)
			sizes = append(sizes, size)
		}
	}
	return requests, sizes
}

// checkBounds returns what Generate made as an input, unless it is outside the bounds. The setter is
// warned of the first that is.
func (b *builder) checkBounds(generated string) (input string, ok bool) {
	args, _ := puzzle.Decode(generated) // What is garbled is outside the bounds.
	err := b.spec.Check(args)
	if err == nil {
		return b.spec.Encode(args), true
	}
	if !b.warnedOfBounds {
		b.warnedOfBounds = true
		b.warn(i18n.Say("hunt.generate_out_of_bounds", "call", b.spec.Describe(generated), "cause", err))
	}
	return "", false
}
