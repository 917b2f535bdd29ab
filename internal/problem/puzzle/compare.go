package puzzle

import (
	"math"
	"unicode/utf8"
)

// maxExactInteger is where doubles stop holding every integer.
const maxExactInteger = 1 << 53

// Conform returns a result as a value of type t, and reports whether all of it is one. It forgives
// what languages differ in: a whole double for an integer and the reverse, a one-character string
// for a char, and null for an empty array.
func Conform(t Type, v Value) (Value, bool) {
	if element, isArray := t.Element(); isArray {
		return conformArray(element, v)
	}
	switch v := v.(type) {
	case bool:
		return v, t == Bool
	case int64:
		if t == Double {
			return float64(v), true
		}
		fitsInt := v == int64(int32(v))
		return v, t == Long || t == Int && fitsInt
	case float64:
		isExactInteger := v == math.Trunc(v) && math.Abs(v) < maxExactInteger
		if (t == Int || t == Long) && isExactInteger {
			return Conform(t, int64(v))
		}
		return v, t == Double
	case Rune:
		return v, t == Char
	case string:
		r, size := utf8.DecodeRuneInString(v)
		if t == Char && size > 0 && size == len(v) {
			return Rune(r), true
		}
		return v, t == String
	}
	return v, false
}

func conformArray(element Type, v Value) (Value, bool) {
	items, isArray := v.([]Value)
	if !isArray && v != nil {
		return v, false
	}
	conformed := make([]Value, len(items))
	allConform := true
	for i, item := range items {
		value, ok := Conform(element, item)
		conformed[i] = value
		allConform = allConform && ok
	}
	return conformed, allConform
}

// mismatch is a place where two values differ.
type mismatch struct {
	path []int // the indexes that lead to it
	// Where only one side has an element, the other is missing{}.
	want, got Value
}

type missing struct{}

// firstDifference takes conformed values, and reports whether they differ.
func (s *Spec) firstDifference(want, got Value) (mismatch, bool) {
	wantItems, wantsArray := want.([]Value)
	gotItems, gotArray := got.([]Value)
	if wantsArray && gotArray {
		for i := range max(len(wantItems), len(gotItems)) {
			if found, differ := s.firstDifference(itemAt(wantItems, i), itemAt(gotItems, i)); differ {
				found.path = append([]int{i}, found.path...)
				return found, true
			}
		}
		return mismatch{}, false
	}
	if s.scalarsMatch(want, got) {
		return mismatch{}, false
	}
	return mismatch{want: want, got: got}, true
}

func itemAt(items []Value, i int) Value {
	if i < len(items) {
		return items[i]
	}
	return missing{}
}

// scalarsMatch may be given one array, but not two, on which == would panic.
func (s *Spec) scalarsMatch(want, got Value) bool {
	wantDouble, wantsDouble := want.(float64)
	gotDouble, isDouble := got.(float64)
	if wantsDouble && isDouble {
		return s.near(wantDouble, gotDouble)
	}
	return want == got
}

func (s *Spec) near(want, got float64) bool {
	if want == got || math.IsNaN(want) && math.IsNaN(got) {
		return true
	}
	// NaN fails every comparison, so this tests for close, not for far.
	return !math.IsInf(want, 0) && math.Abs(want-got) <= s.Tolerance*max(1, math.Abs(want))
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
	_, differ := s.firstDifference(want, got)
	return ok && !differ
}
