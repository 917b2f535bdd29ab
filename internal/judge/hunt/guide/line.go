package guide

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxPasses      = 6
	maxSecantSteps = 8
	// scanPoints is about how many points on each side a scan takes, at distances that grow geometrically.
	scanPoints     = 8
	maxRefinements = 16
	maxBrackets    = 2
	maxNarrowings  = 64
)

// descend searches along each direction in turn, and then along the way that they went together, for as long as
// that gets much nearer.
func (a *attempt) descend(moving []direction) {
	for range maxPasses {
		before := a.at
		for _, d := range moving {
			a.searchAlong(d)
		}
		if together := directionBetween(before.values, a.at.values); together != nil && len(moving) > 1 {
			a.searchAlong(together)
		}
		if math.Abs(a.gap()) > 0.7*math.Abs(before.gapAt(a.target)) {
			return
		}
	}
}

func (a *attempt) searchAlong(d direction) {
	if a.isDone() {
		return
	}
	l := a.straightLine(a.at, d, a.target)
	l.search()
	a.moveIfNearer(l.nearest().point)
}

// line is a search for a zero of the gap at a spot, as a function of one integer.
type line struct {
	attempt         *attempt
	spot            spot
	gapOf           func(point) float64
	pointAt         func(steps int64) point
	least, greatest int64
	finest          int64    // the shortest run over which a slope is not lost in rounding
	samples         []sample // in the order of their steps
}

// sample has a gap of NaN if its run did not come to the spot.
type sample struct {
	point
	steps int64
	gap   float64
}

func (a *attempt) newLine(from point, d direction, s spot, pointAt func(steps int64) point) *line {
	l := &line{attempt: a, spot: s, pointAt: pointAt, samples: []sample{{point: from, gap: from.gapAt(s)}}}
	l.gapOf = func(p point) float64 { return p.gapAt(s) }
	l.least, l.greatest = a.room(from.values, d)
	l.finest = 1
	if c, _ := from.at(s); !c.Whole {
		l.finest += (l.greatest - l.least) >> 36
	}
	return l
}

func (a *attempt) straightLine(from point, d direction, s spot) *line {
	return a.newLine(from, d, s, func(steps int64) point { return a.visitOne(a.step(from.values, d, steps)) })
}

// aimAt makes a new line look for another gap than zero, and be content with any point that comes to a later spot.
func (l *line) aimAt(gap float64, later spot) {
	l.gapOf = func(p point) float64 {
		if _, reached := p.at(later); reached {
			return 0
		}
		return p.gapAt(l.spot) - gap
	}
	l.samples[0].gap = l.gapOf(l.samples[0].point)
}

func (l *line) search() {
	l.followSecants()
	if len(l.brackets()) == 0 {
		l.scan()
		l.refine()
	}
	brackets := l.brackets()
	for _, pair := range brackets[:min(len(brackets), maxBrackets)] {
		l.narrow(pair[0], pair[1])
	}
}

func (l *line) isDone() bool { return l.attempt.isDone() || l.nearest().gap == 0 }

// sample takes the nearest number of steps that there is room for.
func (l *line) sample(steps int64) sample {
	steps = min(max(steps, l.least), l.greatest)
	i, known := l.find(steps)
	if !known {
		p := l.pointAt(steps)
		l.samples = slices.Insert(l.samples, i, sample{point: p, steps: steps, gap: l.gapOf(p)})
	}
	return l.samples[i]
}

func (l *line) find(steps int64) (index int, known bool) {
	bySteps := func(s sample, steps int64) int { return cmp.Compare(s.steps, steps) }
	return slices.BinarySearchFunc(l.samples, steps, bySteps)
}

// nearest has the least gap, and of equals the fewest steps.
func (l *line) nearest() sample {
	start, _ := l.find(0)
	best := l.samples[start]
	for _, s := range l.samples {
		if math.Abs(s.gap) < math.Abs(best.gap) {
			best = s
		}
	}
	return best
}

