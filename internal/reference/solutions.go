package reference

import (
	"context"
	"maps"
	"slices"
	"time"

	"quarry/internal/hunt/harness"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/rating"
)

type solution struct {
	problem.Solution
	language *lang.Language
	sources  lang.Sources
}

// acceptedSolutions includes the reference, wherever it is filed, and passes over what cannot be
// read: checking the solutions reports that.
func (b *builder) acceptedSolutions() (solutions []solution, err error) {
	filed := slices.DeleteFunc(slices.Clone(b.Solutions), func(s problem.Solution) bool { return s.Folder != "accepted" })
	if b.Reference != "" && !slices.ContainsFunc(filed, func(s problem.Solution) bool { return s.Path == b.Reference }) {
		filed = append(filed, problem.Solution{Source: problem.Source{Path: b.Reference}})
	}
	for _, s := range filed {
		if language, sources, err := Read(b.slot.Languages.Table, b.Package, s.Source); err == nil {
			solutions = append(solutions, solution{s, language, sources})
		} else if !Lacking(err) && !isFault(err) {
			return nil, err
		}
	}
	return solutions, nil
}

func (b *builder) measurePars(context.Context) error {
	solutions, err := b.acceptedSolutions()
	if err != nil {
		return err
	}
	measured := make([]rating.Solution, len(solutions))
	for i, s := range solutions {
		measured[i] = rating.Solution{Syntax: s.language.Syntax, Source: s.sources.Own(), Reference: s.Path == b.Reference}
	}
	pars, err := rating.Pars(b.Par, measured)
	if b.built.Pars = pars; b.Kind == problem.Puzzle {
		maps.DeleteFunc(pars, func(syntax string, _ rating.Par) bool { return !harness.Supports(syntax) })
	}
	if err == nil && len(pars) == 0 {
		b.warnings.Add("submissions/accepted", "with no solution here and no par in quarry.yaml, every accepted program earns three stars")
	}
	return err
}

// Runnable reports whether a problem whose build found faults has all that it takes to judge on it.
func Runnable(pkg *problem.Package, p *problem.Problem) bool {
	if slices.ContainsFunc(p.Judges(), func(v problem.Program) bool { return v.Sources == "" }) {
		return false
	}
	return len(p.Tests) == len(pkg.Tests) && p.Limits.Time != 0 && (p.Kind != problem.Puzzle || p.Secret.Corpus != "")
}

// deriveTimeLimit times the accepted solutions that pass, for a package that states no limit.
func (b *builder) deriveTimeLimit(ctx context.Context) error {
	trial := *b.built
	if trial.Limits.Time = problem.MaxTime; b.Limits.Time != 0 || !Runnable(b.Package, &trial) {
		return nil
	}
	solutions, err := b.acceptedSolutions()
	if err != nil {
		return err
	}
	slowest, cause := time.Duration(-1), "there is no accepted solution in a language that Quarry has"
	for i, s := range solutions {
		b.progress(i, len(solutions), "timing "+s.Path)
		toolchain, err := b.slot.Toolchain(ctx, s.language.ID)
		if Lacking(err) || s.Untimed || !b.Takes(s.language.ID) && s.Path != b.Reference {
			continue
		} else if err != nil {
			return err
		}
		report, err := b.slot.JudgeFiles(ctx, &trial, toolchain, s.sources, judge.Options{})
		if err != nil {
			return err
		} else if report.Verdict != judge.Accepted {
			cause = s.Path + " gets " + report.Explain(&trial)
			continue
		}
		b.Timed[s.Path] = report
		factor := float64(trial.Limits.TimeFor(s.language.ID)) / float64(trial.Limits.Time)
		for _, test := range report.Tests {
			slowest = max(slowest, time.Duration(float64(test.TimeMS)/factor*float64(time.Millisecond)))
		}
	}
	if slowest < 0 {
		return problem.Fault("problem.yaml", "there is no limits.time_limit, and none can be derived: %s", cause)
	}
	b.built.Limits.Time = min(b.Derivation.Limit(slowest), problem.MaxTime)
	for _, s := range solutions {
		limit := b.built.Limits.TimeFor(s.language.ID)
		if tests := b.Timed[s.Path].Tests; len(tests) < len(trial.Tests) || slices.ContainsFunc(tests, func(t judge.TestResult) bool { return !t.Within(limit) }) {
			delete(b.Timed, s.Path)
		}
	}
	return nil
}
