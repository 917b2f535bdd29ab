package reference

import (
	"context"
	"maps"
	"path"
	"slices"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// ReadSolution returns one of a package's solutions. If it is in no language that we have, the error is
// lang.ErrUnknown.
func ReadSolution(table lang.Table, pkg *problem.Package, s problem.Source) (*lang.Language, lang.Sources, error) {
	// A file that its extension rules out is not read, since it may be too large to read.
	_, known := table.ForFile(s.Path)
	if !known && path.Ext(s.Path) != "" && s.Language == "" && !pkg.IsFolder(s.Path) {
		return nil, lang.Sources{}, lang.ErrUnknown
	}
	files, err := pkg.ReadProgram(s)
	if err != nil {
		return nil, lang.Sources{}, err
	}
	language, sources, err := table.Arrange(files.Text, problem.LanguageID(s.Language), s.Entry)
	if err != nil {
		return nil, lang.Sources{}, err
	}
	sources.Data = files.Data
	return language, sources, nil
}

// solution is one that has been read.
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
	for _, s := range filed {
		if !wanted(s) {
			continue
		}
		language, sources, err := ReadSolution(b.slot.Languages.Table, b.Package, s.Source)
		if LacksToolchain(err) || isFault(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		solutions = append(solutions, solution{Solution: s, language: language, sources: sources})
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
		b.warnings.Add("submissions/accepted", result.Say("reference.no_par"))
	}
	b.built.Pars = pars
	return nil
}

// Runnable reports whether a problem whose build found faults has all that it takes to judge on it.
func Runnable(pkg *problem.Package, p *problem.Problem) bool {
	if slices.ContainsFunc(p.Judges(), func(v problem.Program) bool { return v.Sources == "" }) {
		return false
	}
	if p.Kind == problem.Puzzle && p.Secret.Corpus == "" {
		return false
	}
	return len(p.Tests) == len(pkg.Tests) && p.Limits.Time != 0
}
