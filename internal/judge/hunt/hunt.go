package hunt

import (
	"context"
	"errors"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/draw"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
	"quarry/internal/sandbox"
)

// screenedInputs are tried on their own when only the verdict is wanted. They come first in the hunt
// too, and most mutants fail on them, which saves drawing inputs from their constants.
const screenedInputs = 500

// After a first wrong call the search goes on a little, so that a table has more than one to show.
const (
	enoughWrongCalls = 12
	enoughDeaths     = 4
	maxFurtherCalls  = 2000
	// hugeResult is the size in bytes from which further calls cost too much.
	hugeResult = 1 << 18
)

// Host is where puzzles are built and played.
type Host struct {
	*sandbox.Box
	Languages *lang.Set
	Data      *blob.Cache
}

// Player is a program that Compile made.
type Player struct {
	Program   *lang.Program
	Toolchain *lang.Toolchain
	Source    string
	NoTable   bool // the outcome needs no cases
	// Unguided leaves out the search that looks inside the program.
	Unguided bool
}

// Outcome is what a hunt found.
type Outcome struct {
	// WrongSignature means that no call could be made, which some languages find out only as they run.
	WrongSignature bool
	Refuted        bool
	Failure        puzzle.Failure // of the first call that was not right, or "" if it returned
	Tried          int
	Cases          []puzzle.Case
	CPU            time.Duration // spent of the budget
	Memory         unit.Bytes
	// SecretFailures are for the setter: inputs made for this player that had to be dropped.
	SecretFailures []string
}

// Run hunts for an input on which a program is wrong.
func (h Host) Run(ctx context.Context, p *problem.Problem, player Player) (Outcome, error) {
	hunter, outcome, err := h.hunt(ctx, p, player)
	if err != nil {
		return Outcome{}, err
	}
	if outcome.WrongSignature || player.NoTable {
		return outcome, nil
	}
	if err := hunter.player.reload(); err != nil {
		return Outcome{}, err
	}
	outcome.Cases, err = hunter.table(ctx)
	if err != nil {
		return Outcome{}, err
	}
	return outcome, nil
}

// hunt is all of Run but the table.
func (h Host) hunt(ctx context.Context, p *problem.Problem, player Player) (*hunter, Outcome, error) {
	c, err := h.readCorpus(ctx, p)
	if err != nil {
		return nil, Outcome{}, err
	}
	if player.NoTable && !c.Whole {
		screening := &hunter{problem: p, corpus: c.first(screenedInputs)}
		if err := screening.play(ctx, h.Box, player.Program); err != nil {
			return nil, Outcome{}, err
		}
		if !screening.foundNothing() {
			return screening, screening.outcome(), nil
		}
	}

	secret, err := h.storedSecret(ctx, p)
	if err != nil {
		return nil, Outcome{}, err
	}
	hunter := &hunter{problem: p, corpus: c, space: draw.NewSpace(p.Puzzle), secret: secret}
	if err := hunter.addPlayersConstants(ctx, rating.Literals(player.Toolchain.Syntax, player.Source)); err != nil {
		return nil, Outcome{}, err
	}
	if err := hunter.play(ctx, h.Box, player.Program); err != nil {
		return nil, Outcome{}, err
	}
	if hunter.foundNothing() && !c.Whole && !player.Unguided {
		if err := hunter.trySuggestions(ctx, h, player); err != nil {
			return nil, Outcome{}, err
		}
	}
	return hunter, hunter.outcome(), nil
}

// hunter is the state of one hunt.
type hunter struct {
	problem *problem.Problem
	corpus  *corpus
	space   *draw.Space
	secret  *secret
	player  *runner

	tried  int
	deaths int
	wrong  []trial
	right  []trial // only those that a table could use

	wrongSignature bool
	secretFailures []string
}

// trial is an entry that the player's function was called on.
type trial struct {
	entry
	callResult
	index int // in the corpus
}

// addPlayersConstants adds inputs that hold a player's constants to this hunt's copy of the corpus.
func (h *hunter) addPlayersConstants(ctx context.Context, literals []rating.Literal) error {
	if h.corpus.Whole {
		return nil
	}
	inputs := plantConstants(h.space, h.corpus, literals, h.corpus.entries)
	entries, failures, err := h.secret.answer(ctx, inputs)
	if err != nil {
		return err
	}
	h.corpus.entries = append(h.corpus.entries, entries...)
	h.secretFailures = failures
	return nil
}

// play calls the program on the corpus's entries.
func (h *hunter) play(ctx context.Context, box *sandbox.Box, program *lang.Program) error {
	limits := h.problem.Limits
	player, err := newRunner(box, program, limits.TimeFor(program.Language()), limits.Memory)
	if err != nil {
		return err
	}
	h.player = player
	player.startBudget(limits.Scaled(h.problem.Puzzle.Budget, program.Language()))
	err = player.run(ctx, inputsOf(h.corpus.entries), h.record)
	if errors.Is(err, errWrongSignature) {
		h.wrongSignature = true
		return nil
	}
	return err
}

func (h *hunter) foundNothing() bool { return !h.wrongSignature && len(h.wrong) == 0 }

func (h *hunter) outcome() Outcome {
	if h.wrongSignature {
		return Outcome{WrongSignature: true}
	}
	outcome := Outcome{Tried: h.tried, CPU: h.player.cpu, Memory: h.player.peakMemory, SecretFailures: h.secretFailures}
	if len(h.wrong) > 0 {
		outcome.Refuted = true
		outcome.Failure = h.wrong[0].failure
	}
	return outcome
}

// record takes the player's result on the corpus's entry with this index.
func (h *hunter) record(index int, call callResult) error {
	h.tried = index + 1
	if call.fatal {
		h.deaths++
	}
	t := trial{entry: h.corpus.entries[index], callResult: call, index: index}
	switch {
	case call.failure == puzzle.OutOfBudget && len(h.wrong) > 0:
		// The budget ran out while we looked for more to show, which is not the player's fault.
	case !h.isRight(t.entry, call):
		h.wrong = append(h.wrong, t)
	case index < h.corpus.endOfShowcase() || len(h.right) < showcaseSize:
		h.right = append(h.right, t)
	}
	if h.hasSeenEnough(t) {
		return errEnough
	}
	return nil
}

func (h *hunter) hasSeenEnough(last trial) bool {
	passedALimit := last.failure != "" && last.failure != puzzle.Crashed
	switch {
	case passedALimit || h.deaths == enoughDeaths:
		return true
	case len(h.wrong) == 0:
		return false
	case len(last.value) > hugeResult:
		return true
	case h.tried < h.corpus.endOfShowcase():
		return false
	}
	return len(h.wrong) >= enoughWrongCalls || last.index >= h.wrong[0].index+maxFurtherCalls
}

func (h *hunter) isRight(e entry, call callResult) bool {
	return call.failure == "" && h.problem.Puzzle.Matches(e.expected, call.value)
}
