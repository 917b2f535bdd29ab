package guide

import (
	"math"
	"math/big"
	"slices"
)

// maxFactorings is how many ways of making up a product are tried.
const maxFactorings = 300

// curve is a comparison on the way to the target that no straight move keeps as it is, with the directions that
// change it.
type curve struct {
	spot       spot
	directions []direction
}

// findCurve is for what a single step does not break: an equality of rounded doubles, or a narrow inequality.
func (a *attempt) findCurve() {
	directions := a.someOf(a.directions, maxUnknowns)
	var positions [][]int64
	for _, d := range directions {
		positions = append(positions, a.scatter([]direction{d}))
	}
	points := a.visit(positions...)
	for _, lost := range points {
		if _, reached := lost.at(a.target); reached || lost.run == nil {
			continue
		}
		fork, found := a.at.forkFrom(lost.run)
		if !found {
			continue
		}
		c := &curve{spot: fork}
		gap := a.at.gapAt(fork)
		for i, d := range directions {
			if math.Abs(points[i].gapAt(fork)-gap) > 0 {
				c.directions = append(c.directions, d)
			}
		}
		if len(c.directions) > 0 {
			a.curve = c
			return
		}
	}
}

// followCurve looks for other points at which the curve's comparison comes out the same.
func (a *attempt) followCurve(moving []direction) {
	if a.at.gapAt(a.curve.spot) == 0 {
		a.tryOtherRoots(moving)
	}
	pair := a.someOf(a.curve.directions, 2)
	for i, along := range pair { // With one direction, as where a number must be a square, it restores itself.
		a.slide(along, pair[len(pair)-1-i])
	}
}

func (a *attempt) tryOtherRoots(moving []direction) {
	var onCurve []point
	if p := a.fitPolynomial(a.curve.directions, a.curve.spot); p != nil {
		onCurve = a.visitSome(p.roots(), maxRoots)
		a.solveInOtherOrder(p.directions, onCurve)
	} else if p := a.fitProduct(a.curve.directions, a.curve.spot); p != nil {
		onCurve = a.visitSome(p.roots(), maxFactorings)
	}
	a.solveFromEach(onCurve[:min(len(onCurve), maxProposals)], moving)
}

// solveFromEach is for directions that keep the curve's equality, wherever on it they start.
func (a *attempt) solveFromEach(points []point, moving []direction) {
	nearest := a.at
	for _, p := range points {
		if _, reached := p.at(a.target); reached {
			a.at = p
			a.solveLinear(moving)
			a.moveIfNearer(nearest)
			nearest = a.at
		}
	}
}

// slide searches along one direction, and after each move goes back to the curve along another.
func (a *attempt) slide(along, restoring direction) {
	if a.isDone() {
		return
	}
	from := a.at
	l := a.newLine(from, along, a.target, func(steps int64) point {
		return a.restore(a.visitOne(a.step(from.values, along, steps)), restoring, from.gapAt(a.curve.spot))
	})
	l.search()
	a.moveIfNearer(l.nearest().point)
}

// restore looks along a direction for a point at which the curve's gap is as it was, or near enough to come to
// the target.
func (a *attempt) restore(moved point, d direction, gap float64) point {
	if math.IsNaN(moved.gapAt(a.curve.spot)) {
		return moved
	}
	l := a.straightLine(moved, d, a.curve.spot)
	l.aimAt(gap, a.target)
	l.followSecants()
	if brackets := l.brackets(); len(brackets) > 0 {
		l.narrow(brackets[0][0], brackets[0][1])
	}
	return l.nearest().point
}

// solveInOtherOrder is for a target that is linear, which can be seen only from points on the curve. It
// satisfies the target first, unseen, and then the curve in the directions that keep it so.
func (a *attempt) solveInOtherOrder(directions []direction, onCurve []point) {
	l := a.fitThrough(directions, onCurve)
	if l == nil || a.isDone() {
		return
	}
	level := l.level()
	own := a.at
	defer func() { a.at = own }()
	for _, p := range a.visit(l.solutions(maxProposals)...) {
		a.at = p
		if model := a.fitPolynomial(level, a.curve.spot); model != nil {
			a.visitSome(model.roots(), maxRoots)
		} else if len(level) > 0 && p.run != nil {
			a.straightLine(p, level[0], a.curve.spot).search()
		}
	}
}

// fitThrough finds whole slopes that explain the target's gap at all the points, or returns nil. Each
// direction must turn a knob that no other does, by which its steps are counted.
func (a *attempt) fitThrough(directions []direction, points []point) *linear {
	here, _ := a.at.at(a.target)
	var equations [][]float64
	for _, p := range points {
		if c, _ := p.at(a.target); c.Whole {
			equation := make([]float64, 0, len(directions)+1)
			for _, d := range directions {
				knob := d.firstKnob()
				equation = append(equation, float64(p.values[knob]-a.at.values[knob])/float64(d[knob]))
			}
			equations = append(equations, append(equation, c.Gap-here.Gap))
		}
	}
	slopes := solveExactly(equations, len(directions))
	if slopes == nil || !here.Whole {
		return nil
	}
	l := &linear{attempt: a, spot: a.target, gap: here.ExactGap()}
	for i, d := range directions {
		l.add(d, big.NewInt(wholeSteps(slopes[i])))
	}
	return l
}

// solveExactly is Gaussian elimination on more equations than unknowns. It returns nil unless they agree.
func solveExactly(equations [][]float64, unknowns int) []float64 {
	const negligible = 1e-6
	if len(equations) <= unknowns {
		return nil
	}
	for i := range unknowns {
		for k := i + 1; k < len(equations); k++ {
			if math.Abs(equations[k][i]) > math.Abs(equations[i][i]) {
				equations[i], equations[k] = equations[k], equations[i]
			}
		}
		pivot := equations[i]
		if math.Abs(pivot[i]) < negligible {
			return nil
		}
		for k, other := range equations {
			if k == i {
				continue
			}
			times := other[i] / pivot[i]
			for column := range other {
				other[column] -= times * pivot[column]
			}
		}
	}
	if slices.ContainsFunc(equations[unknowns:], func(e []float64) bool { return math.Abs(e[unknowns]) > negligible }) {
		return nil
	}
	values := make([]float64, unknowns)
	for i := range values {
		values[i] = equations[i][unknowns] / equations[i][i]
	}
	return values
}
