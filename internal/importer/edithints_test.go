package importer

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"quarry/internal/problem"
)

const smallPuzzle = "puzzle:\n  params: [{name: x, type: int}]\n  returns: int\n"

func TestSavingStartersAndHintsAsTheyAreChangesNothing(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Puzzle, Edit{Write: files{
		quarryFile:      smallPuzzle + "  starters: {go: starters/a.go}\n  hints: [007, {zh: \"两\\n行\"}]",
		"starters/a.go": "//go:build ignore\r\n\r\npackage main\r\n",
	}})
	form := b.edit(d).Puzzle
	if want := []problem.Hint{{"en": "007"}, {"zh": "两\n行"}}; !reflect.DeepEqual(form.Hints, want) {
		t.Errorf("got %q, want %q", form.Hints, want)
	}
	before := maps.Clone(d.Files)
	form.Starters["python"] = " "
	b.edit(d, Edit{Puzzle: &PuzzleEdit{Starters: form.Starters, Hints: append(form.Hints, problem.Hint{"en": ""})}})
	if !maps.Equal(before, d.Files) {
		t.Errorf("the present values changed the package:\n%s", b.text(d, quarryFile))
	}
	o := b.edit(d, Edit{Puzzle: &PuzzleEdit{Starters: files{"go": ""}, Hints: []problem.Hint{}}})
	if d.has("starters/a.go") || len(o.Package.Starters)+len(o.Package.Hints)+len(o.Faults) > 0 {
		t.Errorf("got the faults %v, and\n%s", o.Faults, b.text(d, quarryFile))
	}
}

func TestEditingAStarterLeavesASolutionThatItShared(t *testing.T) {
	b := newBench(t)
	const solution = "submissions/wrong_answer/w.py"
	for _, source := range []string{"new", ""} {
		d := b.begin(problem.Puzzle, Edit{Write: files{
			quarryFile: smallPuzzle + "  starters: {python: " + solution + "}", solution: "old", "starters/starter.py": "stray",
		}})
		o := b.edit(d, Edit{Puzzle: &PuzzleEdit{Starters: files{"python": source}}})
		if o.Package.Templates["python"] != source || b.text(d, solution) != "old" || b.text(d, "starters/starter.py") != "stray" {
			t.Errorf("%q: got the starters %q at %q", source, o.Package.Templates, o.Package.Starters)
		}
	}
}

func TestFaultyStartersAndHintsAreNamedInTheDesigner(t *testing.T) {
	b := newBench(t)
	d := b.begin(problem.Puzzle)
	b.refuses(d, Edit{Puzzle: &PuzzleEdit{Starters: files{"rust": "fn"}}}, `"rust" is not one of`)
	b.refuses(d, Edit{Puzzle: &PuzzleEdit{Hints: slices.Repeat([]problem.Hint{{"en": "a"}}, 21)}}, "the limit is 20")
	long := strings.Repeat("a", 5000)
	o := b.edit(d, Edit{Puzzle: &PuzzleEdit{Hints: []problem.Hint{{"en": "a"}, {"en": long}}}})
	if len(o.Faults) != 1 || !strings.HasPrefix(o.Faults[0].Message.String(), "hint 2: must be") || o.Puzzle.Hints[1]["en"] != long {
		t.Errorf("got the faults %v, and want the hint kept to be mended", o.Faults)
	}
}
