package guide

import (
	"iter"
	"math"
	"slices"
)

const (
	maxVariables = 4
	// maxRootings bounds the equations in one unknown that are solved for one model, and rootingsPerWork
	// says what they cost.
	maxRootings     = 200_000
	rootingsPerWork = 40
	// maxSweep bounds the values that the second variable takes for each choice of the others.
	maxSweep = 2048
	// maxRoots is how many of a polynomial's roots the program is called on.
	maxRoots = 32
)

// powers says, for each variable, the degree of a term in it.
type powers [maxVariables]int

// polynomial takes the gap at a spot for a polynomial of the steps in a few directions: a cubic of up to
// three, or a quadratic of four.
type polynomial struct {
	attempt    *attempt
	directions []direction
	terms      []term
}

// term is a product of binomial coefficients, as in Newton's formula of forward differences.
type term struct {
	powers powers
	factor float64
}

// fitPolynomial returns nil unless the model also holds at a point that it was not fitted to.
func (a *attempt) fitPolynomial(directions []direction, s spot) *polynomial {
	p := &polynomial{attempt: a}
	for _, d := range a.someOf(directions, maxVariables) {
		if least, greatest := a.room(a.at.values, d); greatest < 3 && -least > greatest {
			d = d.reversed()
		}
		p.directions = append(p.directions, d)
	}
	a.random.Shuffle(len(p.directions), func(i, k int) {
		p.directions[i], p.directions[k] = p.directions[k], p.directions[i]
	})
	if here, _ := a.at.at(s); !here.Whole || len(p.directions) < 2 || !p.measure(s) || !p.holdsFarOff(s) {
		return nil
	}
	return p
}

// allPowers lists the terms that a model may have.
func allPowers(variables int) []powers {
	degree := 3
	if variables == maxVariables {
		degree = 2
	}
	all := []powers{{}}
	for v := range variables {
		for _, lower := range slices.Clone(all) {
			for lower.degree() < degree {
				lower[v]++
				all = append(all, lower)
			}
		}
	}
	return all
}

func (p powers) degree() (sum int) {
	for _, power := range p {
		sum += power
	}
	return sum
}

// measure finds each term from the gap at its powers, taken as steps. The terms before it are all that can
// be other than zero there.
func (p *polynomial) measure(s spot) bool {
	all := allPowers(len(p.directions))
	grid := make([][maxVariables]int64, len(all))
	positions := make([][]int64, len(all))
	for i, powers := range all {
		for v, power := range powers {
			grid[i][v] = int64(power)
		}
		positions[i] = p.position(grid[i])
	}
	for i, point := range p.attempt.visit(positions...) {
		factor := point.gapAt(s) - p.valueAt(grid[i])
		if math.IsNaN(factor) {
			return false
		}
		if factor != 0 {
			p.terms = append(p.terms, term{powers: all[i], factor: factor})
		}
	}
	return true
}

// holdsFarOff goes nearer and nearer until it comes to the spot.
func (p *polynomial) holdsFarOff(s spot) bool {
	a := p.attempt
	for _, reach := range []int64{1000, 100, 10} {
		var steps [maxVariables]int64
		for v, d := range p.directions {
			least, greatest := a.room(p.position(steps), d)
			steps[v] = a.between(max(least, -reach), min(greatest, reach))
		}
		if gap := a.visitOne(p.position(steps)).gapAt(s); !math.IsNaN(gap) {
			return math.Abs(gap-p.valueAt(steps)) <= 1e-9*math.Abs(gap)
		}
	}
	return false
}

// position is nil outside the bounds.
func (p *polynomial) position(steps [maxVariables]int64) []int64 {
	move := make(direction, len(p.attempt.at.values))
	for v, d := range p.directions {
		for knob, step := range d {
			move[knob] += steps[v] * step
		}
	}
	return p.attempt.step(p.attempt.at.values, move, 1)
}

