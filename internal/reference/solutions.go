package reference

import (
	"path"
	"slices"

	"quarry/internal/lang"
	"quarry/internal/problem"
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
			Source:   b.Tools[b.Reference],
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
