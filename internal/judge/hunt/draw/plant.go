package draw

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"quarry/internal/rating"
)

const (
	longestRun = 8  // of constants that are planted together
	maxPaired  = 16 // distinct constants, among which every pair is planted
)

// Planted yields inputs that hold a program's constants and their neighbours: first each alone, as
// a value, a length, a sum and a substring, and then in combination. Each is a changed copy of what
// base returns. Long inputs are rationed (see ration.go).
//
// What is drawn for some constants depends only on them and the seed, so editing the rest of a
// program does not draw again.
func (s *Space) Planted(seed [32]byte, literals []rating.Literal, base func(*rand.Rand) Input) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		g := newPlanter(s, seed, base, yield)
		constants := readConstants(literals)
		var distinct []constant
		for _, c := range constants {
			if !c.dull() && !slices.Contains(distinct, c) {
				distinct = append(distinct, c)
			}
			g.alone(c, 3)
		}
		g.catchUp()
		for _, c := range constants {
			for i, neighbour := range c.neighbours() {
				g.alone(neighbour, max(1, 3-i))
			}
		}
		g.catchUp()
		for length := 2; length <= longestRun; length++ {
			for i := 0; i+length <= len(constants); i++ {
				g.together(constants[i : i+length])
			}
		}
		for length := 2; length <= 3; length++ {
			for i := 0; i+length <= len(constants); i++ {
				for _, c := range folded(constants[i : i+length]) {
					g.alone(c, 1)
				}
			}
		}
		distinct = distinct[:min(len(distinct), maxPaired)]
		for i, a := range distinct {
			for _, b := range distinct[:i] {
				g.together([]constant{b, a})
			}
		}
		g.catchUp()
	}
}

type planter struct {
	*Space
	seed    [32]byte
	base    func(*rand.Rand) Input
	yield   func(Input) bool
	done    map[string]bool
	stopped bool
	r       *rand.Rand
	ration
}

func newPlanter(s *Space, seed [32]byte, base func(*rand.Rand) Input, yield func(Input) bool) *planter {
	g := &planter{Space: &Space{s.spec, slices.Clone(s.params)}, seed: seed, base: base, yield: yield, done: map[string]bool{}}
	for i := range g.params {
		g.params[i].meter = &g.meter
	}
	g.usual = s.bytes(base(rand.New(rand.NewChaCha8(seed))))
	return g
}

// begin seeds the draws for some constants, and reports whether they are still to be made.
func (g *planter) begin(run []constant, repeats int) bool {
	key := fmt.Sprintf("%q %d", run, repeats)
	if g.stopped || g.done[key] || !slices.ContainsFunc(run, func(c constant) bool { return !c.dull() }) {
		return false
	}
	g.done[key], g.asked = true, 0
	g.r = rand.New(rand.NewChaCha8(sha256.Sum256(append(g.seed[:], key...))))
	return true
}

func (g *planter) alone(c constant, repeats int) {
	if !g.begin([]constant{c}, repeats) {
		return
	}
	for i := range g.params {
		p := &g.params[i]
		for range repeats {
			for _, way := range p.ways() {
				g.try(func(in Input) bool { return p.plant(g.r, &in[i], []constant{c}, way) })
			}
			for k := range i {
				g.try(func(in Input) bool { return g.apart(in, i, k, c) })
			}
		}
	}
}

// apart makes c the sum or the difference of two numbers.
func (g *planter) apart(in Input, i, k int, c constant) bool {
	p, q := &g.params[i], &g.params[k]
	if !c.integer || p.depth > 0 || q.depth > 0 || p.text || q.text {
		return false
	}
	other := p.take(q, in[k])
	if g.r.IntN(2) == 0 {
		other = p.number(-other.float())
	}
	in[i] = p.plus(other, c.n)
	return true
}

// together tries a run of constants in each list, along the parameters, and then shared out at random.
func (g *planter) together(run []constant) {
	if !g.begin(run, 0) {
		return
	}
	for i := range g.params {
		p := &g.params[i]
		for _, way := range p.ways() {
			if p.depth > 0 {
				g.try(func(in Input) bool { return p.plant(g.r, &in[i], run, way) })
			}
		}
		if i+len(run) <= len(g.params) {
			for range 2 {
				g.try(func(in Input) bool { return g.share(in, run, func(k int) int { return i + k }) })
			}
		}
	}
	if len(g.params) == 1 || len(run) > len(g.params)+2 {
		return
	}
	for attempt := range 12 * min(len(run)-1, 3) {
		order, jittered := g.r.Perm(len(g.params)), slices.Clone(run)
		for k, c := range run {
			if c.integer && attempt%2 == 1 {
				jittered[k] = integer(c.n + g.r.Int64N(3) - 1)
			}
		}
		g.try(func(in Input) bool {
			turn, spare := 0, len(run)-len(g.params)
			return g.share(in, jittered, func(k int) int {
				if k > 0 && (spare <= 0 || g.r.IntN(2) == 0) {
					turn++
				}
				return order[turn%len(order)]
			})
		})
	}
}

