package verify

import (
	"context"
	"fmt"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/reference/mutate"
	"quarry/internal/result"
)

// maxMutants are tried, spread evenly over a solver that has more.
const maxMutants = 300

// Mutate judges mutants of the Go solver as if they were submissions.
func Mutate(ctx context.Context, slot *judge.Slot, pkg *problem.Package, p *problem.Problem, progress reference.Progress) (*result.Mutants, error) {
	file := pkg.Reference
	if file == "" {
		return nil, result.FaultTempProse("submissions/accepted", "there is no Go solver to make mutants of")
	}
	language, sources, err := reference.Read(slot.Languages.Table, pkg, problem.Source{Path: file})
	if err != nil {
		return nil, err
	}
	toolchain, err := slot.Toolchain(ctx, language.ID)
	if err != nil {
		return nil, err
	}
	all, err := mutate.All(sources.Own())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	m, count := &result.Mutants{File: file, Survivors: []result.Mutant{}}, min(len(all), maxMutants)
	for i := range count {
		mutant := all[i*len(all)/count]
		progress(i, count, result.Say("problem.at_line", "line", mutant.Line, "message", mutant.Change))
		report, err := slot.JudgeFiles(ctx, p, toolchain, toolchain.Single(mutant.Source), judge.Options{VerdictOnly: true})
		switch verdict := report.Verdict; {
		case err != nil:
			return nil, err
		case verdict == result.CompileError:
			continue
		case verdict == result.Accepted:
			m.Survivors = append(m.Survivors, mutant)
		default:
			m.Caught++
		}
		m.Tried++
	}
	return m, nil
}
