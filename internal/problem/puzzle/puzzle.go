// Package puzzle describes function puzzles: their signatures, their domains, and the values that
// pass in and out of them. It runs nothing; package hunt does.
package puzzle

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/i18n"
)

// Type is one of the scalars, followed by up to two [].
type Type string

// The scalars.
const (
	Bool   Type = "bool"
	Int    Type = "int"
	Long   Type = "long"
	Double Type = "double"
	Char   Type = "char"
	String Type = "string"
)

// ParseType ignores spaces.
func ParseType(text string) (Type, error) {
	t := Type(strings.ReplaceAll(text, " ", ""))
	scalars := []Type{Bool, Int, Long, Double, Char, String}
	if t.Dimensions() > 2 || !slices.Contains(scalars, t.Scalar()) {
		return "", i18n.Say("puzzle.unknown_type", "type", text).AsError()
	}
	return t, nil
}

// Element is the type of an array's elements. It reports false for a scalar.
func (t Type) Element() (Type, bool) {
	element, ok := strings.CutSuffix(string(t), "[]")
	return Type(element), ok
}

// Scalar is the type without its [].
func (t Type) Scalar() Type {
	if element, isArray := t.Element(); isArray {
		return element.Scalar()
	}
	return t
}

// Dimensions counts the [].
func (t Type) Dimensions() int { return (len(t) - len(t.Scalar())) / len("[]") }

// Depth counts the lengths that a value has, a string's among them.
func (t Type) Depth() int {
	if t.Scalar() == String {
		return t.Dimensions() + 1
	}
	return t.Dimensions()
}

// Spec is what a player may know of a puzzle. It is stored as JSON with each problem version.
type Spec struct {
	Params  []Param           `json:"params"`
	Returns Type              `json:"returns"`
	Clues   map[string]string `json:"clues,omitempty"` // by language tag
	// Tolerance is how far a double may be off, absolutely or relatively.
	Tolerance float64       `json:"tolerance"`
	Budget    time.Duration `json:"budget_ns"` // CPU time for a whole hunt
	// Probes lets players ask for the secret's result on an input of their own.
	Probes bool `json:"probes,omitempty"`
	// HintCount says how many hints its setter wrote. Their texts are among the problem's secrets.
	HintCount int `json:"hint_count,omitempty"`
	// Examples are shown before the first try.
	Examples []Row `json:"examples"`
}

// Signature is in the package's own notation.
func (s *Spec) Signature() string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = string(p.Type) + " " + p.Name
	}
	return fmt.Sprintf("%s Puzzle(%s)", s.Returns, strings.Join(params, ", "))
}
