package reference

import (
	"context"
	"maps"
	"slices"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/rating"
)

type solution struct {
	problem.Solution
	language *lang.Language
	sources  lang.Sources
}

// readSolutions reads those that are wanted. It takes the reference for an accepted solution wherever
// it is filed, and passes over what cannot be read: checking the solutions reports that.
func (b *builder) readSolutions(wanted func(problem.Solution) bool) (solutions []solution, err error) {
	filed := slices.Clone(b.Solutions)
	isReference := func(s problem.Solution) bool { return s.Path == b.Reference && s.Folder == "accepted" }
	if b.Reference != "" && !slices.ContainsFunc(filed, isReference) {
		filed = append(filed, problem.Solution{
			Source:   problem.Source{Path: b.Reference},
			Folder:   "accepted",
			Promises: []problem.Promise{{Permitted: []string{"AC"}}},
		})
	}
	filed = slices.DeleteFunc(filed, func(s problem.Solution) bool { return !wanted(s) })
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
	solutions, err := b.readSolutions(func(s problem.Solution) bool { return s.Folder == "accepted" })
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
		b.warnings.AddTempProse("submissions/accepted", "with no solution here and no par in quarry.yaml, every accepted program earns three stars")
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
