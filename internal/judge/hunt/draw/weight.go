package draw

import (
	"cmp"
	"math"
)

// Weight orders inputs from the simplest: by their number of parts, and then by how hard their
// leaves are to read.
type Weight struct {
	parts      int
	complexity float64
}

// Compare is for sorting.
func (w Weight) Compare(other Weight) int {
	return cmp.Or(cmp.Compare(w.parts, other.parts), cmp.Compare(w.complexity, other.complexity))
}

// Weigh returns an input's weight.
func (s *Space) Weigh(in Input) Weight {
	var w Weight
	for i := range in {
		s.params[i].addWeight(in[i], 0, &w)
	}
	return w
}

// A leaf weighs the bits of its distance from the origin, and these besides.
const (
	minusSignWeight    = 0.25
	decimalPlaceWeight = 3
)

func (p *param) addWeight(v node, level int, w *Weight) {
	w.parts++
	for _, item := range v.items {
		p.addWeight(item, level+1, w)
	}
	if level < p.depth {
		return
	}
	w.complexity += math.Log2(1 + math.Abs(v.float()-p.origin().float()))
	if v.float() < 0 {
		w.complexity += minusSignWeight
	}
	for scale := 1.0; scale < 1e18 && math.Round(v.x*scale)/scale != v.x; scale *= 10 {
		w.complexity += decimalPlaceWeight
	}
}
