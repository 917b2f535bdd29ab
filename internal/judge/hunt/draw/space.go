// Package draw makes inputs for a puzzle: all of them, small ones, random ones, ones that hold a
// program's constants, and simpler ones. All lie within the parameters' bounds. Only the secret can
// say which of them are valid.
//
// Every choice comes from the generator that the caller gives, so the same seed draws the same inputs.
package draw

import (
	"math"
	"slices"
	"strings"

	"quarry/internal/problem/puzzle"
)

// node is an argument or a part of one. Every type is a tree over numbers: a string is an array of
// positions in the alphabet, and a bool is 0 or 1.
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

// param is a parameter seen as such a tree.
type param struct {
	puzzle.Param
	depth  int
	real   bool
	text   bool
	lo, hi int64  // of n
	meter  *meter // if set, it bounds what resize adds
}

// Space is the domain of a puzzle.
type Space struct {
	spec   *puzzle.Spec
	params []param
}

// NewSpace takes a spec whose bounds are in order.
func NewSpace(spec *puzzle.Spec) *Space {
	s := &Space{spec: spec}
	for _, p := range spec.Params {
		q := param{Param: p, depth: p.Type.Depth(), lo: p.Integers[0], hi: p.Integers[1]}
		switch p.Type.Scalar() {
		case puzzle.Bool:
			q.hi = 1
		case puzzle.Char, puzzle.String:
			q.text, q.hi = true, int64(len(p.Alphabet)-1)
		case puzzle.Double:
			q.real = true
		}
		s.params = append(s.params, q)
	}
	return s
}

// Encode returns the wire form.
func (s *Space) Encode(in Input) string {
	args := make([]puzzle.Value, len(in))
	for i := range in {
		args[i] = s.params[i].value(in[i], s.params[i].Type)
	}
	return s.spec.Encode(args)
}

func (p *param) value(v node, t puzzle.Type) puzzle.Value {
	switch t {
	case puzzle.Bool:
		return v.n != 0
	case puzzle.Int, puzzle.Long:
		return v.n
	case puzzle.Double:
		return v.x
	case puzzle.Char:
		return puzzle.Rune(p.Alphabet[v.n])
	case puzzle.String:
		text := make([]byte, len(v.items))
		for i, c := range v.items {
			text[i] = p.Alphabet[c.n]
		}
		return string(text)
	}
	element, _ := t.Element()
	items := make([]puzzle.Value, len(v.items))
	for i, item := range v.items {
		items[i] = p.value(item, element)
	}
	return items
}

// Decode takes the wire form of an input that is within the bounds.
func (s *Space) Decode(encoded string) Input {
	args, _ := puzzle.Decode(encoded)
	in := make(Input, len(args))
	for i, arg := range args {
		in[i] = s.params[i].node(arg)
	}
	return in
}

func (p *param) node(value puzzle.Value) (v node) {
	switch value := value.(type) {
	case bool:
		if value {
			v.n = 1
		}
	case int64:
		v.n = value
	case float64:
		v.x = value
	case puzzle.Rune:
		v.n = int64(strings.IndexRune(p.Alphabet, rune(value)))
	case string:
		for _, c := range value {
			v.items = append(v.items, p.node(puzzle.Rune(c)))
		}
	case []puzzle.Value:
		for _, item := range value {
			v.items = append(v.items, p.node(item))
		}
	}
	return v
}

// whole is the leaf nearest to an integer, and number the one nearest to a real.
func (p *param) whole(n int64) node {
	if p.real {
		return p.number(float64(n))
	}
	return node{n: min(max(n, p.lo), p.hi)}
}

func (p *param) number(x float64) node {
	switch {
	case math.IsNaN(x):
		return p.origin()
	case p.real:
		if x = min(max(x, p.Reals[0]), p.Reals[1]); x == 0 {
			return node{} // and not -0
		}
		return node{x: x}
	case x >= 1<<63:
		return node{n: p.hi}
	}
	return p.whole(int64(max(math.Round(x), -1<<63)))
}

// origin is the simplest leaf.
func (p *param) origin() node { return p.whole(0) }

func (p *param) least() node    { return node{n: p.lo, x: p.Reals[0]} }
func (p *param) greatest() node { return node{n: p.hi, x: p.Reals[1]} }

func (v node) float() float64 { return float64(v.n) + v.x }

func (v node) same(w node) bool { return v.n == w.n && v.x == w.x }

// plus stops at the bounds.
func (p *param) plus(v node, step int64) node {
	if p.real {
		return p.number(v.x + float64(step))
	}
	if sum := v.n + step; sum > v.n == (step > 0) {
		return p.whole(sum)
	}
	return p.number(float64(step) * math.MaxFloat64)
}

// at lists the nodes that are level deep in an argument.
func at(v *node, level int) []*node {
	nodes := []*node{v}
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

func (p *param) leaves(v *node) []*node { return at(v, p.depth) }

// plain is the simplest node for a level.
func (p *param) plain(level int) node {
	if level == p.depth {
		return p.origin()
	}
	var v node
	unmetered := *p // whoever asks for the node has paid for all of it
	unmetered.meter = nil
	unmetered.resize(&v, level, 0)
	return v
}

// resize cuts a list or repeats its items, to as near the length as its bounds allow. It leaves
// the list as it is if a meter refuses.
func (p *param) resize(list *node, level, length int) {
	bounds, had := p.LengthAt(level), len(list.items)
	length = min(max(length, bounds[0]), bounds[1])
	if p.meter != nil && length > had && !p.meter.charge((length-had)*p.itemBytes(*list, level)) {
		return
	}
	for i := had; i < length; i++ {
		if had == 0 {
			list.items = append(list.items, p.plain(level+1))
		} else {
			list.items = append(list.items, list.items[i%had].clone())
		}
	}
	list.items = list.items[:length]
}

// Weight orders inputs from the simplest: by their number of parts, and then by how far their
// leaves are from the origin.
type Weight [2]float64

// Compare is for sorting.
func (w Weight) Compare(other Weight) int { return slices.Compare(w[:], other[:]) }

// Weigh returns an input's weight.
func (s *Space) Weigh(in Input) (w Weight) {
	for i := range in {
		s.params[i].weigh(in[i], 0, &w)
	}
	return w
}

func (p *param) weigh(v node, level int, w *Weight) {
	w[0]++
	for _, item := range v.items {
		p.weigh(item, level+1, w)
	}
	if level < p.depth {
		return
	}
	w[1] += math.Log2(1 + math.Abs(v.float()-p.origin().float()))
	if v.float() < 0 {
		w[1] += 0.25
	}
	for scale := 1.0; scale < 1e18 && math.Round(v.x*scale)/scale != v.x; scale *= 10 {
		w[1] += 3 // per decimal place
	}
}
