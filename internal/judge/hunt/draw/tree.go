package draw

import "slices"

// node is an argument or a part of one: a list, or a leaf. A string is a list of positions in the
// alphabet, and a bool is 0 or 1.
type node struct {
	n     int64
	x     float64 // in place of n, for a double
	items []node
}

func (v node) clone() node {
	v.items = slices.Clone(v.items)
	for i, item := range v.items {
		v.items[i] = item.clone()
	}
	return v
}

// Input is a node per parameter.
type Input []node

func (in Input) clone() Input { return node{items: in}.clone().items }

// nodesAt lists the nodes that are level deep in an argument.
func nodesAt(arg *node, level int) []*node {
	nodes := []*node{arg}
	for range level {
		var next []*node
		for _, n := range nodes {
			for i := range n.items {
				next = append(next, &n.items[i])
			}
		}
		nodes = next
	}
	return nodes
}

func (p *param) leaves(arg *node) []*node { return nodesAt(arg, p.depth) }

func (p *param) minLength(level int) int { return p.LengthAt(level)[0] }
func (p *param) maxLength(level int) int { return p.LengthAt(level)[1] }

// simplest is the simplest node for a level.
func (p *param) simplest(level int) node {
	if level == p.depth {
		return p.origin()
	}
	// Whoever asks for the node has paid the meter for all of it.
	unmetered := *p
	unmetered.meter = nil
	var list node
	unmetered.resize(&list, level, 0)
	return list
}

// resize cuts a list or repeats its items, to as near the length as its bounds allow. It leaves
// the list as it is if a meter refuses.
func (p *param) resize(list *node, level, length int) {
	had := len(list.items)
	length = clamp(length, p.minLength(level), p.maxLength(level))
	if p.meter != nil && length > had && !p.meter.charge((length-had)*p.itemBytes(*list, level)) {
		return
	}
	for i := had; i < length; i++ {
		if had == 0 {
			list.items = append(list.items, p.simplest(level+1))
		} else {
			list.items = append(list.items, list.items[i%had].clone())
		}
	}
	list.items = list.items[:length]
}
