package reference

import (
	"maps"
	"slices"

	"quarry/internal/lang"
	"quarry/internal/problem"
)

// Needs is the languages of a package's programs, by ID. A program in no language of the table is
// left out, as is one that cannot be read: building or checking the package reports those.
type Needs struct {
	// Required are those of the checker, the interactor, the solver and the generators.
	Required []string
	// Optional are those of programs that are skipped, with a warning, on a host that lacks them.
	Optional []string
}

// NeedsToBuild is what Build runs, besides Go.
func NeedsToBuild(table lang.Table, pkg *problem.Package) (Needs, error) {
	f := &needsFinder{table: table, pkg: pkg}
	for _, validators := range []*problem.Validators{pkg.Checker, pkg.Interactor} {
		if validators == nil {
			continue
		}
		for _, source := range validators.Sources {
			if err := f.addValidator(source, &f.Required); err != nil {
				return Needs{}, err
			}
		}
	}
	for _, source := range pkg.Tools {
		if err := f.addTool(source); err != nil {
			return Needs{}, err
		}
	}
	if pkg.Limits.Time != 0 && !pkg.Imported {
		return f.needs(), nil
	}
	for _, s := range pkg.Solutions { // The time limit or par comes from running them.
		if err := f.addSolution(s); err != nil {
			return Needs{}, err
		}
	}
	return f.needs(), nil
}

// NeedsToVerify adds the input validators, every solution and a puzzle's starters.
func NeedsToVerify(table lang.Table, pkg *problem.Package) (Needs, error) {
	toBuild, err := NeedsToBuild(table, pkg)
	if err != nil {
		return Needs{}, err
	}
	f := &needsFinder{table: table, pkg: pkg, Needs: toBuild}
	f.Optional = slices.AppendSeq(f.Optional, maps.Keys(pkg.Starters))
	for _, source := range pkg.InputValidators {
		if err := f.addValidator(source, &f.Optional); err != nil {
			return Needs{}, err
		}
	}
	for _, s := range pkg.Solutions {
		if err := f.addSolution(s); err != nil {
			return Needs{}, err
		}
	}
	return f.needs(), nil
}

type needsFinder struct {
	Needs
	table lang.Table
	pkg   *problem.Package
}

// needs lists each language once.
func (f *needsFinder) needs() Needs {
	distinct := func(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }
	isRequired := func(id string) bool { return slices.Contains(f.Required, id) }
	return Needs{
		Required: distinct(f.Required),
		Optional: slices.DeleteFunc(distinct(f.Optional), isRequired),
	}
}

func (f *needsFinder) addValidator(source problem.Source, to *[]string) error {
	files, err := f.pkg.ReadProgram(source)
	if err != nil {
		return unlessReportedLater(err)
	}
	language, _, err := f.table.Arrange(files.Text, "", "")
	if err != nil {
		return unlessReportedLater(err)
	}
	if files.HasScripts() { // They probably call that language's compiler, but may not.
		to = &f.Optional
	}
	*to = append(*to, language.ID)
	return nil
}

func (f *needsFinder) addTool(source problem.Source) error {
	language, _, err := ReadSolution(f.table, f.pkg, source)
	if err != nil {
		return unlessReportedLater(err)
	}
	if language.ID != "go" {
		f.Required = append(f.Required, language.ID)
	}
	return nil
}

func (f *needsFinder) addSolution(s problem.Solution) error {
	if len(s.Promises) == 0 {
		return nil
	}
	language, _, err := ReadSolution(f.table, f.pkg, s.Source)
	if err != nil {
		return unlessReportedLater(err)
	}
	unfitForPuzzle := f.pkg.Kind == problem.Puzzle && !language.Puzzles
	if unfitForPuzzle || !f.pkg.Takes(language.ID, language.Syntax) {
		return nil
	}
	// The dialect that is tried first bears on the time limit. The others are only second chances.
	f.Optional = append(f.Optional, language.ID, dialects(f.table, f.pkg, language)[0].ID)
	return nil
}

func unlessReportedLater(err error) error {
	if LacksToolchain(err) || isFault(err) {
		return nil
	}
	return err
}
