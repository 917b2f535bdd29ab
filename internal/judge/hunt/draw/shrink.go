package draw

import (
	"iter"
	"math"
	"slices"
)

const (
	// maxWork bounds the parts that one call of Simpler copies, so that a long input gets fewer
	// candidates, and bolder ones.
	maxWork = 300_000
	// A list is cut into at least minPieces and at most maxPieces, as the work allows.
	minPieces = 2
	maxPieces = 32
)

// Simpler returns inputs that weigh less than the given one, lightest first, in wire form.
func (s *Space) Simpler(encoded string) []string {
	original := s.Decode(encoded)
	weight := s.Weigh(original)
	h := shrinker{
		space:    s,
		original: original,
		weight:   weight,
		pieces:   clamp(maxWork/weight.parts/8/len(original), minPieces, maxPieces),
		seen:     map[string]bool{},
	}
	for i := range original {
		for level := range s.params[i].depth {
			h.shortenEachList(i, level)
			h.shortenAllLists(i, level)
		}
		h.simplifyTogether(i)
		h.simplifyEach(i)
	}
	h.simplifyEqualLeaves()

	slices.SortStableFunc(h.found, func(a, b candidate) int { return a.weight.Compare(b.weight) })
	inputs := make([]string, len(h.found))
	for i, c := range h.found {
		inputs[i] = c.input
	}
	return inputs
}

type candidate struct {
	input  string
	weight Weight
}

// shrinker is the state of one call of Simpler.
type shrinker struct {
	space    *Space
	original Input
	weight   Weight
	pieces   int // the most that a list is cut into
	seen     map[string]bool
	found    []candidate
}

// try changes a copy of the original, and keeps it if it is lighter and new.
func (h *shrinker) try(change func(Input)) {
	in := h.original.clone()
	change(in)
	weight := h.space.Weigh(in)
	if weight.Compare(h.weight) >= 0 {
		return
	}
	encoded := h.space.Encode(in)
	if !h.seen[encoded] {
		h.seen[encoded] = true
		h.found = append(h.found, candidate{input: encoded, weight: weight})
	}
}

// stretches yields the start and the end of the whole of n items, of its halves, its quarters and so on.
func (h *shrinker) stretches(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := n; size > 0 && n/size <= h.pieces; size /= 2 {
			for from := 0; from < n; from += size {
				if !yield(from, min(from+size, n)) {
					return
				}
			}
		}
	}
}

// cut removes as much of a stretch from a list as its least length allows.
func (p *param) cut(list *node, level, from, to int) {
	spare := len(list.items) - p.minLength(level)
	to = min(to, len(list.items), from+spare)
	if from < to {
		list.items = slices.Delete(list.items, from, to)
	}
}

// cutAll removes a stretch from all the lists of a level, which keeps rows equal.
func (p *param) cutAll(arg *node, level, from, to int) {
	for _, list := range nodesAt(arg, level) {
		p.cut(list, level, from, to)
	}
}

// shortenEachList cuts one list of a level at a time, where there are several but not many.
func (h *shrinker) shortenEachList(i, level int) {
	p := &h.space.params[i]
	lists := nodesAt(&h.original[i], level)
	if len(lists) <= 1 || len(lists) > h.pieces/4 {
		return
	}
	for k, list := range lists {
		for from, to := range h.stretches(len(list.items)) {
			h.try(func(in Input) { p.cut(nodesAt(&in[i], level)[k], level, from, to) })
		}
	}
}

// shortenAllLists removes a stretch from all the lists of a level, or all but that stretch.
func (h *shrinker) shortenAllLists(i, level int) {
	p := &h.space.params[i]
	longest := 0
	for _, list := range nodesAt(&h.original[i], level) {
		longest = max(longest, len(list.items))
	}
	for from, to := range h.stretches(longest) {
		h.try(func(in Input) { p.cutAll(&in[i], level, from, to) })
		h.try(func(in Input) {
			p.cutAll(&in[i], level, to, longest)
			p.cutAll(&in[i], level, 0, from)
		})
		if len(h.original) > 1 {
			h.try(func(in Input) { h.space.cutEverywhere(in, level, from, to, 1) })
			h.try(func(in Input) { h.space.cutEverywhere(in, level, from, to, 2) })
		}
	}
}

