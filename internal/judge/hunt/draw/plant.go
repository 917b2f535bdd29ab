package draw

import (
	"math/rand/v2"
	"strings"
)

// Each function here that plants changes an input to hold some constants, and reports whether it could.

// A way puts constants in an argument.
type way struct {
	// setsLength means that the first constant is the length of the lists at lengthLevel.
	setsLength  bool
	lengthLevel int
	place       place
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
	summed  // there is one, and the list adds up to it
)

func (p *param) ways() []way {
	if p.depth == 0 {
		return []way{{}}
	}
	const placesAfterLength = 4
	ways := make([]way, 0, int(summed)+1+p.depth*placesAfterLength)
	for place := entirely; place <= summed; place++ {
		ways = append(ways, way{place: place})
	}
	for level := range p.depth {
		for _, place := range [placesAfterLength]place{atStart, inside, repeated, indexed} {
			ways = append(ways, way{setsLength: true, lengthLevel: level, place: place})
		}
	}
	return ways
}

// plantBetween changes argument i, so that c is the sum or the difference of it and another number.
func (s *Space) plantBetween(r *rand.Rand, in Input, i, other int, c constant) bool {
	p, q := &s.params[i], &s.params[other]
	if !c.isInteger || !p.isNumber() || !q.isNumber() {
		return false
	}
	start := p.convert(q, in[other])
	if oneIn(r, 2) {
		start = p.fromFloat(-start.float())
	}
	in[i] = p.plus(start, c.n)
	return true
}

func (p *param) isNumber() bool { return p.depth == 0 && !p.isText }

// plantShared gives constant k of a run to the parameter that owner names.
func (s *Space) plantShared(r *rand.Rand, in Input, run []constant, owner func(k int) int) bool {
	shares := make([][]constant, len(in))
	for k, c := range run {
		i := owner(k)
		shares[i] = append(shares[i], c)
	}
	planted := false
	for i, share := range shares {
		if len(share) == 0 {
			continue
		}
		p := &s.params[i]
		if p.depth == 0 {
			share = []constant{pick(r, share)}
		}
		if p.plant(r, &in[i], share, pick(r, p.ways())) {
			planted = true
		}
	}
	return planted
}

// plant puts a run of constants in one argument.
func (p *param) plant(r *rand.Rand, arg *node, run []constant, w way) bool {
	if p.depth == 0 {
		return p.plantScalar(r, arg, run[0])
	}
	if w.setsLength {
		if !p.plantLength(arg, w.lengthLevel, run[0]) {
			return false
		}
		run = run[1:]
		if len(run) == 0 {
			return true
		}
	}
	innermost := p.depth - 1
	p.fillAbove(arg, innermost)
	lists := nodesAt(arg, innermost)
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

func (p *param) plantScalar(r *rand.Rand, arg *node, c constant) bool {
	leaves := p.spell(c)
	if len(leaves) == 0 {
		return false
	}
	*arg = pick(r, leaves)
	return true
}

func (p *param) plantLength(arg *node, level int, c constant) bool {
	if !c.isInteger || c.n < int64(p.minLength(level)) || c.n > int64(p.maxLength(level)) {
		return false
	}
	p.fillAbove(arg, level)
	for _, list := range nodesAt(arg, level) {
		p.resize(list, level, int(c.n))
	}
	return true
}

// fillAbove gives an item to the empty lists above a level, so that there is something at it.
func (p *param) fillAbove(arg *node, level int) {
	for above := range level {
		for _, list := range nodesAt(arg, above) {
			p.resize(list, above, max(1, len(list.items)))
		}
	}
}

func (p *param) plantRun(r *rand.Rand, list *node, run []constant, w way) bool {
	var leaves []node
	for _, c := range run {
		leaves = append(leaves, p.spell(c)...)
	}
	innermost := p.depth - 1
	lengthIsPlanted := w.setsLength && w.lengthLevel == innermost
	if w.place == entirely || !lengthIsPlanted && len(list.items) < len(leaves) {
		p.resize(list, innermost, len(leaves))
	}
	spare := len(list.items) - len(leaves)
	if len(leaves) == 0 || spare < 0 {
		return false
	}
	switch w.place {
	case atEnd:
		copy(list.items[spare:], leaves)
	case inside:
		copy(list.items[r.IntN(spare+1):], leaves)
	case scattered:
		for i, index := range r.Perm(len(list.items))[:len(leaves)] {
			list.items[index] = leaves[i]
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
	innermost := p.depth - 1
	for ; len(run) >= 2; run = run[2:] {
		if !run[0].isInteger || run[0].n < 0 || run[0].n >= int64(p.maxLength(innermost)) {
			return false
		}
		index := int(run[0].n)
		leaves := p.spell(run[1])
		if len(leaves) == 0 {
			return false
		}
		p.resize(list, innermost, max(len(list.items), index+len(leaves)))
		if index >= len(list.items) { // The meter refused.
			return false
		}
		copy(list.items[index:], leaves)
	}
	return len(run) == 0
}

// plantSum lengthens the list if it must, and has its items make up the difference in a random order.
func (p *param) plantSum(r *rand.Rand, list *node, c constant) bool {
	if c.isText || p.isText {
		return false
	}
	greatest := p.greatest().float()
	if greatest > 0 && c.x > greatest*float64(len(list.items)) {
		p.resize(list, p.depth-1, int(min(c.x/greatest+1, 1e6)))
	}
	missing := c.x
	for _, leaf := range list.items {
		missing -= leaf.float()
	}
	for _, i := range r.Perm(len(list.items)) {
		before := list.items[i].float()
		list.items[i] = p.fromFloat(before + missing)
		missing -= list.items[i].float() - before
	}
	return missing == 0
}

// spell returns the leaves that stand for a constant, or none if it is outside the bounds.
func (p *param) spell(c constant) []node {
	switch {
	case p.isText:
		return p.spellAsText(c)
	case c.isText:
		return nil
	case p.isReal && p.fromFloat(c.x).x == c.x:
		return []node{p.fromFloat(c.x)}
	case !p.isReal && c.isInteger && p.fromInt(c.n).n == c.n:
		return []node{p.fromInt(c.n)}
	}
	return nil
}

// spellAsText takes an integer for a character's code where it can, and otherwise for its digits.
func (p *param) spellAsText(c constant) []node {
	text := c.String()
	if c.isInteger && c.n >= ' ' && c.n <= '~' && strings.ContainsRune(p.Alphabet, rune(c.n)) {
		text = string(rune(c.n))
	}
	var leaves []node
	for _, char := range text {
		position := strings.IndexRune(p.Alphabet, char)
		if position < 0 {
			return nil
		}
		leaves = append(leaves, node{n: int64(position)})
	}
	return leaves
}
