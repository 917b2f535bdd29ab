package draw

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Size is how large a random input is.
type Size int

// The sizes.
const (
	Readable Size = iota // for a person to work out by hand
	Short                // up to about a hundred elements
	Any
	Longest
)

// Random draws each argument in some style, and may then tie two of them together.
func (s *Space) Random(r *rand.Rand, size Size) Input {
	in, style := make(Input, len(s.params)), r.IntN(styles)
	for i := range in {
		p := &s.params[i]
		if r.IntN(2) == 0 {
			style = r.IntN(styles)
		}
		leaf := p.style(r, style)
		if size == Readable {
			leaf = p.readable(r)
		}
		in[i] = p.tree(r, size, leaf)
		if size != Readable && p.depth > 0 && r.IntN(2) == 0 {
			p.arrange(r, &in[i])
		}
	}
	for size != Readable && r.IntN(4) == 0 {
		s.relate(r, in)
	}
	return in
}

// tree is rectangular more often than not, as most puzzles on rows want.
func (p *param) tree(r *rand.Rand, size Size, leaf func() node) node {
	var fixed [3]int
	for level := range p.depth {
		if fixed[level] = p.length(r, level, size); level > 0 && r.IntN(4) == 0 {
			fixed[level] = min(max(fixed[0], p.InnerLength[0]), p.InnerLength[1])
		}
	}
	ragged := size != Longest && r.IntN(3) == 0
	var grow func(level int) node
	grow = func(level int) node {
		if level == p.depth {
			return leaf()
		}
		length := fixed[level]
		if ragged && level > 0 {
			length = p.length(r, level, size)
		}
		items := make([]node, length)
		for i := range items {
			items[i] = grow(level + 1)
		}
		return node{items: items}
	}
	return grow(0)
}

func (p *param) length(r *rand.Rand, level int, size Size) int {
	lo, hi := p.LengthAt(level)[0], p.LengthAt(level)[1]
	switch size {
	case Longest:
		return hi
	case Readable:
		spread := []int{5, 3, 2}[p.depth-1]
		if p.text && p.depth == 1 {
			spread = 8
		}
		return min(max(2+r.IntN(spread), lo), hi)
	case Short:
		hi = max(lo, min(hi, []int{100, 12, 5}[p.depth-1]))
	}
	switch r.IntN(10) {
	case 0:
		return hi
	case 1:
		return max(lo, hi-r.IntN(3))
	case 2, 3:
		return min(hi, lo+r.IntN(8))
	case 4, 5:
		return min(hi, lo+int(math.Pow(float64(hi-lo+2), r.Float64()))-1)
	}
	return lo + r.IntN(hi-lo+1)
}

const styles = 8

