package hunt

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"quarry/internal/blob"
	"quarry/internal/hunt/draw"
	"quarry/internal/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/puzzle"
	"quarry/internal/rating"
)

const (
	// MinInputs is the least that a hunt tries, unless the domain is smaller.
	MinInputs = 10_000
	// A domain is tried whole if at most maxWhole of its at most maxListed inputs are valid.
	maxWhole, maxListed = 2 * MinInputs, 20 * MinInputs
	// Inputs above longInput bytes share longAllowance, so that long ones leave room for many.
	longInput, longAllowance = 4 << 10, 16 << 20
	shownExamples            = 4
	// searchVersion keys the cache of corpora. Raise it with any change to what is drawn.
	searchVersion = 1
)

// Build completes p with a puzzle's inputs, results and examples, and returns warnings for the
// setter. If the package is to blame, the error is a *problem.FaultError.
func (h Host) Build(ctx context.Context, pkg *problem.Package, p *problem.Problem) (warnings problem.Notes, err error) {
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
	b := &builder{Host: h, pkg: pkg, source: source, space: draw.NewSpace(pkg.Puzzle), seen: map[string]bool{}}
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
		warnings.Add(pkg.Reference, "%s", warning)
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
	pkg    *problem.Package
	source string
	space  *draw.Space
	secret *secret
	r      *rand.Rand

	seen        map[string]bool // every input tried
	refused     string          // one that is not valid
	bytes, long int             // taken by entries, and by long inputs
	readable    []entry         // candidates for the showcase
	strays      int             // results of Generate that were outside the bounds
}

func (b *builder) fault(format string, args ...any) error {
	var faults problem.Notes
	faults.Add(b.pkg.Reference, format, args...)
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
	for _, step := range []func(context.Context) error{b.addExamples, b.addWholeDomain, b.addSample, b.addBranches, b.checkDeterminism} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	switch n := len(b.entries); {
	case b.Whole && n < MinInputs:
		b.warn("the domain has only %d inputs, so a player could pass with a table of their results", n)
	case n < MinInputs:
		b.warn("only %d valid inputs were found, where a hunt wants %d. If there are more, add a function Generate that makes them, "+
			"or lower the lengths; if not, a player could pass with a table of their results", n, MinInputs)
	}
	b.arrange()
	return nil
}

// add keeps the inputs that are new and valid, and returns them. If the secret fails on one, so
// does the build.
func (b *builder) add(ctx context.Context, candidates []string) (added []entry, err error) {
	var inputs []string
	for _, input := range candidates {
		if isLong := len(input) > longInput; !b.seen[input] && (!isLong || b.long < longAllowance) {
			if b.seen[input], inputs = true, append(inputs, input); isLong {
				b.long += len(input)
			}
		}
	}
	var fault error
	err = b.secret.each(ctx, harness.Call, inputs, func(i int, res result) bool {
		switch size := len(inputs[i]) + len(res.text); {
		case res.failure != "":
			fault = b.fault("%s", b.secret.failedOn(inputs[i], res))
		case res.invalid:
			b.refused = inputs[i]
		case b.bytes+size <= maxCorpus:
			added, b.bytes = append(added, entry{inputs[i], res.text}), b.bytes+size
		default:
			b.Whole = false
		}
		return fault == nil
	})
	b.entries = append(b.entries, added...)
	return added, errors.Join(err, fault)
}

func (b *builder) encodeAll(inputs iter.Seq[draw.Input]) (encoded []string) {
	for in := range inputs {
		encoded = append(encoded, b.space.Encode(in))
	}
	return encoded
}

