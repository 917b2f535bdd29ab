package contestapi

import (
	"context"
	"slices"
	"strings"

	"quarry/internal/site/access"
)

// collection is an endpoint that lists objects.
type collection struct {
	name       string
	properties []property
	// check says why a reader may not ask for it. Its objects are left out of their feed in any case.
	check func(access.Contest) error
	each  eachFunc
	// narrow gives the least part of a ledger that has the objects whose property has some value.
	narrow func(l *ledger, property, value string) (scope, bool)
}

// eachFunc calls take with each object that a reader sees of part of a ledger.
type eachFunc func(ctx context.Context, s *Service, v *view, in scope, take func(object) error) error

// The names of the collections that the feed treats each in its own way.
const (
	submissionsName = "submissions"
	judgementsName  = "judgements"
	runsName        = "runs"
	awardsName      = "awards"
)

// collections has each after those that it refers to.
var collections = []collection{
	small("judgement-types", judgementTypeObject{}, anyone, (*view).judgementTypes),
	small("languages", languageObject{}, anyone, (*view).languages),
	small("problems", problemObject{}, anyone, (*view).problems),
	small("groups", groupObject{}, anyone, (*view).groups),
	small("organizations", organizationObject{}, checkKnowsEntrants, (*view).organizations),
	small("teams", teamObject{}, checkKnowsEntrants, (*view).teams),
	small("persons", personObject{}, checkKnowsEntrants, (*view).persons),
	small("accounts", accountObject{}, anyone, (*view).accounts),
	large(submissionsName, submissionObject{}, eachOfSightings((*view).submissionOf)),
	large(judgementsName, judgementObject{}, eachOfSightings((*view).judgementOf)),
	large(runsName, runObject{}, eachRun),
	small("clarifications", clarificationObject{}, anyone, (*view).clarifications),
	{name: awardsName, properties: propertiesOf(awardObject{}), check: access.Contest.CheckReadBoard, each: eachAward},
}

func findCollection(name string) (collection, bool) {
	i := slices.IndexFunc(collections, func(c collection) bool { return c.name == name })
	if i < 0 {
		return collection{}, false
	}
	return collections[i], true
}

func anyone(access.Contest) error { return nil }

// checkKnowsEntrants lets in an entrant who may not read the scoreboard, and who then finds only themselves.
func checkKnowsEntrants(c access.Contest) error {
	if c.Participant != nil {
		return nil
	}
	return c.CheckReadBoard()
}

// small makes a collection that does not grow with the submissions.
func small(name string, sample object, check func(access.Contest) error, list func(*view, scope) []object) collection {
	each := func(_ context.Context, _ *Service, v *view, in scope, take func(object) error) error {
		return takeAll(list(v, in), take)
	}
	return collection{name: name, properties: propertiesOf(sample), check: check, each: each}
}

// large makes one that does.
func large(name string, sample object, each eachFunc) collection {
	return collection{
		name:       name,
		properties: propertiesOf(sample),
		check:      checkKnowsEntrants,
		each:       each,
		narrow:     narrowSubmissions,
	}
}

func narrowSubmissions(l *ledger, property, value string) (scope, bool) {
	switch property {
	case "team_id":
		return scopeOf(l.entrant(parseID(value))), true
	case "id", "submission_id", "judgement_id":
		submissionID, _, _ := strings.Cut(value, "-") // a run's ID goes on with its ordinal
		return l.aroundSubmission(parseID(submissionID)), true
	default:
		return scope{}, false
	}
}

func takeAll[T object](objects []T, take func(object) error) error {
	for _, o := range objects {
		if err := take(o); err != nil {
			return err
		}
	}
	return nil
}

func eachOfSightings(objectOf func(*view, sighting) object) eachFunc {
	return func(_ context.Context, _ *Service, v *view, in scope, take func(object) error) error {
		for _, s := range in.submissions() {
			if o := objectOf(v, v.see(s)); o != nil {
				if err := take(o); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func eachRun(ctx context.Context, s *Service, v *view, in scope, take func(object) error) error {
	var sightings []sighting
	for _, submission := range in.submissions() {
		if seen := v.see(submission); v.hasRuns(seen) {
			sightings = append(sightings, seen)
		}
	}
	return s.eachWithRuns(ctx, v, sightings, func(_ sighting, runs []runObject) error { return takeAll(runs, take) })
}

func eachAward(ctx context.Context, s *Service, v *view, _ scope, take func(object) error) error {
	awards, err := s.awards(ctx, v)
	if err != nil {
		return err
	}
	return takeAll(awards, take)
}