// style returns a source of leaves that have something in common.
func (p *param) style(r *rand.Rand, style int) func() node {
	switch style {
	case 0, 1:
		return func() node { return p.uniform(r) }
	case 2:
		return func() node { return p.logScale(r) }
	case 3:
		spread := int64(2 + r.IntN(20))
		return func() node { return p.fraction(r, p.plus(p.origin(), r.Int64N(2*spread+1)-spread/int64(1+r.IntN(8)))) }
	case 4:
		return func() node { return p.edge(r) }
	case 5:
		centre := p.any(r)
		return func() node { return p.beside(r, centre) }
	case 6: // many repeats
		pool := []node{p.any(r), p.any(r), p.any(r), p.any(r)}[:1+r.IntN(4)]
		return func() node { return pick(r, pool) }
	}
	usual, share := p.any(r), r.Float64()
	return func() node {
		if r.Float64() < share {
			return usual
		}
		return p.uniform(r)
	}
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (p *param) any(r *rand.Rand) node {
	return pick(r, []func(*rand.Rand) node{p.uniform, p.uniform, p.logScale, p.edge})(r)
}

func (p *param) uniform(r *rand.Rand) node {
	if p.real {
		share := r.Float64()
		return p.rounded(r, p.Reals[0]*share+p.Reals[1]*(1-share))
	}
	if span := uint64(p.hi-p.lo) + 1; span != 0 {
		return node{n: p.lo + int64(r.Uint64N(span))}
	}
	return node{n: int64(r.Uint64())}
}

func (p *param) rounded(r *rand.Rand, x float64) node {
	if scale := pick(r, []float64{0, 0, 1, 2, 10, 100}); scale != 0 && math.Abs(x) < 1e15 {
		x = math.Round(x*scale) / scale
	}
	return p.number(x)
}

func (p *param) fraction(r *rand.Rand, v node) node {
	if !p.real {
		return v
	}
	return p.number(v.x + pick(r, []float64{0, 0, 0.5, 0.25, 0.1}))
}

// reach is how far the bound on one side is from the origin.
func (p *param) reach(r *rand.Rand) float64 {
	up, down := p.greatest().float()-p.origin().float(), p.least().float()-p.origin().float()
	if up == 0 || down != 0 && r.IntN(2) == 0 {
		return down
	}
	return up
}

func (p *param) logScale(r *rand.Rand) node {
	reach := p.reach(r)
	size := math.Pow(math.Abs(reach)+1, r.Float64()) - 1
	if p.real && r.IntN(4) == 0 {
		return p.number(p.origin().x + math.Copysign(math.Pow(10, -12*r.Float64()), reach))
	}
	return p.beside(r, p.rounded(r, p.origin().float()+math.Copysign(size, reach)))
}

// edge is at or beside a bound, zero, or a power: where overflow and rounding show.
func (p *param) edge(r *rand.Rand) node {
	reach := p.reach(r)
	base, v := pick(r, []float64{2, 2, 10}), p.origin()
	switch r.IntN(6) {
	case 0:
		v = p.least()
	case 1:
		v = p.greatest()
	case 2, 3:
		v = p.number(math.Copysign(math.Pow(base, math.Round(r.Float64()*math.Log(math.Abs(reach)+1)/math.Log(base))), reach))
	case 4:
		root := math.Floor(math.Pow(math.Abs(reach)+1, r.Float64()/2))
		if v = p.number(root * root); root < 3e9 {
			v = p.whole(int64(root) * int64(root))
		}
	}
	return p.beside(r, v)
}

func (p *param) beside(r *rand.Rand, v node) node {
	if p.real && r.IntN(4) == 0 {
		return p.number(v.x + pick(r, []float64{1, -1})*pick(r, []float64{0.5, 1e-3, 1e-7, 1e-10}))
	}
	return p.plus(v, pick(r, []int64{0, 0, 0, 0, 1, -1, 1, -1, 2, -2}))
}

// readable leaves have a few digits.
func (p *param) readable(r *rand.Rand) func() node {
	spread := pick(r, []int64{10, 10, 20, 50})
	if p.text {
		spread = 27
	} else if p.depth == 0 && p.hi > 1e6 {
		spread = pick(r, []int64{20, 100, 1000, 100_000})
	}
	return func() node {
		step := r.Int64N(spread)
		if p.greatest().same(p.origin()) || p.least().float() < 0 && r.IntN(6) == 0 {
			step = -step
		}
		v := p.plus(p.origin(), step)
		if v.float() != p.origin().float()+float64(step) { // the range is narrower
			return p.uniform(r)
		}
		if p.real && r.IntN(3) == 0 {
			v = p.number(v.x + 0.5)
		}
		return v
	}
}

// arrange puts an argument's leaves in some order, or makes them follow a rule.
func (p *param) arrange(r *rand.Rand, v *node) {
	leaves := p.leaves(v)
	values := make([]node, len(leaves))
	for i, leaf := range leaves {
		values[i] = *leaf
	}
	rule, period, step := r.IntN(7), 1+r.IntN(4), pick(r, []int64{1, 1, -1, 2, 3, 10})
	if rule <= 2 {
		slices.SortFunc(values, func(a, b node) int { return cmp.Or(cmp.Compare(a.n, b.n), cmp.Compare(a.x, b.x)) })
	}
	order := r.Perm(len(values))
	for i, leaf := range leaves {
		mirror := len(values) - 1 - i
		switch rule {
		case 0, 1:
			*leaf = values[i]
		case 2:
			*leaf = values[mirror]
		case 3:
			*leaf = values[min(i, mirror)]
		case 4:
			*leaf = values[i%period]
		case 5:
			*leaf = p.plus(values[0], int64(i)*step)
		case 6:
			*leaf = p.whole(int64(order[i] + period%2))
		}
	}
	if len(leaves) > 0 && r.IntN(4) == 0 { // all but one place
		*pick(r, leaves) = p.any(r)
	}
}
