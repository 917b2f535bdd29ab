// Package draw makes inputs for a puzzle: all of them, small ones, random ones, ones that hold a
// program's constants, and simpler ones. All lie within the parameters' bounds. Only the secret can
// say which of them are valid.
//
// Every argument is seen as a tree over numbers (tree.go). Its leaves are the scalars (leaf.go), and
// its lists are at levels, counted from 0 at the top. So one piece of code serves every type.
//
// Every choice comes from the generator that the caller gives, so the same seed draws the same inputs.
// A verdict rests on them: a change to what is drawn, or to the order in which the generator is asked,
// must raise corpusVersion in package hunt.
package draw

import (
	"strings"

	"quarry/internal/problem/puzzle"
)

// Space is the domain of a puzzle.
type Space struct {
	spec   *puzzle.Spec
	params []param
}

// param is a parameter seen as a tree.
type param struct {
	puzzle.Param
	depth  int // the level of its leaves
	isReal bool
	isText bool
	// These bound a leaf's n.
	lo, hi int64
	meter  *meter // if set, it bounds what resize adds
}

// NewSpace takes a spec whose bounds are in order.
func NewSpace(spec *puzzle.Spec) *Space {
	s := &Space{spec: spec}
	for _, declared := range spec.Params {
		s.params = append(s.params, newParam(declared))
	}
	return s
}

func newParam(declared puzzle.Param) param {
	p := param{
		Param: declared,
		depth: declared.Type.Depth(),
		lo:    declared.Integers[0],
		hi:    declared.Integers[1],
	}
	switch p.Type.Scalar() {
	case puzzle.Bool:
		p.hi = 1
	case puzzle.Char, puzzle.String:
		p.isText = true
		p.hi = int64(len(p.Alphabet) - 1)
	case puzzle.Double:
		p.isReal = true
	}
	return p
}

// Encode returns the wire form.
func (s *Space) Encode(in Input) string {
	args := make([]puzzle.Value, len(in))
	for i := range in {
		p := &s.params[i]
		args[i] = p.toValue(in[i], p.Type)
	}
	return s.spec.Encode(args)
}

func (p *param) toValue(v node, t puzzle.Type) puzzle.Value {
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
		items[i] = p.toValue(item, element)
	}
	return items
}

// Decode takes the wire form of an input that is within the bounds.
func (s *Space) Decode(encoded string) Input {
	args, _ := puzzle.Decode(encoded)
	in := make(Input, len(args))
	for i, arg := range args {
		in[i] = s.params[i].fromValue(arg)
	}
	return in
}

func (p *param) fromValue(value puzzle.Value) node {
	var v node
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
			v.items = append(v.items, p.fromValue(puzzle.Rune(c)))
		}
	case []puzzle.Value:
		for _, item := range value {
			v.items = append(v.items, p.fromValue(item))
		}
	}
	return v
}
