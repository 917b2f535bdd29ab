package hunt

import (
	"context"
	"errors"
	"math/rand/v2"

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
)

// guidedCalls makes a search's calls. It asks the secret first, so the player's copy is given valid
// inputs only, and it notes those on which the two differ.
type guidedCalls struct {
	hunter         *hunter
	secret, traced *session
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

	random := rand.New(rand.NewChaCha8(h.corpus.Seed))
	err = guide.Search(ctx, h.space, random, inputsOf(h.corpus.spread(startingInputs)), calls.call)
	if err := errors.Join(err, calls.traced.close(), calls.secret.close()); err != nil {
		return nil, err
	}
	return calls.suggestions, nil
}

// call is a guide.CallFunc.
func (g *guidedCalls) call(ctx context.Context, inputs []string) ([]guide.Call, error) {
	answers, err := g.secret.call(ctx, inputs)
	if err != nil {
		return nil, err
	}
	var valid []entry
	var indexes []int
	for i, answer := range answers {
		if g.isUsable(inputs[i], answer.callResult) {
			valid = append(valid, entry{input: inputs[i], expected: answer.value})
			indexes = append(indexes, i)
		}
	}
	results, err := g.traced.call(ctx, inputsOf(valid))
	if err != nil {
		return nil, err
	}
	calls := make([]guide.Call, len(inputs))
	for i, result := range results {
		calls[indexes[i]] = guide.Call{Made: true, Trace: result.trace, ResultSize: len(result.value)}
		if !g.hunter.isRight(valid[i], result.callResult) && len(g.suggestions) < maxSuggestions {
			g.suggestions = append(g.suggestions, valid[i])
		}
	}
	if len(g.suggestions) > 0 || g.secret.isOver || g.traced.isOver {
		return nil, guide.ErrStop
	}
	return calls, nil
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
