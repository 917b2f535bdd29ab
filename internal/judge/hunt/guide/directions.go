package guide

import (
	"cmp"
	"math"
	"slices"
)

// maxKept bounds the equalities that an attempt finds a way to keep.
const maxKept = 24

// findDirections starts from some directions. Where a step breaks an equality that the goal needs, it
// combines the directions that do so into fewer that do not.
func (a *attempt) findDirections(from []direction) {
	a.directions = from
	equalities, earlier := a.at.equalities(a.target)
	handled := 0
	for range maxKept {
		probes := a.probe(a.directions, a.target)
		broken := a.firstBroken(equalities, handled, earlier, probes)
		if broken < 0 || a.isDone() {
			return
		}
		a.keep(equalities[broken])
		handled = broken + 1
	}
}

// leaveCorner moves every knob alike towards the middle of its bounds, if that is no further from the goal. A
// list of zeros meets many equalities, and has no room to keep them in.
func (a *attempt) leaveCorner() {
	alike := slices.Repeat(direction{1}, len(a.at.values))
	least, greatest := a.room(a.at.values, alike)
	if len(alike) < 2 || min(-least, greatest) > (greatest-least)/8 {
		return
	}
	middle := a.visitOne(a.step(a.at.values, alike, least/2+greatest/2))
	if middle.gapAt(a.target) == a.gap() && a.goal.distanceOf(middle.run) <= a.goal.distanceOf(a.at.run) {
		a.at = middle
	}
}

// probe takes one step in each direction. If that does not come to the spot, and one step back does, it
// turns the direction round.
func (a *attempt) probe(directions []direction, s spot) []point {
	positions := make([][]int64, len(directions))
	for i, d := range directions {
		positions[i] = a.step(a.at.values, d, 1)
	}
	probes := a.visit(positions...)
	for i, d := range directions {
		positions[i] = nil
		if _, reached := probes[i].at(s); !reached {
			positions[i] = a.step(a.at.values, d, -1)
		}
	}
	for i, back := range a.visit(positions...) {
		if _, reached := back.at(s); reached || probes[i].run == nil && back.run != nil {
			probes[i] = back
			directions[i] = directions[i].reversed()
		}
	}
	return probes
}

// firstBroken is the index of the first equality, from some index on, that a probe shows to be needed. It is -1
// if there is none. A probe that lost the way to the target blames the last one that it broke before it.
func (a *attempt) firstBroken(equalities []spot, from, earlier int, probes []point) int {
	first := len(equalities)
	for _, p := range probes {
		isBroken := func(i int) bool { return math.Abs(p.gapAt(equalities[i])) > 0 }
		for i := from; i < first; i++ {
			if a.goal.mustKeep(equalities[i].site) && isBroken(i) {
				first = i
			}
		}
		if _, reached := p.at(a.target); reached || p.run == nil {
			continue
		}
		for i := earlier - 1; i >= from; i-- {
			if isBroken(i) {
				first = min(first, i)
				break
			}
		}
	}
	if first == len(equalities) {
		return -1
	}
	return first
}

// keep leaves the attempt with directions along which an equality holds.
func (a *attempt) keep(equality spot) {
	var level, sloped []direction
	for i, p := range a.probe(a.directions, equality) {
		switch gap := p.gapAt(equality); {
		case gap == 0:
			level = append(level, a.directions[i])
		case !math.IsNaN(gap):
			sloped = append(sloped, a.directions[i])
		}
	}
	a.directions = level
	holding := 0
	if line := a.fitLinear(a.someOf(sloped, maxUnknowns), equality); line != nil {
		line.findModulus()
		combined := line.level()
		for i, p := range a.probe(combined, equality) {
			if p.gapAt(equality) == 0 {
				a.directions = append(a.directions, combined[i])
				holding++
			}
		}
	}
	if len(sloped) > 0 && holding < max(1, min(len(sloped), maxUnknowns)-1) {
		a.curve = &curve{spot: equality, directions: sloped}
	}
}

// movingDirections are those in which the target's gap changes, from the steepest. One that is level nearby
// is tried further off, since a quotient or a double does not change with every step.
func (a *attempt) movingDirections() []direction {
	type slope struct {
		direction
		steepness float64
	}
	var moving []slope
	var level []direction
	gap := a.gap()
	for i, p := range a.probe(a.directions, a.target) {
		if change := math.Abs(p.gapAt(a.target) - gap); change > 0 {
			moving = append(moving, slope{direction: a.directions[i], steepness: change})
		} else {
			level = append(level, a.directions[i])
		}
	}
	slices.SortStableFunc(moving, func(x, y slope) int { return cmp.Compare(y.steepness, x.steepness) })
	var directions []direction
	for _, s := range moving {
		directions = append(directions, s.direction)
	}
	return append(directions, a.movingFurtherOff(level, len(moving) == 0)...)
}

func (a *attempt) movingFurtherOff(level []direction, thoroughly bool) (moving []direction) {
	tries := 1
	if thoroughly || len(level) < 4 {
		tries = max(2, 12/max(1, len(level)))
	}
	var positions [][]int64
	for _, d := range level {
		positions = append(positions, a.scatter([]direction{d}))
		for range tries - 1 {
			positions = append(positions, a.step(a.at.values, d, a.anyScale(a.at.values, d)))
		}
	}
	gap := a.gap()
	points := a.visit(positions...)
	for i, d := range level {
		hasMoved := func(p point) bool { return math.Abs(p.gapAt(a.target)-gap) > 0 }
		if slices.ContainsFunc(points[i*tries:(i+1)*tries], hasMoved) {
			moving = append(moving, d)
		}
	}
	return moving
}
