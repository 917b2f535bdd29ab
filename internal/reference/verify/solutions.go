package verify

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

func (v *verifier) runSolutions(ctx context.Context) error {
	if !reference.Runnable(v.Package, v.built) {
		return nil
	}
	for _, test := range v.built.Tests {
		v.tests = append(v.tests, test.Name)
	}
	if v.Kind == problem.Puzzle {
		v.tests = []string{judge.HuntTest}
	}
	for i, s := range v.Solutions {
		v.progress(i, len(v.Solutions), i18n.Say("verify.judging", "path", s.Path))
		verdict, err := v.checkSolution(ctx, s)
		if err := v.skipOrAbsorb(s.Path, err); err != nil {
			return fmt.Errorf("%s: %w", s.Path, err)
		}
		if verdict == result.JudgeError && s.Folder == "accepted" {
			break // A validator that is broken for a right output is so for all, and may be slow about it.
		}
	}
	return nil
}

// checkSolution returns no verdict for a solution that it skips.
func (v *verifier) checkSolution(ctx context.Context, s problem.Solution) (result.Verdict, error) {
	if v.holdsAnswers(s) {
		return v.checkAnswers(ctx, s)
	}
	language, sources, err := reference.ReadSolution(v.slot.Languages.Table, v.Package, s.Source)
	if err != nil {
		return "", err
	}
	if reason := v.reasonToSkip(s, language, sources); !reason.IsZero() {
		v.warnings.Add(s.Path, reason)
		return "", nil
	}
	if unit.Bytes(len(sources.Own())) > v.Limits.Source {
		v.warnings.Add(s.Path, i18n.Say("verify.solution_too_large", "limit", v.Limits.Source))
	}
	run, err := v.judge(ctx, s, language, sources)
	if err != nil {
		return "", err
	}
	row := v.describe(s, run)
	row.AsPromised = v.checkPromises(s, run)
	v.solutions = append(v.solutions, row)

	if v.Kind == problem.Puzzle {
		v.checkHunt(row, run.Report)
		return row.Verdict, nil
	}
	if !row.AsPromised {
		return row.Verdict, nil
	}
	v.checkScoreRanges(s, run.Report)
	v.checkRoomBelowLimit(s, run)
	if err := v.checkMarginPastLimit(ctx, s, run, sources); err != nil {
		return "", err
	}
	return row.Verdict, nil
}

func (v *verifier) reasonToSkip(s problem.Solution, language *lang.Language, sources lang.Sources) i18n.Message {
	unfitForPuzzle := v.Kind == problem.Puzzle && (!language.Puzzles || len(sources.Files) > 1)
	isTaken := v.Takes(language.ID, language.Syntax) || s.Path == v.Reference
	switch {
	case unfitForPuzzle || !isTaken:
		return i18n.Say("verify.skipped_language")
	case len(s.Promises) == 0:
		return i18n.Say("verify.skipped_folder", "folder", s.Folder)
	}
	return i18n.Message{}
}

// checkPromises reports whether a solution kept its promises, and tells the setter of anything amiss.
func (v *verifier) checkPromises(s problem.Solution, run reference.Run) (kept bool) {
	broken := v.brokenPromise(s, run.Report)
	kept = broken.IsZero()
	switch {
	case run.Report.Faults != nil && (!v.Imported || s.Folder == "accepted"):
		v.blameValidator(run.Report.Faults, s)
	case !kept && v.isOnlyTooSlowHere(s, run.Report):
		limit := v.built.Limits.TimeFor(run.Toolchain.ID)
		v.warnings.Add(s.Path, i18n.Say("verify.wrong_and_slow", "limit", limit))
	case !kept && s.Path == v.Reference && v.faults.HasFile(s.Path):
		// The build has named the tests on which it fails.
	case !kept:
		v.findingsOnHelpers().Add(s.Path, broken)
	case run.First != nil:
		v.warnings.Add(s.Path, i18n.Say("verify.dialect_differs",
			"kept", run.Toolchain.Name,
			"broken", run.First.Toolchain.Name,
			"verdict", run.First.Report.Verdict.Message()))
	}
	return kept
}

