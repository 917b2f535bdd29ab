package reference

import (
	"context"
	"slices"

	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Run is how one of a package's solutions did, in the dialect that suited it.
type Run struct {
	Toolchain *lang.Toolchain
	Report    result.Report
	// First is how it did in the dialect that was tried first, if that was another.
	First *Run
}

// Trial is a solution to be judged as its authors ran it, which a package does not say: its C++ may be
// of any year, and its Python is most often for PyPy.
type Trial struct {
	Package  *problem.Package
	Problem  *problem.Problem
	Language *lang.Language
	Sources  lang.Sources
	Options  judge.Options
	// Suits reports whether a program that compiled did as the package says it does.
	Suits func(result.Report) bool
}

// Judge tries each dialect of the language until one suits, and otherwise returns the first. If the
// host has none of them, the error is one of which LacksToolchain is true.
func (t Trial) Judge(ctx context.Context, slot *judge.Slot) (Run, error) {
	var first *Run
	var lacking error
	t.Options.TrustSize = true // Par is measured on trust too.
	for _, dialect := range dialects(slot.Languages.Table, t.Package, t.Language) {
		toolchain, err := slot.Toolchain(ctx, dialect.ID)
		switch {
		case err != nil && dialect.ID != t.Language.ID && ctx.Err() == nil:
			continue // A dialect that is broken on this host is no reason to leave a package unchecked.
		case LacksToolchain(err):
			lacking = err
			continue
		case err != nil:
			return Run{}, err
		}
		report, err := slot.JudgeFiles(ctx, t.Problem, toolchain, t.Sources, t.Options)
		if err != nil {
			return Run{}, err
		}
		run := Run{Toolchain: toolchain, Report: report, First: first}
		if !t.isWorthAnotherDialect(report) {
			return run, nil
		}
		if first == nil {
			first = &run
		}
	}
	if first == nil {
		return Run{}, lacking
	}
	return *first, nil
}

func (t Trial) isWorthAnotherDialect(report result.Report) bool {
	switch report.Verdict {
	case result.CompileError:
		return true
	case result.JudgeError:
		return false
	}
	// The dialects of other languages differ in what they compile, and hardly in how it runs.
	return t.Language.Syntax == "python" && !t.Suits(report)
}

// dialects lists a language's dialects in the order in which they are tried. It has the language alone if
// the package has named one that is itself a dialect.
func dialects(table lang.Table, pkg *problem.Package, language *lang.Language) []*lang.Language {
	if language.ID != language.Syntax || pkg.Kind == problem.Puzzle {
		return []*lang.Language{language}
	}
	all := table.Dialects(language)
	pypy := slices.IndexFunc(all, func(l *lang.Language) bool { return l.ID == "pypy" })
	if pypy > 0 && pkg.PrefersPyPy {
		all[0], all[pypy] = all[pypy], all[0]
	}
	return all
}
