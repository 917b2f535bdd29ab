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
	Contrived // as Readable, but with the patterns, repeats and odd characters that chance seldom brings
)

// maxDepth is that of a string[][].
const maxDepth = 3

// longestShortList is for a parameter of depth 1, 2 and 3.
var longestShortList = [maxDepth]int{100, 12, 5}

// oneIn is true once in n times.
func oneIn(r *rand.Rand, n int) bool { return r.IntN(n) == 0 }

// pick draws an item. One that is listed twice comes up twice as often.
func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func randomSign(r *rand.Rand) float64 { return pick(r, []float64{1, -1}) }

// Random draws each argument in some style, and may then tie two of them together.
func (s *Space) Random(r *rand.Rand, size Size) Input {
	in := make(Input, len(s.params))
	style := r.IntN(styleCount)
	for i := range in {
		p := &s.params[i]
		if oneIn(r, 2) {
			style = r.IntN(styleCount)
		}
		nextLeaf := p.leafSource(r, style)
		switch size {
		case Readable:
			nextLeaf = p.readableLeafSource(r)
		case Contrived:
			nextLeaf = p.contrivedLeafSource(r)
		}
		in[i] = p.randomTree(r, size, nextLeaf)
		if size != Readable && p.depth > 0 && oneIn(r, 2) {
			p.imposePattern(r, &in[i])
		}
	}
	for size != Readable && oneIn(r, 4) {
		s.relate(r, in)
	}
	return in
}

// randomTree is rectangular more often than not, as most puzzles on rows want, and at times square.
func (p *param) randomTree(r *rand.Rand, size Size, nextLeaf func() node) node {
	var lengths [maxDepth]int
	for level := range p.depth {
		lengths[level] = p.randomLength(r, level, size)
		if level > 0 && oneIn(r, 4) {
			lengths[level] = clamp(lengths[0], p.minLength(level), p.maxLength(level))
		}
	}
	ragged := size != Longest && oneIn(r, 3)
	var grow func(level int) node
	grow = func(level int) node {
		if level == p.depth {
			return nextLeaf()
		}
		length := lengths[level]
		if ragged && level > 0 {
			length = p.randomLength(r, level, size)
		}
		items := make([]node, length)
		for i := range items {
			items[i] = grow(level + 1)
		}
		return node{items: items}
	}
	return grow(0)
}

func (p *param) randomLength(r *rand.Rand, level int, size Size) int {
	lo, hi := p.minLength(level), p.maxLength(level)
	switch size {
	case Longest:
		return hi
	case Readable, Contrived:
		return clamp(2+r.IntN(p.longestReadable()-1), lo, hi)
	case Short:
		hi = clamp(longestShortList[p.depth-1], lo, hi)
	}
	switch r.IntN(10) {
	case 0:
		return hi
	case 1: // nearly the longest
		return max(lo, hi-r.IntN(3))
	case 2, 3: // nearly the shortest
		return min(hi, lo+r.IntN(8))
	case 4, 5: // of any order of magnitude
		return min(hi, lo+int(math.Pow(float64(hi-lo+2), r.Float64()))-1)
	}
	return lo + r.IntN(hi-lo+1)
}

// A pattern is a rule for the leaves of an argument.
type pattern int

const (
	ascending pattern = iota
	descending
	palindrome
	periodic
	arithmetic
	permutation
)

var patterns = []pattern{ascending, ascending, descending, palindrome, periodic, arithmetic, permutation}

// imposePattern makes an argument's leaves follow a rule, at times in all places but one.
func (p *param) imposePattern(r *rand.Rand, arg *node) {
	leaves := p.leaves(arg)
	values := make([]node, len(leaves))
	for i, leaf := range leaves {
		values[i] = *leaf
	}
	rule := pick(r, patterns)
	period := 1 + r.IntN(4)
	step := pick(r, []int64{1, 1, -1, 2, 3, 10})
	order := r.Perm(len(values))
	if rule == ascending || rule == descending {
		slices.SortFunc(values, func(a, b node) int { return cmp.Or(cmp.Compare(a.n, b.n), cmp.Compare(a.x, b.x)) })
	}
	for i, leaf := range leaves {
		mirror := len(values) - 1 - i
		switch rule {
		case ascending:
			*leaf = values[i]
		case descending:
			*leaf = values[mirror]
		case palindrome:
			*leaf = values[min(i, mirror)]
		case periodic:
			*leaf = values[i%period]
		case arithmetic:
			*leaf = p.plus(values[0], int64(i)*step)
		case permutation: // counted from 0 or from 1
			*leaf = p.fromInt(int64(order[i] + period%2))
		}
	}
	if len(leaves) > 0 && oneIn(r, 4) {
		exception := pick(r, leaves)
		*exception = p.anyLeaf(r)
	}
}
