package guide

import (
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/trace"
	"quarry/internal/problem/puzzle"
)

var params = []puzzle.Param{
	{Type: puzzle.Long, Integers: [2]int64{math.MinInt64, math.MaxInt64}},
	{Type: puzzle.Long, Integers: [2]int64{math.MinInt64, -5}},
	{Type: puzzle.Int, Integers: [2]int64{7, 7}},
	{Type: puzzle.Int, Integers: [2]int64{math.MinInt32, math.MaxInt32}},
	{Type: puzzle.Double, Reals: [2]float64{-1e300, 1e300}},
	{Type: puzzle.Double, Reals: [2]float64{0.1, 0.3}},
	{Type: puzzle.Double},
	{Type: puzzle.Bool},
	{Type: puzzle.Char, Alphabet: "z"},
	{Type: puzzle.String, Alphabet: puzzle.Printable, Length: [2]int{0, 90}},
	{Type: "string[]", Alphabet: ".#", Length: [2]int{0, 4}, InnerLength: [2]int{0, 4}},
	{Type: "long[]", Integers: [2]int64{0, math.MaxInt64}, Length: [2]int{0, 6}},
	{Type: "int[][]", Integers: [2]int64{-9, 99}, Length: [2]int{1, 3}, InnerLength: [2]int{0, 3}},
}

func numbersIn(values []puzzle.Value) (numbers []int64) {
	for _, value := range values {
		switch v := value.(type) {
		case int64:
			numbers = append(numbers, v)
		case float64:
			numbers = append(numbers, int64(math.Mod(v*1000, 1e18)))
		case string:
			for _, c := range v {
				numbers = append(numbers, int64(c))
			}
		case []puzzle.Value:
			numbers = append(numbers, numbersIn(v)...)
		}
	}
	return numbers
}

// wildTrace is that of a program with a chain of conditions: linear, curved, bitwise, huge, or mere noise.
func wildTrace(program uint64, input string) (t trace.Trace) {
	args, _ := puzzle.Decode(input)
	n := append(numbersIn(args), 1, 2)
	hash := fnv.New64()
	hash.Write([]byte(input))
	random := rand.New(rand.NewPCG(program, 0))
	for site := range trace.Site(6) {
		x, y := n[random.IntN(1000)%len(n)], n[random.IntN(1000)%len(n)]
		sides := []int64{x + 3*y, x * y, x ^ y>>3, x % 1009, x / 1000, int64(hash.Sum64()), int64(hash.Sum64() % 300), math.MinInt64, -x}
		wanted := []int64{0, 1, -1, 720, 123456, math.MinInt64, math.MaxInt64}
		c := trace.Wholes(site%4, sides[random.IntN(len(sides))], wanted[random.IntN(len(wanted))])
		if random.IntN(6) == 0 {
			c = trace.Reals(site%4, float64(c.A)*1e280, 0.5)
		}
		t.Comparisons = append(t.Comparisons, c)
		if random.IntN(2) == 0 && c.Gap != 0 {
			break
		}
	}
	return t
}

func searchWildly(t *testing.T, seed uint64) (called []string) {
	random := rand.New(rand.NewPCG(seed, 1))
	spec := &puzzle.Spec{}
	for range 1 + random.IntN(3) {
		spec.Params = append(spec.Params, params[random.IntN(len(params))])
	}
	space := draw.NewSpace(spec)
	var starting []string
	for range 60 {
		starting = append(starting, space.Encode(space.Random(random, draw.Any)))
	}
	err := Search(t.Context(), space, random, starting, func(_ context.Context, inputs []string) (calls []Call, _ error) {
		for _, input := range inputs {
			args, _ := puzzle.Decode(input)
			if err := spec.Check(args); err != nil {
				t.Fatalf("seed %d: %s: %v", seed, spec.Describe(input), err)
			}
			called = append(called, input)
			calls = append(calls, Call{Made: len(called)%17 != 0, Trace: wildTrace(seed, input)})
		}
		return calls, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return called
}

func TestWhateverTheTracesSayTheSearchIsBoundedRepeatableAndWithinTheDomain(t *testing.T) {
	const mostCalls = (maxWork + (1+surveysOfWork)*maxSurveyWork) / workPerCall
	searched := 0
	for seed := range uint64(40) {
		called := searchWildly(t, seed)
		searched += len(called)
		if len(called) > mostCalls {
			t.Errorf("seed %d: %d calls", seed, len(called))
		}
		if seed%4 == 0 && !slices.Equal(called, searchWildly(t, seed)) {
			t.Errorf("seed %d: two searches differ", seed)
		}
	}
	if searched < 20_000 {
		t.Errorf("the searches made only %d calls", searched)
	}
}
