package draw

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"quarry/internal/problem/puzzle"
)

const (
	// A planted input of more than shortBytes waits for the end of its stage, when the stage's
	// constants share stageBytes.
	shortBytes = 5 << 10
	stageBytes = 4 << 20
	// headBytes is what the wire form takes for a number, or for the start of a list.
	headBytes = 9
)

// meter counts the bytes that an input asks for, so that one that is too long is never built.
type meter struct{ used, limit int }

// charge reports whether the input is still within the limit.
func (m *meter) charge(bytes int) bool {
	m.used += bytes
	return m.used <= m.limit
}

// change alters a base input, and reports whether it applies to it. It must draw from r alone.
type change func(r *rand.Rand, in Input) bool

// attempt is a change with the seed that makes it again.
type attempt struct {
	change change
	seed   uint64
	bytes  int // about what the input takes
	// turn orders the long attempts. It is the bytes that the attempt's constants had asked for, with its own.
	turn int
}

// ration shares out the room for long inputs, so that no constant takes another's.
type ration struct {
	meter      meter
	baseBytes  int // in a base input
	askedBytes int // for long inputs, by the constants in hand
	waiting    []attempt
}

func (r *ration) postpone(a attempt) {
	r.askedBytes += a.bytes
	a.turn = r.askedBytes
	r.waiting = append(r.waiting, a)
}

// try yields a changed base input, unless the change does not apply. A long one is left for endStage.
func (g *planter) try(change change) {
	if g.stopped {
		return
	}
	a := attempt{change: change, seed: g.random.Uint64(), bytes: g.ration.baseBytes}
	// Where the base is long already, merely measuring each attempt would cost too much.
	if a.bytes <= shortBytes {
		g.yieldWithin(a, shortBytes)
		a.bytes = g.ration.meter.used
	}
	if a.bytes > shortBytes {
		g.ration.postpone(a)
	}
}

// yieldWithin makes an attempt, and reports whether it yielded an input of at most limit bytes.
func (g *planter) yieldWithin(a attempt, limit int) bool {
	r := rand.New(rand.NewPCG(a.seed, 0))
	in := g.base(r)
	g.ration.meter = meter{used: g.space.bytes(in), limit: limit}
	if !a.change(r, in) || g.ration.meter.used > limit {
		return false
	}
	g.stopped = !g.yield(in)
	return true
}

// endStage yields the stage's long inputs, each time for the constants that have had the least.
func (g *planter) endStage() {
	waiting := g.ration.waiting
	g.ration.waiting = nil
	slices.SortStableFunc(waiting, func(a, b attempt) int { return cmp.Compare(a.turn, b.turn) })
	left := stageBytes
	for _, a := range waiting {
		if g.stopped || a.bytes > left {
			continue
		}
		if g.yieldWithin(a, left) {
			left -= g.ration.meter.used
		} else {
			left -= a.bytes / 16 // This bounds the work that yields nothing.
		}
	}
}

// bytes is the length of an input's wire form.
func (s *Space) bytes(in Input) int {
	n := 0
	for i := range in {
		n += s.params[i].bytes(in[i], 0)
	}
	return n
}

func (p *param) bytes(v node, level int) int {
	switch level {
	case p.depth:
		return p.leafBytes()
	case p.depth - 1:
		return headBytes + len(v.items)*p.leafBytes()
	}
	n := headBytes
	for _, item := range v.items {
		n += p.bytes(item, level+1)
	}
	return n
}

func (p *param) leafBytes() int {
	if p.Type.Scalar() == puzzle.String {
		return 1
	}
	return headBytes
}

// itemBytes is about what each item takes that resize adds to a list.
func (p *param) itemBytes(list node, level int) int {
	if len(list.items) > 0 {
		return (p.bytes(list, level) - headBytes) / len(list.items)
	}
	n := p.leafBytes()
	for inner := p.depth - 1; inner > level; inner-- {
		n = headBytes + n*p.minLength(inner)
	}
	return n
}
