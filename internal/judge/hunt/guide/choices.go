package guide

import (
	"math"
	"slices"
)

const (
	// maxChoices is the most values that a direction may have for each to be tried, and maxChoiceCalls bounds
	// them all.
	maxChoices     = 40
	maxChoiceCalls = 260
	// maxHalfSums bounds the combinations of choices that are listed for each half of the directions.
	maxHalfSums = 8192
	sumsPerWork = 8
)

// choice is a move, and what it adds to the target's gap.
type choice struct {
	direction direction
	steps     int64
	change    float64
}

// combination is a choice in each of some directions.
type combination struct {
	change  float64
	last    *choice
	earlier *combination
}

// solveChoices is for a gap that is a sum with a term for each character or digit, however the terms are
// worked out. It measures every choice in each direction, and matches the sums of one half with the other's.
func (a *attempt) solveChoices(directions []direction) {
	options := a.measureChoices(directions)
	if len(options) < 2 {
		return
	}
	byChange := map[float64]*combination{}
	for _, c := range a.combine(options[:len(options)/2]) {
		byChange[c.change] = c
	}
	gap := a.gap()
	proposals := 0
	for _, c := range a.combine(options[len(options)/2:]) {
		other := byChange[-gap-c.change]
		if other == nil {
			continue
		}
		a.visit(a.choose(a.choose(a.at.values, c), other))
		proposals++
		if proposals == maxProposals || a.isDone() {
			return
		}
	}
}

// measureChoices lists, for each direction that matters, the choices that change the gap by different amounts.
func (a *attempt) measureChoices(directions []direction) (options [][]choice) {
	calls := 0
	gap := a.gap()
	for _, i := range a.random.Perm(len(directions)) {
		d := directions[i]
		least, greatest := a.room(a.at.values, d)
		if greatest-least >= maxChoices || calls >= maxChoiceCalls {
			continue
		}
		var positions [][]int64
		for steps := least; steps <= greatest; steps++ {
			positions = append(positions, a.step(a.at.values, d, steps))
		}
		calls += len(positions) - 1
		choices := []choice{{direction: d}}
		for k, p := range a.visit(positions...) {
			change := p.gapAt(a.target) - gap
			if !math.IsNaN(change) && !slices.ContainsFunc(choices, func(c choice) bool { return c.change == change }) {
				choices = append(choices, choice{direction: d, steps: least + int64(k), change: change})
			}
		}
		if len(choices) > 1 {
			options = append(options, choices)
		}
	}
	return options
}

// combine lists combinations whose changes differ, for as long as there is room.
func (a *attempt) combine(options [][]choice) []*combination {
	all := []*combination{{}}
	known := map[float64]bool{0: true}
	for _, choices := range options {
		for _, earlier := range all { // Those that are added meanwhile are not gone through.
			for i := range choices {
				if change := earlier.change + choices[i].change; !known[change] && len(all) < maxHalfSums {
					known[change] = true
					all = append(all, &combination{change: change, last: &choices[i], earlier: earlier})
				}
			}
			if len(all) == maxHalfSums {
				break
			}
		}
		a.workLeft -= len(all) / sumsPerWork
	}
	return all
}

func (a *attempt) choose(values []int64, c *combination) []int64 {
	for ; c.last != nil; c = c.earlier {
		values = a.step(values, c.last.direction, c.last.steps)
	}
	return values
}
