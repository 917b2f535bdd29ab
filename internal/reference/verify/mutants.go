package verify

import (
	"context"
	"fmt"
	"path"

	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/reference/mutate"
	"quarry/internal/result"
)

// maxMutants is how many are tried. They are spread evenly over a solver that has more.
const maxMutants = 300

// Mutate judges mutants of the Go solver as if they were submissions.
func Mutate(
	ctx context.Context, slot *judge.Slot, pkg *problem.Package, p *problem.Problem, progress reference.Progress,
) (*result.Mutants, error) {
	if path.Ext(pkg.Reference) != ".go" {
		return nil, result.Fault("submissions/accepted", i18n.Say("verify.no_solver_to_mutate"))
	}
	language, sources, err := reference.ReadSolution(slot.Languages.Table, pkg, problem.Source{Path: pkg.Reference})
	if err != nil {
		return nil, err
	}
	toolchain, err := slot.Toolchain(ctx, language.ID)
	if err != nil {
		return nil, err
	}
	all, err := mutate.All(sources.Own())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pkg.Reference, err)
	}
	mutants := &result.Mutants{File: pkg.Reference, Survivors: []result.Mutant{}}
	count := min(len(all), maxMutants)
	for i := range count {
		mutant := all[i*len(all)/count]
		progress(i, count, i18n.Say("problem.at_line", "line", mutant.Line, "message", mutant.Change))
		mutated := toolchain.Single(mutant.Source)
		report, err := slot.JudgeFiles(ctx, p, toolchain, mutated, judge.Options{VerdictOnly: true, TrustSize: true})
		if err != nil {
			return nil, err
		}
		if report.Verdict == result.CompileError {
			continue
		}
		mutants.Tried++
		if report.Verdict == result.Accepted {
			mutants.Survivors = append(mutants.Survivors, mutant)
		} else {
			mutants.Caught++
		}
	}
	return mutants, nil
}
