package puzzle

import (
	"fmt"
	"math"
	"strings"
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
const Printable = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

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
	Want  string // the bound, in no language
}

func (e *OutsideError) Error() string {
	return fmt.Sprintf("%s must have the %s %s", e.Param, e.Bound, e.Want)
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
	outside := func(bound string, want any) error {
		return &OutsideError{p.Name, bound, strings.Replace(fmt.Sprint(want), " ", ", ", 1)}
	}
	length := p.LengthAt(level)
	switch v := v.(type) {
	case int64:
		if v < p.Integers[0] || v > p.Integers[1] {
			return outside("range", p.Integers)
		}
	case float64:
		if !(v >= p.Reals[0] && v <= p.Reals[1]) || v == 0 && math.Signbit(v) {
			return outside("range", p.Reals)
		}
	case Rune:
		return p.checkText(string(v))
	case string:
		if err := p.checkText(v); err != nil || len(v) >= length[0] && len(v) <= length[1] {
			return err
		}
		return outside("length", length)
	case []Value:
		if len(v) < length[0] || len(v) > length[1] {
			return outside("length", length)
		}
		for _, item := range v {
			if err := p.check(item, level+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Param) checkText(text string) error {
	if strings.Trim(text, p.Alphabet) != "" {
		return &OutsideError{p.Name, "alphabet", `"` + p.Alphabet + `"`}
	}
	return nil
}
