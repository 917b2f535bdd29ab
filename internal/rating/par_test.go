package rating

import (
	"strings"
	"testing"
)

func TestPars(t *testing.T) {
	sized := func(syntax string, size int, reference bool) Solution {
		return Solution{syntax, strings.Repeat("x;", size), InMain, reference}
	}
	for _, c := range []struct {
		name     string
		fixed    int
		accepted []Solution
		want     map[string]Par
	}{
		{"the package's par is for every syntax", 22, []Solution{sized("go", 9, true)},
			map[string]Par{"go": {22, "package"}, "python": {22, "package"}}},
		{"the smallest in a syntax is measured and the reference lends", 0,
			[]Solution{sized("go", 50, false), sized("go", 100, true), sized("c", 9, false), sized("c", 7, false)},
			map[string]Par{"go": {50, "measured"}, "c": {7, "measured"}, "python": {Factor("python"), "borrowed"}}},
		{"without a reference the smallest after scaling lends", 0,
			[]Solution{sized("python", Factor("python")+1, false), sized("c", Factor("c"), false)},
			map[string]Par{"go": {100, "borrowed"}, "java": {Factor("java"), "borrowed"}}},
		{"an empty solution still sets a par", 0, []Solution{sized("c", 0, false)},
			map[string]Par{"c": {1, "measured"}, "python": {1, "borrowed"}}},
	} {
		pars, err := Pars(c.fixed, c.accepted)
		if err != nil || len(pars) != len(Syntaxes()) {
			t.Fatalf("%s: got %v, %v, want a par for every syntax", c.name, pars, err)
		}
		for syntax, want := range c.want {
			if pars[syntax] != want {
				t.Errorf("%s: %s has %v, want %v", c.name, syntax, pars[syntax], want)
			}
		}
	}
}

func TestASyntaxThatStoredParsLackBorrowsFromGo(t *testing.T) {
	for _, c := range []struct {
		pars map[string]Par
		want Par
	}{
		{map[string]Par{"go": {100, "measured"}, "pascal": {7, "measured"}}, Par{7, "measured"}},
		{map[string]Par{"go": {100, "measured"}}, Par{Factor("pascal"), "borrowed"}},
		{map[string]Par{"go": {22, "package"}}, Par{22, "package"}},
		{nil, Par{}},
	} {
		if got := ParFor(c.pars, "pascal"); got != c.want {
			t.Errorf("from %v: got %v, want %v", c.pars, got, c.want)
		}
	}
}

func TestNoParWithoutSolutions(t *testing.T) {
	if pars, err := Pars(0, nil); err != nil || pars == nil || len(pars) > 0 {
		t.Errorf("got %v, %v, want an empty map", pars, err)
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	if _, err := Measure("cobol", "", InMain); err == nil {
		t.Error("Measure accepted an unknown syntax")
	}
	if _, err := Pars(0, []Solution{{Syntax: "cobol"}}); err == nil {
		t.Error("Pars accepted an unknown syntax")
	}
	if _, err := Pars(-1, nil); err == nil {
		t.Error("Pars accepted a negative par")
	}
}

func TestASecretsParLeavesOutValidAndGenerate(t *testing.T) {
	const player = `package main
import "math/rand/v2"
func twice(n int) int { return 2 * n }
func Puzzle(n int) int { return twice(n) }
`
	const whole = player + `
const limit = 100
type die struct{ sides int }
func (d die) roll(r *rand.Rand) int { return r.IntN(d.sides) }
func Valid(n int) bool { return twice(n) < limit };
func Generate(r *rand.Rand, size int) int { return die{size}.roll(r) }
`
	pars, err := Pars(0, []Solution{{"go", whole, InPuzzle, true}})
	if want := mustSize(t, "go", player); err != nil || pars["go"].Size != want {
		t.Errorf("got %v, %v, want %d", pars["go"], err, want)
	}
}
