package verify

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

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
		c.progress(i, len(c.Solutions), result.Say("verify.judging", "path", s.Path))
		verdict, err := c.checkSolution(ctx, s)
		if reference.Lacking(err) {
			c.warnings.AddTempProse(s.Path, "skipped: %v", err)
		} else if err := c.faults.Absorb(err); err != nil {
			return fmt.Errorf("%s: %w", s.Path, err)
		} else if verdict == result.JudgeError && s.Folder == "accepted" {
			break // a validator that is broken for a right output is so for all, and may be slow about it
		}
	}
	return nil
}

// checkSolution returns no verdict for one that it skips.
func (c *checker) checkSolution(ctx context.Context, s problem.Solution) (result.Verdict, error) {
	language, sources, err := reference.Read(c.slot.Languages.Table, c.Package, s.Source)
	if err != nil {
		return "", err
	}
	unfitForPuzzle := c.Kind == problem.Puzzle && (!language.Puzzles || len(sources.Files) > 1)
	if unfitForPuzzle || !c.Takes(language.ID, language.Syntax) && s.Path != c.Reference {
		c.warnings.AddTempProse(s.Path, "skipped: the problem does not take this language, or a puzzle several files")
		return "", nil
	} else if len(s.Promises) == 0 {
		c.warnings.AddTempProse(s.Path, "skipped: the folder %s promises no verdict", s.Folder)
		return "", nil
	}
	if unit.Bytes(len(sources.Own())) > c.Limits.Source {
		c.warnings.AddTempProse(s.Path, "is larger than the %v that a contestant may submit", c.Limits.Source)
	}
	run, err := c.judge(ctx, s, language, sources)
	if err != nil {
		return "", err
	}
	got := c.describe(s, run)
	broken := c.brokenPromise(s, run.Report)
	got.AsPromised = broken == ""
	switch {
	case run.Report.Faults != nil:
		c.blameValidator(run.Report.Faults, s)
	case !got.AsPromised && c.isOnlyTooSlowHere(s, run.Report):
		c.warnings.AddTempProse(s.Path, "is wrong as promised, but also passes the time limit of %v that was derived on this host",
			c.built.Limits.TimeFor(run.Toolchain.ID))
	case !got.AsPromised:
		c.faults.AddTempProse(s.Path, "%s", broken)
	case run.First != nil:
		c.warnings.AddTempProse(s.Path, "keeps its promise as %s, but not as %s, where it gets %s",
			run.Toolchain.Name, run.First.Toolchain.Name, string(run.First.Report.Verdict))
	}
	if c.Kind == problem.Puzzle {
		c.notePuzzle(&got, run.Report)
	}
	c.solutions = append(c.solutions, got)
	if c.Kind == problem.Puzzle || !got.AsPromised {
		return got.Verdict, nil
	}
	c.checkScoreRanges(s, run.Report)
	c.checkRoomBelowLimit(s, run)
	return got.Verdict, c.checkMarginPastLimit(ctx, s, run, sources)
}

// judge does not run again what was timed for the limit, unless it needs the messages of passed tests.
func (c *checker) judge(
	ctx context.Context, s problem.Solution, language *lang.Language, sources lang.Sources,
) (reference.Run, error) {
	keepsPromise := func(report result.Report) bool { return c.brokenPromise(s, report) == "" }
	needsMessages := slices.ContainsFunc(s.Promises, func(p problem.Promise) bool { return p.Message != "" })
	if run, timed := c.Timed[s.Path]; timed && !needsMessages && keepsPromise(run.Report) {
		return run, nil
	}
	trial := reference.Trial{
		Package:  c.Package,
		Problem:  c.built,
		Language: language,
		Sources:  sources,
		Options:  judge.Options{EveryTest: true},
		Suits:    keepsPromise,
	}
	return trial.Judge(ctx, c.slot)
}

func (c *checker) describe(s problem.Solution, run reference.Run) result.Solution {
	report := run.Report
	got := result.Solution{
		Path:        s.Path,
		Language:    run.Toolchain.ID,
		Verdict:     report.Verdict,
		Score:       report.Score,
		Size:        report.Size,
		Rating:      report.Rating,
		InputsTried: report.InputsTried,
		TimeLimitMS: c.built.Limits.TimeFor(run.Toolchain.ID).Milliseconds(),
		Cells:       make([]result.Cell, len(c.tests)),
	}
	ran := report.Tests
	for i, name := range c.tests {
		if len(ran) > 0 && ran[0].Name == name {
			got.Cells[i] = result.Cell{ran[0].Verdict, ran[0].TimeMS}
			ran = ran[1:]
		}
	}
	return got
}

// blameValidator names each validator that fails once, with the first solution that it failed on.
func (c *checker) blameValidator(faults result.Findings, s problem.Solution) {
	for _, fault := range faults {
		if !c.hasFaultIn(fault.File) {
			c.faults.AddTempProse(fault.File, "%s\nIt was judging %s.", fault.Message, s.Path)
		}
	}
}

func (c *checker) hasFaultIn(file string) bool {
	return slices.ContainsFunc(c.faults, func(n result.Finding) bool { return n.File == file })
}

// checkScoreRanges holds a solution's scores against the ranges of a legacy package's groups.
func (c *checker) checkScoreRanges(s problem.Solution, report result.Report) {
	if !c.Scored || c.Scoring.Legacy == nil {
		return
	}
	ranges := map[string][2]unit.Score{}
	c.Scoring.Walk(func(g *problem.Group) { ranges[g.Name] = g.Legacy.Range })
	for _, group := range slices.Sorted(maps.Keys(report.GroupScores)) {
		if score, ends := report.GroupScores[group], ranges[group]; score < ends[0] || score > ends[1] {
			c.warnings.AddTempProse(s.Path, "scores %v on %s, which is outside that group's range", score, path.Join("data", group))
			return
		}
	}
}

func (c *checker) notePuzzle(got *result.Solution, report result.Report) {
	budget := c.built.Limits.Scaled(c.Puzzle.Budget, got.Language)
	got.TimeLimitMS = budget.Milliseconds()
	if got.Path == c.Reference {
		got.Rating = 0
	}
	took := time.Duration(got.Slowest()) * time.Millisecond
	if report.Verdict == result.Accepted && took > budget/10 {
		c.warnings.AddTempProse(got.Path, "uses %v of the hunt's %v, which is over a tenth; "+
			"raise puzzle.budget, or slower right programs will fail", took, budget)
	}
	for _, failure := range report.SecretFailures {
		c.warnings.AddTempProse(c.Reference, "%s", failure)
	}
}
