package result

import (
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
)

// DraftRequest is what a setter wants tried of a package that they are still writing.
type DraftRequest struct {
	// Program is the path of one to run, or "" for the solver. For a puzzle it is a solution to judge, or "" to
	// build the puzzle and no more.
	Program string
	// Test names the test to run it on. With none, that has this Input, and the Answer if there is one.
	Test   string
	Input  string
	Answer string
	Output string   // for a checker to decide on
	Args   []string // for a generator
	// Language and Source are a program to judge on a puzzle, as a contestant's would be.
	Language string
	Source   string
}

// DraftOutcome has as much as could be done, beside the faults that stopped the rest.
type DraftOutcome struct {
	Faults   Findings
	Warnings Findings
	// Test is what a program did. A validator and a checker give their decisions as its verdict.
	Test *TriedTest
	// These three are a puzzle's. The first has its example rows.
	Puzzle *puzzle.Spec
	Pars   map[string]rating.Par
	Report *Report
}
