package judge

import (
	"context"
	"os"

	"quarry/internal/problem"
)

// Checker is a problem's own checker programs. All of them must accept an output.
type Checker []*validator

// Checker compiles a problem's checker programs. It returns nil if outputs are compared as tokens.
func (s *Slot) Checker(ctx context.Context, p *problem.Problem) (Checker, error) {
	var programs Checker
	for _, program := range p.Secret.Checkers {
		v, err := s.newValidator(ctx, p, program)
		if err != nil {
			return nil, err
		}
		programs = append(programs, v)
	}
	return programs, nil
}

// orComparer returns the built-in comparer if there are no programs.
func (c Checker) orComparer() outputChecker {
	if len(c) == 0 {
		return &comparer{}
	}
	return c
}

// check asks each of the programs until one refuses.
func (c Checker) check(ctx context.Context, test openTest, output *os.File) (Decision, error) {
	decision := Decision{Accepted: true}
	for _, v := range c {
		if test.Validator != "" && test.Validator != v.Path {
			continue
		}
		next, err := v.check(ctx, test, output)
		if err != nil {
			return Decision{}, err
		}
		decision = decision.then(next)
		if !decision.Accepted {
			break
		}
	}
	return decision, nil
}
