package hunt

import (
	"context"
	"fmt"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/sandbox"
)

const (
	// A secret's limits are generous, since it need only be right.
	minSecretTime   = 2 * time.Second
	minSecretMemory = 2 * unit.GiB
	// budgetsPerBatch is how many of a player's budgets the secret may take for one batch of calls.
	budgetsPerBatch = 5

	// maxSecretDeaths bounds the time lost to a secret that hangs or dies on inputs that its build never tried.
	maxSecretDeaths = 3
	// maxSecretFailures is how many inputs of a batch are named to the setter.
	maxSecretFailures = 5
)

// secret is a puzzle's reference, running in a container that no player's program is in.
type secret struct {
	runner      *runner
	spec        *puzzle.Spec
	hasGenerate bool
	// sharesBudget means that all batches share one budget. Otherwise each has its own.
	sharesBudget bool
}

// compileError says why a secret does not compile.
type compileError struct{ message i18n.Message }

func (e compileError) Error() string { return e.message.String() }

// newCompileError adds, to errors that are in the harness, what the harness wants of the secret.
func newCompileError(log string, spec *puzzle.Spec) compileError {
	message := i18n.Say("judge.does_not_compile", "log", log)
	if strings.Contains(log, harness.Name) {
		message = i18n.Say("hunt.secret_must_have", "cause", message, "signature", harness.Signature("go", spec))
	}
	return compileError{message: message}
}

// openSecret compiles a secret and loads it into box. goals counts those that it is instrumented for.
func (h Host) openSecret(
	ctx context.Context, box *sandbox.Box, facts *problem.Facts, source string, goals int,
) (*secret, error) {
	toolchain, err := h.Languages.Ready(ctx, h.Box, "go")
	if err != nil {
		return nil, err
	}
	parts := harness.InspectSecret(source)
	parts.Goals = goals
	sources := lang.Sources{Files: harness.WrapSecret(source, facts.Puzzle, parts)}
	compiled, err := toolchain.CompileKept(ctx, box, h.Data, sources)
	if err != nil {
		return nil, err
	}
	if compiled.Program == nil {
		return nil, newCompileError(compiled.Log, facts.Puzzle)
	}
	callLimit := max(minSecretTime, 2*facts.Limits.Time)
	runner, err := newRunner(box, compiled.Program, callLimit, max(minSecretMemory, facts.Limits.Memory))
	if err != nil {
		return nil, err
	}
	return &secret{runner: runner, spec: facts.Puzzle, hasGenerate: parts.Generate}, nil
}

// storedSecret opens the secret of a built puzzle, in the container beside the player's.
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

// shareBudget gives all later batches one budget between them.
func (s *secret) shareBudget(budget time.Duration) {
	s.sharesBudget = true
	s.runner.startBudget(budget)
}

// run calls the secret on a batch of inputs, in one of package harness's modes.
func (s *secret) run(ctx context.Context, mode string, inputs []string, take takeFunc) error {
	s.runner.secretMode = mode
	if !s.sharesBudget {
		s.runner.startBudget(budgetsPerBatch * s.spec.Budget)
	}
	callsPuzzle := mode == harness.Call || mode == harness.Cover
	if !callsPuzzle {
		return s.runner.run(ctx, inputs, take)
	}
	return s.runner.run(ctx, inputs, func(index int, call callResult) error {
		return take(index, s.failIfOverflows(call))
	})
}

// failIfOverflows is needed because Go's int has 64 bits, and a puzzle's has 32.
func (s *secret) failIfOverflows(call callResult) callResult {
	if call.failure != "" || call.invalid || s.spec.Returns.Scalar() != puzzle.Int {
		return call
	}
	if value, fits := s.spec.Result(call.value); !fits {
		call.failure = puzzle.Crashed
		call.cause = i18n.Say("hunt.result_overflows_int", "value", clip(string(puzzle.JSON(puzzle.Int, value))))
	}
	return call
}

// describeFailure says how the secret failed on an input.
func (s *secret) describeFailure(input string, call callResult) i18n.Message {
	return i18n.Say("hunt.secret_fails", "call", s.spec.Describe(input), "cause", call.cause)
}

// answer returns the inputs that are valid with their results, and says on which the secret failed.
func (s *secret) answer(ctx context.Context, inputs []string) (entries []entry, failures []string, err error) {
	deaths := 0
	untried := len(inputs)
	room := maxCorpus
	err = s.run(ctx, harness.Call, inputs, func(index int, call callResult) error {
		untried--
		if call.fatal {
			deaths++
		}
		switch {
		case call.failure == "" && !call.invalid:
			entries = append(entries, entry{input: inputs[index], expected: call.value})
			room -= len(call.value)
		case call.failure != "" && len(failures) < maxSecretFailures:
			failures = append(failures, s.describeFailure(inputs[index], call).String())
		}
		if deaths >= maxSecretDeaths || room <= 0 {
			return errEnough
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	if deaths > 0 && untried > 0 && room > 0 {
		dropped := i18n.Say("hunt.constants_dropped", "failed", deaths, "dropped", untried)
		failures = append(failures, dropped.String())
	}
	return entries, failures, nil
}
