package reference

import (
	"context"
	"errors"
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
	path, source string
	language     *lang.Language
}

// acceptedSolutions includes the reference, wherever it is filed.
func (b *builder) acceptedSolutions() ([]solution, error) {
	var paths []string
	for _, s := range b.Solutions {
		if s.Folder == "accepted" {
			paths = append(paths, s.Path)
		}
	}
	if b.Reference != "" && !slices.Contains(paths, b.Reference) {
		paths = append(paths, b.Reference)
	}
	var solutions []solution
	for _, path := range paths {
		language, ok := b.slot.Languages.ForFile(path)
		if !ok {
			b.warnings.Add(path, "passed over: its language is unknown")
			continue
		}
		source, err := b.ReadText(path)
		if err != nil {
			return nil, err
		}
		solutions = append(solutions, solution{path, source, language})
	}
	return solutions, nil
}

func (b *builder) measurePars(solutions []solution) (map[string]rating.Par, error) {
	measured := make([]rating.Solution, len(solutions))
	for i, s := range solutions {
		measured[i] = rating.Solution{Syntax: s.language.Syntax, Source: s.source, Reference: s.path == b.Reference}
	}
	pars, err := rating.Pars(b.Par, measured)
	if b.Kind == problem.Puzzle {
		maps.DeleteFunc(pars, func(syntax string, _ rating.Par) bool { return !harness.Supports(syntax) })
	}
	if err == nil && len(pars) == 0 {
		b.warnings.Add("submissions/accepted", "with no solution here and no par in quarry.yaml, every accepted program earns three stars")
	}
	return pars, err
}

// deriveTimeLimit times the accepted solutions, for a package that states no limit.
func (b *builder) deriveTimeLimit(ctx context.Context, p problem.Problem, solutions []solution) (time.Duration, error) {
	p.Limits.Time = problem.MaxTime
	slowest := time.Duration(-1)
	for _, s := range solutions {
		report, err := b.slot.Judge(ctx, &p, judge.Submission{Language: s.language.ID, Source: []byte(s.source)})
		switch {
		case errors.Is(err, lang.ErrNotInstalled):
			b.warnings.Add(s.path, "not timed: %v", err)
		case err != nil:
			return 0, err
		case report.Verdict == judge.CompileError:
			return 0, faultf(s.path, "does not compile:\n%s", report.CompileLog)
		case report.Verdict != judge.Accepted:
			return 0, faultf(s.path, "gets %s on test %s", report.Verdict, report.Tests[len(report.Tests)-1].Name)
		}
		factor := float64(p.Limits.TimeFor(s.language.ID)) / float64(p.Limits.Time)
		for _, test := range report.Tests {
			slowest = max(slowest, time.Duration(float64(test.TimeMS)/factor*float64(time.Millisecond)))
		}
	}
	if slowest < 0 {
		return 0, faultf("problem.yaml", "there is no limits.time_limit, and no accepted solution to derive one from")
	}
	return min(b.Derivation.Limit(slowest), problem.MaxTime), nil
}
