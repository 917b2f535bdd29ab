package draw

import (
	"cmp"
	"math"
	"strings"
)

// Every leaf that these functions return is within its parameter's bounds.

func clamp[T cmp.Ordered](value, least, greatest T) T { return min(max(value, least), greatest) }

// float is a leaf's value, whatever its type.
func (v node) float() float64 { return float64(v.n) + v.x }

// same compares two leaves.
func (v node) same(other node) bool { return v.n == other.n && v.x == other.x }

// fromInt is the leaf nearest to an integer.
func (p *param) fromInt(n int64) node {
	if p.isReal {
		return p.fromFloat(float64(n))
	}
	return node{n: clamp(n, p.lo, p.hi)}
}

// fromFloat is the leaf nearest to a real.
func (p *param) fromFloat(x float64) node {
	switch {
	case math.IsNaN(x):
		return p.origin()
	case p.isReal:
		x = clamp(x, p.Reals[0], p.Reals[1])
		if x == 0 {
			return node{} // This turns -0 into 0.
		}
		return node{x: x}
	case x >= 1<<63:
		return node{n: p.hi}
	}
	return p.fromInt(int64(max(math.Round(x), -1<<63)))
}

// convert is the leaf that stands for one of another parameter.
func (p *param) convert(from *param, v node) node {
	switch {
	case p.isText && from.isText:
		return p.fromInt(int64(strings.IndexByte(p.Alphabet, from.Alphabet[v.n])))
	case from.isReal:
		return p.fromFloat(v.x)
	}
	return p.fromInt(v.n)
}

// origin is the simplest leaf: zero, or the bound that is nearest to it.
func (p *param) origin() node { return p.fromInt(0) }

func (p *param) least() node    { return node{n: p.lo, x: p.Reals[0]} }
func (p *param) greatest() node { return node{n: p.hi, x: p.Reals[1]} }

// plus stops at the bounds.
func (p *param) plus(v node, step int64) node {
	if p.isReal {
		return p.fromFloat(v.x + float64(step))
	}
	sum := v.n + step
	if overflowed := (sum > v.n) != (step > 0); overflowed {
		return p.fromFloat(float64(step) * math.MaxFloat64)
	}
	return p.fromInt(sum)
}

// wholeStep rounds a step to an integer that is safe to negate.
func wholeStep(step float64) int64 { return int64(clamp(math.Round(step), -1<<62, 1<<62)) }
