package hunt

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"

	"quarry/internal/judge/hunt/guide"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem/puzzle"
)

const (
	// startingInputs are taken from the corpus, to show the search what the program does as a rule.
	startingInputs = 200
	// maxSuggestions is how many inputs the plain program may be given after the search.
	maxSuggestions = 8
	// maxUnchecked is how many of the copy's results may wait for the secret's.
	maxUnchecked = 128
)

// guidedCalls makes a search's calls, and notes the inputs on which the player's copy and the secret differ.
type guidedCalls struct {
	hunter         *hunter
	secret, traced *session
	unchecked      []trial // with no expected result yet
	suggestions    []entry
}

// suggest searches, with the help of a traced copy, for inputs on which a program may be wrong. What the
// copy says is not trusted: the inputs are valid, and their results are the secret's.
func (h *hunter) suggest(ctx context.Context, host Host, player Player) ([]entry, error) {
	traced, err := host.openTraced(ctx, h.problem, player, lang.WatchComparisons)
	if err != nil || traced == nil {
		return nil, err
	}
	h.secret.runner.secretMode = harness.Call
	h.secret.runner.startBudget(budgetsPerBatch * h.problem.Puzzle.Budget)
	calls := &guidedCalls{hunter: h, secret: &session{runner: h.secret.runner}, traced: traced}

	err = calls.search(ctx)
	if err := errors.Join(err, calls.traced.close(), calls.secret.close()); err != nil {
		return nil, err
	}
	return calls.suggestions, nil
}

// search outlives a panic. The search does arithmetic on whatever a program cares to report, and a mistake in it
// must not cost a program the verdict that it has earned.
func (g *guidedCalls) search(ctx context.Context) error {
	defer func() {
		if cause := recover(); cause != nil {
			slog.ErrorContext(ctx, "the search inside a program failed", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	h := g.hunter
	random := rand.New(rand.NewChaCha8(h.corpus.Seed))
	if err := guide.Search(ctx, h.space, random, inputsOf(h.corpus.spread(startingInputs)), g.call); err != nil {
		return err
	}
	return g.checkUnchecked(ctx)
}

// call is a guide.CallFunc.
func (g *guidedCalls) call(ctx context.Context, inputs []string) ([]guide.Call, error) {
	call := g.callAndCheckLater
	if g.hunter.secret.hasValid {
		call = g.callIfValid
	}
	calls, err := call(ctx, inputs)
	if err != nil {
		return nil, err
	}
	if len(g.suggestions) > 0 || g.secret.isOver || g.traced.isOver {
		return nil, guide.ErrStop
	}
	return calls, nil
}

// callIfValid asks the secret first, since a right program may do anything on an input that is not valid.
func (g *guidedCalls) callIfValid(ctx context.Context, inputs []string) ([]guide.Call, error) {
	valid, indexes, err := g.askSecret(ctx, inputs)
	if err != nil {
		return nil, err
	}
	results, err := g.traced.call(ctx, inputsOf(valid))
	if err != nil {
		return nil, err
	}
	calls := make([]guide.Call, len(inputs))
	for i, result := range results {
		calls[indexes[i]] = result.forSearch()
		g.compare(valid[i], result.callResult)
	}
	return calls, nil
}

// callAndCheckLater spares most calls a turn of the secret's, which costs more than the call.
func (g *guidedCalls) callAndCheckLater(ctx context.Context, inputs []string) ([]guide.Call, error) {
	results, err := g.traced.call(ctx, inputs)
	if err != nil {
		return nil, err
	}
	isDue := false
	calls := make([]guide.Call, len(inputs))
	for i, result := range results {
		calls[i] = result.forSearch()
		g.unchecked = append(g.unchecked, trial{entry: entry{input: inputs[i]}, callResult: result.callResult})
		isDue = isDue || result.failure != "" || isLong(result.value)
	}
	if isDue || len(g.unchecked) >= maxUnchecked {
		return calls, g.checkUnchecked(ctx)
	}
	return calls, nil
}

func (g *guidedCalls) checkUnchecked(ctx context.Context) error {
	inputs := make([]string, len(g.unchecked))
	for i, t := range g.unchecked {
		inputs[i] = t.input
	}
	valid, indexes, err := g.askSecret(ctx, inputs)
	for i, e := range valid {
		g.compare(e, g.unchecked[indexes[i]].callResult)
	}
	g.unchecked = g.unchecked[:0]
	return err
}

// askSecret returns the inputs that have a result, and the index of each.
func (g *guidedCalls) askSecret(ctx context.Context, inputs []string) (valid []entry, indexes []int, err error) {
	answers, err := g.secret.call(ctx, inputs)
	for i, answer := range answers {
		if g.isUsable(inputs[i], answer.callResult) {
			valid = append(valid, entry{input: inputs[i], expected: answer.value})
			indexes = append(indexes, i)
		}
	}
	return valid, indexes, err
}

func (g *guidedCalls) compare(e entry, call callResult) {
	if !g.hunter.isRight(e, call) && len(g.suggestions) < maxSuggestions {
		g.suggestions = append(g.suggestions, e)
	}
}

func (c tracedCall) forSearch() guide.Call {
	return guide.Call{Made: true, Trace: c.trace, ResultSize: len(c.value)}
}

// isUsable reports whether the secret has a result for an input. If it failed, the setter is told.
func (g *guidedCalls) isUsable(input string, answer callResult) bool {
	h := g.hunter
	answer = h.secret.failIfOverflows(answer)
	if answer.failure != "" && len(h.secretFailures) == 0 { // A fault that is known needs no more examples.
		h.secretFailures = append(h.secretFailures, h.secret.describeFailure(input, answer).String())
	}
	return answer.failure == "" && !answer.invalid
}

// trySuggestions is the last part of a hunt that has found nothing: the plain program is called on what
// a search suggests.
func (h *hunter) trySuggestions(ctx context.Context, host Host, player Player) error {
	suggestions, err := h.suggest(ctx, host, player)
	if err != nil {
		return err
	}
	if len(suggestions) == 0 {
		return nil
	}
	if err := h.player.reload(); err != nil {
		return err
	}
	before := len(h.corpus.entries)
	h.corpus.entries = append(h.corpus.entries, suggestions...)
	return h.player.run(ctx, inputsOf(suggestions), func(index int, call callResult) error {
		if call.failure == puzzle.OutOfBudget { // It kept to the budget on the inputs that everyone faces.
			return errEnough
		}
		return h.record(before+index, call)
	})
}
