// Package problem reads problem packages, and describes the problems built from them.
//
// A Package is what a setter wrote, in the ICPC format with an optional quarry.yaml. Building one
// (see package reference) gives a Problem, which has an input and an answer for every test and is
// all that judging needs.
package problem

import (
	"slices"
	"time"

	"quarry/internal/blob"
	"quarry/internal/compare"
	"quarry/internal/puzzle"
	"quarry/internal/rating"
	"quarry/internal/unit"
)

// Kind says how a problem is played.
type Kind string

// The kinds.
const (
	Classic Kind = "classic" // has a statement, and reads standard input
	Puzzle  Kind = "puzzle"  // is a function to be guessed from its results
)

// Problem is a built package. It is stored as JSON with each problem version, so a field may be
// added but never renamed or given a new meaning.
type Problem struct {
	Facts
	Samples []Sample `json:"samples"`
	Tests   []Test   `json:"tests"`
	// Pars is by syntax, and was measured with version Measure of the size measure.
	Pars    map[string]rating.Par `json:"pars"`
	Measure int                   `json:"measure"`
	Secret  Secret                `json:"secret,omitzero"`
}

// Secret names the files, besides tests, that judging needs and no contestant may see.
type Secret struct {
	Reference blob.ID `json:"reference,omitempty"` // the Go source of a puzzle's secret, or of the solver for Generator
	Corpus    blob.ID `json:"corpus,omitempty"`    // a puzzle's inputs and results
	Generator blob.ID `json:"generator,omitempty"` // the Go source of the stress generator
}

// Facts is what a problem takes over unchanged from its package.
type Facts struct {
	Kind Kind `json:"kind"`
	// Titles and Statements, which are Markdown, are by language tag.
	Titles     map[string]string `json:"titles"`
	Statements map[string]string `json:"statements"`
	Limits     Limits            `json:"limits"`
	Weight     int               `json:"weight"`
	Puzzle     *puzzle.Spec      `json:"puzzle,omitempty"`
	// Stress says that a contestant can ask for a small failing input.
	Stress bool `json:"stress,omitempty"`
}

// Limits bound a submission.
type Limits struct {
	Time        time.Duration      `json:"time_ns"` // CPU time per test, or per call of a puzzle
	TimeFactors map[string]float64 `json:"time_factors,omitempty"`
	Memory      unit.Bytes         `json:"memory"`
	Output      unit.Bytes         `json:"output"`
	Source      unit.Bytes         `json:"source"`
}

// TimeFor is the time limit in one language.
func (l Limits) TimeFor(language string) time.Duration { return l.Scaled(l.Time, language) }

// Scaled multiplies a time by a language's factor.
func (l Limits) Scaled(d time.Duration, language string) time.Duration {
	if factor, ok := l.TimeFactors[language]; ok {
		return time.Duration(float64(d) * factor).Round(time.Millisecond)
	}
	return d
}

// Test is one input and its expected output.
type Test struct {
	Name    string          `json:"name"` // its path beneath data/, with no extension
	Sample  bool            `json:"sample,omitempty"`
	Input   blob.ID         `json:"input"`
	Answer  blob.ID         `json:"answer"`
	Compare compare.Options `json:"compare"`
}

// Sample is a test as the statement shows it.
type Sample struct {
	Name   string `json:"name"`
	Input  string `json:"input"`
	Output string `json:"output"`
}

// Needs lists the languages that a worker must have, besides a submission's own, to judge it.
func (p *Problem) Needs() []string {
	if p.Kind == Puzzle {
		return []string{"go"}
	}
	return []string{}
}

// Blobs lists the files that judging needs.
func (p *Problem) Blobs() []blob.ID {
	ids := slices.DeleteFunc([]blob.ID{p.Secret.Reference, p.Secret.Corpus, p.Secret.Generator}, func(id blob.ID) bool { return id == "" })
	for _, t := range p.Tests {
		ids = append(ids, t.Input, t.Answer)
	}
	return ids
}
