package guide

import (
	"math/bits"
	"slices"
)

const maxMaskPasses = 2

// wrongBits are those in which the target's sides differ. It reports false if they are not integers.
func (a *attempt) wrongBits(p point) (uint64, bool) {
	c, _ := p.at(a.target)
	return uint64(c.A ^ c.B), c.Whole
}

// flip moves one step whichever way there is room, which for a knob that is a bit flips it.
func (a *attempt) flip(from []int64, d direction) []int64 {
	if to := a.step(from, d, 1); to != nil {
		return to
	}
	return a.step(from, d, -1)
}

// solveBits is for shifts and exclusive ors, under which each bit of the input flips fixed bits of the result.
// It is Gaussian elimination to the modulus 2.
func (a *attempt) solveBits(moving []direction) {
	// flips says which bits of the result change, by flipping in which directions.
	type flips struct {
		flipped uint64
		by      []bool
	}
	var byHighestBit [65]flips
	eliminate := func(c flips) flips {
		for c.flipped != 0 && byHighestBit[bits.Len64(c.flipped)].flipped != 0 {
			pivot := byHighestBit[bits.Len64(c.flipped)]
			c.flipped ^= pivot.flipped
			for i := range c.by {
				c.by[i] = c.by[i] != pivot.by[i]
			}
		}
		return c
	}

	wrong, _ := a.wrongBits(a.at)
	for i, d := range moving {
		if after, ok := a.wrongBits(a.visitOne(a.flip(a.at.values, d))); ok {
			single := flips{flipped: wrong ^ after, by: make([]bool, len(moving))}
			single.by[i] = true
			reduced := eliminate(single)
			byHighestBit[bits.Len64(reduced.flipped)] = reduced
		}
	}
	values := a.at.values
	for i, isFlipped := range eliminate(flips{flipped: wrong, by: make([]bool, len(moving))}).by {
		if isFlipped {
			values = a.flip(values, moving[i])
		}
	}
	a.moveIfNearer(a.visitOne(values))
}

// liftBits is for sums, products and exclusive ors together, under which no bit of the result depends on a
// higher bit of the input. It mends the result from its lowest bit up.
func (a *attempt) liftBits(moving []direction) {
	moving = slices.Clone(moving)
	slices.SortStableFunc(moving, func(d, e direction) int { return d.firstKnob() - e.firstKnob() })
	best := a.at
	for _, d := range moving {
		wrong, _ := a.wrongBits(best)
		next := a.visitOne(a.flip(best.values, d))
		if after, ok := a.wrongBits(next); ok && bits.TrailingZeros64(after) > bits.TrailingZeros64(wrong) {
			best = next
		}
	}
}

// matchBits is for a mask, such as the set of a word's letters. It gives each small knob the value that leaves
// the fewest bits wrong.
func (a *attempt) matchBits(moving []direction) {
	best := a.at
	for range maxMaskPasses {
		for _, d := range moving {
			least, greatest := a.room(best.values, d)
			var positions [][]int64
			for steps := least; greatest-least < maxChoices && steps <= greatest; steps++ {
				positions = append(positions, a.step(best.values, d, steps))
			}
			for _, p := range a.visit(positions...) {
				wrong, _ := a.wrongBits(best)
				if after, ok := a.wrongBits(p); ok && bits.OnesCount64(after) < bits.OnesCount64(wrong) {
					best = p
				}
			}
		}
	}
	a.moveIfNearer(best)
}
