package guide

import (
	"math"
	"math/big"
	"slices"
)

// curve is an equality on the way to the target that is not linear, with the directions that break it.
type curve struct {
	equality   spot
	directions []direction
}

// followCurve looks for other points at which the curve's equality holds.
func (a *attempt) followCurve() {
	if a.at.gapAt(a.curve.equality) != 0 {
		return
	}
	if p := a.fitPolynomial(a.curve.directions, a.curve.equality); p != nil {
		a.solveInOtherOrder(p.directions, p.visitRoots())
	}
	pair := a.someOf(a.curve.directions, 2)
	a.slide(pair[0], pair[1])
	a.slide(pair[1], pair[0])
}

// slide searches along one direction, and after each move restores the equality along another.
func (a *attempt) slide(along, restoring direction) {
	if a.isDone() {
		return
	}
	from := a.at.values
	restored := func(steps int64) point {
		moved := a.visitOne(a.step(from, along, steps))
		if math.IsNaN(moved.gapAt(a.curve.equality)) {
			return moved
		}
		pointAt := func(steps int64) point { return a.visitOne(a.step(moved.values, restoring, steps)) }
		back := a.newLine(moved, restoring, a.curve.equality, pointAt)
		back.followSecants()
		if brackets := back.brackets(); len(brackets) > 0 {
			back.narrow(brackets[0][0], brackets[0][1])
		}
		return back.nearest().point
	}
	l := a.newLine(a.at, along, a.target, restored)
	l.search()
	a.moveIfNearer(l.nearest().point)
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
		if model := a.fitPolynomial(level, a.curve.equality); model != nil {
			model.visitRoots()
		} else if len(level) > 0 && p.run != nil {
			pointAt := func(steps int64) point { return a.visitOne(a.step(p.values, level[0], steps)) }
			a.newLine(p, level[0], a.curve.equality, pointAt).search()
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
				knob := slices.IndexFunc(d, func(step int64) bool { return step != 0 })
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
