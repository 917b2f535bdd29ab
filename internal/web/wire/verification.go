package wire

import (
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// Verification is what came of checking a package.
type Verification struct {
	Sound       bool                  `json:"sound"`
	Errors      []Note                `json:"errors" nullable:"false"`
	Warnings    []Note                `json:"warnings" nullable:"false"`
	TimeLimitMS int64                 `json:"time_limit_ms,omitempty"`
	Pars        map[string]rating.Par `json:"pars,omitempty"`
	Tests       []string              `json:"tests,omitempty"`
	Solutions   []Solution            `json:"solutions" nullable:"false"`
	Mutants     *Mutants              `json:"mutants,omitempty"`
}

// NewVerification converts a verification for serving, and words its findings in the reader's language.
func NewVerification(v result.Verification, locale i18n.Locale) Verification {
	solutions := convertAll(v.Solutions, newSolution)
	if solutions == nil {
		solutions = []Solution{}
	}
	return Verification{
		Sound:       v.Sound,
		Errors:      NewNotes(v.Errors, locale),
		Warnings:    NewNotes(v.Warnings, locale),
		TimeLimitMS: v.TimeLimitMS,
		Pars:        v.Pars,
		Tests:       v.Tests,
		Solutions:   solutions,
		Mutants:     newMutants(v.Mutants),
	}
}

// Note is a finding about one file of a package, in the reader's language.
type Note struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

// NewNotes words findings. It is never nil.
func NewNotes(findings result.Findings, locale i18n.Locale) []Note {
	notes := make([]Note, len(findings))
	for i, finding := range findings {
		notes[i] = Note{File: finding.File, Message: finding.In(locale)}
	}
	return notes
}

// Solution is how one of the package's own programs did.
type Solution struct {
	Path        string         `json:"path"`
	Language    string         `json:"language"`
	Verdict     result.Verdict `json:"verdict"`
	AsPromised  bool           `json:"as_promised"`
	Score       unit.Score     `json:"score"`
	Size        int            `json:"size"`
	Rating      int            `json:"rating" doc:"0 for a puzzle's secret, whose size counts Valid and Generate."`
	InputsTried int            `json:"inputs_tried,omitempty"`
	TimeLimitMS int64          `json:"time_limit_ms" doc:"In its language."`
	Cells       []Cell         `json:"tests" nullable:"false" doc:"One per test of the report."`
}

func newSolution(solution result.Solution) Solution {
	return Solution{
		Path:        solution.Path,
		Language:    solution.Language,
		Verdict:     solution.Verdict,
		AsPromised:  solution.AsPromised,
		Score:       solution.Score,
		Size:        solution.Size,
		Rating:      solution.Rating,
		InputsTried: solution.InputsTried,
		TimeLimitMS: solution.TimeLimitMS,
		Cells:       convertAll(solution.Cells, newSolutionCell),
	}
}

// Cell is a solution's result on a test. It is empty if the test was not run.
type Cell struct {
	Verdict     result.Verdict `json:"verdict,omitempty"`
	TimeMS      int64          `json:"time_ms,omitempty"`
	TimeLimitMS int64          `json:"time_limit_ms,omitempty" doc:"If the test has its own."`
}

func newSolutionCell(cell result.Cell) Cell {
	return Cell{Verdict: cell.Verdict, TimeMS: cell.TimeMS, TimeLimitMS: cell.TimeLimitMS}
}

// Mutants measures the strength of a problem's tests by the small faults in its solver that they miss.
type Mutants struct {
	File      string   `json:"file"`
	Tried     int      `json:"tried" doc:"Those that compile."`
	Caught    int      `json:"caught"`
	Error     string   `json:"error,omitempty" doc:"Why they could not be tried."`
	Survivors []Mutant `json:"survivors" nullable:"false"`
}

func newMutants(mutants *result.Mutants) *Mutants {
	if mutants == nil {
		return nil
	}
	return &Mutants{
		File:      mutants.File,
		Tried:     mutants.Tried,
		Caught:    mutants.Caught,
		Error:     mutants.Error.String(),
		Survivors: convertAll(mutants.Survivors, newMutant),
	}
}

// Mutant is one change to a solver.
type Mutant struct {
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Change string `json:"change"`
}

func newMutant(mutant result.Mutant) Mutant {
	return Mutant{Line: mutant.Line, Column: mutant.Column, Change: mutant.Change.String()}
}
