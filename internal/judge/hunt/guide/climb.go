package guide

import "math"

const (
	mutationsPerRound = 16
	maxClimbRounds    = 30
)

// climb changes the nearest input at random, and moves on to any that is as near. It returns the distance left.
func (a *attempt) climb() float64 {
	best := a.at.run
	distance := a.goal.distanceOf(best)
	staleRounds := 0
	patience := 2 + a.goal.attempts // in rounds that come no nearer
	if a.goal.isUnlikely() {
		patience = 1
	}
	for round := 0; round < maxClimbRounds && staleRounds < patience && !a.hasArrived && !a.isOver(); round++ {
		staleRounds++
		for _, r := range a.mutate(best, distance) {
			next := a.goal.distanceOf(r)
			if next < 0.99*distance {
				staleRounds = 0
			}
			if next <= distance && !math.IsInf(next, 1) {
				best, distance = r, next
			}
		}
		a.hasArrived = distance == 0
	}
	return distance
}

func (a *attempt) mutate(r *run, gap float64) []*run {
	base := a.space.Decode(r.input)
	inputs := make([]string, mutationsPerRound)
	for i := range inputs {
		inputs[i] = a.space.Encode(a.space.Mutate(a.random, base, gap))
	}
	return a.try(inputs...)
}
