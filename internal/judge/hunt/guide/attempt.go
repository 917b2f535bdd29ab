package guide

import (
	"iter"
	"math"
	"slices"

	"quarry/internal/judge/hunt/draw"
)

const (
	// maxLeaves bounds the numbers or characters of one argument that an attempt may change.
	maxLeaves = 64
	// maxKnobs is how many knobs an attempt makes do with, by changing fewer leaves.
	maxKnobs = 70
	// These bound an attempt's calls.
	attemptCalls  = 500
	unlikelyCalls = 60

	// maxCounterGap is how far short of its mark a counter is taken to fall.
	maxCounterGap = 12
)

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

	lastCall   int // that the search may make for this attempt
	hasArrived bool
}

// pursue makes a goal's next attempt.
func (s *search) pursue(g *goal) {
	plan := plans[g.attempts]
	if g.isUnlikely() {
		plan.radix = 0
	}
	if g.isRepeat {
		plan.start = repeatStarts[g.attempts%len(repeatStarts)]
	}
	g.attempts++
	base := s.baseFor(g, plan.start)
	if base == nil || g.around == nil && g.distanceOf(base) == 0 {
		g.isClosed = true
		return
	}
	a := s.newAttempt(g, base, plan.radix)
	if g.around != nil {
		a.lookAround()
		return
	}
	distance := g.distanceOf(base)
	isMovable := a.isMovable()
	if isMovable {
		a.leaveCorner()
		a.findDirections(a.firstDirections(plan))
		a.closeGap(plan)
	}
	nearest := a.climb()
	if g.site.record == 0 && g.attempts == 1 && nearest <= maxCounterGap {
		s.progress.counters = append(s.progress.counters, g.site)
	}
	isHopeless := !isMovable && nearest >= distance && g.attempts > 1
	g.isClosed = isHopeless || a.hasArrived && !g.isRepeat
}

func (s *search) newAttempt(g *goal, base *run, radix int64) *attempt {
	knobs := s.space.Knobs(base.input, radix, maxLeaves)
	for leaves := maxLeaves / 2; len(knobs.Values) > maxKnobs && leaves >= 2; leaves /= 2 {
		knobs = s.space.Knobs(base.input, radix, leaves)
	}
	calls := attemptCalls
	if g.isUnlikely() && g.attempts == 1 {
		calls = min(calls, unlikelyCalls+4*len(knobs.Values))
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

// firstDirections turn one knob each. In a plan by gaps they turn the rest of its argument too, which keeps a
// list in order.
func (a *attempt) firstDirections(plan plan) []direction {
	directions := unitDirections(len(a.at.values))
	if !plan.byGaps {
		return directions
	}
	for knob, d := range directions {
		for later := knob; later < len(d) && a.knobs.Argument[later] == a.knobs.Argument[knob]; later++ {
			d[later] = 1
		}
	}
	return directions
}

// closeGap tries the ways of solving, from the cheapest.
func (a *attempt) closeGap(plan plan) {
	ways := []func([]direction){a.solveLinear, a.solvePolynomial, a.solveResidue, a.solveProduct, a.descend}
	if plan.radix == 2 {
		ways = []func([]direction){a.solveBits, a.liftBits, a.matchBits, a.descend}
	}
	if plan.start == fromSimplest {
		a.scale()
	}
	if plan.byChoices {
		a.solveChoices(a.directions)
	}
	moving := a.movingDirections()
	for _, way := range ways {
		if len(moving) > 0 && !a.isDone() {
			way(moving)
		}
	}
	if a.curve == nil {
		a.findCurve()
	}
	if a.curve != nil && !a.isDone() {
		a.followCurve(moving)
	}
}

func (a *attempt) isDone() bool { return a.hasArrived || a.calls >= a.lastCall || a.isOver() }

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
			a.hasArrived = true
		}
	}
	return points
}

// visitSome visits up to count different positions.
func (a *attempt) visitSome(positions iter.Seq[[]int64], count int) (points []point) {
	for values := range positions {
		if !slices.ContainsFunc(points, func(p point) bool { return slices.Equal(p.values, values) }) {
			points = append(points, a.visitOne(values))
		}
		if len(points) == count || a.isDone() {
			break
		}
	}
	return points
}

func (a *attempt) visitOne(values []int64) point { return a.visit(values)[0] }

func (a *attempt) moveIfNearer(p point) {
	if math.Abs(p.gapAt(a.target)) < math.Abs(a.gap()) && !math.IsInf(a.goal.distanceOf(p.run), 1) {
		a.at = p
	}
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
