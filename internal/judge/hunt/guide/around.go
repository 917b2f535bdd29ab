package guide

const (
	// maxLooks bounds the directions, and then the points, in which the surroundings of a rare run are tried.
	maxLooks = 16
	// maxLookRounds bounds the random changes to it while one side of its comparison has never been seen.
	maxLookRounds = 8
)

// lookAround is for a run that met a rare equality, and showed no fault.
func (a *attempt) lookAround() {
	a.leaveCorner()
	a.findDirections(unitDirections(len(a.at.values)))
	a.lookAcross()
	if a.curve != nil {
		a.tryOtherRoots(nil)
	}
	a.lookAlong()
	a.lookAtOtherShapes()
}

// lookAcross tries both sides of the equality, in case the fault is just past it.
func (a *attempt) lookAcross() {
	var positions [][]int64
	for _, d := range a.someOf(a.directions, maxLooks) {
		for _, steps := range []int64{1, -1, a.anyScale(a.at.values, d)} {
			positions = append(positions, a.step(a.at.values, d, steps))
		}
	}
	a.visit(positions...)
}

// lookAlong wanders far while the equality holds, in case the fault does not show on every input that meets it.
func (a *attempt) lookAlong() {
	a.keep(a.target)
	for look := 0; look < 2*maxLooks && len(a.directions) > 0; look++ {
		p := a.visitOne(a.scatter(a.someOf(a.directions, 1+a.random.IntN(len(a.directions)))))
		if p.gapAt(a.target) == 0 {
			a.at = p
		}
	}
}

func (a *attempt) lookAtOtherShapes() {
	here := a.at.run
	site := a.goal.site
	for round := 0; round == 0 || round < maxLookRounds && !site.isCommon && site.unpassedEdge() != nil; round++ {
		for _, r := range a.mutate(here, 0) {
			if r.sightingOf(site.id).equals > 0 {
				here = r
			}
		}
	}
}
