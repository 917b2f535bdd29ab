package puzzle

import (
	"fmt"
	"math"
	"strings"

	"quarry/internal/base/i18n"
)

// Param is a parameter and the values that it takes. Bounds are inclusive, and those that its type
// has no use for are zero.
type Param struct {
	Name     string     `json:"name"`
	Type     Type       `json:"type"`
	Integers [2]int64   `json:"integers,omitzero"`
	Reals    [2]float64 `json:"reals,omitzero"`
	Alphabet string     `json:"alphabet,omitempty"` // simplest first
	// Length bounds the outer array or a lone string, and InnerLength all that is inside an array.
	Length      [2]int `json:"length,omitzero"`
	InnerLength [2]int `json:"inner_length,omitzero"`
}

// Printable is the widest alphabet.
const Printable = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" +
	" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// LengthAt bounds the arrays or strings that are level deep in the argument.
func (p *Param) LengthAt(level int) [2]int {
	if level == 0 {
		return p.Length
	}
	return p.InnerLength
}

// MaxElements counts the numbers or characters in the largest argument.
func (p *Param) MaxElements() float64 {
	n := 1.0
	for level := range p.Type.Depth() {
		n *= float64(max(1, p.LengthAt(level)[1]))
	}
	return n
}

// Range is the least and the greatest number, or nil for a type that holds none.
func (p *Param) Range() []Value {
	switch p.Type.Scalar() {
	case Int, Long:
		return []Value{p.Integers[0], p.Integers[1]}
	case Double:
		return []Value{p.Reals[0], p.Reals[1]}
	}
	return nil
}

// OutsideError says which bound an argument breaks.
type OutsideError struct {
	Param string
	Bound string // "type", "range", "alphabet" or "length"
	Want  string // the bound, written with no words
}

func (e *OutsideError) Error() string { return e.Message().String() }

// Message can be worded in any language.
func (e *OutsideError) Message() i18n.Message {
	return i18n.Say("puzzle.out_of_bounds", "name", e.Param, "key", e.Bound, "bounds", e.Want)
}

// Check returns an *OutsideError unless arguments of the right types are within the bounds.
func (s *Spec) Check(args []Value) error {
	for i := range s.Params {
		if err := s.Params[i].check(args[i], 0); err != nil {
			return err
		}
	}
	return nil
}

func (p *Param) check(v Value, level int) error {
	switch v := v.(type) {
	case int64:
		if v < p.Integers[0] || v > p.Integers[1] {
			return p.outside("range", formatBounds(p.Integers))
		}
	case float64:
		// NaN fails every comparison, so this tests for within, not for outside.
		within := v >= p.Reals[0] && v <= p.Reals[1]
		negativeZero := v == 0 && math.Signbit(v)
		if !within || negativeZero {
			return p.outside("range", formatBounds(p.Reals))
		}
	case Rune:
		return p.checkAlphabet(string(v))
	case string:
		if err := p.checkAlphabet(v); err != nil {
			return err
		}
		return p.checkLength(len(v), level)
	case []Value:
		if err := p.checkLength(len(v), level); err != nil {
			return err
		}
		for _, item := range v {
			if err := p.check(item, level+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Param) checkAlphabet(text string) error {
	if strings.Trim(text, p.Alphabet) != "" {
		return p.outside("alphabet", `"`+p.Alphabet+`"`)
	}
	return nil
}

func (p *Param) checkLength(length, level int) error {
	bounds := p.LengthAt(level)
	if length < bounds[0] || length > bounds[1] {
		return p.outside("length", formatBounds(bounds))
	}
	return nil
}

func (p *Param) outside(bound, want string) error {
	return &OutsideError{Param: p.Name, Bound: bound, Want: want}
}

func formatBounds[T any](bounds [2]T) string { return fmt.Sprintf("[%v, %v]", bounds[0], bounds[1]) }
