package contests

import (
	"context"
	"errors"
	"slices"
	"strings"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// release opens a contest's problems for practice, all or none.
func (s *Service) release(ctx context.Context, actor access.Actor, slug string) error {
	c, err := s.GetAsOrganiser(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := s.checkRelease(ctx, c); err != nil {
		return err
	}
	err = s.Store.MakePublic(ctx, privateProblems(c.Problems))
	if errors.Is(err, store.ErrInContest) { // A contest has taken one since the check.
		return refusal.Conflict("changed")
	}
	if err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "release", c.Slug, "")
	return nil
}

func privateProblems(problems []contest.Problem) []contest.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(p contest.Problem) bool { return p.Public })
}

// checkRelease refuses while some contest, this one included, still needs one of its problems to stay hidden.
func (s *Service) checkRelease(ctx context.Context, c access.Contest) error {
	if err := s.checkMayPublish(ctx, c.Actor, c.Problems); err != nil {
		return err
	}
	reservations, err := s.Store.Reservations(ctx, c.Problems)
	if err != nil {
		return err
	}
	if len(reservations) > 0 {
		return s.refuseReserved(ctx, c, reservations)
	}
	if !c.Over() {
		return refusal.Conflict("not_over")
	}
	return nil
}

func (s *Service) refuseReserved(ctx context.Context, c access.Contest, reservations []store.Reservation) error {
	var slugs []string
	for _, r := range reservations {
		slugs = append(slugs, r.Contest)
	}
	names, err := s.NamesFor(ctx, c.Actor, slugs)
	if err != nil {
		return err
	}
	for i, r := range reservations {
		reservations[i].Contest = names[r.Contest]
	}
	return refusal.Conflict("in_contest", "Uses", describeUses(c, reservations))
}

// describeUses is such as "final (a, b); mock (b)".
func describeUses(c access.Contest, reservations []store.Reservation) string {
	slugs := map[int64]string{}
	for _, p := range c.Problems {
		slugs[p.ID] = p.Slug
	}
	var contests []string
	problemsOf := map[string][]string{}
	for _, r := range reservations {
		if problemsOf[r.Contest] == nil {
			contests = append(contests, r.Contest)
		}
		problemsOf[r.Contest] = append(problemsOf[r.Contest], slugs[r.ProblemID])
	}
	for i, slug := range contests {
		contests[i] = slug + " (" + strings.Join(problemsOf[slug], ", ") + ")"
	}
	return strings.Join(contests, "; ")
}

// checkMayPublish refuses an actor who could not make each of some problems public on its own page.
func (s *Service) checkMayPublish(ctx context.Context, actor access.Actor, problems []contest.Problem) error {
	if actor.IsAdmin() {
		return nil
	}
	var others []string
	for _, p := range privateProblems(problems) {
		stored, err := s.Store.Problem(ctx, actor.ID, p.Slug, 0)
		if err != nil {
			return err
		}
		if !(access.Problem{ProblemFacts: stored.ProblemFacts, Actor: actor}).MayEdit() {
			others = append(others, p.Slug)
		}
	}
	if len(others) > 0 {
		return refusal.Forbidden("not_yours_to_publish", "Problems", strings.Join(others, ", "))
	}
	return nil
}
