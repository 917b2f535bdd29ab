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
	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

const (
	// MinInputs is the least that a hunt tries, unless the domain is smaller.
	MinInputs = 10_000
	// A domain is tried whole if at most maxWhole of its at most maxListed inputs are valid.
	maxWhole, maxListed = 2 * MinInputs, 20 * MinInputs
	shownExamples       = 4
	// searchVersion keys the cache of corpora. Raise it with any change to what is drawn.
	searchVersion = 2
)

// Build completes p with a puzzle's inputs, results and examples, and returns warnings for the
// setter. If the package is to blame, the error is a *result.FaultError.
func (h Host) Build(ctx context.Context, pkg *problem.Package, p *problem.Problem) (warnings result.Findings, err error) {
	source, err := pkg.ReadText(pkg.Reference)
	if err != nil {
		return nil, err
	}
	toolchain, err := h.Languages.Ready(ctx, h.Box, "go")
	if err != nil {
		return nil, err
	}
	definition, err := json.Marshal([]any{pkg.UUID, pkg.Puzzle.Params, pkg.Puzzle.Returns, pkg.Examples, source})
	if err != nil {
		return nil, err
	}
	b := &builder{Host: h, pkg: pkg, source: source, space: draw.NewSpace(pkg.Puzzle), room: newRoom()}
	b.Seed = sha256.Sum256(definition)
	b.r = rand.New(rand.NewChaCha8(b.Seed))
	key := fmt.Sprint("corpus ", searchVersion, toolchain.Key, b.Seed, pkg.Limits, pkg.Puzzle.Budget, pkg.Puzzle.Tolerance)
	p.Secret.Corpus, err = h.Data.Derive(key, func() (blob.ID, error) {
		if err := b.build(ctx); err != nil {
			return "", err
		}
		return h.Data.PutText(b.encode())
	})
	if err != nil {
		return nil, err
	}
	c, err := h.readCorpus(ctx, p)
	if err != nil {
		return nil, err
	}
	spec := *pkg.Puzzle
	for _, e := range c.entries[:min(max(shownExamples, c.Examples), c.Examples+c.Showcase)] {
		spec.Examples = append(spec.Examples, spec.NewRow(e.input, e.expected))
	}
	for _, warning := range c.Warnings {
		warnings.AddTempProse(pkg.Reference, "%s", warning)
	}
	p.Puzzle = &spec
	p.Secret.Reference, err = h.Data.PutText(source)
	return warnings, err
}

func (h Host) readCorpus(ctx context.Context, p *problem.Problem) (*corpus, error) {
	data, err := h.Data.Text(ctx, p.Secret.Corpus)
	if err != nil {
		return nil, err
	}
	return decodeCorpus(data)
}

type builder struct {
	Host
	corpus
	room
	pkg    *problem.Package
	source string
	space  *draw.Space
	secret *secret
	r      *rand.Rand

	refused   string  // an input that is not valid
	readable  []entry // candidates for the showcase
	strays    int     // results of Generate that were outside the bounds
	shortSize int     // the greatest size at which Generate has made an input that is not long
}

func (b *builder) fault(format string, args ...any) error {
	var faults result.Findings
	faults.AddTempProse(b.pkg.Reference, format, args...)
	return faults.AsError()
}

func (b *builder) warn(format string, args ...any) {
	b.Warnings = append(b.Warnings, fmt.Sprintf(format, args...))
}

func (b *builder) build(ctx context.Context) error {
	box, err := b.Neighbour()
	if err != nil {
		return err
	}
	b.secret, err = b.openSecret(ctx, box, &b.pkg.Facts, b.source, 0)
	if log, ok := errors.AsType[compileError](err); ok {
		return b.fault("%v", log)
	} else if err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{b.addExamples, b.addWholeDomain, b.addSample, b.addConstants, b.addBranches} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	b.trim()
	if err := b.checkDeterminism(ctx); err != nil {
		return err
	}
	switch n := len(b.entries); {
	case b.capped && n < MinInputs:
		b.warn("only %d inputs fit, with their results, in the size cap of %d MiB, where a hunt wants %d. "+
			"Lower the lengths, or make the results smaller", n, maxCorpus>>20, MinInputs)
	case b.Whole && n < MinInputs:
		b.warn("the domain has only %d inputs, so a player could pass with a table of their results", n)
	case n < MinInputs:
		b.warn("only %d valid inputs were found, where a hunt wants %d. If there are more, add a function Generate that makes them, "+
			"or lower the lengths; if not, a player could pass with a table of their results", n, MinInputs)
	}
	b.arrange()
	return nil
}

