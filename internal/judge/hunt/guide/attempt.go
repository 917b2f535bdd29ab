package guide

import (
	"math"
	"slices"

	"quarry/internal/judge/hunt/draw"
)

const (
	// maxLeaves bounds the numbers or characters of one argument that an attempt may change.
	maxLeaves = 32
	// maxKnobs bounds what an attempt turns when it sees integers as their digits.
	maxKnobs = 130
	// These bound an attempt's calls. One more of a common equality is seldom worth many.
	attemptCalls = 500
	commonCalls  = 100
)

// start is where an attempt begins.
type start int

const (
	fromNearest start = iota
	fromOtherLength
	fromAnywhere
)

// plan is how one attempt differs from the others on the same goal.
type plan struct {
	start start
	radix int64 // in which it sees integers, or 0 to see them whole
}

var plans = []plan{
	{start: fromNearest},
	{start: fromOtherLength, radix: 10},
	{start: fromAnywhere},
	{start: fromNearest, radix: 2},
	{start: fromOtherLength},
	{start: fromAnywhere, radix: 10},
	{start: fromNearest},
	{start: fromOtherLength},
}

// point is a position of the knobs, with its run. That is nil outside the bounds.
type point struct {
	values []int64
	*run
}

// attempt is one try at a goal, on inputs of one shape.
type attempt struct {
	*search
	goal   *goal
	knobs  *draw.Knobs
	target spot
	at     point // the nearest so far
	// directions are the moves that keep the equalities on the way to the target.
	directions []direction
	// curve, if set, is an equality on the way that more moves could keep if they were not straight.
	curve *curve

	lastCall int // that the search may make for this attempt
}

// pursue makes a goal's next attempt.
func (s *search) pursue(g *goal) {
	plan := plans[g.attempts]
	g.attempts++
	base := s.baseFor(g, plan.start)
	if base == nil || g.around == nil && g.distanceOf(base) == 0 {
		g.isClosed = true
		return
	}
	a := s.newAttempt(g, base, plan.radix)
	if g.around != nil {
		a.findDirections()
		a.lookAround()
		return
	}
	distance := g.distanceOf(base)
	isMovable := a.isMovable()
	if isMovable {
		a.findDirections()
		a.closeGap(plan)
	}
	nearest := a.climb()
	if !isMovable && nearest >= distance && g.attempts > 1 {
		g.isClosed = true
	}
}

func (s *search) baseFor(g *goal, from start) *run {
	if g.around != nil {
		return g.around
	}
	s.workLeft -= len(g.site.sightings) / 50
	if from == fromAnywhere {
		if r := g.anyRun(s.random); r != nil {
			return r
		}
	}
	nearest := g.nearestRuns()
	switch {
	case len(nearest) == 0:
		return nil
	case from == fromNearest || g.distanceOf(nearest[0]) == 0:
		return nearest[0]
	}
	return nearest[s.random.IntN(len(nearest))]
}

func (s *search) newAttempt(g *goal, base *run, radix int64) *attempt {
	knobs := s.space.Knobs(base.input, radix, maxLeaves)
	if len(knobs.Values) > maxKnobs {
		knobs = s.space.Knobs(base.input, 0, maxLeaves)
	}
	calls := attemptCalls
	if g.site.isCommon {
		calls = commonCalls
	}
	return &attempt{
		search:   s,
		goal:     g,
		knobs:    knobs,
		target:   g.spotIn(base),
		at:       point{values: knobs.Values, run: base},
		lastCall: s.calls + calls,
	}
}

// closeGap tries the ways of solving, from the cheapest.
func (a *attempt) closeGap(plan plan) {
	moving := a.movingDirections()
	ways := []func([]direction){a.solveLinear, a.solvePolynomial, a.solveResidue, a.descend}
	if plan.radix == 2 && a.knobs.HasDigits() {
		ways = []func([]direction){a.solveBits, a.liftBits, a.descend}
	}
	for _, way := range ways {
		if len(moving) > 0 && !a.isDone() {
			way(moving)
		}
	}
	if a.curve != nil && !a.isDone() {
		a.followCurve()
	}
}

func (a *attempt) isDone() bool { return a.goal.isClosed || a.calls >= a.lastCall || a.isOver() }

// gap is the target's at the nearest point.
func (a *attempt) gap() float64 { return a.at.gapAt(a.target) }

// visit calls the program at some positions. A nil position is outside the bounds.
func (a *attempt) visit(positions ...[]int64) []point {
	points := make([]point, len(positions))
	var inputs []string
	var indexes []int
	for i, values := range positions {
		points[i].values = values
		if values == nil || a.isDone() {
			continue
		}
		if input, ok := a.knobs.Input(values); ok {
			inputs = append(inputs, input)
			indexes = append(indexes, i)
		}
	}
	for i, r := range a.try(inputs...) {
		points[indexes[i]].run = r
		if a.goal.around == nil && a.goal.distanceOf(r) == 0 {
			a.goal.isClosed = true
		}
	}
	return points
}

func (a *attempt) visitOne(values []int64) point { return a.visit(values)[0] }

// moveIfNearer reports whether it did.
func (a *attempt) moveIfNearer(p point) bool {
	isNearer := math.Abs(p.gapAt(a.target)) < math.Abs(a.gap()) && !math.IsInf(a.goal.distanceOf(p.run), 1)
	if isNearer {
		a.at = p
	}
	return isNearer
}

// isMovable is a cheap test of whether the knobs matter at all, as they do not to a comparison of lengths.
func (a *attempt) isMovable() bool {
	var positions [][]int64
	for range 4 {
		positions = append(positions, a.scatter(unitDirections(len(a.at.values))))
	}
	gap := a.gap()
	return slices.ContainsFunc(a.visit(positions...), func(p point) bool { return p.gapAt(a.target) != gap })
}