// cutEverywhere removes a stretch from every argument, since they may have to be equally long. Numbers
// may be indexes into them, and are moved down to match. With a stride of 2 only every other number is,
// since coordinates tend to come as row, column, row, column.
func (s *Space) cutEverywhere(in Input, level, from, to, stride int) {
	numbers := 0
	for i := range in {
		p := &s.params[i]
		if p.depth > level {
			p.cutAll(&in[i], level, from, to)
		}
		if !p.isNumber() {
			continue
		}
		if in[i].n >= int64(to) && numbers%stride == level%stride {
			in[i] = p.plus(in[i], int64(from-to))
		}
		numbers++
	}
}

// simplerLeaves lists the plainest leaves, rounder forms of v, and then up to steps leaves that come ever
// closer to v from the origin.
func (p *param) simplerLeaves(v node, steps int) []node {
	origin := p.origin()
	leaves := []node{
		origin, p.plus(origin, 1), p.plus(origin, -1), p.plus(origin, 2),
		p.fromFloat(-v.float()),
		p.fromFloat(math.Trunc(v.float() / 10)),
	}
	if p.isReal {
		for _, scale := range []float64{1, 10, 1000, 1e6} {
			leaves = append(leaves, p.fromFloat(math.Round(v.x*scale)/scale))
		}
	}
	step := (v.float() - origin.float()) / 2
	for taken := 0; taken < steps && math.Abs(step) >= 0.5; taken++ {
		leaves = append(leaves, p.plus(v, -wholeStep(step)))
		step /= 2
	}
	return leaves
}

// tryReplacing changes a stretch of one argument's leaves.
func (h *shrinker) tryReplacing(i, from, to int, replace func(node) node) {
	h.try(func(in Input) {
		for _, leaf := range h.space.params[i].leaves(&in[i])[from:to] {
			*leaf = replace(*leaf)
		}
	})
}

// simplifyTogether sets stretches of an argument's leaves to the origin, and replaces all of them by their
// ranks, their whole parts and their halves.
func (h *shrinker) simplifyTogether(i int) {
	p := &h.space.params[i]
	leaves := p.leaves(&h.original[i])
	for from, to := range h.stretches(len(leaves)) {
		h.tryReplacing(i, from, to, func(node) node { return p.origin() })
	}
	values := make([]float64, len(leaves))
	for k, leaf := range leaves {
		values[k] = leaf.float()
	}
	slices.Sort(values)
	values = slices.Compact(values)
	h.tryReplacing(i, 0, len(leaves), func(v node) node {
		rank, _ := slices.BinarySearch(values, v.float())
		return p.plus(p.origin(), int64(rank))
	})
	h.tryReplacing(i, 0, len(leaves), func(v node) node { return p.fromFloat(math.Trunc(v.float())) })
	h.tryReplacing(i, 0, len(leaves), func(v node) node { return p.fromFloat(math.Trunc(v.float() / 2)) })
}

// simplifyEach moves the first few of an argument's leaves towards the origin, one at a time.
func (h *shrinker) simplifyEach(i int) {
	p := &h.space.params[i]
	leaves := p.leaves(&h.original[i])
	moved := 0
	for k, leaf := range leaves {
		if leaf.same(p.origin()) {
			continue
		}
		for _, simpler := range p.simplerLeaves(*leaf, max(2, 128/len(leaves))) {
			h.tryReplacing(i, k, k+1, func(node) node { return simpler })
		}
		moved++
		if moved == h.pieces {
			return
		}
	}
}

// simplifyEqualLeaves moves equal leaves together, in all arguments, so that a tie stays one.
func (h *shrinker) simplifyEqualLeaves() {
	counts := map[float64]int{}
	for i := range h.original {
		p := &h.space.params[i]
		for _, leaf := range p.leaves(&h.original[i]) {
			counts[leaf.float()]++
			isFirstRepeat := counts[leaf.float()] == 2
			if !isFirstRepeat || len(counts) > h.pieces {
				continue
			}
			for _, simpler := range p.simplerLeaves(*leaf, 16) {
				h.try(func(in Input) { h.space.replaceEverywhere(in, p, *leaf, simpler) })
			}
		}
	}
}

// replaceEverywhere takes two leaves of the parameter from, and puts the second wherever an argument has
// the first. Text stands only for text.
func (s *Space) replaceEverywhere(in Input, from *param, old, replacement node) {
	for i := range in {
		p := &s.params[i]
		if p.isText != from.isText {
			continue
		}
		for _, leaf := range p.leaves(&in[i]) {
			if leaf.same(p.convert(from, old)) {
				*leaf = p.convert(from, replacement)
			}
		}
	}
}