func (b *builder) addExamples(ctx context.Context) error {
	for _, args := range b.pkg.Examples {
		if err := b.insist(ctx, []string{b.pkg.Puzzle.Encode(args)}, maxCorpus); err != nil {
			return err
		} else if b.refused != "" {
			return b.fault("Valid refuses the example %s", b.pkg.Puzzle.Describe(b.refused))
		}
	}
	b.Examples = len(b.entries)
	return nil
}

func (b *builder) addWholeDomain(ctx context.Context) error {
	all, ok := b.space.All(maxListed)
	if !ok {
		return nil
	}
	inputs := b.encodeAll(all)
	var valid []string
	if err := b.secret.each(ctx, harness.Filter, inputs, func(i int, res callResult) bool {
		if !res.invalid { // one that failed will fail again, and be reported
			valid = append(valid, inputs[i])
		}
		return res.failure == "" && len(valid) <= maxWhole
	}); err != nil || len(valid) > maxWhole {
		return err
	}
	if len(valid) == 0 {
		return b.fault("Valid accepts none of the domain's %d inputs, such as %s", len(inputs), b.pkg.Puzzle.Describe(inputs[0]))
	}
	// The size cap may cut the domain short, and must not take one end of it.
	if err := b.insist(ctx, b.bounds(valid), boundsShare); err != nil {
		return err
	}
	b.r.Shuffle(len(valid), func(i, k int) { valid[i], valid[k] = valid[k], valid[i] })
	_, err := b.add(ctx, valid)
	b.Whole = !b.capped
	b.sortFrom(b.Examples)
	b.readable = slices.Clone(b.entries[b.Examples:min(len(b.entries), b.Examples+2000)])
	b.r.Shuffle(len(b.readable), func(i, k int) { b.readable[i], b.readable[k] = b.readable[k], b.readable[i] })
	return err
}

// bounds are the ends of a listed domain, and the inputs over a few small or extreme values.
func (b *builder) bounds(valid []string) []string {
	heaviest, most := valid[0], draw.Weight{}
	for _, input := range valid {
		if weight := b.space.Weigh(b.space.Decode(input)); weight.Compare(most) > 0 {
			heaviest, most = input, weight
		}
	}
	return append([]string{heaviest, valid[0], valid[len(valid)-1]}, b.encodeAll(b.space.Small(32))...)
}

func (b *builder) addConstants(ctx context.Context) error {
	if b.Whole {
		return nil
	}
	b.sortFrom(b.Examples)
	return b.insist(ctx, plant(b.space, &b.corpus, rating.Literals("go", b.source), nil), constantsShare)
}

// checkDeterminism calls the secret again, in the opposite order.
func (b *builder) checkDeterminism(ctx context.Context) error {
	entries, spec := slices.Clone(b.entries), b.pkg.Puzzle
	slices.Reverse(entries)
	var fault error
	err := b.secret.each(ctx, harness.Call, inputsOf(entries), func(i int, res callResult) bool {
		if e := entries[i]; res.failure != "" {
			fault = b.fault("%s", b.secret.failedOn(e.input, res))
		} else if res.invalid {
			fault = b.fault("Valid is not deterministic: it accepted %s, and then refused it", spec.Describe(e.input))
		} else if !spec.Matches(e.expected, res.text) {
			c := spec.NewCase(e.input, e.expected, res.text)
			fault = b.fault("is not deterministic: %s gave %s, and then %s. Look for map order, random numbers and global variables",
				spec.Call(c.Row), c.Show("expected", spec.Returns, c.Expected), c.Show("actual", spec.Returns, c.Actual))
		}
		return fault == nil
	})
	return errors.Join(err, fault)
}
