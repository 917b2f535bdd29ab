package reference

import (
	"context"
	"maps"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/rating"
)

func (b *builder) measurePars(context.Context) error {
	solutions, err := b.readSolutions(func(s problem.Solution) bool { return s.Folder == "accepted" })
	if err != nil {
		return err
	}
	measured := make([]rating.Solution, len(solutions))
	for i, s := range solutions {
		measured[i] = rating.Solution{
			Syntax:    s.language.Syntax,
			Source:    s.sources.Own(),
			Reference: s.Path == b.Reference,
		}
	}
	pars, err := rating.Pars(b.Par, measured)
	if err != nil {
		return err
	}
	if b.Kind == problem.Puzzle {
		maps.DeleteFunc(pars, func(syntax string, _ rating.Par) bool { return !harness.Supports(syntax) })
	}
	if len(pars) == 0 {
		b.warnings.Add("submissions/accepted", i18n.Say("reference.no_par"))
	}
	b.built.Pars = pars
	return nil
}