// judge reuses the run that timed a solution for the limit, unless a promise is about the checker's
// messages on passed tests, which that run did not keep.
func (v *verifier) judge(
	ctx context.Context, s problem.Solution, language *lang.Language, sources lang.Sources,
) (reference.Run, error) {
	keepsPromise := func(report result.Report) bool { return v.brokenPromise(s, report).IsZero() }
	needsMessages := slices.ContainsFunc(s.Promises, func(p problem.Promise) bool { return p.Message != "" })
	if run, timed := v.examined.Timed[s.Path]; timed && !needsMessages && keepsPromise(run.Report) {
		return run, nil
	}
	trial := reference.Trial{
		Package:  v.Package,
		Problem:  v.built,
		Language: language,
		Sources:  sources,
		Options:  judge.Options{EveryTest: true},
		Suits:    keepsPromise,
	}
	return trial.Judge(ctx, v.slot)
}

// describe makes a solution's row in the grid.
func (v *verifier) describe(s problem.Solution, run reference.Run) result.Solution {
	report := run.Report
	row := result.Solution{
		Path:        s.Path,
		Language:    run.Toolchain.ID,
		Verdict:     report.Verdict,
		Score:       report.Score,
		Size:        report.Size,
		Rating:      report.Rating,
		InputsTried: report.InputsTried,
		TimeLimitMS: v.built.Limits.TimeFor(run.Toolchain.ID).Milliseconds(),
		Cells:       make([]result.Cell, len(v.tests)),
	}
	// The report has the tests in the same order, but lacks those that were not run.
	ran := report.Tests
	for i, name := range v.tests {
		if len(ran) > 0 && ran[0].Name == name {
			row.Cells[i] = result.Cell{Verdict: ran[0].Verdict, TimeMS: ran[0].TimeMS}
			ran = ran[1:]
		}
	}
	for i, test := range v.built.Tests {
		if test.Limits.Time != 0 {
			row.Cells[i].TimeLimitMS = v.built.Limits.With(test.Limits).TimeFor(row.Language).Milliseconds()
		}
	}
	if v.Kind == problem.Puzzle {
		row.TimeLimitMS = v.huntBudget(row.Language).Milliseconds()
		if s.Path == v.Reference {
			row.Rating = 0 // It is the secret, and no player's answer.
		}
	}
	return row
}

// blameValidator names each validator that fails once, with the first solution that it failed on.
func (v *verifier) blameValidator(faults result.Findings, s problem.Solution) {
	for _, fault := range faults {
		if !v.faults.HasFile(fault.File) {
			v.faults.Add(fault.File, i18n.Say("verify.while_judging", "cause", fault.Message, "path", s.Path))
		}
	}
}

// checkScoreRanges holds a solution's scores against the ranges of a legacy package's groups.
func (v *verifier) checkScoreRanges(s problem.Solution, report result.Report) {
	if !v.Scored || v.Scoring.Legacy == nil {
		return
	}
	ranges := map[string][2]unit.Score{}
	v.Scoring.Walk(func(g *problem.Group) { ranges[g.Name] = g.Legacy.Range })
	for _, group := range slices.Sorted(maps.Keys(report.GroupScores)) {
		score := report.GroupScores[group]
		if score < ranges[group][0] || score > ranges[group][1] {
			folder := path.Join("data", group)
			v.warnings.Add(s.Path, i18n.Say("verify.score_outside_range", "score", score, "group", folder))
			return
		}
	}
}

func (v *verifier) huntBudget(language string) time.Duration {
	return v.built.Limits.Scaled(v.Puzzle.Budget, language)
}

// checkHunt warns if a right solution to a puzzle is slow, or if the secret failed while hunting it.
func (v *verifier) checkHunt(row result.Solution, report result.Report) {
	budget := v.huntBudget(row.Language)
	took := time.Duration(row.Slowest()) * time.Millisecond
	if report.Verdict == result.Accepted && took > budget/10 {
		v.warnings.Add(row.Path, i18n.Say("verify.near_hunt_budget", "time", took, "budget", budget))
	}
	for _, failure := range report.SecretFailures {
		v.warnings.Add(v.Reference, i18n.Prose(failure))
	}
}
