// Package verify tells a setter whether a package is sound: it builds it, validates its inputs, and
// holds each of its solutions to what its folder promises. It goes on after a fault, to find them all.
package verify

import (
	"context"

	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// verifier holds the state of checking one package. The embedded package is what the setter wrote, and
// built is what could be made of it.
type verifier struct {
	*problem.Package
	built    *problem.Problem
	examined reference.Examination
	slot     *judge.Slot
	progress reference.Progress

	faults    result.Findings
	warnings  result.Findings
	tests     []string // the names of the columns of the grid of solutions
	solutions []result.Solution
}

// Package returns the problem too, if the package is sound. An error means that we could not check.
func Package(
	ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress reference.Progress,
) (*problem.Problem, result.Verification, error) {
	var faults result.Findings
	examined, err := reference.Examine(ctx, slot, pkg, progress)
	if err := faults.Absorb(err); err != nil {
		return nil, result.Verification{}, err
	}
	v := &verifier{
		Package:   pkg,
		built:     examined.Problem,
		examined:  examined,
		slot:      slot,
		progress:  progress,
		faults:    faults,
		warnings:  examined.Warnings,
		solutions: []result.Solution{},
	}
	steps := []func(context.Context) error{v.validateInputs, v.tryChecker, v.runSolutions, v.tryStarters}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, result.Verification{}, err
		}
	}
	verification := result.NewVerification(v.faults, v.warnings)
	verification.TimeLimitMS = v.built.Limits.Time.Milliseconds()
	verification.Pars = v.built.Pars
	verification.Tests = v.tests
	verification.Solutions = v.solutions
	if !verification.Sound {
		return nil, verification, nil
	}
	return v.built, verification, nil
}

// findingsOnHelpers is where to tell of a solution or an input validator that fails.
func (v *verifier) findingsOnHelpers() *result.Findings {
	if v.Imported {
		return &v.warnings
	}
	return &v.faults
}

// skipOrAbsorb records why one of the package's programs could not be run. It returns the error if that
// is a failure of ours.
func (v *verifier) skipOrAbsorb(path string, err error) error {
	if reference.LacksToolchain(err) {
		v.warnings.Add(path, i18n.Say("verify.skipped", "cause", err))
		return nil
	}
	return v.findingsOnHelpers().Absorb(err)
}
