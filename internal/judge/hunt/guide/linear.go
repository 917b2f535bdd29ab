package guide

import (
	"math"
	"math/big"
	"slices"

	"quarry/internal/judge/hunt/guide/lattice"
)

const (
	// maxUnknowns bounds the directions in one equation.
	maxUnknowns = 16
	// modulusSamples make it unlikely that their common divisor is a multiple of the modulus.
	modulusSamples = 6
	// maxRoundings is how many points a solution within the bounds is looked for beside.
	maxRoundings = 60
	// maxProposals is how many of a model's solutions the program is called on.
	maxProposals   = 4
	maxNewtonSteps = 3
)

// linear takes the gap at a spot for a linear function of the steps in some directions.
type linear struct {
	attempt    *attempt
	spot       spot
	gap        *big.Int // at the attempt's point
	directions []direction
	slopes     []*big.Int
	modulus    *big.Int // or nil
	// knobs lists those that the directions turn. The lattice sees no others.
	knobs []int
}

// fitLinear measures the slopes. It returns nil if there are none, or the gap is not an integer.
func (a *attempt) fitLinear(directions []direction, s spot) *linear {
	here, _ := a.at.at(s)
	if !here.Whole {
		return nil
	}
	l := &linear{attempt: a, spot: s, gap: here.ExactGap()}
	for i, p := range a.probe(directions, s) {
		if c, _ := p.at(s); c.Whole && c.ExactGap().Cmp(l.gap) != 0 {
			l.add(directions[i], new(big.Int).Sub(c.ExactGap(), l.gap))
		}
	}
	if len(l.directions) == 0 {
		return nil
	}
	return l
}

func (l *linear) add(d direction, slope *big.Int) {
	l.directions = append(l.directions, d)
	l.slopes = append(l.slopes, slope)
	for knob, step := range d {
		if step != 0 && !slices.Contains(l.knobs, knob) {
			l.knobs = append(l.knobs, knob)
		}
	}
}

// findModulus reports whether the gap, far away, is off the line by multiples of a number as large as itself.
func (l *linear) findModulus() bool {
	a := l.attempt
	var positions [][]int64
	var expected []*big.Int
	for range modulusSamples {
		values, gap := a.at.values, new(big.Int).Set(l.gap)
		for i, d := range l.directions {
			steps := a.between(a.room(values, d))
			values = a.step(values, d, steps)
			gap.Add(gap, new(big.Int).Mul(l.slopes[i], big.NewInt(steps)))
		}
		positions = append(positions, values)
		expected = append(expected, gap)
	}
	divisor, widest, reached := new(big.Int), 0.0, 0
	for i, p := range a.visit(positions...) {
		if c, _ := p.at(l.spot); c.Whole {
			divisor.GCD(nil, nil, divisor, expected[i].Sub(expected[i], c.ExactGap()))
			widest = max(widest, math.Abs(c.Gap))
			reached++
		}
	}
	if reached >= 2 && isModulus(divisor, widest) {
		l.modulus = divisor
	}
	return l.modulus != nil
}

// isModulus allows for a remainder that has a sign.
func isModulus(divisor *big.Int, widestGap float64) bool {
	size, _ := divisor.Float64()
	return size > 1 && 2*size > widestGap
}

// reduce weighs each knob by the inverse of its range, so that short moves are those that stay in bounds.
func (l *linear) reduce() (*lattice.Lattice, bool) {
	bounds := l.attempt.knobs
	span := func(knob int) float64 { return float64(bounds.Greatest[knob]) - float64(bounds.Least[knob]) + 1 }
	widest := 0.0
	for _, knob := range l.knobs {
		widest = max(widest, span(knob))
	}
	equation := lattice.Equation{Slopes: l.slopes, Modulus: l.modulus}
	for _, knob := range l.knobs {
		equation.Weights = append(equation.Weights, int64(min(widest/span(knob), maxSteps)))
	}
	for _, d := range l.directions {
		steps := make([]int64, len(l.knobs))
		for i, knob := range l.knobs {
			steps[i] = d[knob]
		}
		equation.Directions = append(equation.Directions, steps)
	}
	n := len(l.directions)
	l.attempt.workLeft -= n * n * n
	return lattice.Reduce(equation)
}

// widen turns the lattice's steps into a direction.
func (l *linear) widen(steps []int64) direction {
	d := make(direction, len(l.attempt.at.values))
	for i, knob := range l.knobs {
		d[knob] = steps[i]
	}
	return d
}

// level lists directions along which the gap stays as it is.
func (l *linear) level() (directions []direction) {
	reduced, ok := l.reduce()
	if !ok {
		return nil
	}
	for _, steps := range reduced.Level() {
		directions = append(directions, l.widen(steps))
	}
	return directions
}

// solutions are positions within the bounds at which the gap should be zero: if it can be, one beside the
// present point, then one in the middle of the bounds, and then any.
func (l *linear) solutions(count int) (positions [][]int64) {
	a := l.attempt
	reduced, ok := l.reduce()
	if !ok {
		return nil
	}
	for round := 0; round < maxRoundings && len(positions) < count; round++ {
		a.workLeft -= len(l.knobs)
		steps, ok := reduced.Solve(new(big.Int).Neg(l.gap), l.wishedMove(round))
		if !ok {
			break
		}
		to := a.step(a.at.values, l.widen(steps), 1)
		isKnown := func(known []int64) bool { return slices.Equal(known, to) }
		if to != nil && !slices.ContainsFunc(positions, isKnown) {
			positions = append(positions, to)
		}
		if len(l.directions) == 1 && round >= count {
			break
		}
	}
	return positions
}

func (l *linear) wishedMove(round int) []int64 {
	a := l.attempt
	move := make([]int64, len(l.knobs))
	if round == 0 {
		return move
	}
	for i, knob := range l.knobs {
		share := 0.5
		if round > 1 {
			share = a.random.Float64()
		}
		least, greatest := float64(a.knobs.Least[knob]), float64(a.knobs.Greatest[knob])
		move[i] = wholeSteps(least + float64(share*(greatest-least)) - float64(a.at.values[knob]))
	}
	return move
}

// visitSolutions tries more of them if some do not come to the spot, being invalid or past an earlier inequality.
func (l *linear) visitSolutions() []point {
	points := l.attempt.visit(l.solutions(maxProposals)...)
	isLost := func(p point) bool { return math.IsNaN(p.gapAt(l.spot)) }
	if !l.attempt.isDone() && slices.ContainsFunc(points, isLost) {
		points = l.attempt.visit(l.solutions(maxRoots)...)
	}
	return points
}

// solveLinear is Newton's method in integers, and the same to a modulus.
func (a *attempt) solveLinear(moving []direction) {
	for step := range maxNewtonSteps {
		l := a.fitLinear(a.someOf(moving, maxUnknowns), a.target)
		if l == nil || a.isDone() {
			return
		}
		points := l.visitSolutions()
		if step == 0 && !a.isDone() && l.findModulus() {
			l.visitSolutions()
			return
		}
		before := math.Abs(a.gap())
		for _, p := range points {
			a.moveIfNearer(p)
		}
		if math.Abs(a.gap()) > before/2 {
			return
		}
	}
}
