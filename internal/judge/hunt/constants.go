package hunt

import (
	"math/rand/v2"

	"quarry/internal/judge/hunt/draw"
	"quarry/internal/rating"
)

const (
	// maxPlanted bounds the inputs that are made from one program's constants.
	maxPlanted = 10_000
	// maxPlantedDraws bounds the work where most of what is drawn is known already.
	maxPlantedDraws = 5 * maxPlanted
	// maxBase is the size in bytes of the longest input that is changed to make others, unless the
	// corpus begins with a longer one.
	maxBase = 4 << 10
)

// plantConstants returns inputs that hold a program's constants and are not among those known.
func plantConstants(space *draw.Space, c *corpus, literals []rating.Literal, known []entry) []string {
	seen := make(map[string]bool, len(known))
	for _, e := range known {
		seen[e.input] = true
	}
	var inputs []string
	drawn := 0
	for in := range space.Planted(c.Seed, literals, baseInputs(space, c.entries)) {
		drawn++
		input := space.Encode(in)
		if !seen[input] {
			seen[input] = true
			inputs = append(inputs, input)
		}
		if len(inputs) == maxPlanted || drawn > maxPlantedDraws {
			break
		}
	}
	return inputs
}

// baseInputs returns a source of valid inputs to change. Half come from the last tenth of the entries:
// where those are the largest, they have room for any index.
func baseInputs(space *draw.Space, entries []entry) func(*rand.Rand) draw.Input {
	var pool []string
	for _, e := range entries {
		if len(e.input) <= max(maxBase, len(entries[0].input)) {
			pool = append(pool, e.input)
		}
	}
	return func(r *rand.Rand) draw.Input {
		among := len(pool)
		if r.IntN(2) == 0 {
			among = (among + 9) / 10
		}
		return space.Decode(pool[len(pool)-1-r.IntN(among)])
	}
}
