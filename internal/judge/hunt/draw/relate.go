package draw

import (
	"math/rand/v2"
	"slices"
)

// relate makes an argument, or a leaf of it, equal or adjacent to something else in the input.
func (s *Space) relate(r *rand.Rand, in Input) {
	target := r.IntN(len(in))
	source := r.IntN(len(in))
	if target == source && len(in) > 1 && !oneIn(r, 4) {
		source = (target + 1) % len(in)
	}
	p, from := &s.params[target], &s.params[source]

	if target != source && p.depth > 0 && from.depth > 0 && !oneIn(r, 3) {
		p.resize(&in[target], 0, len(in[source].items))
		if !oneIn(r, 4) {
			p.copyLeaves(r, &in[target], from, from.leaves(&in[source]))
		}
		return
	}
	leaves := p.leaves(&in[target])
	if len(leaves) == 0 {
		return
	}
	related := p.relatedLeaf(r, from, &in[source])
	leaf := pick(r, leaves)
	*leaf = p.beside(r, related)
}

// relatedLeaf is worked out from another argument.
func (p *param) relatedLeaf(r *rand.Rand, from *param, arg *node) node {
	sources := from.leaves(arg)
	length := int64(len(arg.items))
	way := r.IntN(8)
	switch {
	case from.depth > 0 && (way < 2 || len(sources) == 0): // its length
		return p.fromInt(length)
	case from.depth > 0 && way == 2: // an index into it
		return p.fromInt(r.Int64N(length))
	case way == 3: // the sum of two of its leaves
		return p.fromFloat(pick(r, sources).float() + pick(r, sources).float())
	case way == 4: // a multiple of one
		return p.fromFloat(pick(r, sources).float() * pick(r, []float64{-1, -1, 2, 3, 0.5}))
	}
	return p.convert(from, *pick(r, sources))
}

// copyLeaves makes an argument a copy of the sources: whole, reversed, shuffled, a stretch, or with one change.
func (p *param) copyLeaves(r *rand.Rand, arg *node, from *param, sources []*node) {
	const (
		reversed = iota
		shuffled
		stretch
		oneChange
	)
	way := r.IntN(6)
	switch {
	case len(sources) == 0:
		return
	case way == reversed:
		slices.Reverse(sources)
	case way == shuffled:
		r.Shuffle(len(sources), func(a, b int) { sources[a], sources[b] = sources[b], sources[a] })
	case way == stretch && p.depth == 1:
		sources = sources[r.IntN(len(sources)):]
		p.resize(arg, 0, 1+r.IntN(len(sources)))
	}
	leaves := p.leaves(arg)
	for i, leaf := range leaves {
		*leaf = p.convert(from, *sources[i%len(sources)])
	}
	if way == oneChange && len(leaves) > 0 {
		leaf := pick(r, leaves)
		*leaf = p.beside(r, *leaf)
	}
}