// followSecants takes its first slope over a longer run where the gap is level nearby.
func (l *line) followSecants() {
	run := l.finest
	if l.greatest < -l.least {
		run = -run
	}
	previous, last := l.sample(run), l.sample(0)
	for previous.gap == last.gap && max(run, -run) < (l.greatest-l.least)/64 {
		run *= 32
		previous = l.sample(run)
	}
	for range maxSecantSteps {
		steps, ok := crossing(previous, last)
		if !ok || l.isDone() {
			return
		}
		next := l.sample(steps)
		if !(math.Abs(next.gap) < math.Abs(last.gap)) { // NaN fails every comparison.
			return
		}
		previous, last = last, next
	}
}

// crossing is where the straight line through two samples is zero.
func crossing(p, q sample) (steps int64, ok bool) {
	further := q.gap / (p.gap - q.gap) * float64(q.steps-p.steps)
	if math.IsNaN(further) || math.IsInf(further, 0) {
		return 0, false
	}
	return q.steps + wholeSteps(further), true
}

func wholeSteps(steps float64) int64 { return int64(min(max(math.Round(steps), -maxSteps), maxSteps)) }

func (l *line) scan() {
	centre := l.nearest().steps
	span := float64(l.greatest - l.least)
	growth := max(3, math.Pow(span/float64(l.finest), 1.0/scanPoints))
	for distance := float64(l.finest); distance < span*growth && !l.isDone(); distance *= growth {
		l.sample(centre + wholeSteps(distance))
		l.sample(centre - wholeSteps(distance))
	}
}

// refine halves the wider stretch beside the nearest sample, to find a dip that may go below zero.
func (l *line) refine() {
	for range maxRefinements {
		if l.isDone() || len(l.brackets()) > 0 {
			return
		}
		best := l.nearest().steps
		i, _ := l.find(best)
		below := best - l.samples[max(i-1, 0)].steps
		above := l.samples[min(i+1, len(l.samples)-1)].steps - best
		switch {
		case max(below, above) < 2 || best == l.least || best == l.greatest:
			return
		case below > above:
			l.sample(best - below/2)
		default:
			l.sample(best + above/2)
		}
	}
}

// brackets lists the neighbouring samples whose gaps differ in sign, from the narrowest.
func (l *line) brackets() (pairs [][2]sample) {
	var previous sample
	for _, s := range l.samples {
		if math.IsNaN(s.gap) {
			continue
		}
		if previous.gap < 0 && s.gap > 0 || previous.gap > 0 && s.gap < 0 {
			pairs = append(pairs, [2]sample{previous, s})
		}
		previous = s
	}
	width := func(pair [2]sample) int64 { return pair[1].steps - pair[0].steps }
	slices.SortStableFunc(pairs, func(x, y [2]sample) int { return cmp.Compare(width(x), width(y)) })
	return pairs
}

// narrow takes turns at the secant and the middle, so it is quick on a smooth function and sure on any. After
// a sample that did not come to the spot, it takes one at random.
func (l *line) narrow(low, high sample) {
	wasLost := false
	widest := max(math.Abs(low.gap), math.Abs(high.gap))
	for round := 0; round < maxNarrowings && high.steps-low.steps > 1 && !l.isDone(); round++ {
		steps := low.steps + (high.steps-low.steps)/2
		if secant, ok := crossing(low, high); ok && round%2 == 0 {
			steps = min(max(secant, low.steps+1), high.steps-1)
		}
		if wasLost {
			steps = l.attempt.between(low.steps+1, high.steps-1)
		}
		s := l.sample(steps)
		wasLost = math.IsNaN(s.gap)
		switch {
		case wasLost:
		case (s.gap < 0) == (low.gap < 0):
			low = s
		default:
			high = s
		}
	}
	c, _ := low.at(l.spot)
	if l.spot == l.attempt.target && !c.Whole && math.Abs(high.gap-low.gap) < widest*1e-6 {
		l.attempt.hasArrived = true // Doubles are seldom equal, and both sides of this one have been tried.
	}
}
