package draw

import (
	"math"
	"math/rand/v2"
)

const styleCount = 8

// leafSource returns a source of leaves that have something in common. The style says what.
func (p *param) leafSource(r *rand.Rand, style int) func() node {
	switch style {
	case 0, 1:
		return func() node { return p.uniformLeaf(r) }
	case 2:
		return func() node { return p.logScaleLeaf(r) }
	case 3:
		spread := int64(2 + r.IntN(20))
		return func() node { return p.smallLeaf(r, spread) }
	case 4:
		return func() node { return p.edgeLeaf(r) }
	case 5: // close together
		centre := p.anyLeaf(r)
		return func() node { return p.beside(r, centre) }
	case 6: // a few values, many times over
		pool := []node{p.anyLeaf(r), p.anyLeaf(r), p.anyLeaf(r), p.anyLeaf(r)}
		pool = pool[:1+r.IntN(len(pool))]
		return func() node { return pick(r, pool) }
	}
	// One value takes some share of the places.
	usual := p.anyLeaf(r)
	share := r.Float64()
	return func() node {
		if r.Float64() < share {
			return usual
		}
		return p.uniformLeaf(r)
	}
}

func (p *param) anyLeaf(r *rand.Rand) node {
	switch r.IntN(4) {
	case 0, 1:
		return p.uniformLeaf(r)
	case 2:
		return p.logScaleLeaf(r)
	}
	return p.edgeLeaf(r)
}

func (p *param) uniformLeaf(r *rand.Rand) node {
	if p.isReal {
		share := r.Float64()
		return p.perhapsRounded(r, p.Reals[0]*share+p.Reals[1]*(1-share))
	}
	span := uint64(p.hi-p.lo) + 1
	if span == 0 { // The range is that of all 64 bits.
		return node{n: int64(r.Uint64())}
	}
	return node{n: p.lo + int64(r.Uint64N(span))}
}

// perhapsRounded is x, or the nearest whole number, half, tenth or hundredth.
func (p *param) perhapsRounded(r *rand.Rand, x float64) node {
	scale := pick(r, []float64{0, 0, 1, 2, 10, 100})
	if scale != 0 && math.Abs(x) < 1e15 {
		x = math.Round(x*scale) / scale
	}
	return p.fromFloat(x)
}

// smallLeaf is near the origin, and more often above it than below.
func (p *param) smallLeaf(r *rand.Rand, spread int64) node {
	up := r.Int64N(2*spread + 1)
	down := spread / int64(1+r.IntN(8))
	v := p.plus(p.origin(), up-down)
	if !p.isReal {
		return v
	}
	return p.fromFloat(v.x + pick(r, []float64{0, 0, 0.5, 0.25, 0.1}))
}

// randomReach is the signed distance from the origin to one of the bounds.
func (p *param) randomReach(r *rand.Rand) float64 {
	up := p.greatest().float() - p.origin().float()
	down := p.least().float() - p.origin().float()
	if up == 0 || down != 0 && oneIn(r, 2) {
		return down
	}
	return up
}

// logScaleLeaf is as likely to have few digits as many. A real may be tiny too.
func (p *param) logScaleLeaf(r *rand.Rand) node {
	reach := p.randomReach(r)
	size := math.Pow(math.Abs(reach)+1, r.Float64()) - 1
	if p.isReal && oneIn(r, 4) {
		tiny := math.Pow(10, -12*r.Float64())
		return p.fromFloat(p.origin().x + math.Copysign(tiny, reach))
	}
	return p.beside(r, p.perhapsRounded(r, p.origin().float()+math.Copysign(size, reach)))
}

// edgeLeaf is at or beside a bound, zero, a power or a square: where overflow and rounding show.
func (p *param) edgeLeaf(r *rand.Rand) node {
	reach := p.randomReach(r)
	base := pick(r, []float64{2, 2, 10})
	v := p.origin()
	switch r.IntN(6) {
	case 0:
		v = p.least()
	case 1:
		v = p.greatest()
	case 2, 3:
		exponent := math.Round(r.Float64() * math.Log(math.Abs(reach)+1) / math.Log(base))
		v = p.fromFloat(math.Copysign(math.Pow(base, exponent), reach))
	case 4:
		v = p.square(math.Floor(math.Pow(math.Abs(reach)+1, r.Float64()/2)))
	}
	return p.beside(r, v)
}

// square is exact wherever it fits in an int64.
func (p *param) square(root float64) node {
	if root < 3e9 {
		return p.fromInt(int64(root) * int64(root))
	}
	return p.fromFloat(root * root)
}

// beside is a leaf itself, or one a step or two away.
func (p *param) beside(r *rand.Rand, v node) node {
	if p.isReal && oneIn(r, 4) {
		return p.fromFloat(v.x + randomSign(r)*pick(r, []float64{0.5, 1e-3, 1e-7, 1e-10}))
	}
	return p.plus(v, pick(r, []int64{0, 0, 0, 0, 1, -1, 1, -1, 2, -2}))
}
