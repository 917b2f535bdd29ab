package draw

import (
	"math"
	"slices"
)

// part is a finite part of a space: a few leaves per parameter, in lists that are at most extra
// longer than the shortest allowed.
type part struct {
	*Space
	leaves [][]node
	extra  int
}

func (t part) lengths(p *param, level int) (from, to int) {
	bounds := p.LengthAt(level)
	return bounds[0], min(bounds[1], bounds[0]+t.extra)
}

// count is the number of inputs, or some number above limit. Long inputs count as several.
func (t part) count(limit float64) float64 {
	total, longest := 1.0, 0.0
	for i := range t.params {
		p, n, size := &t.params[i], float64(len(t.leaves[i])), 1.0
		for level := p.depth - 1; level >= 0; level-- {
			from, to := t.lengths(p, level)
			sum := 0.0
			for length := from; length <= to && sum <= limit; length++ {
				sum += math.Pow(n, float64(length))
			}
			n, size = sum, size*float64(to)
		}
		total, longest = total*n, longest+size
	}
	return total * max(1, longest/32)
}

func (t part) inputs() []Input {
	choices := make([][]node, len(t.params))
	for i := range t.params {
		p := &t.params[i]
		choices[i] = t.leaves[i]
		used := 0 // the items of a list that is always empty may be far too many to make
		for to := 1; used < p.depth && to > 0; used++ {
			_, to = t.lengths(p, used)
		}
		for level := used - 1; level >= 0; level-- {
			var lists []node
			for length, to := t.lengths(p, level); length <= to; length++ {
				lists = append(lists, product(slices.Repeat([][]node{choices[i]}, length))...)
			}
			choices[i] = lists
		}
	}
	var inputs []Input
	for _, tuple := range product(choices) {
		inputs = append(inputs, tuple.items)
	}
	return inputs
}

// product lists every way to take one node from each choice. The results share their parts.
func product(choices [][]node) []node {
	total := 1
	for _, choice := range choices {
		total *= len(choice)
	}
	tuples := make([]node, total)
	for i := range tuples {
		items, rest := make([]node, len(choices)), i
		for k, choice := range slices.Backward(choices) {
			items[k], rest = choice[rest%len(choice)], rest/len(choice)
		}
		tuples[i].items = items
	}
	return tuples
}

// nearest lists up to count leaves, from the origin outwards.
func (p *param) nearest(count int) []node {
	leaves := []node{p.origin()}
	up, down := p.origin(), p.origin()
	for grew := true; grew && len(leaves) < count; {
		above, below := p.plus(up, 1), p.plus(down, -1)
		if grew = false; !above.same(up) {
			leaves, up, grew = append(leaves, above), above, true
		}
		if !below.same(down) {
			leaves, down, grew = append(leaves, below), below, true
		}
	}
	return leaves[:min(count, len(leaves))]
}

func (s *Space) part(extra int, leaves func(*param) []node) part {
	t := part{Space: s, extra: extra}
	for i := range s.params {
		t.leaves = append(t.leaves, leaves(&s.params[i]))
	}
	return t
}

// All lists the whole space, or reports false if it has more than about limit inputs.
func (s *Space) All(limit int) ([]Input, bool) {
	if slices.ContainsFunc(s.params, func(p param) bool { return p.Reals[0] != p.Reals[1] }) {
		return nil, false
	}
	t := s.part(math.MaxInt32, func(p *param) []node { return p.nearest(limit + 1) })
	if t.count(float64(limit)) > float64(limit) {
		return nil, false
	}
	return t.inputs(), true
}

// Small lists every input of several small parts of the space, from long lists over two values to
// short ones over many, and likewise over the bounds. No part has more than limit inputs.
func (s *Space) Small(limit int) (inputs []Input) {
	alphabets := []func(*param) []node{
		func(p *param) []node { return []node{p.least(), p.greatest()} },
		func(p *param) []node {
			edges := []node{p.least(), p.plus(p.least(), 1), p.whole(-1), p.whole(0), p.whole(1), p.plus(p.greatest(), -1), p.greatest()}
			return slices.CompactFunc(edges, node.same)
		},
	}
	for _, count := range []int{1, 2, 3, 4, 5, 8, 11, 25, 100, 600} {
		alphabets = append(alphabets, func(p *param) []node { return p.nearest(count) })
	}
	for _, alphabet := range alphabets {
		for t := s.part(16, alphabet); t.extra >= 0; t.extra-- {
			if t.count(float64(limit)) <= float64(limit) {
				inputs = append(inputs, t.inputs()...)
				break
			}
		}
	}
	return inputs
}
