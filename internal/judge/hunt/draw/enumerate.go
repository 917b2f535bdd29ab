package draw

import (
	"math"
	"slices"
)

// All lists the whole space, or reports false if it has more than about limit inputs.
func (s *Space) All(limit int) ([]Input, bool) {
	if slices.ContainsFunc(s.params, func(p param) bool { return p.Reals[0] != p.Reals[1] }) {
		return nil, false
	}
	whole := s.subspace(math.MaxInt32, func(p *param) []node { return p.nearestToOrigin(limit + 1) })
	if !whole.fits(limit) {
		return nil, false
	}
	return whole.inputs(), true
}

// Small lists every input of several small parts of the space, from long lists over two values to
// short ones over many, and likewise over the bounds. No part has more than limit inputs.
func (s *Space) Small(limit int) []Input {
	const maxExtraLength = 16
	leafSets := []func(*param) []node{(*param).bounds, (*param).boundsAndNeighbours}
	for _, count := range []int{1, 2, 3, 4, 5, 8, 11, 25, 100, 600} {
		leafSets = append(leafSets, func(p *param) []node { return p.nearestToOrigin(count) })
	}
	var inputs []Input
	for _, leafSet := range leafSets {
		// The lists are as long as the limit allows.
		for part := s.subspace(maxExtraLength, leafSet); part.extraLength >= 0; part.extraLength-- {
			if part.fits(limit) {
				inputs = append(inputs, part.inputs()...)
				break
			}
		}
	}
	return inputs
}

func (p *param) bounds() []node { return []node{p.least(), p.greatest()} }

func (p *param) boundsAndNeighbours() []node {
	leaves := []node{
		p.least(), p.plus(p.least(), 1),
		p.fromInt(-1), p.fromInt(0), p.fromInt(1),
		p.plus(p.greatest(), -1), p.greatest(),
	}
	return slices.CompactFunc(leaves, node.same)
}

// nearestToOrigin lists up to count leaves, from the origin outwards.
func (p *param) nearestToOrigin(count int) []node {
	leaves := []node{p.origin()}
	highest, lowest := p.origin(), p.origin()
	for len(leaves) < count {
		had := len(leaves)
		if above := p.plus(highest, 1); !above.same(highest) {
			leaves = append(leaves, above)
			highest = above
		}
		if below := p.plus(lowest, -1); !below.same(lowest) {
			leaves = append(leaves, below)
			lowest = below
		}
		if len(leaves) == had {
			break
		}
	}
	return leaves[:min(count, len(leaves))]
}

// subspace is a finite part of a space: a few leaves per parameter, in lists that are at most
// extraLength longer than the shortest allowed.
type subspace struct {
	params      []param
	leaves      [][]node
	extraLength int
}

func (s *Space) subspace(extraLength int, leavesOf func(*param) []node) subspace {
	part := subspace{params: s.params, extraLength: extraLength}
	for i := range s.params {
		part.leaves = append(part.leaves, leavesOf(&s.params[i]))
	}
	return part
}

func (s subspace) lengths(p *param, level int) (shortest, longest int) {
	shortest = p.minLength(level)
	return shortest, min(p.maxLength(level), shortest+s.extraLength)
}

// fits reports whether there are at most limit inputs, where a long input counts as several.
func (s subspace) fits(limit int) bool {
	const leavesPerInput = 32
	inputs := 1.0
	mostLeaves := 0.0
	for i := range s.params {
		arguments, leaves := s.countArguments(i, float64(limit))
		inputs *= arguments
		mostLeaves += leaves
	}
	return inputs*max(1, mostLeaves/leavesPerInput) <= float64(limit)
}

// countArguments returns how many values a parameter takes, or some number above limit, and how many
// leaves the largest has.
func (s subspace) countArguments(i int, limit float64) (count, mostLeaves float64) {
	p := &s.params[i]
	count = float64(len(s.leaves[i]))
	mostLeaves = 1
	for level := p.depth - 1; level >= 0; level-- {
		shortest, longest := s.lengths(p, level)
		lists := 0.0
		for length := shortest; length <= longest && lists <= limit; length++ {
			lists += math.Pow(count, float64(length))
		}
		count = lists
		mostLeaves *= float64(longest)
	}
	return count, mostLeaves
}

func (s subspace) inputs() []Input {
	arguments := make([][]node, len(s.params))
	for i := range s.params {
		arguments[i] = s.nodes(i, 0)
	}
	var inputs []Input
	for _, tuple := range product(arguments) {
		inputs = append(inputs, tuple.items)
	}
	return inputs
}

// nodes lists all that a parameter can have at a level.
func (s subspace) nodes(i, level int) []node {
	p := &s.params[i]
	if level == p.depth {
		return s.leaves[i]
	}
	shortest, longest := s.lengths(p, level)
	// The items of a list that is always empty may be far too many to make.
	var items []node
	if longest > 0 {
		items = s.nodes(i, level+1)
	}
	var lists []node
	for length := shortest; length <= longest; length++ {
		lists = append(lists, product(slices.Repeat([][]node{items}, length))...)
	}
	return lists
}

// product lists every way to take one node from each choice. The results share their parts.
func product(choices [][]node) []node {
	total := 1
	for _, choice := range choices {
		total *= len(choice)
	}
	tuples := make([]node, total)
	for i := range tuples {
		// The digits of i choose the items, and the last changes fastest.
		items := make([]node, len(choices))
		digits := i
		for k, choice := range slices.Backward(choices) {
			items[k] = choice[digits%len(choice)]
			digits /= len(choice)
		}
		tuples[i].items = items
	}
	return tuples
}
