package guide

import (
	"cmp"
	"math"

	"quarry/internal/judge/hunt/trace"
)

// run is a valid input and what the program compared on it. A nil run compared nothing.
type run struct {
	input       string
	comparisons []trace.Comparison
	bySite      map[trace.Site][]trace.Comparison // made when it is first wanted
}

// shortTrace is the most comparisons that are gone through one by one to find a site's.
const shortTrace = 64

// including returns some of the run's comparisons, in order, with all of a site's among them.
func (r *run) including(site trace.Site) []trace.Comparison {
	if r == nil {
		return nil
	}
	if len(r.comparisons) <= shortTrace {
		return r.comparisons
	}
	if r.bySite == nil {
		r.bySite = map[trace.Site][]trace.Comparison{}
		for _, c := range r.comparisons {
			r.bySite[c.Site] = append(r.bySite[c.Site], c)
		}
	}
	return r.bySite[site]
}

// spot is one comparison of a run: a site, and how often the run had passed it before.
type spot struct {
	site   trace.Site
	passed int
}

func (r *run) at(s spot) (c trace.Comparison, reached bool) {
	passed := 0
	for _, c := range r.including(s.site) {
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
	equals int // how often it found the sides equal
	misses int
	// streak is the most equalities in a row, and latest counts those since the last miss.
	streak, latest int
	miss           float64 // the least distance between them when it did not, or +Inf

	wasBelow, wasAbove bool
}

func (r *run) sightingOf(site trace.Site) sighting {
	s := sighting{run: r, miss: math.Inf(1)}
	for _, c := range r.including(site) {
		if c.Site == site {
			s.add(c)
		}
	}
	return s
}

func (s *sighting) add(c trace.Comparison) {
	s.wasBelow = s.wasBelow || c.Gap < 0
	s.wasAbove = s.wasAbove || c.Gap > 0
	if c.Gap == 0 {
		s.equals++
		s.latest++
		s.streak = max(s.streak, s.latest)
	} else {
		s.misses++
		s.latest = 0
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

// forkFrom is the last comparison that two runs made in step, if it came out differently in them.
func (r *run) forkFrom(other *run) (fork spot, found bool) {
	shared := 0
	for shared < min(len(r.comparisons), len(other.comparisons)) &&
		r.comparisons[shared].Site == other.comparisons[shared].Site {
		shared++
	}
	if shared == 0 {
		return spot{}, false
	}
	own, others := r.comparisons[shared-1], other.comparisons[shared-1]
	fork.site = own.Site
	for _, c := range r.comparisons[:shared-1] {
		if c.Site == own.Site {
			fork.passed++
		}
	}
	return fork, cmp.Compare(own.Gap, 0) != cmp.Compare(others.Gap, 0)
}