// binomial is x choose k, for k up to 3.
func binomial(x float64, k int) float64 {
	value := 1.0
	for i := range k {
		value = value * (x - float64(i)) / float64(i+1)
	}
	return value
}

func (p *polynomial) valueAt(steps [maxVariables]int64) (sum float64) {
	for _, t := range p.terms {
		product := t.factor
		for v, power := range t.powers {
			product *= binomial(float64(steps[v]), power)
		}
		sum += product
	}
	return sum
}

func (p *polynomial) degreeIn(v int) (degree int) {
	for _, t := range p.terms {
		degree = max(degree, t.powers[v])
	}
	return degree
}

// roots yields positions at which the model is zero. It solves for the variable of the least degree, sweeps a
// second through its range, and draws the others at random.
func (p *polynomial) roots() iter.Seq[[]int64] {
	var variables []int
	for v := range p.directions {
		if p.degreeIn(v) > 0 {
			variables = append(variables, v)
		}
	}
	slices.SortStableFunc(variables, func(v, w int) int { return p.degreeIn(v) - p.degreeIn(w) })
	return func(yield func([]int64) bool) {
		if len(variables) < 2 {
			return
		}
		a := p.attempt
		sweeps, length := maxRootings/maxSweep, int64(maxSweep)
		if len(variables) == 2 {
			sweeps, length = 1, maxRootings
		}
		for range sweeps {
			var steps [maxVariables]int64
			for _, v := range variables[2:] {
				steps[v] = a.between(a.room(a.at.values, p.directions[v]))
			}
			if a.isDone() || !p.sweep(steps, variables[0], variables[1], length, yield) {
				return
			}
		}
	}
}

// sweep reports whether to go on. With more than two variables it yields few roots, so that they differ in all.
func (p *polynomial) sweep(steps [maxVariables]int64, solved, swept int, length int64, yield func([]int64) bool) bool {
	a := p.attempt
	var factors [4][4]float64 // by the powers of solved and of swept
	for _, t := range p.terms {
		factor := t.factor
		for v, power := range t.powers {
			if v != solved && v != swept {
				factor *= binomial(float64(steps[v]), power)
			}
		}
		factors[t.powers[solved]][t.powers[swept]] += factor
	}
	first, count := p.stretch(p.directions[swept], length)
	least, greatest := a.room(a.at.values, p.directions[solved])
	a.workLeft -= int(count) / rootingsPerWork
	offset := a.random.Int64N(count)
	for i := range count {
		steps[swept] = first + (offset+i)%count
		var c cubic
		for power := range c {
			c[power] = cubic(factors[power]).at(float64(steps[swept]))
		}
		for _, root := range c.roots(float64(least), float64(greatest)) {
			if math.IsNaN(root) {
				continue
			}
			steps[solved] = int64(root)
			if to := p.position(steps); to != nil {
				if wanted := yield(to); !wanted || length == maxSweep {
					return wanted
				}
			}
		}
	}
	return true
}

// stretch is the whole range of steps if that is short. Otherwise it is where the knob is nearest to zero,
// since of two factors or two squares one is small.
func (p *polynomial) stretch(d direction, length int64) (first, count int64) {
	a := p.attempt
	least, greatest := a.room(a.at.values, d)
	if greatest-least < length {
		return least, greatest - least + 1
	}
	knob := d.firstKnob()
	zero := wholeSteps(-float64(a.at.values[knob]) / float64(d[knob]))
	return min(max(zero-length/2, least), greatest-length+1), length
}

func (a *attempt) solvePolynomial(moving []direction) {
	p := a.fitPolynomial(moving, a.target)
	if p == nil && len(moving) >= maxVariables {
		p = a.fitPolynomial(a.someOf(moving, maxVariables-1), a.target)
	}
	if p != nil && slices.ContainsFunc(p.terms, func(t term) bool { return t.powers.degree() > 1 }) {
		a.visitSome(p.roots(), maxRoots)
	}
}
