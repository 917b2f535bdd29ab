package draw

import (
	"cmp"
	"math"
	"slices"
)

// maxWork bounds the parts that one call of Simpler copies, so that a long input gets fewer
// candidates, and bolder ones.
const maxWork = 300_000

// Simpler returns inputs that weigh less than the given one, lightest first, in wire form.
func (s *Space) Simpler(encoded string) []string {
	from := s.Decode(encoded)
	weight := s.Weigh(from)
	h := shrinker{Space: s, from: from, weight: weight, seen: map[string]bool{}}
	h.pieces = min(max(2, maxWork/int(weight[0])/8/len(from)), 32)
	for i := range from {
		for level := range s.params[i].depth {
			h.shorten(i, level)
		}
		h.simplify(i)
	}
	h.simplifyAlike()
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

type shrinker struct {
	*Space
	from   Input
	weight Weight
	pieces int // the most that a list is cut into
	seen   map[string]bool
	found  []candidate
}

func (h *shrinker) try(change func(Input)) {
	in := h.from.clone()
	change(in)
	if weight := h.Weigh(in); weight.Compare(h.weight) < 0 {
		if encoded := h.Encode(in); !h.seen[encoded] {
			h.seen[encoded], h.found = true, append(h.found, candidate{encoded, weight})
		}
	}
}

// stretches calls visit for the whole of n items, its halves, its quarters and so on.
func (h *shrinker) stretches(n int, visit func(from, to int)) {
	for size := n; size > 0 && n/size <= h.pieces; size /= 2 {
		for from := 0; from < n; from += size {
			visit(from, min(from+size, n))
		}
	}
}

// shorten removes stretches from all the lists of a level at once, which keeps rows equal, and from
// single lists. Other arguments may have to be as long, or be indexes into this one.
func (h *shrinker) shorten(i, level int) {
	p, lists := &h.params[i], at(&h.from[i], level)
	cut := func(p *param, list *node, from, to int) {
		to = min(to, len(list.items), from+len(list.items)-p.LengthAt(level)[0])
		if from < to {
			list.items = slices.Delete(list.items, from, to)
		}
	}
	longest := 0
	for k, list := range lists {
		if longest = max(longest, len(list.items)); len(lists) > 1 && len(lists) <= h.pieces/4 {
			h.stretches(len(list.items), func(from, to int) { h.try(func(in Input) { cut(p, at(&in[i], level)[k], from, to) }) })
		}
	}
	h.stretches(longest, func(from, to int) {
		cutAll := func(in Input, k, from, to int) {
			for _, list := range at(&in[k], level) {
				cut(&h.params[k], list, from, to)
			}
		}
		h.try(func(in Input) { cutAll(in, i, from, to) })
		h.try(func(in Input) { cutAll(in, i, to, longest); cutAll(in, i, 0, from) })
		// Coordinates tend to come as row, column, row, column.
		for stride := 1; stride <= 2 && len(h.params) > 1; stride++ {
			h.try(func(in Input) {
				index := 0
				for k := range in {
					if q := &h.params[k]; q.depth > level {
						cutAll(in, k, from, to)
					} else if q.depth == 0 && !q.text {
						if index++; in[k].n >= int64(to) && (index-1)%stride == level%stride {
							in[k] = q.plus(in[k], int64(from-to))
						}
					}
				}
			})
		}
	})
}

// nearer lists leaves between v and the origin: that itself, then ever closer to v.
func (p *param) nearer(v node, count int) []node {
	origin := p.origin()
	leaves := []node{origin, p.plus(origin, 1), p.plus(origin, -1), p.plus(origin, 2), p.number(-v.float()), p.number(math.Trunc(v.float() / 10))}
	if p.real {
		for _, scale := range []float64{1, 10, 1000, 1e6} {
			leaves = append(leaves, p.number(math.Round(v.x*scale)/scale))
		}
	}
	var closer []node
	for step := (v.float() - origin.float()) / 2; math.Abs(step) >= 0.5; step /= 2 {
		closer = append(closer, p.plus(v, -int64(max(min(math.Round(step), 1<<62), -1<<62))))
	}
	return append(leaves, closer[:min(len(closer), count)]...)
}

// simplify moves one argument's leaves towards the origin: stretches of them, all by rank, and each.
func (h *shrinker) simplify(i int) {
	p := &h.params[i]
	leaves := p.leaves(&h.from[i])
	set := func(from, to int, value func(node) node) {
		h.try(func(in Input) {
			for _, leaf := range p.leaves(&in[i])[from:to] {
				*leaf = value(*leaf)
			}
		})
	}
	h.stretches(len(leaves), func(from, to int) { set(from, to, func(node) node { return p.origin() }) })
	values := make([]float64, len(leaves))
	for k, leaf := range leaves {
		values[k] = leaf.float()
	}
	slices.SortFunc(values, cmp.Compare)
	values = slices.Compact(values)
	set(0, len(leaves), func(v node) node {
		rank, _ := slices.BinarySearch(values, v.float())
		return p.plus(p.origin(), int64(rank))
	})
	set(0, len(leaves), func(v node) node { return p.number(math.Trunc(v.float())) })
	set(0, len(leaves), func(v node) node { return p.number(math.Trunc(v.float() / 2)) })
	room := h.pieces
	for k, leaf := range leaves {
		if leaf.same(p.origin()) || room == 0 {
			continue
		}
		room--
		for _, nearer := range p.nearer(*leaf, max(2, 128/len(leaves))) {
			set(k, k+1, func(node) node { return nearer })
		}
	}
}

// simplifyAlike moves equal leaves together, in all arguments, so that a tie stays one.
func (h *shrinker) simplifyAlike() {
	counts := map[float64]int{}
	for i := range h.from {
		p := &h.params[i]
		for _, leaf := range p.leaves(&h.from[i]) {
			if counts[leaf.float()]++; counts[leaf.float()] != 2 || len(counts) > h.pieces {
				continue
			}
			for _, nearer := range p.nearer(*leaf, 16) {
				h.try(func(in Input) {
					for k := range in {
						q := &h.params[k]
						for _, other := range q.leaves(&in[k]) {
							if q.text == p.text && other.same(q.take(p, *leaf)) {
								*other = q.take(p, nearer)
							}
						}
					}
				})
			}
		}
	}
}
