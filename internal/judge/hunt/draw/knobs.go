package draw

import (
	"math"
	"slices"
	"strings"
)

// Knobs sees an input as a row of integers, each with its own bounds, so that a search can do arithmetic
// on it. Its lengths are fixed.
type Knobs struct {
	Values          []int64 // that give the input itself
	Least, Greatest []int64
	Argument        []int // the index of each knob's

	space  *Space
	input  Input
	leaves []knobbedLeaf
}

// knobbedLeaf is a leaf and the knobs that stand for it.
type knobbedLeaf struct {
	*param
	node     *node
	original node
	first    int // the index of its first knob
	count    int
	radix    uint64 // 0 if it has one knob
}

// Knobs has one knob for each leaf, or with a radix one for each digit of an integer, from the lowest. A
// letter's knob is its code, and a double's counts a tiny unit. Only the first and last maxLeaves/2
// leaves of an argument can be turned.
func (s *Space) Knobs(input string, radix int64, maxLeaves int) *Knobs {
	k := &Knobs{space: s, input: s.Decode(input)}
	for i := range k.input {
		p := &s.params[i]
		leaves := p.leaves(&k.input[i])
		if len(leaves) > maxLeaves {
			leaves = slices.Delete(leaves, maxLeaves/2, len(leaves)-maxLeaves/2)
		}
		for _, leaf := range leaves {
			k.addLeaf(knobbedLeaf{param: p, node: leaf, original: *leaf, first: len(k.Values)}, radix)
		}
		for len(k.Argument) < len(k.Values) {
			k.Argument = append(k.Argument, i)
		}
	}
	return k
}

func (k *Knobs) addLeaf(leaf knobbedLeaf, radix int64) {
	switch {
	case leaf.hasCodes():
		code := leaf.Alphabet[leaf.node.n]
		k.add(int64(code), leaf.endOfRun(code, -1), leaf.endOfRun(code, 1))
	case leaf.isReal:
		unit := leaf.unit()
		k.add(int64(leaf.node.x/unit), int64(leaf.Reals[0]/unit), int64(leaf.Reals[1]/unit))
	case radix == 0 || leaf.isText:
		k.add(leaf.node.n, leaf.lo, leaf.hi)
	default:
		leaf.radix = uint64(radix)
		rest, greatest := leaf.magnitudes()
		for ; greatest > 0; rest, greatest = rest/leaf.radix, greatest/leaf.radix {
			k.add(int64(rest%leaf.radix), 0, int64(min(greatest, leaf.radix-1)))
		}
	}
	leaf.count = len(k.Values) - leaf.first
	k.leaves = append(k.leaves, leaf)
}

func (k *Knobs) add(value, least, greatest int64) {
	k.Values = append(k.Values, value)
	k.Least = append(k.Least, least)
	k.Greatest = append(k.Greatest, greatest)
}

// hasCodes is false for a few symbols such as those of a maze, whose codes a program does no arithmetic on.
func (p *param) hasCodes() bool { return p.isText && len(p.Alphabet) > 8 }

// isTwosComplement reports whether the leaf is seen as its bits, with the sign as one of them.
func (l knobbedLeaf) isTwosComplement() bool { return l.radix != 10 && l.lo == ^l.hi }

// magnitudes gives the number whose digits are the knobs, and its greatest value.
func (l knobbedLeaf) magnitudes() (own, greatest uint64) {
	switch {
	case l.isTwosComplement():
		return uint64(l.original.n - l.lo), uint64(l.hi - l.lo)
	case l.original.n < 0:
		return uint64(-l.original.n), uint64(-l.lo)
	}
	return uint64(l.original.n), uint64(l.hi)
}

// endOfRun is the last code, going from one by steps, before the alphabet has a gap.
func (p *param) endOfRun(code byte, step int64) int64 {
	end := int64(code)
	for strings.IndexByte(p.Alphabet, byte(end+step)) >= 0 {
		end += step
	}
	return end
}

// unit is a power of two of which a double's range holds at most 2^60 on each side of zero.
func (p *param) unit() float64 {
	_, exponent := math.Frexp(max(-p.Reals[0], p.Reals[1]))
	return math.Ldexp(1, max(exponent, -900)-60)
}

// Input is the wire form of the input with the knobs turned to values. It reports false if that is outside
// the bounds.
func (k *Knobs) Input(values []int64) (string, bool) {
	for i, value := range values {
		if value < k.Least[i] || value > k.Greatest[i] {
			return "", false
		}
	}
	for _, leaf := range k.leaves {
		own := values[leaf.first : leaf.first+leaf.count]
		*leaf.node = leaf.original
		if !slices.Equal(own, k.Values[leaf.first:leaf.first+leaf.count]) && !leaf.set(own) {
			return "", false
		}
	}
	return k.space.Encode(k.input), true
}

func (l knobbedLeaf) set(knobs []int64) (inBounds bool) {
	switch {
	case l.hasCodes():
		l.node.n = int64(strings.IndexByte(l.Alphabet, byte(knobs[0])))
		return true
	case l.isReal:
		*l.node = l.fromFloat(float64(knobs[0]) * l.unit())
		return true
	case l.radix == 0:
		l.node.n = knobs[0]
		return true
	}
	var n uint64 // Nineteen nines fit.
	for _, digit := range slices.Backward(knobs) {
		n = n*l.radix + uint64(digit)
	}
	switch {
	case l.isTwosComplement():
		l.node.n = l.lo + int64(n)
	case l.original.n < 0:
		l.node.n = -int64(n)
	default:
		l.node.n = int64(n)
	}
	return l.node.n >= l.lo && l.node.n <= l.hi
}
