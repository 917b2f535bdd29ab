package guide

import (
	"fmt"
	"math"
	"slices"

	"quarry/internal/judge/hunt/trace"
)

const (
	// An equality is rare if at most one in so many of the starting inputs meets it.
	rareOneIn  = 50
	usualOneIn = 8
	// These bound what a large or lying program can make the search hold.
	maxSites    = 1000
	maxGoals    = 2000
	maxTogether = 12
)

// progress is what the runs have shown of each site, and the goals that follow from it.
type progress struct {
	sites map[trace.Site]*site
	goals []*goal
	// counters lists the sites at which an attempt has been left a few short.
	counters []*site
	survey   []*run // nil once it has ended
	// combinations has each set of unusual equalities that some run has met.
	combinations map[string]bool
}

type site struct {
	id         trace.Site
	sightings  []sighting
	record     int  // the most equalities in one run
	longest    int  // streak of them
	isUsual    bool // its equality will come up by chance beside any other
	isCommon   bool // its equality is not rare
	endsAtMiss bool // no starting input missed twice, as in a loop that checks a password
	// These say which goals have been set: to beat the present records, and to meet the equality again.
	hasGoal, hasStreakGoal, isRepeated bool
}

func newProgress() *progress {
	return &progress{sites: map[trace.Site]*site{}, survey: []*run{}, combinations: map[string]bool{}}
}

// note takes in a new run.
func (p *progress) note(r *run) {
	passed := p.sight(r)
	if p.survey != nil {
		p.survey = append(p.survey, r)
		return
	}
	for _, s := range passed {
		p.setGoals(s, s.sightings[len(s.sightings)-1])
	}
	p.noteCombination(r, passed)
}

// sight adds a sighting to each site that a run passed, and returns them in order.
func (p *progress) sight(r *run) (passed []*site) {
	var s *site
	for _, c := range r.comparisons {
		if s == nil || s.id != c.Site {
			s = p.siteFor(c.Site)
		}
		if s == nil {
			continue
		}
		if len(s.sightings) == 0 || s.sightings[len(s.sightings)-1].run != r {
			s.sightings = append(s.sightings, sighting{run: r, miss: math.Inf(1)})
			passed = append(passed, s)
		}
		s.sightings[len(s.sightings)-1].add(c)
	}
	return passed
}

func (p *progress) siteFor(id trace.Site) *site {
	if p.sites[id] == nil && len(p.sites) < maxSites {
		p.sites[id] = &site{id: id}
	}
	return p.sites[id]
}

// endSurvey decides which equalities are rare, and sets the first goals.
func (p *progress) endSurvey() {
	survey := p.survey
	p.survey = nil
	rated := map[*site]bool{}
	for _, r := range survey {
		passed := p.sitesOf(r)
		for _, s := range passed {
			if !rated[s] {
				rated[s] = true
				s.rate(len(survey))
				if edge := s.unpassedEdge(); edge != nil && s.isCommon && 2*len(s.sightings) < len(survey) {
					p.add(&goal{site: s, around: edge})
				}
			}
			p.setGoals(s, r.sightingOf(s.id))
		}
		p.noteCombination(r, passed)
	}
}

func (p *progress) sitesOf(r *run) (passed []*site) {
	for _, c := range r.comparisons {
		if s := p.sites[c.Site]; s != nil && !slices.Contains(passed, s) {
			passed = append(passed, s)
		}
	}
	return passed
}

func (s *site) rate(surveyed int) {
	met := 0
	for _, seen := range s.sightings {
		s.record = max(s.record, seen.equals)
		s.longest = max(s.longest, seen.streak)
		if seen.equals > 0 {
			met++
		}
	}
	s.endsAtMiss = !slices.ContainsFunc(s.sightings, func(seen sighting) bool { return seen.misses > 1 })
	s.isUsual = met*usualOneIn > surveyed
	s.isCommon = met*rareOneIn > surveyed
}

// unpassedEdge is a run that found the sides equal, if none has found them the other way round from the rest.
func (s *site) unpassedEdge() (edge *run) {
	var wasBelow, wasAbove bool
	for _, seen := range s.sightings {
		wasBelow = wasBelow || seen.wasBelow
		wasAbove = wasAbove || seen.wasAbove
		if seen.equals > 0 {
			edge = seen.run
		}
	}
	if wasBelow && wasAbove {
		return nil
	}
	return edge
}

// noteCombination follows up a run that is the first to meet its set of unusual equalities. Each other such
// equality is to be tried together with these, and so is what lies around the last that is rare.
func (p *progress) noteCombination(r *run, passed []*site) {
	var met []trace.Site
	var missed []*site
	for _, s := range passed {
		switch {
		case s.isUsual || s.record == 0:
		case r.sightingOf(s.id).equals == 0:
			missed = append(missed, s)
		default:
			met = append(met, s.id)
		}
	}
	if len(met) == 0 {
		return
	}
	met = met[max(0, len(met)-maxTogether):]
	key := fmt.Sprint(met)
	if p.combinations[key] {
		return
	}
	p.combinations[key] = true
	for _, s := range missed {
		p.add(&goal{site: s, together: met})
	}
	var last *site
	for _, id := range met {
		if !p.sites[id].isCommon {
			last = p.sites[id]
		}
	}
	if last == nil {
		return
	}
	if !last.isRepeated {
		last.isRepeated = true
		p.add(&goal{site: last, isRepeat: true})
	}
	p.add(&goal{site: last, around: r})
}

// setGoals aims to beat a site's records, as soon as a run that holds one has a miss to mend.
func (p *progress) setGoals(s *site, seen sighting) {
	if seen.equals > s.record {
		s.record, s.hasGoal = seen.equals, false
	}
	if seen.streak > s.longest {
		s.longest, s.hasStreakGoal = seen.streak, false
	}
	if seen.misses > 0 && seen.equals == s.record && !s.hasGoal {
		s.hasGoal = true
		p.add(&goal{site: s, beyond: s.record})
	}
	if seen.misses > 0 && seen.streak == s.longest && !s.hasStreakGoal && s.longest > 0 && !s.endsAtMiss {
		s.hasStreakGoal = true
		p.add(&goal{site: s, beyond: s.longest, inARow: true})
	}
}

func (p *progress) add(g *goal) {
	if len(p.goals) < maxGoals {
		p.goals = append(p.goals, g)
	}
}

// nextGoal takes the open goal whose turn comes first, and of equals the newest. It is nil if none is open.
//
// A count of equalities can matter only through a later comparison of a counter. Unless one of those is unmet,
// an unlikely goal gets one attempt.
func (p *progress) nextGoal() *goal {
	p.goals = slices.DeleteFunc(p.goals, func(g *goal) bool { return !g.isOpen() })
	isAnyUnmet := slices.ContainsFunc(p.counters, func(s *site) bool { return s.record == 0 })
	var next *goal
	for _, g := range p.goals {
		isWanted := isAnyUnmet || !g.isUnlikely() || g.attempts == 0 && !g.inARow
		if isWanted && (next == nil || g.turn() <= next.turn()) {
			next = g
		}
	}
	return next
}
