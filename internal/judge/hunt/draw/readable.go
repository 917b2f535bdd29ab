package draw

import (
	"math"
	"math/rand/v2"
	"strings"
	"unicode"
)

// These bound a small input. A length or a leaf may be greater where its parameter allows nothing less.
const (
	longestReadableText = 9
	smallReach          = 100 // from the origin
)

// readableLengthChoices is for the lists of a parameter of depth 1, 2 and 3. The least is 2.
var readableLengthChoices = [maxDepth]int{5, 3, 2}

func (p *param) longestReadable() int {
	if p.isText && p.depth == 1 {
		return longestReadableText
	}
	return 1 + readableLengthChoices[p.depth-1]
}

// IsSmall reports whether an input has only short lists, and numbers of a digit or two.
func (s *Space) IsSmall(in Input) bool {
	for i := range in {
		if !s.params[i].isSmall(in[i], 0) {
			return false
		}
	}
	return true
}

func (p *param) isSmall(v node, level int) bool {
	if level == p.depth {
		isRound := math.Round(v.x*100)/100 == v.x
		return isRound && math.Abs(v.float()-p.origin().float()) < smallReach
	}
	if len(v.items) > max(p.minLength(level), p.longestReadable()) {
		return false
	}
	for _, item := range v.items {
		if !p.isSmall(item, level+1) {
			return false
		}
	}
	return true
}

// readableLeafSource returns a source of leaves that have a few digits.
func (p *param) readableLeafSource(r *rand.Rand) func() node {
	spread := pick(r, []int64{10, 10, 20, 50})
	if p.isText {
		spread = 26 // An alphabet has its simplest characters first.
	} else if p.depth == 0 && p.greatest().float()-p.least().float() > 1e6 {
		spread = pick(r, []int64{20, 100, 1000, 100_000})
	}
	return func() node { return p.readableLeaf(r, spread) }
}

func (p *param) readableLeaf(r *rand.Rand, spread int64) node {
	step := r.Int64N(spread)
	onlyGoesDown := p.greatest().same(p.origin())
	if onlyGoesDown || p.least().float() < 0 && oneIn(r, 6) {
		step = -step
	}
	v := p.plus(p.origin(), step)
	if hitABound := v.float() != p.origin().float()+float64(step); hitABound {
		return p.roundLeafBetween(r, p.plus(p.origin(), -spread), p.plus(p.origin(), spread))
	}
	if p.isReal && oneIn(r, 3) {
		return p.fromFloat(v.x + 0.5)
	}
	return v
}

// roundLeafBetween takes leaves that are near each other. A real gets a digit or two more than they have in common.
func (p *param) roundLeafBetween(r *rand.Rand, least, greatest node) node {
	if !p.isReal {
		return node{n: least.n + r.Int64N(greatest.n-least.n+1)}
	}
	span := greatest.x - least.x
	scale := math.Pow(10, pick(r, []float64{1, 1, 2})-math.Floor(math.Log10(span)))
	return p.fromFloat(math.Round((least.x+span*r.Float64())*scale) / scale)
}

// contrivedLeafSource returns readable leaves that repeat themselves, or letters among which are other characters.
func (p *param) contrivedLeafSource(r *rand.Rand) func() node {
	plain := p.readableLeafSource(r)
	few := []node{plain(), plain(), plain()}[:1+r.IntN(3)]
	if p.isText && !oneIn(r, 4) {
		few = p.charactersOfOneClass(r)
	} else if oneIn(r, 2) {
		return func() node { return pick(r, few) }
	}
	return func() node {
		if oneIn(r, 3) {
			return pick(r, few)
		}
		return plain()
	}
}

// charactersOfOneClass gives the alphabet's spaces, its digits or its capitals, or else any one of its characters.
func (p *param) charactersOfOneClass(r *rand.Rand) []node {
	isNone := func(rune) bool { return false }
	inClass := pick(r, []func(rune) bool{unicode.IsSpace, unicode.IsDigit, unicode.IsUpper, isNone})
	if !strings.ContainsFunc(p.Alphabet, inClass) {
		return []node{p.uniformLeaf(r)}
	}
	var class []node
	for position, character := range p.Alphabet {
		if inClass(character) {
			class = append(class, node{n: int64(position)})
		}
	}
	return class
}