// share gives each constant to the parameter that owner names.
func (g *planter) share(in Input, run []constant, owner func(k int) int) (planted bool) {
	shares := make([][]constant, len(in))
	for k, c := range run {
		i := owner(k)
		shares[i] = append(shares[i], c)
	}
	for i, share := range shares {
		p := &g.params[i]
		if len(share) > 0 && p.depth == 0 {
			share = []constant{pick(g.r, share)}
		}
		if len(share) > 0 && p.plant(g.r, &in[i], share, pick(g.r, p.ways())) {
			planted = true
		}
	}
	return planted
}

// A way puts constants in an argument.
type way struct {
	sized int // 1 + the level whose length is the first constant, or 0
	place place
}

// A place is where in a list the remaining constants go.
type place int

const (
	entirely place = iota
	atStart
	atEnd
	inside
	scattered
	repeated
	indexed // they are pairs of an index and a value
	summed
)

func (p *param) ways() []way {
	if p.depth == 0 {
		return []way{{}}
	}
	ways := []way{{0, entirely}, {0, atStart}, {0, atEnd}, {0, inside}, {0, scattered}, {0, repeated}, {0, indexed}, {0, summed}}
	for level := range p.depth {
		ways = append(ways, way{level + 1, atStart}, way{level + 1, inside}, way{level + 1, repeated}, way{level + 1, indexed})
	}
	return ways
}

// spell is the leaves that stand for a constant, or none if it is outside the bounds.
func (p *param) spell(c constant) (leaves []node) {
	switch {
	case p.text && c.integer && c.n >= ' ' && c.n <= '~' && strings.ContainsRune(p.Alphabet, rune(c.n)):
		return p.spell(constant{text: string(rune(c.n)), quoted: true})
	case p.text:
		for _, char := range c.String() {
			if leaves = append(leaves, node{n: int64(strings.IndexRune(p.Alphabet, char))}); leaves[len(leaves)-1].n < 0 {
				return nil
			}
		}
	case c.quoted:
	case p.real && p.number(c.x).x == c.x:
		return []node{p.number(c.x)}
	case !p.real && c.integer && p.whole(c.n).n == c.n:
		return []node{p.whole(c.n)}
	}
	return leaves
}

func (p *param) plant(r *rand.Rand, v *node, run []constant, w way) bool {
	if p.depth == 0 {
		leaves := p.spell(run[0])
		if len(leaves) > 0 {
			*v = pick(r, leaves)
		}
		return len(leaves) > 0
	}
	if w.sized > 0 {
		length, bounds := run[0].n, p.LengthAt(w.sized-1)
		if !run[0].integer || length < int64(bounds[0]) || length > int64(bounds[1]) {
			return false
		}
		p.fill(v, w.sized-1)
		for _, list := range at(v, w.sized-1) {
			p.resize(list, w.sized-1, int(length))
		}
		if run = run[1:]; len(run) == 0 {
			return true
		}
	}
	p.fill(v, p.depth-1)
	lists := at(v, p.depth-1)
	if len(lists) == 0 {
		return false
	}
	list := pick(r, lists)
	switch w.place {
	case indexed:
		return p.plantIndexed(list, run)
	case summed:
		return len(run) == 1 && p.plantSum(r, list, run[0])
	}
	return p.plantRun(r, list, run, w)
}

// fill gives an item to the empty lists above a level.
func (p *param) fill(v *node, level int) {
	for above := range level {
		for _, list := range at(v, above) {
			p.resize(list, above, max(1, len(list.items)))
		}
	}
}

func (p *param) plantRun(r *rand.Rand, list *node, run []constant, w way) bool {
	var leaves []node
	for _, c := range run {
		leaves = append(leaves, p.spell(c)...)
	}
	if w.place == entirely || w.sized != p.depth && len(list.items) < len(leaves) {
		p.resize(list, p.depth-1, len(leaves))
	}
	room := len(list.items) - len(leaves)
	if len(leaves) == 0 || room < 0 {
		return false
	}
	switch w.place {
	case atEnd:
		copy(list.items[room:], leaves)
	case inside:
		copy(list.items[r.IntN(room+1):], leaves)
	case scattered:
		for i, place := range r.Perm(len(list.items))[:len(leaves)] {
			list.items[place] = leaves[i]
		}
	case repeated:
		for i := range list.items {
			list.items[i] = leaves[i%len(leaves)]
		}
	default:
		copy(list.items, leaves)
	}
	return true
}

func (p *param) plantIndexed(list *node, run []constant) bool {
	for ; len(run) >= 2; run = run[2:] {
		index, leaves := run[0].n, p.spell(run[1])
		if !run[0].integer || index < 0 || index >= int64(p.LengthAt(p.depth - 1)[1]) || len(leaves) == 0 {
			return false
		}
		if p.resize(list, p.depth-1, max(len(list.items), int(index)+len(leaves))); int(index) >= len(list.items) {
			return false
		}
		copy(list.items[index:], leaves)
	}
	return len(run) == 0
}

func (p *param) plantSum(r *rand.Rand, list *node, c constant) bool {
	if c.quoted || p.text {
		return false
	}
	if most := p.greatest().float(); c.x > most*float64(len(list.items)) && most > 0 {
		p.resize(list, p.depth-1, int(min(c.x/most+1, 1e6)))
	}
	lack := c.x
	for _, leaf := range list.items {
		lack -= leaf.float()
	}
	for _, i := range r.Perm(len(list.items)) {
		before := list.items[i].float()
		list.items[i] = p.number(before + lack)
		lack -= list.items[i].float() - before
	}
	return lack == 0
}
