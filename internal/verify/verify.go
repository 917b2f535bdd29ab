// Package verify tells a setter whether a package is sound: it builds it, validates its inputs, and
// holds each of its solutions to what its folder promises. It goes on after a fault, to find them all.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"quarry/internal/judge"
	"quarry/internal/lang"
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
	if err := errors.Join(c.validateInputs(ctx), c.runSolutions(ctx)); err != nil {
		return nil, Report{}, err
	}
	r := NewReport(c.faults, c.warnings)
	r.TimeLimitMS, r.Pars, r.Tests, r.Solutions = c.built.Limits.Time.Milliseconds(), c.built.Pars, c.tests, c.solutions
	if !r.Sound {
		return nil, r, nil
	}
	return c.built, r, nil
}

func (c *checker) runSolutions(ctx context.Context) error {
	if !reference.Runnable(c.Package, c.built) {
		return nil
	}
	for _, test := range c.built.Tests {
		c.tests = append(c.tests, test.Name)
	}
	if c.Kind == problem.Puzzle {
		c.tests = []string{judge.HuntTest}
	}
	for i, s := range c.Solutions {
		c.progress(i, len(c.Solutions), "judging "+s.Path)
		report, err := c.run(ctx, s)
		if reference.Lacking(err) {
			c.warnings.Add(s.Path, "skipped: %v", err)
		} else if err := c.faults.Absorb(err); err != nil {
			return fmt.Errorf("%s: %w", s.Path, err)
		} else if report.Verdict == judge.JudgeError && s.Folder == "accepted" {
			break // a validator that is broken for a right output is so for all, and may be slow about it
		}
	}
	return nil
}

func (c *checker) run(ctx context.Context, s problem.Solution) (report judge.Report, err error) {
	language, sources, err := reference.Read(c.slot.Languages.Table, c.Package, s.Source)
	switch {
	case err != nil:
		return report, err
	case c.Kind == problem.Puzzle && (!language.Puzzles || len(sources.Files) > 1) || !c.Takes(language.ID) && s.Path != c.Reference:
		c.warnings.Add(s.Path, "skipped: the problem does not take this language, or a puzzle several files")
		return report, nil
	case len(s.Promises) == 0:
		c.warnings.Add(s.Path, "skipped: the folder %s promises no verdict", s.Folder)
		return report, nil
	}
	if report, err = c.judge(ctx, s, language, sources); err != nil {
		return report, err
	}
	limit := c.built.Limits.TimeFor(language.ID)
	result := Solution{
		Path: s.Path, Language: language.ID, Verdict: report.Verdict, Score: report.Score, Size: report.Size, Rating: report.Rating,
		InputsTried: report.InputsTried, TimeLimitMS: limit.Milliseconds(), Cells: make([]Cell, len(c.tests)),
	}
	ran := report.Tests
	for i, name := range c.tests {
		if len(ran) > 0 && ran[0].Name == name {
			result.Cells[i], ran = Cell{ran[0].Verdict, ran[0].TimeMS}, ran[1:]
		}
	}
	broken := c.brokenPromise(s, report)
	if result.AsPromised = broken == ""; report.Faults != nil {
		c.blameValidator(report.Faults, s)
	} else if !result.AsPromised {
		c.faults.Add(s.Path, "%s", broken)
	}
	took := time.Duration(result.Slowest()) * time.Millisecond
	if c.Kind == problem.Puzzle {
		c.notePuzzle(&result, report, took)
	} else if report.Verdict == judge.Accepted && took > limit*3/4 {
		c.warnings.Add(s.Path, "takes %v of the limit of %v, so a slower worker could refuse it", took, limit)
	}
	c.solutions = append(c.solutions, result)
	return report, nil
}

// blameValidator names each validator that fails once, with the first solution that it failed on.
func (c *checker) blameValidator(faults problem.Notes, s problem.Solution) {
	for _, fault := range faults {
		if !slices.ContainsFunc(c.faults, func(n problem.Note) bool { return n.File == fault.File }) {
			c.faults.Add(fault.File, "%s\nIt was judging %s.", fault.Message, s.Path)
		}
	}
}

// judge does not run again what was timed for the limit, unless it needs the messages of passed tests.
func (c *checker) judge(ctx context.Context, s problem.Solution, language *lang.Language, sources lang.Sources) (judge.Report, error) {
	if report, ok := c.Timed[s.Path]; ok && !slices.ContainsFunc(s.Promises, func(p problem.Promise) bool { return p.Message != "" }) {
		return report, nil
	}
	toolchain, err := c.slot.Toolchain(ctx, language.ID)
	if err != nil {
		return judge.Report{}, err
	}
	return c.slot.JudgeFiles(ctx, c.built, toolchain, sources, judge.Options{EveryTest: true})
}

func (c *checker) notePuzzle(result *Solution, report judge.Report, took time.Duration) {
	budget := c.built.Limits.Scaled(c.Puzzle.Budget, result.Language)
	if result.TimeLimitMS = budget.Milliseconds(); result.Path == c.Reference {
		result.Rating = 0
	}
	if report.Verdict == judge.Accepted && took > budget/10 {
		c.warnings.Add(result.Path, "uses %v of the hunt's %v, which is over a tenth; raise puzzle.budget, or slower right programs will fail", took, budget)
	}
	for _, failure := range report.SecretFailures {
		c.warnings.Add(c.Reference, "%s", failure)
	}
}
