package guide

import (
	"math"

	"quarry/internal/judge/hunt/trace"
)

// run is a valid input and what the program compared on it. A nil run compared nothing.
type run struct {
	input       string
	comparisons []trace.Comparison
}

// spot is one comparison of a run: a site, and how often the run had passed it before.
type spot struct {
	site   trace.Site
	passed int
}

func (r *run) at(s spot) (c trace.Comparison, reached bool) {
	if r == nil {
		return trace.Comparison{}, false
	}
	passed := 0
	for _, c := range r.comparisons {
		if c.Site != s.site {
			continue
		}
		if passed == s.passed {
			return c, true
		}
		passed++
	}
	return trace.Comparison{}, false
}

// gapAt is NaN if the run did not come to the spot.
func (r *run) gapAt(s spot) float64 {
	c, reached := r.at(s)
	if !reached {
		return math.NaN()
	}
	return c.Gap
}

// sighting is what one run did at one site.
type sighting struct {
	run    *run
	equals int     // how often it found the sides equal
	miss   float64 // the least distance between them when it did not, or +Inf
}

func (r *run) sightingOf(site trace.Site) sighting {
	s := sighting{run: r, miss: math.Inf(1)}
	if r == nil {
		return s
	}
	for _, c := range r.comparisons {
		if c.Site == site {
			s.add(c)
		}
	}
	return s
}

func (s *sighting) add(c trace.Comparison) {
	if c.Gap == 0 {
		s.equals++
	} else {
		s.miss = min(s.miss, math.Abs(c.Gap))
	}
}

// equalities lists in order the spots at which the sides were equal, and says how many come before a spot.
func (r *run) equalities(until spot) (all []spot, before int) {
	passed := map[trace.Site]int{}
	for _, c := range r.comparisons {
		here := spot{site: c.Site, passed: passed[c.Site]}
		passed[c.Site]++
		if here == until {
			before = len(all)
		}
		if c.Gap == 0 {
			all = append(all, here)
		}
	}
	return all, before
}
