package draw

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"quarry/internal/rating"
)

const (
	// longestRun is of constants that follow each other in the program, and are planted together.
	longestRun = 8
	// maxPaired is how many distinct constants are planted in every pair.
	maxPaired = 16
	// maxRepeats is how often a constant is planted alone in each way. Its neighbours get fewer.
	maxRepeats = 3
)

// Planted yields inputs that hold a program's constants and their neighbours: first each alone, as
// a value, a length, a sum and a substring, and then in combination. Each is a changed copy of what
// base returns. Long inputs are rationed (see ration.go).
//
// What is drawn for some constants depends only on them and the seed, so editing the rest of a
// program does not draw again.
func (s *Space) Planted(seed [32]byte, literals []rating.Literal, base func(*rand.Rand) Input) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		g := newPlanter(s, seed, base, yield)
		constants := readConstants(literals)

		for _, c := range constants {
			g.plantAlone(c, maxRepeats)
		}
		g.endStage()

		for _, c := range constants {
			for i, neighbour := range c.neighbours() {
				g.plantAlone(neighbour, max(1, maxRepeats-i))
			}
		}
		g.endStage()

		g.plantCombinations(constants)
		g.endStage()
	}
}

// planter is the state of one call of Planted.
type planter struct {
	space   *Space // a copy whose parameters are metered
	seed    [32]byte
	base    func(*rand.Rand) Input
	yield   func(Input) bool
	stopped bool            // the caller wants no more
	done    map[string]bool // the runs that have been planted
	random  *rand.Rand      // for the run in hand
	ration  ration
}

func newPlanter(s *Space, seed [32]byte, base func(*rand.Rand) Input, yield func(Input) bool) *planter {
	g := &planter{
		space: &Space{spec: s.spec, params: slices.Clone(s.params)},
		seed:  seed,
		base:  base,
		yield: yield,
		done:  map[string]bool{},
	}
	for i := range g.space.params {
		g.space.params[i].meter = &g.ration.meter
	}
	g.ration.baseBytes = s.bytes(base(rand.New(rand.NewChaCha8(seed))))
	return g
}

// begin seeds the draws for a run of constants, and reports whether they are still to be made.
func (g *planter) begin(run []constant, repeats int) bool {
	key := fmt.Sprintf("%q %d", run, repeats)
	if g.stopped || g.done[key] || !slices.ContainsFunc(run, constant.isWorthPlanting) {
		return false
	}
	g.done[key] = true
	g.ration.askedBytes = 0
	g.random = rand.New(rand.NewChaCha8(sha256.Sum256(append(g.seed[:], key...))))
	return true
}

func (g *planter) plantCombinations(constants []constant) {
	for run := range runsOf(constants, longestRun) {
		g.plantTogether(run)
	}
	for run := range runsOf(constants, 3) {
		for _, c := range fold(run) {
			g.plantAlone(c, 1)
		}
	}
	var distinct []constant
	for _, c := range constants {
		if c.isWorthPlanting() && len(distinct) < maxPaired && !slices.Contains(distinct, c) {
			distinct = append(distinct, c)
		}
	}
	for i, later := range distinct {
		for _, earlier := range distinct[:i] {
			g.plantTogether([]constant{earlier, later})
		}
	}
}

// runsOf yields every run of two constants or more, the shortest first.
func runsOf(constants []constant, longest int) iter.Seq[[]constant] {
	return func(yield func([]constant) bool) {
		for length := 2; length <= longest; length++ {
			for i := 0; i+length <= len(constants); i++ {
				if !yield(constants[i : i+length]) {
					return
				}
			}
		}
	}
}

// plantAlone tries a constant in each argument, and between each two.
func (g *planter) plantAlone(c constant, repeats int) {
	run := []constant{c}
	if !g.begin(run, repeats) {
		return
	}
	for i := range g.space.params {
		for range repeats {
			g.plantInEveryWay(i, run)
			for other := range i {
				g.try(func(r *rand.Rand, in Input) bool { return g.space.plantBetween(r, in, i, other, c) })
			}
		}
	}
}

func (g *planter) plantInEveryWay(i int, run []constant) {
	p := &g.space.params[i]
	for _, way := range p.ways() {
		g.try(func(r *rand.Rand, in Input) bool { return p.plant(r, &in[i], run, way) })
	}
}

// plantTogether tries a run of constants in each list, along the parameters, and then shared out at random.
func (g *planter) plantTogether(run []constant) {
	if !g.begin(run, 0) {
		return
	}
	params := len(g.space.params)
	for i := range params {
		if g.space.params[i].depth > 0 {
			g.plantInEveryWay(i, run)
		}
		if i+len(run) <= params {
			oneEach := func(k int) int { return i + k }
			for range 2 {
				g.try(func(r *rand.Rand, in Input) bool { return g.space.plantShared(r, in, run, oneEach) })
			}
		}
	}
	if params == 1 || len(run) > params+2 {
		return
	}
	for attempt := range 12 * min(len(run)-1, 3) {
		g.shareAtRandom(run, attempt%2 == 1)
	}
}

// shareAtRandom deals a run out to the parameters in a random order. With jitter, integers may be off by one.
func (g *planter) shareAtRandom(run []constant, jitter bool) {
	order := g.random.Perm(len(g.space.params))
	run = slices.Clone(run)
	for k, c := range run {
		if jitter && c.isInteger {
			run[k] = integerConstant(c.n + g.random.Int64N(3) - 1)
		}
	}
	// With more constants than parameters, some parameters take several in a row.
	hasSpare := len(run) > len(order)
	g.try(func(r *rand.Rand, in Input) bool {
		turn := 0
		return g.space.plantShared(r, in, run, func(k int) int {
			if k > 0 && (!hasSpare || oneIn(r, 2)) {
				turn++
			}
			return order[turn%len(order)]
		})
	})
}
