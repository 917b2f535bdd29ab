package guide

import (
	"math"
	"slices"
)

// maxSteps keeps the difference of two counts of steps within an int64.
const maxSteps = 1 << 61

// direction is how far one step turns each knob.
type direction []int64

func unitDirections(knobs int) []direction {
	directions := make([]direction, knobs)
	for i := range directions {
		directions[i] = make(direction, knobs)
		directions[i][i] = 1
	}
	return directions
}

func (d direction) reversed() direction {
	back := slices.Clone(d)
	for i := range back {
		back[i] = -back[i]
	}
	return back
}

// room gives the least and the greatest number of steps that stay within the bounds.
func (a *attempt) room(from []int64, d direction) (least, greatest int64) {
	least, greatest = -maxSteps, maxSteps
	for i, step := range d {
		if step == 0 {
			continue
		}
		up := uint64(a.knobs.Greatest[i]) - uint64(from[i])
		down := uint64(from[i]) - uint64(a.knobs.Least[i])
		if step < 0 {
			up, down, step = down, up, -step
		}
		greatest = int64(min(uint64(greatest), up/uint64(step)))
		least = -int64(min(uint64(-least), down/uint64(step)))
	}
	return least, greatest
}

// step is the position some steps from another, or nil if either is outside the bounds.
func (a *attempt) step(from []int64, d direction, steps int64) []int64 {
	if from == nil {
		return nil
	}
	if least, greatest := a.room(from, d); steps < least || steps > greatest {
		return nil
	}
	to := slices.Clone(from)
	for i, step := range d {
		to[i] += steps * step
	}
	return to
}

// scatter goes a random way in every direction.
func (a *attempt) scatter(directions []direction) []int64 {
	values := a.at.values
	for _, d := range directions {
		values = a.step(values, d, a.between(a.room(values, d)))
	}
	return values
}

func (a *attempt) between(least, greatest int64) int64 {
	return least + a.random.Int64N(greatest-least+1)
}

// anyScale is a number of steps, of any order of magnitude that there is room for.
func (a *attempt) anyScale(from []int64, d direction) int64 {
	least, greatest := a.room(from, d)
	if least == 0 || greatest > 0 && a.random.IntN(2) == 0 {
		return min(greatest, int64(math.Pow(float64(greatest)+1, a.random.Float64())))
	}
	return max(least, -int64(math.Pow(float64(-least)+1, a.random.Float64())))
}

// someOf picks up to count directions at random, and keeps their order.
func (a *attempt) someOf(directions []direction, count int) []direction {
	directions = slices.Clone(directions)
	for len(directions) > count {
		i := a.random.IntN(len(directions))
		directions = slices.Delete(directions, i, i+1)
	}
	return directions
}

func (d direction) firstKnob() int {
	return slices.IndexFunc(d, func(step int64) bool { return step != 0 })
}

// directionBetween is the shortest step from one position towards another, or nil if they are the same.
func directionBetween(from, to []int64) direction {
	d := make(direction, len(from))
	var divisor, longest int64
	for knob := range d {
		d[knob] = to[knob] - from[knob]
		if d[knob] == math.MinInt64 {
			return nil
		}
		divisor = gcd(divisor, d[knob])
		longest = max(longest, d[knob], -d[knob])
	}
	if longest == 0 {
		return nil
	}
	divisor = max(divisor, longest>>20) // A double's knob is far too fine to have a divisor.
	for knob := range d {
		d[knob] /= divisor
	}
	return d
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
