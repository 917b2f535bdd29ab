// Package problem reads problem packages, and describes the problems built from them.
//
// A Package is what a setter wrote, in the ICPC format with an optional quarry.yaml. Building one
// (see package reference) gives a Problem, which has an input and an answer for every test and is
// all that judging needs.
package problem

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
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
	// UnjudgedSamples are run when a contestant tries the samples, and at no other time.
	UnjudgedSamples []Test `json:"unjudged_samples,omitempty"`
	// Pars is by syntax, and was measured with version Measure of the size measure.
	Pars    map[string]rating.Par `json:"pars"`
	Measure int                   `json:"measure"`
	// Included has the keys of Secret.Includes, for the site, which reads no secrets. Older versions lack it.
	Included []string `json:"included,omitempty"`
	Secret   Secret   `json:"secret,omitzero"`
}

// Secret is what judging needs besides tests, and no contestant may see.
type Secret struct {
	Reference blob.ID `json:"reference,omitempty"` // the Go source of a puzzle's secret
	Corpus    blob.ID `json:"corpus,omitempty"`    // a puzzle's inputs and results
	// Hints are a puzzle's. A player is shown each only after asking for it.
	Hints []Hint `json:"hints,omitempty"`
	// Generator and Solver make inputs and answers for a stress search.
	Generator *Program `json:"generator,omitempty"`
	Solver    *Program `json:"solver,omitempty"`
	// Checkers must all accept an output. After an interactor, they are given the file that it wrote.
	Checkers   []Program `json:"checkers,omitempty"`
	Interactor *Program  `json:"interactor,omitempty"`
	// Includes are by language, or under "default".
	Includes map[string]Include `json:"includes,omitempty"`
	// Wrappings are by language.
	Wrappings map[string]Wrapping `json:"wrappings,omitempty"`
	Scoring   *Group              `json:"scoring,omitempty"`
	// These two are for testlib programs.
	Scale      Scale      `json:"scale,omitempty"`
	Transcript Transcript `json:"transcript,omitempty"`
	// RawAnswers says that an output-only problem's data is not UTF-8 text, so answers are not made so either.
	RawAnswers bool `json:"raw_answers,omitempty"`
}

// Program is a setter's, as source for each worker to compile.
type Program struct {
	Path     string   `json:"path"`
	Language string   `json:"language"`
	Sources  blob.ID  `json:"sources"` // a lang.Sources, as JSON
	Protocol Protocol `json:"protocol,omitempty"`
}

// Include is files that are compiled with every submission in a language.
type Include struct {
	Files blob.ID `json:"files"` // their texts by name, as JSON
	// Data is the same for those that are not text, if there are any.
	Data blob.ID `json:"data,omitempty"`
	// Stem names the submission's file if an included one has the language's usual name.
	Stem string `json:"stem,omitempty"`
}

// Wrapping is text that is joined before and after every submission in a language.
type Wrapping struct {
	Before blob.ID `json:"before"`
	After  blob.ID `json:"after"`
}

// Facts is what a problem takes over from its package.
type Facts struct {
	Kind      Kind              `json:"kind"`
	Titles    map[string]string `json:"titles"` // by language tag
	Labels    Labels            `json:"labels,omitzero"`
	Statement Documents         `json:"statement"`
	WriteUp   Documents         `json:"write_up"`
	// Attachments are for download. They are among the statement's files, beneath attachments/.
	Attachments []string `json:"attachments,omitempty"`
	Limits      Limits   `json:"limits"`
	// TestLimits is zero unless tests have limits of their own. Use LimitRange to show it.
	TestLimits LimitRange   `json:"test_limits,omitzero"`
	Weight     int          `json:"weight"`
	Languages  []string     `json:"languages,omitempty"` // that it takes; none means all
	Puzzle     *puzzle.Spec `json:"puzzle,omitempty"`
	// Stress says that a contestant can ask for a small failing input.
	Stress bool `json:"stress,omitempty"`
	// Templates are what a contestant's editor begins with, by language or under "default". A puzzle's
	// are its setter's starters, by syntax.
	Templates map[string]string `json:"templates,omitempty"`
	// FileWriting lets a submission write beside the files that are included with it.
	FileWriting bool  `json:"file_writing,omitempty"`
	Files       Files `json:"files,omitzero"`
	// Wrapped lists the languages in which a submission is part of a program, and the setter's code the rest.
	Wrapped []string `json:"wrapped,omitempty"`
	// Comparison is "" unless the spacing of an output matters.
	Comparison  compare.Layout `json:"comparison,omitempty"`
	Interactive bool           `json:"interactive,omitempty"`
	// MultiPass says that a program is run several times on a test, each time on what the validator makes
	// of the last run's output.
	MultiPass bool `json:"multi_pass,omitempty"`
	// OutputOnly says that a contestant downloads the inputs, and sends outputs in place of a program.
	OutputOnly bool `json:"output_only,omitempty"`
	// TestFiles and SampleFiles list, once each, the Files of such a problem's tests and of its samples.
	TestFiles   []Files `json:"test_files,omitempty"`
	SampleFiles []Files `json:"sample_files,omitempty"`
	Scored      bool    `json:"scored,omitempty"`
	// MaxScore is 100 unless the problem is scored, and then 0 if there is no bound.
	MaxScore unit.Score `json:"max_score"`
}

// Takes reports whether the package allows a language by any of its names: its own, or that of the
// language of which it is a dialect.
func (f *Facts) Takes(names ...string) bool {
	return len(f.Languages) == 0 || slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(f.Languages, name)
	})
}

