package draw

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
)

func randomSpec(r *rand.Rand) *puzzle.Spec {
	spec := &puzzle.Spec{}
	for range 1 + r.IntN(3) {
		p := puzzle.Param{Name: "p", Type: pick(r, []puzzle.Type{"bool", "int", "long", "double", "char", "string"}) + pick(r, []puzzle.Type{"", "[]", "[][]"})}
		switch p.Type.Scalar() {
		case puzzle.Int:
			p.Integers = pick(r, [][2]int64{{5, 5}, {-3, 100}, {-9, -2}, {math.MinInt32, math.MaxInt32}})
		case puzzle.Long:
			p.Integers = pick(r, [][2]int64{{math.MinInt64, math.MaxInt64}, {math.MaxInt64 - 3, math.MaxInt64}, {math.MinInt64, -1}})
		case puzzle.Double:
			p.Reals = pick(r, [][2]float64{{0.25, 0.25}, {-1, 0}, {-1e300, 1e300}, {1e-9, 2e-9}, {1e20, 1e21}})
		case puzzle.Char, puzzle.String:
			p.Alphabet = pick(r, []string{"x", "()", puzzle.Printable})
		}
		p.Length, p.InnerLength = pick(r, [][2]int{{0, 0}, {0, 9}, {3, 3}, {2, 20}}), pick(r, [][2]int{{0, 0}, {0, 4}, {2, 2}})
		spec.Params = append(spec.Params, p)
	}
	return spec
}

func TestEverythingDrawnIsWithinBounds(t *testing.T) {
	literals := rating.Literals("go", `f(3, -7, 1e400, 0.5, 9223372036854775807, 1<<62, "(x", '(', "", "\xff\", 99999, 2, 4)`)
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 0))
		spec := randomSpec(r)
		s := NewSpace(spec)
		check := func(source, encoded string) {
			if args, err := puzzle.Decode(encoded); err != nil || spec.Check(args) != nil || s.Encode(s.Decode(encoded)) != encoded {
				t.Fatalf("seed %d: %s gave %s for %+v", seed, source, spec.Describe(encoded), spec.Params)
			}
		}
		base := func(r *rand.Rand) Input { return s.Random(r, Size(r.IntN(int(Contrived)+1))) }
		for _, in := range slices.Concat(s.Small(30), slices.Collect(s.Planted([32]byte{}, literals, base))) {
			check("Small or Planted", s.Encode(in))
		}
		for range 100 {
			check("Mutate", s.Encode(s.Mutate(r, base(r), pick(r, []float64{0, 1e-300, 17, math.Inf(1)}))))
		}
		from := s.Random(r, Readable)
		for _, simpler := range s.Simpler(s.Encode(from)) {
			if check("Simpler", simpler); s.Weigh(s.Decode(simpler)).Compare(s.Weigh(from)) >= 0 {
				t.Fatalf("seed %d: %s is no simpler", seed, spec.Describe(simpler))
			}
		}
	}
}

func TestAllListsEachInputOnce(t *testing.T) {
	s := NewSpace(&puzzle.Spec{Params: []puzzle.Param{
		{Type: "int", Integers: [2]int64{-1, 3}}, {Type: "string[]", Alphabet: "ab", Length: [2]int{0, 2}, InnerLength: [2]int{0, 2}},
	}})
	all, ok := s.All(1000)
	distinct := map[string]bool{}
	for _, in := range all {
		distinct[s.Encode(in)] = true
	}
	const want = 5 * (1 + 7 + 7*7)
	if _, fits := s.All(want - 1); !ok || fits || len(all) != want || len(distinct) != want {
		t.Errorf("got %d inputs, %d distinct, want %d", len(all), len(distinct), want)
	}
}

func TestAnotherConstantDrawsNothingAgain(t *testing.T) {
	s := NewSpace(&puzzle.Spec{Params: []puzzle.Param{{Type: "int[]", Integers: [2]int64{0, 1e6}, Length: [2]int{0, 30}}}})
	drawn := func(source string) (inputs []string) {
		for in := range s.Planted([32]byte{1}, rating.Literals("python", source), func(r *rand.Rand) Input { return s.Random(r, Any) }) {
			inputs = append(inputs, s.Encode(in))
		}
		return inputs
	}
	before, after := drawn("x == 4242 and y > 17"), drawn("junk = 777 # 5\nrenamed == 4242 and y > 17")
	if len(before) < 50 || slices.ContainsFunc(before, func(input string) bool { return !slices.Contains(after, input) }) {
		t.Errorf("of %d inputs, some are not among the %d drawn after an edit", len(before), len(after))
	}
}
