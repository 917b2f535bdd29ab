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
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

const (
	// maxStressInput keeps a counterexample, and its answer, small enough to read and to show whole.
	maxStressInput = 8 * unit.KiB
	seedsPerSize   = 40
	// stressTime bounds the whole search, so that it holds a slot only briefly.
	stressTime = 20 * time.Second
	// stressMemory bounds the generator and the solver.
	stressMemory = 2 * unit.GiB
)

var stressSizes = []int{1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 30, 50, 100}

// Stress tries a program on the stress generator's inputs, size by size, and returns the shortest
// failing one of the first size that has any. An input that is also a secret test is never shown.
func (s *Slot) Stress(ctx context.Context, p *problem.Problem, submission Submission) (result.Stress, error) {
	search, err := s.newStressSearch(ctx, p, submission)
	if err != nil {
		return result.Stress{}, err
	}
	tried := 0
	for _, size := range stressSizes {
		cases, err := search.makeCases(ctx, size)
		if err != nil {
			return result.Stress{}, err
		}
		for _, c := range cases {
			if search.outOfTime() {
				return result.Stress{InputsTried: tried}, nil
			}
			ran, err := search.try(ctx, c)
			if err != nil {
				return result.Stress{}, err
			}
			tried++
			if ran.Verdict != result.Accepted {
				return c.asCounterexample(ran, tried), nil
			}
		}
	}
	return result.Stress{InputsTried: tried}, nil
}

// stressCase is a generated input with the solver's answer.
type stressCase struct {
	size   int
	seed   int
	input  string
	answer string
}

func (c stressCase) asCounterexample(ran result.TestResult, tried int) result.Stress {
	return result.Stress{
		Found:       true,
		InputsTried: tried,
		Size:        c.size,
		Seed:        c.seed,
		Input:       textenc.Printable(c.input),
		Expected:    textenc.Printable(c.answer),
		Actual:      ran.Output,
		Verdict:     ran.Verdict,
		Stderr:      ran.Stderr,
	}
}

// stressSearch is the state of one call of Stress.
type stressSearch struct {
	tester *Tester
	// The generator and the solver run in box, which is beside the contestant's container.
	box       *sandbox.Box
	generator *lang.Program
	solver    *lang.Program
	// skipped holds the inputs that are secret tests, or have been made already.
	skipped map[blob.ID]bool
	spent   time.Duration
}

func (s *Slot) newStressSearch(ctx context.Context, p *problem.Problem, submission Submission) (*stressSearch, error) {
	if !p.Stress {
		return nil, errors.New("the problem has no stress generator")
	}
	toolchain, sources, err := s.readSubmission(ctx, submission)
	if err != nil {
		return nil, err
	}
	generator, err := s.CompileSetterProgram(ctx, *p.Secret.Generator)
	if err != nil {
		return nil, err
	}
	solver, err := s.CompileSetterProgram(ctx, *p.Secret.Solver)
	if err != nil {
		return nil, err
	}
	box, err := s.Neighbour()
	if err != nil {
		return nil, err
	}
	tester, err := s.newTesterFromSource(ctx, p, toolchain, sources)
	if err != nil {
		return nil, err
	}
	skipped := map[blob.ID]bool{}
	for _, test := range p.Tests {
		skipped[test.Input] = !test.Sample
	}
	return &stressSearch{
		tester:    tester,
		box:       box,
		generator: generator,
		solver:    solver,
		skipped:   skipped,
	}, nil
}

func (s *stressSearch) outOfTime() bool { return s.spent > stressTime }

// try runs the contestant's program on a case, which is checked as the problem's last test is.
func (s *stressSearch) try(ctx context.Context, c stressCase) (result.TestResult, error) {
	data := s.tester.slot.Data
	input, err := data.PutText(c.input)
	if err != nil {
		return result.TestResult{}, err
	}
	answer, err := data.PutText(c.answer)
	if err != nil {
		return result.TestResult{}, err
	}
	tests := s.tester.problem.Tests
	test := tests[len(tests)-1]
	test.Input = input
	test.Answer = answer
	test.Limits = s.tester.problem.TestLimits.Most

	started := time.Now()
	gaveWayBefore := s.box.GaveWayFor()
	ran, err := s.tester.Run(ctx, test)
	s.spent += time.Since(started) - (s.box.GaveWayFor() - gaveWayBefore)
	return ran, err
}

// makeCases returns the new inputs of a size with their answers, shortest first.
func (s *stressSearch) makeCases(ctx context.Context, size int) ([]stressCase, error) {
	cases, err := s.generate(ctx, size)
	if err != nil {
		return nil, fmt.Errorf("the stress generator %w", err)
	}
	slices.SortStableFunc(cases, func(a, b stressCase) int { return len(a.input) - len(b.input) })
	cases, err = s.solve(ctx, cases)
	if err != nil {
		return nil, fmt.Errorf("the solver %w", err)
	}
	return cases, nil
}

func (s *stressSearch) generate(ctx context.Context, size int) ([]stressCase, error) {
	base, err := s.generator.Load(s.box, stressTime, stressMemory, maxStressInput)
	if err != nil {
		return nil, err
	}
	var cases []stressCase
	for seed := 1; seed <= seedsPerSize && !s.outOfTime(); seed++ {
		c := stressCase{size: size, seed: seed}
		spec := base
		spec.Argv = slices.Concat(base.Argv, []string{strconv.Itoa(size), strconv.Itoa(seed)})
		input, fits, err := s.capture(ctx, spec, c)
		if err != nil {
			return nil, err
		}
		id := blob.Sum([]byte(input))
		if !fits || s.skipped[id] {
			continue
		}
		s.skipped[id] = true
		c.input = input
		cases = append(cases, c)
	}
	return cases, nil
}

func (s *stressSearch) solve(ctx context.Context, cases []stressCase) ([]stressCase, error) {
	spec, err := s.solver.Load(s.box, stressTime, stressMemory, maxStressInput)
	if err != nil {
		return nil, err
	}
	spec = WithFiles(spec, s.tester.problem.Files)
	var solved []stressCase
	for _, c := range cases {
		if s.outOfTime() {
			break
		}
		spec.Input = []byte(c.input)
		answer, fits, err := s.capture(ctx, spec, c)
		if err != nil {
			return nil, err
		}
		if fits {
			c.answer = answer
			solved = append(solved, c)
		}
	}
	return solved, nil
}

// capture returns what the generator or the solver prints for a case, and reports whether that is
// short enough to use.
func (s *stressSearch) capture(
	ctx context.Context, spec sandbox.Spec, c stressCase,
) (printed string, fits bool, err error) {
	s.box.GiveWay()
	var output strings.Builder
	spec.Stdout = &output
	usage, err := s.box.Run(ctx, spec)
	if err != nil {
		return "", false, err
	}
	s.spent += usage.Wall
	if usage.Exceeded == sandbox.OutputLimit {
		return "", false, nil
	}
	if !usage.OK() {
		return "", false, fmt.Errorf("%s at size %d, seed %d", usage.Outcome(), c.size, c.seed)
	}
	return output.String(), true, nil
}
