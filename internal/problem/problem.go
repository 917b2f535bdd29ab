// Package problem reads problem packages, and describes the problems built from them.
//
// A Package is what a setter wrote, in the ICPC format with an optional quarry.yaml. Building one
// (see package reference) gives a Problem, which has an input and an answer for every test and is
// all that judging needs.
package problem

import (
	"time"

	"quarry/internal/blob"
	"quarry/internal/compare"
	"quarry/internal/rating"
	"quarry/internal/unit"
)

// Kind says how a problem is played.
type Kind string

// Classic problems have a statement, and read standard input.
const Classic Kind = "classic"

// Problem is a built package. It is stored as JSON with each problem version, so a field may be
// added but never renamed or given a new meaning.
type Problem struct {
	Facts
	Samples []Sample `json:"samples"`
	Tests   []Test   `json:"tests"`
	// Pars is by syntax, and was measured with version Measure of the size measure.
	Pars    map[string]rating.Par `json:"pars"`
	Measure int                   `json:"measure"`
}

// Facts is what a problem takes over unchanged from its package.
type Facts struct {
	Kind Kind `json:"kind"`
	// Titles and Statements, which are Markdown, are by language tag.
	Titles     map[string]string `json:"titles"`
	Statements map[string]string `json:"statements"`
	Limits     Limits            `json:"limits"`
	Weight     int               `json:"weight"`
}

// Limits bound a submission.
type Limits struct {
	Time        time.Duration      `json:"time_ns"` // CPU time per test
	TimeFactors map[string]float64 `json:"time_factors,omitempty"`
	Memory      unit.Bytes         `json:"memory"`
	Output      unit.Bytes         `json:"output"`
	Source      unit.Bytes         `json:"source"`
}

// TimeFor is the time limit in one language.
func (l Limits) TimeFor(language string) time.Duration {
	if factor, ok := l.TimeFactors[language]; ok {
		return time.Duration(float64(l.Time) * factor).Round(time.Millisecond)
	}
	return l.Time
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

// Blobs lists the files that judging needs.
func (p *Problem) Blobs() []blob.ID {
	var ids []blob.ID
	for _, t := range p.Tests {
		ids = append(ids, t.Input, t.Answer)
	}
	return ids
}
