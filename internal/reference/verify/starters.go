package verify

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

func (v *verifier) tryStarters(ctx context.Context) error {
	if !reference.Runnable(v.Package, v.built) {
		return nil
	}
	warnings, err := checkStarters(ctx, v.slot, v.Package, v.built, v.progress)
	if err != nil {
		return err
	}
	v.warnings = append(v.warnings, warnings...)
	return nil
}

// checkStarters warns of a puzzle's starters that do not compile, or are right already. Neither is a fault: the
// player may be meant to mend the one, or to shorten the other.
func checkStarters(
	ctx context.Context, slot *judge.Slot, pkg *problem.Package, built *problem.Problem, progress reference.Progress,
) (result.Findings, error) {
	var warnings result.Findings
	for i, syntax := range slices.Sorted(maps.Keys(pkg.Starters)) {
		path := pkg.Starters[syntax]
		progress(i, len(pkg.Starters), i18n.Say("verify.judging", "path", path))
		warning, err := checkStarter(ctx, slot, built, syntax)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if !warning.IsZero() {
			warnings.Add(path, warning)
		}
	}
	return warnings, nil
}

// checkStarter plays it in the language that has the syntax's name, and not in that language's dialects.
func checkStarter(ctx context.Context, slot *judge.Slot, built *problem.Problem, syntax string) (i18n.Message, error) {
	starter := judge.Submission{Language: syntax, Source: []byte(built.Templates[syntax])}
	report, err := slot.JudgeWith(ctx, built, starter, judge.Options{VerdictOnly: true})
	switch {
	case reference.LacksToolchain(err):
		return i18n.Say("verify.skipped", "cause", err), nil
	case err != nil:
		return i18n.Message{}, err
	case report.Verdict == result.CompileError:
		return i18n.Say("verify.starter_does_not_compile", "log", report.CompileLog), nil
	case report.Verdict == result.Accepted:
		return i18n.Say("verify.starter_is_accepted"), nil
	default:
		return i18n.Message{}, nil
	}
}
