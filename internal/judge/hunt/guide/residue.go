package guide

import (
	"math"
	"math/big"
)

const (
	// residueDegree is the greatest degree of a polynomial that is solved to a modulus.
	residueDegree = 3
	// maxResidues bounds the values of one polynomial that are worked out, and residuesPerWork says what they cost.
	maxResidues     = 1 << 21
	residuesPerWork = 200
)

// solveResidue is for a gap such as that of x*x%m == r: in one direction, a polynomial to a modulus.
func (a *attempt) solveResidue(moving []direction) {
	for _, d := range a.someOf(moving, 2) {
		least, greatest := a.room(a.at.values, d)
		if -least > greatest {
			d, greatest = d.reversed(), -least
		}
		// The differences of a polynomial, beyond its degree, are zero. Long strides make sure that it wraps.
		const samples = residueDegree + 1 + modulusSamples
		if greatest < 4*samples {
			continue
		}
		gaps, widest := a.sampleEvenly(d, a.between(greatest/samples/2, greatest/samples), samples)
		if gaps == nil {
			continue
		}
		modulus := new(big.Int)
		for _, difference := range differences(gaps)[residueDegree+1:] {
			modulus.GCD(nil, nil, modulus, difference)
		}
		if isModulus(modulus, widest) && modulus.BitLen() < 63 {
			a.countResidues(d, greatest, modulus)
		}
	}
}

// sampleEvenly returns nil unless the gap is an integer at every point.
func (a *attempt) sampleEvenly(d direction, stride int64, count int) (gaps []*big.Int, widest float64) {
	positions := make([][]int64, count)
	for i := range positions {
		positions[i] = a.step(a.at.values, d, int64(i)*stride)
	}
	for _, p := range a.visit(positions...) {
		c, _ := p.at(a.target)
		if !c.Whole {
			return nil, 0
		}
		gaps = append(gaps, c.ExactGap())
		widest = max(widest, math.Abs(c.Gap))
	}
	return gaps, widest
}

// differences turns values, in place, into the first of each order of their forward differences.
func differences(values []*big.Int) []*big.Int {
	for order := 1; order < len(values); order++ {
		for i := len(values) - 1; i >= order; i-- {
			values[i].Sub(values[i], values[i-1])
		}
	}
	return values
}

// countResidues works the polynomial out step by step, by adding up its differences.
func (a *attempt) countResidues(d direction, greatest int64, modulus *big.Int) {
	gaps, _ := a.sampleEvenly(d, 1, residueDegree+1)
	var table [residueDegree + 1]uint64
	for i, difference := range differences(gaps) {
		table[i] = difference.Mod(difference, modulus).Uint64()
	}
	m := modulus.Uint64()
	count := min(greatest, int64(m), maxResidues)
	a.workLeft -= int(count) / residuesPerWork
	proposals := 0
	for steps := int64(0); gaps != nil && steps <= count && proposals < maxProposals && !a.isDone(); steps++ {
		if table[0] == 0 {
			a.visit(a.step(a.at.values, d, steps))
			proposals++
		}
		for i := range residueDegree {
			table[i] += table[i+1]
			if table[i] >= m {
				table[i] -= m
			}
		}
	}
}
