package guide

import (
	"iter"
	"slices"
)

const (
	// maxDivisor bounds the trial division of a product.
	maxDivisor = 1 << 16
	// maxSplits bounds the random ways of sharing a product's primes among its factors.
	maxSplits      = 2000
	maxFactorKicks = 4
)

// product takes one side of a comparison for a product of factors, each of which one direction adds one to,
// and of a rest that they leave alone.
type product struct {
	attempt *attempt
	factors []factor
	rest    int64
	wanted  int64   // the other side
	primes  []int64 // of wanted, with repeats; the last may be what is left of it
}

type factor struct {
	direction
	value           int64
	least, greatest int64
}

// fitProduct returns nil if no direction adds one to a factor.
func (a *attempt) fitProduct(directions []direction, s spot) *product {
	here, _ := a.at.at(s)
	if !here.Whole || here.A == 0 || here.B == 0 {
		return nil
	}
	p := &product{attempt: a}
	for i, probe := range a.probe(directions, s) {
		c, _ := probe.at(s)
		switch {
		case c.Whole && c.B == here.B && c.A != here.A:
			p.addFactor(directions[i], here.A, c.A-here.A, here.B)
		case c.Whole && c.A == here.A && c.B != here.B:
			p.addFactor(directions[i], here.B, c.B-here.B, here.A)
		}
	}
	if len(p.factors) == 0 {
		return nil
	}
	p.primes = primesOf(p.wanted)
	return p
}

func (p *product) addFactor(d direction, side, slope, wanted int64) {
	if len(p.factors) == 0 {
		p.rest, p.wanted = side, wanted
	}
	value := side / slope
	if side%slope != 0 || p.rest%value != 0 || wanted != p.wanted || slope == 1 || slope == -1 {
		return
	}
	if value < 0 {
		d, value = d.reversed(), -value
	}
	least, greatest := p.attempt.room(p.attempt.at.values, d)
	p.factors = append(p.factors, factor{direction: d, value: value, least: value + least, greatest: value + greatest})
	p.rest /= value
}

func primesOf(n int64) (primes []int64) {
	n = max(n, -n)
	for d := int64(2); d <= maxDivisor && d*d <= n; d++ {
		for ; n%d == 0; n /= d {
			primes = append(primes, d)
		}
	}
	if n > 1 {
		primes = append(primes, n)
	}
	return primes
}

// split shares the primes among the factors at random, from the largest, and returns the product of those
// that fitted nowhere. The rest takes its own first.
func (p *product) split() (values []int64, leftOver int64) {
	values = slices.Repeat([]int64{1}, len(p.factors))
	rest, leftOver := max(p.rest, -p.rest), int64(1)
	for _, prime := range slices.Backward(p.primes) {
		if rest%prime == 0 {
			rest /= prime
			continue
		}
		order := p.attempt.random.Perm(len(values))
		fits := slices.IndexFunc(order, func(i int) bool { return values[i] <= p.factors[i].greatest/prime })
		if fits < 0 {
			leftOver *= prime
		} else {
			values[order[fits]] *= prime
		}
	}
	return values, leftOver * rest
}

// roots yields positions at which the factors multiply to what is wanted.
func (p *product) roots() iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		a := p.attempt
		for range min(maxSplits, 1<<min(2*len(p.factors), 16)) {
			a.workLeft--
			values, leftOver := p.split()
			if leftOver != 1 {
				continue
			}
			to := a.at.values
			for i, f := range p.factors {
				to = a.step(to, f.direction, values[i]-f.value)
			}
			if to != nil && !yield(to) {
				return
			}
		}
	}
}

// solveProduct sets the factors to divisors of the other side. If they cannot make it up alone, it sets one,
// and leaves the other directions to find the remainder.
func (a *attempt) solveProduct(moving []direction) {
	p := a.fitProduct(moving, a.target)
	if p == nil || len(moving) < 2 {
		return
	}
	a.visitSome(p.roots(), maxProposals)
	start := a.at
	nearest := a.at
	for range maxFactorKicks {
		values, _ := p.split()
		i := slices.Index(values, slices.Max(values))
		kicked := a.visitOne(a.step(start.values, p.factors[i].direction, values[i]-p.factors[i].value))
		if _, reached := kicked.at(a.target); !reached {
			continue
		}
		a.at = kicked
		a.descend(withoutKnobsOf(moving, p.factors[i].direction))
		a.moveIfNearer(nearest)
		nearest = a.at
	}
}

// withoutKnobsOf leaves out the directions that turn the first knob that another does.
func withoutKnobsOf(directions []direction, other direction) []direction {
	return slices.DeleteFunc(slices.Clone(directions), func(d direction) bool { return d[other.firstKnob()] != 0 })
}

// scale searches along the multiples of the input, which keep its ratios and multiply its common divisor.
func (a *attempt) scale() {
	if outwards := directionBetween(make([]int64, len(a.at.values)), a.at.values); outwards != nil {
		a.searchAlong(outwards)
	}
}
