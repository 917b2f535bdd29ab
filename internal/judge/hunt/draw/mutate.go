package draw

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Mutate returns an input a few small changes away. gap, unless it is 0, is how far some value that
// the secret works out from the input is from where it is wanted.
func (s *Space) Mutate(r *rand.Rand, base Input, gap float64) Input {
	in := base.clone()
	s.mutateOnce(r, in, gap)
	for oneIn(r, 3) {
		s.mutateOnce(r, in, gap)
	}
	return in
}

func (s *Space) mutateOnce(r *rand.Rand, in Input, gap float64) {
	i := r.IntN(len(in))
	p := &s.params[i]
	way := r.IntN(12)
	if way == 0 {
		s.relate(r, in)
		return
	}
	leaves := p.leaves(&in[i])
	if p.depth > 0 && (way < 4 || len(leaves) == 0) {
		p.reshape(r, &in[i])
		return
	}

	leaf := pick(r, leaves)
	sign := randomSign(r)
	var step float64
	switch {
	case way < 6:
		step = 1
	case way < 8 && gap > 0: // The secret may multiply the leaf by a small number.
		anyDivisor := float64(1 + r.IntN(100))
		step = gap / pick(r, []float64{1, 1, 1, 2, 3, 4, 10, anyDivisor})
	case way < 11: // of any order of magnitude
		step = math.Pow(math.Abs(p.randomReach(r))+1, r.Float64())
	default:
		*leaf = p.anyLeaf(r)
	}
	p.move(leaf, sign*step)
	s.perhapsMoveAnother(r, in, step)
}

// perhapsMoveAnother moves a second leaf in step, which can keep an equation true that the secret has
// already passed.
func (s *Space) perhapsMoveAnother(r *rand.Rand, in Input, step float64) {
	i := r.IntN(len(in))
	if !oneIn(r, 3) {
		return
	}
	p := &s.params[i]
	leaves := p.leaves(&in[i])
	if len(leaves) == 0 {
		return
	}
	leaf := pick(r, leaves)
	sign := randomSign(r)
	factor := float64(max(1, r.IntN(16)-5))
	p.move(leaf, math.Round(step)*sign*factor)
}

func (p *param) move(leaf *node, step float64) {
	if p.isReal {
		*leaf = p.fromFloat(leaf.x + step)
	} else {
		*leaf = p.plus(*leaf, wholeStep(step))
	}
}

// reshape adds, removes or swaps an item in one list, or at the same place in all of a level.
func (p *param) reshape(r *rand.Rand, arg *node) {
	const (
		grow = iota
		remove
	)
	level := r.IntN(p.depth)
	lists := nodesAt(arg, level)
	if len(lists) > 0 && oneIn(r, 2) {
		lists = []*node{pick(r, lists)}
	}
	way := r.IntN(3)
	// Each list takes these modulo its length.
	a, b := r.Int(), r.Int()
	addsRandomLeaf := level+1 == p.depth && b%2 == 0
	for _, list := range lists {
		n := len(list.items)
		switch {
		case n == 0 || way == grow:
			p.resize(list, level, n+1)
			if addsRandomLeaf && len(list.items) > n {
				list.items[n] = p.anyLeaf(r)
			}
		case way == remove && n > p.minLength(level):
			list.items = slices.Delete(list.items, a%n, a%n+1)
		default:
			list.items[a%n], list.items[b%n] = list.items[b%n], list.items[a%n]
		}
	}
}
