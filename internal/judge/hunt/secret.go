package hunt

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/sandbox"
)

// entry is a valid input and the secret's result, both in wire form.
type entry struct{ input, expected string }

// secret is a puzzle's reference, running in a container that no player's program is in.
type secret struct {
	*runner
	spec *puzzle.Spec
	has  harness.Secret
	// rationed means that all batches share one budget. Otherwise each has its own.
	rationed bool
}

// compileError is the compiler's log for a secret.
type compileError string

func (e compileError) Error() string { return "does not compile:\n" + string(e) }

func (h Host) openSecret(ctx context.Context, box *sandbox.Box, facts *problem.Facts, source string, goals int) (*secret, error) {
	toolchain, err := h.Languages.Ready(ctx, h.Box, "go")
	if err != nil {
		return nil, err
	}
	s := &secret{spec: facts.Puzzle, has: harness.Secret{Goals: goals}}
	if file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution); err == nil {
		s.has.Valid, s.has.Generate = declares(file, "Valid"), declares(file, "Generate")
	}
	compiled, err := toolchain.CompileKept(ctx, box, h.Data, lang.Sources{Files: harness.WrapSecret(source, s.spec, s.has)})
	if err != nil {
		return nil, err
	} else if compiled.Program == nil {
		return nil, s.explain(compiled.Log)
	}
	// Generous, since the secret need only be right.
	s.runner, err = newRunner(box, compiled.Program, max(2*time.Second, 2*facts.Limits.Time), max(2*unit.GiB, facts.Limits.Memory))
	return s, err
}

func declares(file *ast.File, name string) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		f, ok := decl.(*ast.FuncDecl)
		return ok && f.Recv == nil && f.Name.Name == name
	})
}

// explain adds, to errors that are in the harness, what it wants of the secret.
func (s *secret) explain(log string) compileError {
	if strings.Contains(log, harness.Name) {
		log += "\nBy quarry.yaml, the file must be in package main and have " + harness.Signature("go", s.spec) +
			". Valid takes the same parameters and returns a bool; Generate takes (r *rand.Rand, size int), from math/rand/v2, and returns them."
	}
	return compileError(log)
}

// each runs the secret in a mode. A result of the wrong type, which only an int can be, is a failure.
func (s *secret) each(ctx context.Context, mode string, inputs []string, take func(i int, res callResult) bool) error {
	s.mode = mode
	if !s.rationed {
		s.allow(5 * s.spec.Budget)
	}
	return s.run(ctx, inputs, func(i int, res callResult) bool {
		if (mode == harness.Call || mode == harness.Cover) && res.failure == "" && !res.invalid && s.spec.Returns.Scalar() == puzzle.Int {
			if value, ok := s.spec.Result(res.text); !ok {
				res.failure, res.text = puzzle.Crashed, message(fmt.Sprintf("it returned %s, but an int has 32 bits", puzzle.JSON(puzzle.Int, value)))
			}
		}
		return take(i, res)
	})
}

// ration gives all later batches one budget between them.
func (s *secret) ration(budget time.Duration) {
	s.rationed = true
	s.allow(budget)
}

// failedOn says how the secret failed on an input.
func (s *secret) failedOn(input string, res callResult) string {
	return fmt.Sprintf("fails on %s: %s", s.spec.Describe(input), res.text)
}

// maxFatal bounds the time lost to a secret that hangs or dies on inputs that its build never tried.
const maxFatal = 3

// answer returns the inputs that are valid with their results, and says on which the secret failed.
func (s *secret) answer(ctx context.Context, inputs []string) (entries []entry, failures []string, err error) {
	fatal, room, left := 0, maxCorpus, len(inputs)
	err = s.each(ctx, harness.Call, inputs, func(i int, res callResult) bool {
		if left--; res.fatal {
			fatal++
		}
		if res.failure != "" && len(failures) < 5 {
			failures = append(failures, s.failedOn(inputs[i], res))
		} else if res.failure == "" && !res.invalid {
			entries, room = append(entries, entry{inputs[i], res.text}), room-len(res.text)
		}
		return fatal < maxFatal && room > 0
	})
	if fatal > 0 && left > 0 && room > 0 {
		failures = append(failures, fmt.Sprintf("hung or died on %d of the inputs made from a player's constants, so the remaining %d were dropped untried", fatal, left))
	}
	return entries, failures, err
}

// Probe is the secret's answer to a player's own input.
type Probe struct {
	Row puzzle.Row
	// Invalid means that the puzzle's precondition does not hold, and the row has no result.
	Invalid bool
	// Failure is for the setter. The row has no result then either.
	Failure string
}

// Probe calls the secret on arguments that are within the puzzle's bounds.
func (h Host) Probe(ctx context.Context, p *problem.Problem, args []puzzle.Value) (Probe, error) {
	s, err := h.storedSecret(ctx, p)
	if err != nil {
		return Probe{}, err
	}
	input := p.Puzzle.Encode(args)
	entries, failures, err := s.answer(ctx, []string{input})
	if len(entries) > 0 {
		return Probe{Row: p.Puzzle.NewRow(input, entries[0].expected)}, err
	}
	return Probe{Row: p.Puzzle.Arguments(input), Invalid: len(failures) == 0, Failure: strings.Join(failures, "")}, err
}

func (h Host) storedSecret(ctx context.Context, p *problem.Problem) (*secret, error) {
	source, err := h.Data.Text(ctx, p.Secret.Reference)
	if err != nil {
		return nil, err
	}
	box, err := h.Neighbour()
	if err != nil {
		return nil, err
	}
	s, err := h.openSecret(ctx, box, &p.Facts, source, 0)
	if err != nil {
		return nil, fmt.Errorf("the puzzle's secret: %w", err)
	}
	return s, nil
}
