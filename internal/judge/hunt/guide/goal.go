package guide

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/trace"
)

// goal is for a run to find the sides at a site equal more than some number of times.
type goal struct {
	site   *site
	beyond int
	inARow bool // only equalities with no miss between them count
	// together lists other sites at which the run must find them equal too.
	together []trace.Site
	// around, if set, is a run that has met the site's equality. The goal is then only to try what is near it.
	around *run
	// isRepeat means that the equality has been met, and is wanted on other inputs too. What follows it may
	// need another length, or another of its solutions.
	isRepeat bool

	attempts int
	isClosed bool
}

// isUnlikely is true of a goal such as one more even number in a list, which seldom hides a fault.
func (g *goal) isUnlikely() bool { return g.site.isCommon && !g.site.endsAtMiss }

// maxAttempts is greatest for an equality that no run has met.
func (g *goal) maxAttempts() int {
	switch {
	case g.around != nil:
		return 1
	case g.isUnlikely():
		return 5
	case g.together != nil:
		return 2
	case g.beyond > 0 || g.isRepeat:
		return 8
	}
	return len(plans)
}

// turn orders the goals, so that the likeliest to hide a fault come first.
func (g *goal) turn() int {
	switch {
	case g.isUnlikely():
		return g.attempts + 3
	case g.together != nil || g.beyond > 0 || g.isRepeat:
		return g.attempts + 1
	}
	return g.attempts
}

func (g *goal) isOpen() bool {
	record := g.site.record
	if g.inARow {
		record = g.site.longest
	}
	isPassed := g.around == nil && g.together == nil && !g.isRepeat && record > g.beyond
	return !g.isClosed && !isPassed && g.attempts < g.maxAttempts()
}

// distance is 0 for a run that reaches the goal, and +Inf for one from which it cannot be pursued.
func (g *goal) distance(s sighting) float64 {
	count := s.equals
	if g.inARow {
		count = s.streak
	}
	if count < g.beyond {
		return math.Inf(1)
	}
	for _, other := range g.together {
		if s.run.sightingOf(other).equals == 0 {
			return math.Inf(1)
		}
	}
	if count > g.beyond {
		return 0
	}
	return s.miss
}

func (g *goal) distanceOf(r *run) float64 { return g.distance(r.sightingOf(g.site.id)) }

// nearestRuns has, for each length of input, the run that came nearest. The nearest of all is first.
func (g *goal) nearestRuns() []*run {
	type candidate struct {
		*run
		distance float64
	}
	byLength := map[int]candidate{}
	for _, s := range g.site.sightings {
		distance := g.distance(s)
		best, known := byLength[len(s.run.input)]
		if !math.IsInf(distance, 1) && (!known || distance < best.distance) {
			byLength[len(s.run.input)] = candidate{run: s.run, distance: distance}
		}
	}
	nearestFirst := func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), len(a.input)-len(b.input))
	}
	var runs []*run
	for _, c := range slices.SortedFunc(maps.Values(byLength), nearestFirst) {
		runs = append(runs, c.run)
	}
	return runs
}

// anyRun is a run from which the goal can be pursued, or else nil.
func (g *goal) anyRun(random *rand.Rand) *run {
	for range 20 {
		// Later sightings crowd round the few inputs that attempts began from, so early ones come up more often.
		s := g.site.sightings[random.IntN(1+random.IntN(len(g.site.sightings)))]
		if distance := g.distance(s); distance > 0 && !math.IsInf(distance, 1) {
			return s.run
		}
	}
	return nil
}

// simplestRun is the lightest of many from which the goal can be pursued, or else nil.
func (g *goal) simplestRun(space *draw.Space, random *rand.Rand) (simplest *run) {
	var least draw.Weight
	for range 100 {
		r := g.anyRun(random)
		if r == nil {
			break
		}
		if weight := space.Weigh(space.Decode(r.input)); simplest == nil || weight.Compare(least) < 0 {
			simplest, least = r, weight
		}
	}
	return simplest
}

// spotIn chooses the comparison of a run to make equal: the miss just after the site's longest streak, as in a
// loop that checks item after item, or the one just before it, or else the nearest miss.
func (g *goal) spotIn(r *run) spot {
	var gaps []float64
	var seen sighting
	streakEnd := 0
	for _, c := range r.comparisons {
		if c.Site == g.site.id {
			gaps = append(gaps, math.Abs(c.Gap))
			seen.add(c)
			if seen.latest > 0 && seen.latest == seen.streak {
				streakEnd = len(gaps)
			}
		}
	}
	passed := slices.Index(gaps, r.sightingOf(g.site.id).miss)
	switch {
	case g.around != nil:
		passed = streakEnd - 1
	case streakEnd > 0 && streakEnd < len(gaps):
		passed = streakEnd
	case g.inARow && streakEnd > seen.streak:
		passed = streakEnd - seen.streak - 1
	}
	return spot{site: g.site.id, passed: passed}
}

// mustKeep reports whether the goal is lost with an equality at a site.
func (g *goal) mustKeep(id trace.Site) bool {
	return g.beyond > 0 && id == g.site.id || slices.Contains(g.together, id)
}
