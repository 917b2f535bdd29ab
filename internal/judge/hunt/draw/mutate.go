package draw

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// take is the leaf of p that stands for one of another parameter.
func (p *param) take(from *param, v node) node {
	switch {
	case p.text && from.text:
		return p.whole(int64(strings.IndexByte(p.Alphabet, from.Alphabet[v.n])))
	case from.real:
		return p.number(v.x)
	}
	return p.whole(v.n)
}

// relate makes an argument, or a leaf of it, equal or adjacent to something else in the input.
func (s *Space) relate(r *rand.Rand, in Input) {
	i, k := r.IntN(len(in)), r.IntN(len(in))
	if i == k && len(in) > 1 && r.IntN(4) > 0 {
		k = (i + 1) % len(in)
	}
	p, from := &s.params[i], &s.params[k]
	sources := from.leaves(&in[k])
	if i != k && p.depth > 0 && from.depth > 0 && r.IntN(3) > 0 {
		if p.resize(&in[i], 0, len(in[k].items)); r.IntN(4) > 0 {
			p.copyLeaves(r, &in[i], from, sources)
		}
		return
	}
	targets := p.leaves(&in[i])
	if len(targets) == 0 {
		return
	}
	var v node
	switch way := r.IntN(8); {
	case from.depth > 0 && (way < 2 || len(sources) == 0):
		v = p.whole(int64(len(in[k].items)))
	case from.depth > 0 && way == 2:
		v = p.whole(r.Int64N(int64(len(in[k].items))))
	case way == 3:
		v = p.number(pick(r, sources).float() + pick(r, sources).float())
	case way == 4:
		v = p.number(pick(r, sources).float() * pick(r, []float64{-1, -1, 2, 3, 0.5}))
	default:
		v = p.take(from, *pick(r, sources))
	}
	*pick(r, targets) = p.beside(r, v)
}

// copyLeaves makes v a copy of the sources: whole, reversed, shuffled, a stretch, or with one change.
func (p *param) copyLeaves(r *rand.Rand, v *node, from *param, sources []*node) {
	way := r.IntN(6)
	switch {
	case len(sources) == 0:
		return
	case way == 0:
		slices.Reverse(sources)
	case way == 1:
		r.Shuffle(len(sources), func(a, b int) { sources[a], sources[b] = sources[b], sources[a] })
	case way == 2 && p.depth == 1:
		sources = sources[r.IntN(len(sources)):]
		p.resize(v, 0, 1+r.IntN(len(sources)))
	}
	leaves := p.leaves(v)
	for i, leaf := range leaves {
		*leaf = p.take(from, *sources[i%len(sources)])
	}
	if way == 3 && len(leaves) > 0 {
		leaf := pick(r, leaves)
		*leaf = p.beside(r, *leaf)
	}
}

// Mutate returns an input a few small changes away. gap, unless it is 0, is how far some value that
// the secret works out from the input is from where it is wanted.
func (s *Space) Mutate(r *rand.Rand, base Input, gap float64) Input {
	in := base.clone()
	for again := true; again; again = r.IntN(3) == 0 {
		i := r.IntN(len(in))
		p, way := &s.params[i], r.IntN(12)
		leaves := p.leaves(&in[i])
		if way == 0 {
			s.relate(r, in)
			continue
		} else if p.depth > 0 && (way < 4 || len(leaves) == 0) {
			p.reshape(r, &in[i])
			continue
		}
		leaf, sign := pick(r, leaves), pick(r, []float64{1, -1})
		var step float64
		switch {
		case way < 6:
			step = 1
		case way < 8 && gap > 0:
			step = gap / pick(r, []float64{1, 1, 1, 2, 3, 4, 10, float64(1 + r.IntN(100))})
		case way < 11:
			step = math.Pow(math.Abs(p.reach(r))+1, r.Float64())
		default:
			*leaf = p.any(r)
		}
		p.move(leaf, sign*step)
		// Moving a second leaf in step can keep an equation true that the secret has already passed.
		if k := r.IntN(len(in)); r.IntN(3) == 0 {
			if others := s.params[k].leaves(&in[k]); len(others) > 0 {
				s.params[k].move(pick(r, others), math.Round(step)*pick(r, []float64{1, -1})*float64(max(1, r.IntN(16)-5)))
			}
		}
	}
	return in
}

func (p *param) move(leaf *node, step float64) {
	if p.real {
		*leaf = p.number(leaf.x + step)
	} else {
		*leaf = p.plus(*leaf, int64(max(min(math.Round(step), 1<<62), -1<<62)))
	}
}

// reshape adds, removes or moves an item in one list, or at the same place in all of a level.
func (p *param) reshape(r *rand.Rand, v *node) {
	level := r.IntN(p.depth)
	lists := at(v, level)
	if len(lists) > 0 && r.IntN(2) == 0 {
		lists = []*node{pick(r, lists)}
	}
	way, a, b := r.IntN(3), r.Int(), r.Int()
	for _, list := range lists {
		switch n := len(list.items); {
		case n == 0 || way == 0:
			if p.resize(list, level, n+1); len(list.items) > n && level+1 == p.depth && b%2 == 0 {
				list.items[n] = p.any(r)
			}
		case way == 1 && n > p.LengthAt(level)[0]:
			list.items = slices.Delete(list.items, a%n, a%n+1)
		default:
			list.items[a%n], list.items[b%n] = list.items[b%n], list.items[a%n]
		}
	}
}
