// Package hunt judges function puzzles: it looks for an input on which a player's function differs
// from the secret one.
//
// Nothing is proved and nothing is given up on. Building a puzzle fixes a corpus of inputs with the
// secret's results (build.go). A hunt runs the player's function on all of them, and on inputs that
// hold the player's own constants, and accepts it if none differs. So a verdict depends on the
// problem version and the source alone. A mismatch is shrunk and confirmed, and shown in a table
// (table.go).
//
// The player's container is given inputs and nothing else. The secret runs in the container beside
// it, and results are compared on the host.
package hunt

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
	"quarry/internal/sandbox"
)

// Host is where puzzles are built and played.
type Host struct {
	*sandbox.Box
	Languages *lang.Set
	Data      *blob.Cache
}

// Compile builds a player's source with its harness. A compile error is in the player's own lines,
// or shows the signature that is wanted.
func (h Host) Compile(ctx context.Context, t *lang.Toolchain, spec *puzzle.Spec, source string) (lang.Compilation, error) {
	if !t.Puzzles || !harness.Supports(t.Syntax) {
		return lang.Compilation{}, fmt.Errorf("puzzles cannot be played in %s", t.Name)
	}
	compile := func(bare bool) (lang.Compilation, error) {
		files, entry := harness.Wrap(t.Syntax, t.Source, source, spec, bare)
		return t.CompileFiles(ctx, h.Box, lang.Sources{Files: files, Entry: entry})
	}
	compiled, err := compile(false)
	if err != nil || !strings.Contains(compiled.Log, harness.Name) {
		return compiled, err
	} else if compiled.Program != nil {
		compiled.Log = withoutHarness(compiled.Log)
		return compiled, nil
	}
	if compiled, err = compile(true); compiled.Program != nil {
		return lang.Compilation{Log: harness.Demand(t.Syntax, spec)}, nil
	}
	if own := withoutHarness(compiled.Log); own != "" {
		compiled.Log = own
	}
	return compiled, err
}

func withoutHarness(log string) string {
	var kept strings.Builder
	for line := range strings.Lines(log) {
		if !strings.HasPrefix(line, harness.Name) {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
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
	// SecretFailures are for the setter: inputs with the player's constants that had to be dropped.
	SecretFailures []string
}

// trial is an entry that the player's function was called on.
type trial struct {
	entry
	callResult
	index int
}

type hunter struct {
	*corpus
	spec   *puzzle.Spec
	space  *draw.Space
	player *runner
	secret *secret
	// Of the right calls, only those that a table could use are kept.
	right, wrong []trial
}

// Player is a program that Compile made.
type Player struct {
	Program  *lang.Program
	Literals []rating.Literal // of its source
	NoTable  bool             // the outcome needs no cases
}

// Run hunts for an input on which a program is wrong.
func (h Host) Run(ctx context.Context, p *problem.Problem, player Player) (o Outcome, err error) {
	u := &hunter{spec: p.Puzzle, space: draw.NewSpace(p.Puzzle)}
	if u.corpus, err = h.readCorpus(ctx, p); err != nil {
		return o, err
	}
	if player.NoTable && !u.Whole {
		start := *u.corpus
		start.entries = start.entries[:min(len(start.entries), screened)]
		if o, err = (&hunter{corpus: &start, spec: u.spec}).play(ctx, h.Box, p, player.Program); err != nil || o.Refuted || o.WrongSignature {
			return o, err
		}
	}
	if u.secret, err = h.storedSecret(ctx, p); err != nil {
		return o, err
	}
	var secretFailures []string
	if !u.Whole {
		var own []entry
		if own, secretFailures, err = u.secret.answer(ctx, plant(u.space, u.corpus, player.Literals, u.entries)); err != nil {
			return o, err
		}
		u.entries = append(u.entries, own...)
	}
	if o, err = u.play(ctx, h.Box, p, player.Program); err != nil || o.WrongSignature {
		return o, err
	}
	if o.SecretFailures = secretFailures; !player.NoTable {
		o.Cases, err = u.table(ctx)
	}
	return o, err
}

// screened inputs are tried on their own when only the verdict is wanted. They come first in the hunt
// too, and most mutants fail on them, which saves drawing inputs from their constants.
const screened = 500

// play calls the program on the hunter's entries.
func (u *hunter) play(ctx context.Context, box *sandbox.Box, p *problem.Problem, program *lang.Program) (o Outcome, err error) {
	if u.player, err = newRunner(box, program, p.Limits.TimeFor(program.Language()), p.Limits.Memory); err != nil {
		return o, err
	}
	u.player.allow(p.Limits.Scaled(p.Puzzle.Budget, program.Language()))
	if o.Tried, err = u.search(ctx); errors.Is(err, errWrongSignature) {
		return Outcome{WrongSignature: true}, nil
	} else if err != nil {
		return o, err
	}
	if o.CPU, o.Memory, o.Refuted = u.player.cpu, u.player.peak, len(u.wrong) > 0; o.Refuted {
		o.Failure = u.wrong[0].failure
	}
	return o, nil
}

// maxPlanted bounds the inputs that are drawn from one program's constants.
const maxPlanted = 10_000

// plant returns inputs that hold a program's constants and are not among those known.
func plant(space *draw.Space, c *corpus, literals []rating.Literal, known []entry) (inputs []string) {
	seen := make(map[string]bool, len(known))
	for _, e := range known {
		seen[e.input] = true
	}
	drawn := 0
	for in := range space.Planted(c.Seed, literals, bases(space, c.entries)) {
		input := space.Encode(in)
		if !seen[input] {
			seen[input], inputs = true, append(inputs, input)
		}
		if drawn++; len(inputs) == maxPlanted || drawn > 5*maxPlanted {
			break
		}
	}
	return inputs
}

// After a first wrong call the search goes on a little, for a table with more than one to show.
const enoughWrong, lookFurther, enoughDeaths = 12, 2000, 4

func (u *hunter) isRight(e entry, res callResult) bool {
	return res.failure == "" && u.spec.Matches(e.expected, res.text)
}

func (u *hunter) search(ctx context.Context) (tried int, err error) {
	shown, deaths := u.Examples+u.Showcase, 0
	err = u.player.run(ctx, inputsOf(u.entries), func(i int, res callResult) bool {
		t := trial{u.entries[i], res, i}
		if res.failure != puzzle.OutOfBudget || len(u.wrong) == 0 {
			if !u.isRight(t.entry, res) {
				u.wrong = append(u.wrong, t)
			} else if i < shown || len(u.right) < showcaseSize {
				u.right = append(u.right, t)
			}
		}
		if tried = i + 1; res.fatal {
			deaths++
		}
		costly := res.failure != "" && res.failure != puzzle.Crashed || deaths == enoughDeaths || len(u.wrong) > 0 && len(res.text) > 1<<18
		return !costly && (len(u.wrong) == 0 || tried < shown || len(u.wrong) < enoughWrong && i < u.wrong[0].index+lookFurther)
	})
	return tried, err
}
