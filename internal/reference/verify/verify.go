// Package verify tells a setter whether a package is sound: it builds it, validates its inputs, and
// holds each of its solutions to what its folder promises. It goes on after a fault, to find them all.
package verify

import (
	"context"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

type checker struct {
	*problem.Package
	reference.Findings
	built            *problem.Problem
	slot             *judge.Slot
	progress         reference.Progress
	faults, warnings result.Findings
	tests            []string
	solutions        []result.Solution
}

// Package returns the problem too, if the package is sound. An error means that we could not check.
func Package(ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress reference.Progress) (*problem.Problem, result.Verification, error) {
	c := &checker{Package: pkg, slot: slot, progress: progress, solutions: []result.Solution{}}
	var err error
	c.built, c.Findings, c.warnings, err = reference.Examine(ctx, slot, pkg, progress)
	if err := c.faults.Absorb(err); err != nil {
		return nil, result.Verification{}, err
	}
	for _, step := range []func(context.Context) error{c.validateInputs, c.tryChecker, c.runSolutions} {
		if err := step(ctx); err != nil {
			return nil, result.Verification{}, err
		}
	}
	r := result.NewVerification(c.faults, c.warnings)
	r.TimeLimitMS, r.Pars, r.Tests, r.Solutions = c.built.Limits.Time.Milliseconds(), c.built.Pars, c.tests, c.solutions
	if !r.Sound {
		return nil, r, nil
	}
	return c.built, r, nil
}
