package reference

import (
	"context"
	"maps"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

func (b *builder) measurePars(ctx context.Context) error {
	if b.OutputOnly { // Answers have no size, so right ones earn three stars.
		b.built.Pars = map[string]rating.Par{}
		return nil
	}
	solutions, err := b.readSolutions(func(s problem.Solution) bool { return s.Folder == "accepted" })
	if err != nil {
		return err
	}
	if b.Imported {
		solutions, err = b.thoseAccepted(ctx, solutions)
		if err != nil {
			return err
		}
	}
	measured := make([]rating.Solution, len(solutions))
	for i, s := range solutions {
		measured[i] = rating.Solution{
			Syntax:    s.language.Syntax,
			Source:    s.sources.Own(),
			Start:     b.built.StartIn(s.language.ID, s.language.Syntax),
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
	// Most banks have no solutions, and a warning on every problem would hide those that matter.
	cameWithNone := b.Imported && len(b.Solutions) == 0
	if len(pars) == 0 && !cameWithNone {
		b.warnings.Add("submissions/accepted", i18n.Say("reference.no_par"))
	}
	b.built.Pars = pars
	return nil
}

// thoseAccepted judges solutions that nobody vouches for, since a wrong one may be short. It keeps the runs
// for whoever checks the package.
func (b *builder) thoseAccepted(ctx context.Context, solutions []solution) ([]solution, error) {
	if !Runnable(b.Package, b.built) || len(b.faults) > 0 {
		return nil, nil
	}
	var accepted []solution
	for i, s := range solutions {
		if !b.Takes(s.language.ID, s.language.Syntax) {
			continue
		}
		b.progress(i, len(solutions), i18n.Say("verify.judging", "path", s.Path))
		trial := Trial{
			Package:  b.Package,
			Problem:  b.built,
			Language: s.language,
			Sources:  s.sources,
			Suits:    func(r result.Report) bool { return r.Verdict == result.Accepted },
		}
		run, err := trial.Judge(ctx, b.slot)
		if LacksToolchain(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if trial.Suits(run.Report) {
			accepted = append(accepted, s)
			b.timed[s.Path] = run
		}
	}
	return accepted, nil
}
