package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

const (
	// maxStressInput keeps a counterexample, and its answer, small enough to read and to show whole.
	maxStressInput = 8 * unit.KiB
	seedsPerSize   = 40
	// stressTime bounds the whole search, so that it holds a slot only briefly.
	stressTime = 20 * time.Second
)

var stressSizes = []int{1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 30, 50, 100}

// Stress tries a program on the stress generator's inputs, size by size, and returns the shortest
// failing one of the first size that has any. An input that is also a secret test is never shown.
func (s *Slot) Stress(ctx context.Context, p *problem.Problem, submission Submission) (result Stress, err error) {
	toolchain, err := s.Toolchain(ctx, submission.Language)
	if err != nil {
		return result, err
	}
	compiled, err := s.Compile(ctx, p, toolchain, toolchain.Single(textenc.Decode(submission.Source)))
	if err != nil {
		return result, err
	} else if compiled.Program == nil {
		return result, fmt.Errorf("the program no longer compiles: %.500s", compiled.Log)
	}
	maker, err := s.newCaseMaker(ctx, p)
	if err != nil {
		return result, err
	}
	tester, err := s.Tester(ctx, p, compiled.Program)
	if err != nil {
		return result, err
	}
	for _, size := range stressSizes {
		cases, err := maker.cases(ctx, size)
		if err != nil {
			return result, err
		}
		for _, c := range cases {
			if maker.spent > stressTime {
				return result, nil
			}
			test := p.Tests[len(p.Tests)-1] // for how it is checked
			test.Input, err = s.Data.PutText(c.Input)
			if err == nil {
				test.Answer, err = s.Data.PutText(c.Expected)
			}
			if err != nil {
				return result, err
			}
			started := time.Now()
			ran, err := tester.Run(ctx, test)
			if result.InputsTried++; err != nil || ran.Verdict != Accepted {
				c.Found, c.InputsTried, c.Verdict, c.Actual, c.Stderr = true, result.InputsTried, ran.Verdict, ran.Output, ran.Stderr
				c.Input, c.Expected = textenc.Printable(c.Input), textenc.Printable(c.Expected)
				return c, err
			}
			maker.spent += time.Since(started)
		}
	}
	return result, nil
}

// caseMaker runs the generator and the solver, in the container beside the contestant's.
type caseMaker struct {
	box               *sandbox.Box
	generator, solver *lang.Program
	seen              map[blob.ID]bool
	spent             time.Duration
}

func (s *Slot) newCaseMaker(ctx context.Context, p *problem.Problem) (m *caseMaker, err error) {
	if !p.Stress {
		return nil, errors.New("the problem has no stress generator")
	}
	m = &caseMaker{seen: map[blob.ID]bool{}}
	for _, test := range p.Tests {
		m.seen[test.Input] = !test.Sample
	}
	if m.box, err = s.Neighbour(); err != nil {
		return nil, err
	}
	if m.generator, err = s.CompileSetterProgram(ctx, *p.Secret.Generator); err != nil {
		return nil, err
	}
	m.solver, err = s.CompileSetterProgram(ctx, *p.Secret.Solver)
	return m, err
}

// cases returns the new inputs of a size with their answers, shortest first.
func (m *caseMaker) cases(ctx context.Context, size int) ([]Stress, error) {
	cases := make([]Stress, seedsPerSize)
	for i := range cases {
		cases[i] = Stress{Size: size, Seed: i + 1}
	}
	cases, err := m.each(ctx, m.generator, cases, func(c *Stress, spec *sandbox.Spec) *string {
		spec.Argv = append(spec.Argv, strconv.Itoa(c.Size), strconv.Itoa(c.Seed))
		return &c.Input
	})
	if err != nil {
		return nil, fmt.Errorf("the stress generator %w", err)
	}
	cases = slices.DeleteFunc(cases, func(c Stress) bool {
		id := blob.Sum([]byte(c.Input))
		seen := m.seen[id]
		m.seen[id] = true
		return seen
	})
	slices.SortStableFunc(cases, func(a, b Stress) int { return len(a.Input) - len(b.Input) })
	cases, err = m.each(ctx, m.solver, cases, func(c *Stress, spec *sandbox.Spec) *string {
		spec.Input = []byte(c.Input)
		return &c.Expected
	})
	if err != nil {
		return nil, fmt.Errorf("the solver %w", err)
	}
	return cases, nil
}

// each runs a program once per case, and keeps the cases for which it printed little enough.
// prepare completes the run, and says where its output goes.
func (m *caseMaker) each(ctx context.Context, program *lang.Program, cases []Stress, prepare func(*Stress, *sandbox.Spec) *string) (kept []Stress, err error) {
	base, err := program.Load(m.box, stressTime, 2*unit.GiB, maxStressInput)
	if err != nil {
		return nil, err
	}
	for _, c := range cases {
		if m.spent > stressTime {
			break
		}
		var output strings.Builder
		spec := base
		spec.Stdout = &output
		into := prepare(&c, &spec)
		usage, err := m.box.Run(ctx, spec)
		switch m.spent += usage.Wall; {
		case err != nil:
			return nil, err
		case usage.OK():
			*into = output.String()
			kept = append(kept, c)
		case usage.Exceeded != sandbox.OutputLimit:
			return nil, fmt.Errorf("%s at size %d, seed %d", usage.Outcome(), c.Size, c.Seed)
		}
	}
	return kept, nil
}