// IsDialogue reports whether what a program reads depends on what it has written. No output of such a
// problem can be made or checked by itself.
func (f *Facts) IsDialogue() bool { return f.Interactive || f.MultiPass }

// Wraps reports whether the setter's code is joined to a submission in a language, by any of its names.
func (f *Facts) Wraps(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(f.Wrapped, name) })
}

// Limits bound a submission.
type Limits struct {
	Time        time.Duration      `json:"time_ns"` // CPU time per test, or per call of a puzzle
	TimeFactors map[string]float64 `json:"time_factors,omitempty"`
	Memory      unit.Bytes         `json:"memory"`
	Output      unit.Bytes         `json:"output"`
	Source      unit.Bytes         `json:"source"`
	Passes      int                `json:"passes,omitempty"` // the most runs on one test of a multi-pass problem
	// These bound a checker or an interactor on one test.
	ValidatorTime   time.Duration `json:"validator_time_ns,omitempty"`
	ValidatorMemory unit.Bytes    `json:"validator_memory,omitempty"`
	// These are 0 unless the package asks for them.
	ValidatorOutput unit.Bytes    `json:"validator_output,omitempty"`
	CompileTime     time.Duration `json:"compile_time_ns,omitempty"`
	CompileMemory   unit.Bytes    `json:"compile_memory,omitempty"`
}

// TimeFor is the time limit in one language.
func (l Limits) TimeFor(language string) time.Duration { return l.Scaled(l.Time, language) }

// Scaled multiplies a time by a language's factor.
func (l Limits) Scaled(d time.Duration, language string) time.Duration {
	factor := cmp.Or(l.TimeFactors[language], l.TimeFactors[timedAs[language]])
	if factor == 0 {
		return d
	}
	return time.Duration(float64(d) * factor).Round(time.Millisecond)
}

// Test is one input and its expected output.
type Test struct {
	Name    string          `json:"name"` // its path beneath data/, with no extension
	Sample  bool            `json:"sample,omitempty"`
	Input   blob.ID         `json:"input"`
	Answer  blob.ID         `json:"answer"`
	Compare compare.Options `json:"compare"`
	Limits  TestLimits      `json:"limits,omitzero"`
	// Args are the submission's, and ValidatorArgs a checker's or an interactor's.
	Args          []string `json:"args,omitempty"`
	ValidatorArgs []string `json:"validator_args,omitempty"`
	// Validator is the path of the one checker to ask, where a legacy package chooses among several.
	Validator string `json:"validator,omitempty"`
	// Files, in an output-only problem, names the input that a contestant downloads and the output that they
	// send. An input with no name is not offered.
	Files Files `json:"files,omitzero"`
}

// Sample is a test as the statement shows it.
type Sample struct {
	Name   string `json:"name"`
	Input  string `json:"input"`
	Output string `json:"output"`
	// Interaction stands in place of both, as lines that start with < from the judge or > from the program.
	Interaction string `json:"interaction,omitempty"`
}

// Scripted is the language of a program that has its own build and run scripts.
const Scripted = "_scripts"

// Answers is the language of a submission to an output-only problem. No real language's ID can be the same.
const Answers = "_answers"

// StartIn says where a submission in a language begins to run.
func (p *Problem) StartIn(id, syntax string) rating.Start {
	isIncluded := func(key string) bool {
		_, ok := p.Secret.Includes[key]
		return ok || slices.Contains(p.Included, key)
	}
	switch {
	case p.Kind == Puzzle:
		return rating.InPuzzle
	case p.Wraps(id, syntax):
		return rating.InWrapping
	case slices.ContainsFunc([]string{id, syntax, "default"}, isIncluded):
		return rating.InDriver
	}
	return rating.InMain
}

// Judges lists the programs that run whenever a submission is judged.
func (p *Problem) Judges() []Program {
	if p.Secret.Interactor == nil {
		return p.Secret.Checkers
	}
	return append([]Program{*p.Secret.Interactor}, p.Secret.Checkers...)
}

// Needs lists the languages that a worker must have, besides a submission's own, to judge it.
func (p *Problem) Needs() []string {
	needs := []string{}
	if p.Kind == Puzzle {
		needs = append(needs, "go")
	}
	if p.Stress && p.Secret.Solver.Language != "go" {
		needs = append(needs, p.Secret.Solver.Language)
	}
	for _, program := range p.Judges() {
		if program.Language != Scripted {
			needs = append(needs, program.Language)
		}
	}
	return needs
}

// Blobs lists, once each, the files that the problem refers to.
func (p *Problem) Blobs() []blob.ID {
	ids := []blob.ID{p.Secret.Reference, p.Secret.Corpus}
	for _, program := range p.Judges() {
		ids = append(ids, program.Sources)
	}
	if p.Stress {
		ids = append(ids, p.Secret.Generator.Sources, p.Secret.Solver.Sources)
	}
	for _, include := range p.Secret.Includes {
		ids = append(ids, include.Files, include.Data)
	}
	for _, wrapping := range p.Secret.Wrappings {
		ids = append(ids, wrapping.Before, wrapping.After)
	}
	for _, t := range slices.Concat(p.UnjudgedSamples, p.Tests) {
		ids = append(ids, t.Input, t.Answer)
	}
	ids = slices.AppendSeq(ids, maps.Values(p.Statement.Files))
	ids = slices.AppendSeq(ids, maps.Values(p.WriteUp.Files))
	ids = slices.DeleteFunc(ids, func(id blob.ID) bool { return id == "" })
	slices.Sort(ids)
	return slices.Compact(ids)
}
