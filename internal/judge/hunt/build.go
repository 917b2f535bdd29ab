package hunt

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
	"quarry/internal/result"
)

const (
	// MinInputs is the least that a hunt tries, unless the domain is smaller.
	MinInputs = 10_000
	// shownExamples is how many rows a player sees at first, unless the setter gives more.
	shownExamples = 4
	// corpusVersion keys the cache of corpora. Raise it with any change to what is drawn or stored.
	corpusVersion = 4
)

// Build completes p with a puzzle's inputs, results and examples, and returns warnings for the
// setter. If the package is to blame, the error is a *result.FaultError.
func (h Host) Build(ctx context.Context, pkg *problem.Package, p *problem.Problem) (result.Findings, error) {
	source, err := pkg.ReadText(pkg.Reference)
	if err != nil {
		return nil, err
	}
	p.Secret.Reference, err = h.Data.PutText(source)
	if err != nil {
		return nil, err
	}
	p.Secret.Corpus, err = h.findOrBuildCorpus(ctx, pkg, source)
	if err != nil {
		return nil, err
	}
	c, err := h.readCorpus(ctx, p)
	if err != nil {
		return nil, err
	}

	spec := *pkg.Puzzle
	shown := min(max(shownExamples, c.Examples), c.endOfShowcase())
	for _, e := range c.entries[:shown] {
		spec.Examples = append(spec.Examples, spec.NewRow(e.input, e.expected))
	}
	p.Puzzle = &spec

	var warnings result.Findings
	for _, warning := range c.Warnings {
		warnings.Add(pkg.Reference, warning)
	}
	return warnings, nil
}

func (h Host) findOrBuildCorpus(ctx context.Context, pkg *problem.Package, source string) (blob.ID, error) {
	toolchain, err := h.Languages.Ready(ctx, h.Box, "go")
	if err != nil {
		return "", err
	}
	spec := pkg.Puzzle
	definition, err := json.Marshal([]any{pkg.UUID, spec.Params, spec.Returns, pkg.Examples, source})
	if err != nil {
		return "", err
	}
	seed := sha256.Sum256(definition)
	key := fmt.Sprint("corpus ", corpusVersion, toolchain.Key, seed, pkg.Limits, spec.Budget, spec.Tolerance)
	return h.Data.Derive(key, func() (blob.ID, error) {
		b := newBuilder(h, pkg, source, seed)
		if err := b.build(ctx); err != nil {
			return "", err
		}
		encoded, err := b.corpus.encode()
		if err != nil {
			return "", err
		}
		return h.Data.PutText(encoded)
	})
}

// builder makes a puzzle's corpus. All its choices come from random, so every host makes the same one.
type builder struct {
	host   Host
	pkg    *problem.Package
	spec   *puzzle.Spec
	source string
	space  *draw.Space
	secret *secret
	random *rand.Rand
	corpus corpus
	room   room

	lastRefused        string // an input that is not valid, to name in a fault
	showcaseCandidates []entry
	chosenExamples     []entry // that follow the setter's
	// These are what we have learnt of the setter's Generate.
	warnedOfBounds bool
	shortSize      int // the greatest size at which it has made an input that is not long
}

func newBuilder(host Host, pkg *problem.Package, source string, seed [32]byte) *builder {
	return &builder{
		host:   host,
		pkg:    pkg,
		spec:   pkg.Puzzle,
		source: source,
		space:  draw.NewSpace(pkg.Puzzle),
		random: rand.New(rand.NewChaCha8(seed)),
		corpus: corpus{Seed: seed},
		room:   newRoom(),
	}
}

func (b *builder) fault(message i18n.Message) error { return result.Fault(b.pkg.Reference, message) }

func (b *builder) warn(message i18n.Message) {
	b.corpus.Warnings = append(b.corpus.Warnings, message)
}

func (b *builder) build(ctx context.Context) error {
	steps := []func(context.Context) error{
		b.openSecret,
		b.addExamples,
		b.addWholeDomain,
		b.addSample,
		b.addConstants,
		b.addBranches,
		b.chooseExamples,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	b.trim()
	if err := b.checkDeterminism(ctx); err != nil {
		return err
	}
	b.warnOfTooFewInputs()
	b.arrange()
	return nil
}

func (b *builder) openSecret(ctx context.Context) error {
	box, err := b.host.Neighbour()
	if err != nil {
		return err
	}
	b.secret, err = b.host.openSecret(ctx, box, &b.pkg.Facts, b.source, 0)
	if failure, ok := errors.AsType[compileError](err); ok {
		return b.fault(failure.message)
	}
	return err
}

func (b *builder) addExamples(ctx context.Context) error {
	for _, args := range b.pkg.Examples {
		if err := b.addPinned(ctx, []string{b.spec.Encode(args)}, maxCorpus); err != nil {
			return err
		}
		if b.lastRefused != "" {
			return b.fault(i18n.Say("hunt.valid_refuses_example", "call", b.spec.Describe(b.lastRefused)))
		}
	}
	b.corpus.Examples = len(b.corpus.entries)
	return nil
}

// addConstants adds inputs that hold the secret's own constants.
func (b *builder) addConstants(ctx context.Context) error {
	if b.corpus.Whole {
		return nil
	}
	b.sortAfterExamples()
	inputs := plantConstants(b.space, &b.corpus, rating.Literals("go", b.source), nil)
	return b.addPinned(ctx, inputs, constantsShare)
}

// checkDeterminism calls the secret again, in the opposite order.
func (b *builder) checkDeterminism(ctx context.Context) error {
	entries := slices.Clone(b.corpus.entries)
	slices.Reverse(entries)
	return b.secret.run(ctx, harness.Call, inputsOf(entries), func(index int, call callResult) error {
		e := entries[index]
		switch {
		case call.failure != "":
			return b.fault(b.secret.describeFailure(e.input, call))
		case call.invalid:
			return b.fault(i18n.Say("hunt.valid_not_deterministic", "call", b.spec.Describe(e.input)))
		case b.spec.Matches(e.expected, call.value):
			return nil
		}
		c := b.spec.NewCase(e.input, e.expected, call.value)
		return b.fault(i18n.Say("hunt.secret_not_deterministic",
			"call", b.spec.Call(c.Row),
			"first", c.Show("expected", b.spec.Returns, c.Expected),
			"second", c.Show("actual", b.spec.Returns, c.Actual)))
	})
}

func (b *builder) warnOfTooFewInputs() {
	count := len(b.corpus.entries)
	switch {
	case count >= MinInputs:
	case b.room.capped:
		b.warn(i18n.Say("hunt.few_inputs_fit", "count", count, "limit", maxCorpusMiB, "wanted", MinInputs))
	case b.corpus.Whole:
		b.warn(i18n.Say("hunt.small_domain", "count", count))
	default:
		b.warn(i18n.Say("hunt.few_valid_inputs", "count", count, "wanted", MinInputs))
	}
}

func (b *builder) encodeAll(inputs []draw.Input) []string {
	encoded := make([]string, len(inputs))
	for i, in := range inputs {
		encoded[i] = b.space.Encode(in)
	}
	return encoded
}

func shuffle[T any](r *rand.Rand, items []T) {
	r.Shuffle(len(items), func(i, k int) { items[i], items[k] = items[k], items[i] })
}
