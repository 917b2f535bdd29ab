// Package verify tells a setter whether a package is sound: it builds it, validates its inputs, and
// holds each of its solutions to what its folder promises. It goes on after a fault, to find them all.
package verify

import (
	"context"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/reference"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

// Report is what came of checking a package. It is stored as JSON with a problem version.
type Report struct {
	Sound       bool                  `json:"sound"`
	Errors      problem.Notes         `json:"errors" nullable:"false"`
	Warnings    problem.Notes         `json:"warnings" nullable:"false"`
	TimeLimitMS int64                 `json:"time_limit_ms,omitempty"`
	Pars        map[string]rating.Par `json:"pars,omitempty"`
	Tests       []string              `json:"tests,omitempty"`
	Solutions   []Solution            `json:"solutions" nullable:"false"`
	Mutants     *Mutants              `json:"mutants,omitempty"`
}

// Solution is how one of the package's own programs did.
type Solution struct {
	Path        string        `json:"path"`
	Language    string        `json:"language"`
	Verdict     judge.Verdict `json:"verdict"`
	AsPromised  bool          `json:"as_promised"`
	Score       unit.Score    `json:"score"`
	Size        int           `json:"size"`
	Rating      int           `json:"rating" doc:"0 for a puzzle's secret, whose size counts Valid and Generate."`
	InputsTried int           `json:"inputs_tried,omitempty"`
	TimeLimitMS int64         `json:"time_limit_ms" doc:"In its language."`
	Cells       []Cell        `json:"tests" nullable:"false" doc:"One per test of the report."`
}

// Cell is a solution's result on a test. It is empty if the test was not run.
type Cell struct {
	Verdict judge.Verdict `json:"verdict,omitempty"`
	TimeMS  int64         `json:"time_ms,omitempty"`
}

// Slowest is the longest time that the solution took.
func (s Solution) Slowest() (ms int64) {
	for _, c := range s.Cells {
		ms = max(ms, c.TimeMS)
	}
	return ms
}

// NewReport has only notes.
func NewReport(faults, warnings problem.Notes) Report {
	clean := func(notes problem.Notes) problem.Notes {
		const most = 200
		out := problem.Notes{}
		for _, n := range notes[:min(len(notes), most)] {
			out.Add(textenc.Printable(n.File), "%s", textenc.Printable(n.Message))
		}
		if len(notes) > most {
			out.Add(".", "and %d more", len(notes)-most)
		}
		return out
	}
	return Report{Sound: len(faults) == 0, Errors: clean(faults), Warnings: clean(warnings), Solutions: []Solution{}}
}

type checker struct {
	*problem.Package
	reference.Findings
	built            *problem.Problem
	slot             *judge.Slot
	progress         reference.Progress
	faults, warnings problem.Notes
	tests            []string
	solutions        []Solution
}

// Package returns the problem too, if the package is sound. An error means that we could not check.
func Package(ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress reference.Progress) (*problem.Problem, Report, error) {
	c := &checker{Package: pkg, slot: slot, progress: progress, solutions: []Solution{}}
	var err error
	c.built, c.Findings, c.warnings, err = reference.Examine(ctx, slot, pkg, progress)
	if err := c.faults.Absorb(err); err != nil {
		return nil, Report{}, err
	}
	for _, step := range []func(context.Context) error{c.validateInputs, c.tryChecker, c.runSolutions} {
		if err := step(ctx); err != nil {
			return nil, Report{}, err
		}
	}
	r := NewReport(c.faults, c.warnings)
	r.TimeLimitMS, r.Pars, r.Tests, r.Solutions = c.built.Limits.Time.Milliseconds(), c.built.Pars, c.tests, c.solutions
	if !r.Sound {
		return nil, r, nil
	}
	return c.built, r, nil
}
