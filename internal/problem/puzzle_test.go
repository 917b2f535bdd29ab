package problem

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"quarry/internal/result"
)

func puzzleWith(keys string) files {
	return files{
		"problem.yaml":       "problem_format_version: 2025-09\nname: P\nuuid: p\n",
		"data/secret/1.in":   "",
		"quarry.yaml":        "puzzle:\n  params: [{name: x, type: int}]\n  returns: int\n  " + keys,
		"starters/broken.py": "def Puzzle(x):\n    return x\n",
		"starters/broken.go": "//go:build ignore\n\npackage main\n",
		"starters/blank.py":  " \n",
		"starters/large.py":  strings.Repeat("#\n", 40_000),
		"starters/binary.py": "\x00\x01\x00\x00\x00\x02\x00\xff\x00",
	}
}

func TestAPuzzleHasStartersAndHints(t *testing.T) {
	p, err := load(puzzleWith("starters: {python: ./starters/broken.py, go: starters/broken.go}\n" +
		"  hints: [First hint., {en: Second., zh: 第二条。}, 007]"))
	if err != nil {
		t.Fatal(err)
	}
	templates := map[string]string{"python": "def Puzzle(x):\n    return x\n", "go": "package main\n"}
	if !reflect.DeepEqual(p.Templates, templates) || p.Starters["python"] != "starters/broken.py" {
		t.Errorf("got starters %q at %q, want %q", p.Templates, p.Starters, templates)
	}
	hints := []Hint{{"en": "First hint."}, {"en": "Second.", "zh": "第二条。"}, {"en": "007"}}
	if !reflect.DeepEqual(p.Hints, hints) {
		t.Errorf("got hints %q, want %q", p.Hints, hints)
	}
	if len(p.Warnings) > 0 {
		t.Errorf("got warnings %v", p.Warnings)
	}
}

func TestFaultsInStartersAndHintsNameTheirCause(t *testing.T) {
	for keys, want := range map[string]string{
		"starters: {pypy: starters/broken.py}":           `puzzle.starters: "pypy" is not one of`,
		"starters: {python: starters/absent.py}":         `puzzle.starters.python must name a file`,
		"starters: {python: ../broken.py}":               `puzzle.starters.python must name a file`,
		"starters: {python: starters}":                   `puzzle.starters.python must name a file`,
		"starters: {python: }":                           `puzzle.starters.python must name a file`,
		"starters: {python: starters/blank.py}":          "starters/blank.py: is empty",
		"starters: {python: starters/large.py}":          "starters/large.py: larger than 64 KiB",
		"starters: {python: starters/binary.py}":         "starters/binary.py: ",
		"starters: [starters/broken.py]":                 "quarry.yaml: line 4",
		"hints: Only one.":                               "quarry.yaml: line 4",
		"hints: [a, ~]":                                  "puzzle.hints[1]: must be text",
		"hints: [{en: a, zh: ' '}]":                      "puzzle.hints[0]: must be text",
		"hints: [" + strings.Repeat("a", 4097) + "]":     "of 1 to 4096 bytes",
		"hints: [Think of this: sums]":                   `"Think of this" is not a language`,
		"hints: [" + strings.Repeat("a, ", 21) + "last]": "there are 22, and the limit is 20",
	} {
		_, err := load(puzzleWith(keys))
		if _, ok := errors.AsType[*result.FaultError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want a fault with %q", keys, err, want)
		}
	}
}
