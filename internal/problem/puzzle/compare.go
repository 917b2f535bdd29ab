package puzzle

import (
	"math"
	"unicode/utf8"
)

// Conform returns a result as a value of type t, and reports whether all of it is one. It forgives
// what languages differ in: a whole double for an integer and the reverse, a one-character string
// for a char, and null for an empty array.
func Conform(t Type, v Value) (Value, bool) {
	if element, isArray := t.Element(); isArray {
		items, ok := v.([]Value)
		if !ok && v != nil {
			return v, false
		}
		conformed, all := make([]Value, len(items)), true
		for i, item := range items {
			conformed[i], ok = Conform(element, item)
			all = all && ok
		}
		return conformed, all
	}
	switch v := v.(type) {
	case bool:
		return v, t == Bool
	case int64:
		if t == Double {
			return float64(v), true
		}
		return v, t == Long || t == Int && v == int64(int32(v))
	case float64:
		if (t == Int || t == Long) && v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			return Conform(t, int64(v))
		}
		return v, t == Double
	case Rune:
		return v, t == Char
	case string:
		if r, size := utf8.DecodeRuneInString(v); t == Char && size > 0 && size == len(v) {
			return Rune(r), true
		}
		return v, t == String
	}
	return v, false
}

// firstDifference takes conformed values. Its path holds the indexes that lead to the difference,
// and at an element that only one side has, the other is missing{}.
func (s *Spec) firstDifference(want, got Value) (path []int, wantThere, gotThere Value, differ bool) {
	switch want := want.(type) {
	case []Value:
		items, ok := got.([]Value)
		if !ok {
			break
		}
		for i := range max(len(want), len(items)) {
			if path, w, g, differ := s.firstDifference(at(want, i), at(items, i)); differ {
				return append([]int{i}, path...), w, g, true
			}
		}
		return nil, nil, nil, false
	case float64:
		if got, ok := got.(float64); ok && s.near(want, got) {
			return nil, nil, nil, false
		}
	default:
		if want == got { // an array differs in type from a scalar, so is never compared
			return nil, nil, nil, false
		}
	}
	return nil, want, got, true
}

type missing struct{}

func at(items []Value, i int) Value {
	if i < len(items) {
		return items[i]
	}
	return missing{}
}

// NaN fails every comparison, so near tests for close, not for far.
func (s *Spec) near(want, got float64) bool {
	return want == got || math.IsNaN(want) && math.IsNaN(got) ||
		!math.IsInf(want, 0) && math.Abs(want-got) <= s.Tolerance*max(1, math.Abs(want))
}

// Result reads a result from its wire form, and reports whether it has the puzzle's return type.
func (s *Spec) Result(encoded string) (Value, bool) {
	values, err := Decode(encoded)
	if err != nil || len(values) != 1 {
		return Foreign("an unreadable result"), false
	}
	return Conform(s.Returns, values[0])
}

// Matches compares a player's result with the secret's, both in wire form.
func (s *Spec) Matches(expected, actual string) bool {
	if expected == actual {
		return true
	}
	want, _ := s.Result(expected)
	got, ok := s.Result(actual)
	_, _, _, differ := s.firstDifference(want, got)
	return ok && !differ
}
