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
	shortBytes, stageBytes = 5 << 10, 4 << 20
	// headBytes is what the wire form takes for a number, or for the start of a list.
	headBytes = 9
)

// meter counts the bytes that an input asks for, so that one that is too long is never built.
type meter struct{ used, limit int }

func (m *meter) charge(bytes int) bool {
	m.used += bytes
	return m.used <= m.limit
}

// attempt is a change to a base input that can be made again.
type attempt struct {
	change func(Input) bool
	seed   uint64
	bytes  int
	turn   int // the bytes that its constants have asked for, with its own
}

// ration shares out the room for long inputs, so that no constant takes another's.
type ration struct {
	meter   meter
	usual   int // bytes in a base input
	asked   int // for long inputs, by the constants in hand
	waiting []attempt
}

// try yields a base input as change leaves it, unless change reports that it does not apply. A long
// one is left for catchUp.
func (g *planter) try(change func(Input) bool) {
	if g.stopped {
		return
	}
	a := attempt{change: change, seed: g.r.Uint64(), bytes: g.usual}
	if g.usual <= shortBytes { // or else merely measuring each attempt would cost too much
		g.run(a, shortBytes)
		a.bytes = g.meter.used
	}
	if a.bytes > shortBytes {
		g.asked += a.bytes
		a.turn = g.asked
		g.waiting = append(g.waiting, a)
	}
}

// run makes an attempt, and reports whether it yielded an input.
func (g *planter) run(a attempt, limit int) bool {
	defer func(r *rand.Rand) { g.r = r }(g.r)
	g.r = rand.New(rand.NewPCG(a.seed, 0))
	in := g.base(g.r)
	g.meter = meter{g.bytes(in), limit}
	if !a.change(in) || g.meter.used > limit {
		return false
	}
	g.stopped = !g.yield(in)
	return true
}

// catchUp ends a stage with its long inputs, each time for the constants that have had the least.
func (g *planter) catchUp() {
	slices.SortStableFunc(g.waiting, func(a, b attempt) int { return cmp.Compare(a.turn, b.turn) })
	left := stageBytes
	for _, a := range g.waiting {
		if g.stopped || a.bytes > left {
			continue
		}
		if g.run(a, left) {
			left -= g.meter.used
		} else {
			left -= a.bytes / 16 // to bound the work that yields nothing
		}
	}
	g.waiting = nil
}

// bytes is the length of an input's wire form.
func (s *Space) bytes(in Input) (n int) {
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
		n = headBytes + n*p.LengthAt(inner)[0]
	}
	return n
}