func (b *builder) addExamples(ctx context.Context) error {
	for _, args := range b.pkg.Examples {
		if _, err := b.add(ctx, []string{b.pkg.Puzzle.Encode(args)}); err != nil {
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
	inputs := b.encodeAll(slices.Values(all))
	var valid []string
	if err := b.secret.each(ctx, harness.Filter, inputs, func(i int, res result) bool {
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
	b.Whole = true
	added, err := b.add(ctx, valid)
	b.readable = slices.Clone(added[:min(len(added), 2000)])
	b.r.Shuffle(len(b.readable), func(i, k int) { b.readable[i], b.readable[k] = b.readable[k], b.readable[i] })
	return err
}

func (b *builder) random(count int, size draw.Size) []string {
	var inputs []string
	for long := b.long; len(inputs) < count; {
		if long >= longAllowance {
			size = min(size, draw.Short)
		}
		inputs = append(inputs, b.space.Encode(b.space.Random(b.r, size)))
		if n := len(inputs[len(inputs)-1]); n > longInput {
			if long += n; long >= 2*longAllowance { // even the shortest are long
				break
			}
		}
	}
	return inputs
}

// addSample draws from every source, and goes on drawing while the corpus is short and grows.
func (b *builder) addSample(ctx context.Context) error {
	if b.Whole {
		return nil
	}
	small, err := b.generate(ctx, 300, 2, 6)
	if err == nil {
		b.readable, err = b.add(ctx, append(small, b.random(300, draw.Readable)...))
	}
	if err == nil {
		_, err = b.add(ctx, slices.Concat(b.random(6, draw.Longest), b.encodeAll(slices.Values(b.space.Small(700)))))
	}
	for round, grew := 0, true; err == nil && grew && round < 40 && (round < 3 || len(b.entries) < MinInputs); round++ {
		before := len(b.entries)
		var made []string
		if made, err = b.generate(ctx, 1500, 1, b.largestSize()); err == nil {
			_, err = b.add(ctx, slices.Concat(made, b.random(2000, draw.Any), b.variations(round)))
		}
		grew = len(b.entries) > before || round < 3
	}
	if err != nil {
		return err
	}
	if len(b.entries) == 0 {
		return b.fault("Valid accepts none of the %d inputs that were tried, such as %s. If some input is valid, give an example or a function Generate",
			len(b.seen), b.pkg.Puzzle.Describe(b.refused))
	}
	b.sortFrom(b.Examples)
	_, err = b.add(ctx, plant(b.space, &b.corpus, rating.Literals("go", b.source)))
	return err
}

// variations are changed copies of valid inputs, which pass a strict Valid more often than fresh ones.
func (b *builder) variations(round int) (inputs []string) {
	if len(b.entries) == 0 {
		return nil
	}
	base := bases(b.space, b.entries)
	for size := 0; len(inputs) < 300*(1+round) && size < longAllowance; size += len(inputs[len(inputs)-1]) {
		inputs = append(inputs, b.space.Encode(b.space.Mutate(b.r, base(b.r), 0)))
	}
	return inputs
}

// largestSize is the most that Generate is asked for.
func (b *builder) largestSize() (size int) {
	for _, p := range b.pkg.Puzzle.Params {
		size = max(size, p.Length[1], p.InnerLength[1])
	}
	if size == 0 {
		return 100
	}
	return size
}

// generate calls the setter's Generate with sizes between two bounds.
func (b *builder) generate(ctx context.Context, count, least, most int) (inputs []string, err error) {
	if !b.secret.has.Generate {
		return nil, nil
	}
	spec, most := b.pkg.Puzzle, min(most, b.largestSize())
	asker := puzzle.Spec{Params: []puzzle.Param{{Type: puzzle.Long}, {Type: puzzle.Int}}}
	sizes, requests := make([]int, count), make([]string, count)
	for i := range requests {
		// Long inputs are few, so they come last and the allowance cuts them off.
		top := most
		if i < count-count/10 {
			top = min(most, 100)
		}
		sizes[i] = min(top, least+b.r.IntN(max(1, top-least+1+top/8)))
		requests[i] = asker.Encode([]puzzle.Value{b.r.Int64(), int64(sizes[i])})
	}
	var fault error
	made, room := map[string]string{}, longAllowance
	// The first few are asked for twice.
	err = b.secret.each(ctx, harness.Generate, slices.Concat(requests[:20], requests), func(i int, res result) bool {
		if i >= 20 {
			i -= 20
		}
		args, _ := puzzle.Decode(res.text) // a failure's text is looked at first
		if before, again := made[requests[i]]; res.failure != "" {
			fault = b.fault("Generate fails at size %d: %s", sizes[i], res.text)
		} else if again && before != res.text {
			fault = b.fault("Generate is not deterministic at size %d: it must draw from r alone", sizes[i])
		} else if err := spec.Check(args); err == nil {
			inputs = append(inputs, spec.Encode(args))
		} else if b.strays++; b.strays == 1 {
			b.warn("Generate makes inputs outside the bounds, which are dropped: in %s, %v", spec.Describe(res.text), err)
		}
		made[requests[i]], room = res.text, room-len(res.text)
		return fault == nil && room > 0
	})
	return inputs, errors.Join(err, fault)
}

// checkDeterminism calls the secret again, in the opposite order.
func (b *builder) checkDeterminism(ctx context.Context) error {
	entries, spec := slices.Clone(b.entries), b.pkg.Puzzle
	slices.Reverse(entries)
	var fault error
	err := b.secret.each(ctx, harness.Call, inputsOf(entries), func(i int, res result) bool {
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
