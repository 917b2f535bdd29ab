package guide

import (
	"cmp"
	"slices"
)

const sightingsPerWork = 50

// start is where an attempt begins.
type start int

const (
	fromNearest start = iota
	fromOtherLength
	fromAnywhere
	fromSimplest
	fromNewLength // one at which no run has reached the goal
)

// plan is how one attempt differs from the others on the same goal.
type plan struct {
	start     start
	radix     int64 // in which it sees integers, or 0 to see them whole
	byChoices bool  // it begins by trying every value of each small knob
	byGaps    bool
}

var plans = []plan{
	{start: fromNearest},
	{start: fromOtherLength, radix: 10},
	{start: fromAnywhere},
	{start: fromNearest, radix: 2},
	{start: fromSimplest},
	{start: fromOtherLength, byGaps: true},
	{start: fromNearest, radix: 10, byChoices: true},
	{start: fromOtherLength},
	{start: fromNearest, radix: 256},
	{start: fromOtherLength, byChoices: true},
	{start: fromAnywhere, byGaps: true},
	{start: fromNearest},
	{start: fromSimplest},
	{start: fromOtherLength, radix: 2},
}

var repeatStarts = []start{fromNewLength, fromAnywhere, fromNewLength}

// baseFor returns nil if there is no run from which the goal can be pursued.
func (s *search) baseFor(g *goal, from start) *run {
	if g.around != nil {
		return g.around
	}
	s.workLeft -= len(g.site.sightings) / sightingsPerWork
	nearest := g.nearestRuns()
	if g.isRepeat {
		nearest = slices.DeleteFunc(nearest, func(r *run) bool { return g.distanceOf(r) == 0 })
	}
	if len(nearest) == 0 {
		return g.anyRun(s.random)
	}
	if g.distanceOf(nearest[0]) == 0 {
		return nearest[0]
	}
	switch from {
	case fromAnywhere:
		return cmp.Or(g.anyRun(s.random), nearest[0])
	case fromSimplest:
		return cmp.Or(g.simplestRun(s.space, s.random), nearest[0])
	case fromOtherLength:
		return nearest[s.random.IntN(len(nearest))]
	case fromNewLength:
		return nearest[s.random.IntN(min(len(nearest), 3))]
	}
	return nearest[0]
}
