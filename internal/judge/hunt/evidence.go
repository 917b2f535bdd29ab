package hunt

import (
	"context"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/problem/puzzle"
)

const (
	maxShrinkRounds = 30
	// shrinkBudget, with one call's time limit, is the player's CPU time that shrinking a row may take.
	shrinkBudget = 2 * time.Second
	// printedKept is kept of each end of what a call prints.
	printedKept = 256
)

// evidence is a wrong call as a player is shown it.
type evidence struct {
	trial
	printed string
	// needsEarlierCalls means that the call was right when it was made alone.
	needsEarlierCalls bool
}

func (e evidence) asCase(spec *puzzle.Spec) puzzle.Case {
	var c puzzle.Case
	if e.failure == "" {
		c = spec.NewCase(e.input, e.expected, e.value)
	} else {
		c = puzzle.Case{Row: spec.NewRow(e.input, e.expected), Error: e.cause.String(), ErrorKind: e.failure}
	}
	c.Printed = e.printed
	c.NeedsEarlierCalls = e.needsEarlierCalls
	return c
}

// timedOutAlone reports whether a call has shown, at some cost, that it is too slow in a fresh process.
func (t trial) timedOutAlone() bool { return t.first && t.failure == puzzle.OutOfTime }

// confirm makes a wrong call again in a fresh process, where that can tell anything new.
func (h *hunter) confirm(ctx context.Context, wrong trial) (evidence, error) {
	if wrong.failure == puzzle.OutOfBudget || wrong.timedOutAlone() {
		return evidence{trial: wrong}, nil
	}
	again, err := h.callAlone(ctx, wrong)
	if err != nil {
		return evidence{}, err
	}
	if h.isRight(again.entry, again.callResult) {
		return evidence{trial: wrong, needsEarlierCalls: true}, nil
	}
	return again, nil
}

// confirmAndShrink is confirm, but prefers a simpler input on which the function fails in the same way.
func (h *hunter) confirmAndShrink(ctx context.Context, wrong trial, uses resultUses) (evidence, error) {
	confirmed, err := h.confirm(ctx, wrong)
	if err != nil {
		return evidence{}, err
	}
	if wrong.failure == puzzle.OutOfBudget || confirmed.needsEarlierCalls {
		return confirmed, nil
	}
	simpler, err := h.shrink(ctx, confirmed.trial, uses)
	if err != nil {
		return evidence{}, err
	}
	if simpler.input == wrong.input {
		return confirmed, nil
	}
	if simpler.timedOutAlone() {
		return evidence{trial: simpler}, nil
	}
	again, err := h.callAlone(ctx, simpler)
	if err != nil {
		return evidence{}, err
	}
	if h.isRight(again.entry, again.callResult) || again.failure != confirmed.failure {
		return confirmed, nil
	}
	return again, nil
}

// callAlone makes one call in a process that is given no other input, so what it prints can be shown.
func (h *hunter) callAlone(ctx context.Context, t trial) (evidence, error) {
	printed := &textenc.Excerpt{Keep: printedKept}
	h.player.printed = printed
	defer func() { h.player.printed = nil }()
	h.player.startBudget(4*h.player.callLimit + 2*startAllowance)
	err := h.player.run(ctx, []string{t.input}, func(_ int, call callResult) error {
		t.callResult = call
		return nil
	})
	if err != nil {
		return evidence{}, err
	}
	withoutOurPaths := strings.ReplaceAll(printed.String(), "/program/", "")
	return evidence{trial: t, printed: strings.TrimSpace(withoutOurPaths)}, nil
}

// shrink moves, round by round, to a simpler input that is valid and fails in the same way.
func (h *hunter) shrink(ctx context.Context, wrong trial, uses resultUses) (trial, error) {
	h.player.startBudget(shrinkBudget + h.player.callLimit)
	for range maxShrinkRounds {
		simpler, err := h.shrinkOnce(ctx, wrong, uses)
		if err != nil {
			return trial{}, err
		}
		if simpler.input == wrong.input {
			break
		}
		wrong = simpler
	}
	return wrong, nil
}

// shrinkOnce returns the lightest such input that is one step away, or else the trial that it was given.
// It passes over inputs whose result the table has shown more often.
func (h *hunter) shrinkOnce(ctx context.Context, wrong trial, uses resultUses) (trial, error) {
	entries, _, err := h.secret.answer(ctx, h.space.Simpler(wrong.input))
	if err != nil {
		return trial{}, err
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return uses[e.expected] > uses[wrong.expected] })
	simplest := wrong
	err = h.player.run(ctx, inputsOf(entries), func(index int, call callResult) error {
		if call.failure != wrong.failure || h.isRight(entries[index], call) {
			return nil
		}
		simplest.entry = entries[index]
		simplest.callResult = call
		return errEnough
	})
	if err != nil {
		return trial{}, err
	}
	return simplest, nil
}
