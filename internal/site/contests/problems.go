package contests

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

var colourPattern = regexp.MustCompile(`^(#[0-9a-fA-F]{6})?$`)

// findProblems takes the settings that the contest had before. It keeps a problem from those, whoever saves it.
func (s *Service) findProblems(
	ctx context.Context, actor access.Actor, form Form, before contest.Settings,
) ([]contest.Problem, error) {
	var problems []contest.Problem
	for i, sector := range form.Sectors {
		if len(sector.Problems) == 0 {
			return nil, refusal.Invalid("empty_sector")
		}
		if err := refusal.CheckLine("name", sector.Name); err != nil {
			return nil, err
		}
		for _, given := range sector.Problems {
			p, err := s.findProblem(ctx, actor, given.Slug, before, form.Draft)
			if err != nil {
				return nil, err
			}
			if err := given.check(problems); err != nil {
				return nil, err
			}
			p.Sector = i
			p.SectorName = sector.Name
			p.GivenWeight = given.Weight
			p.Colour = strings.ToLower(given.Colour)
			problems = append(problems, p)
		}
	}
	return problems, nil
}

// findProblem answers alike for one that does not exist and one that the actor may not add.
func (s *Service) findProblem(
	ctx context.Context, actor access.Actor, slug string, before contest.Settings, inDraft bool,
) (contest.Problem, error) {
	stored, err := s.Store.Problem(ctx, actor.ID, textenc.Printable(slug), 0)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return contest.Problem{}, err
	}
	rights := access.Problem{ProblemFacts: stored.ProblemFacts, Actor: actor}
	kept, isKept := before.FindProblem(slug)
	if !isKept && !rights.MayAddToContest() {
		return contest.Problem{}, refusal.Invalid("problem_not_offered", "Slug", refusal.Quote(slug))
	}
	if stored.ID == 0 || stored.VersionID == 0 && !inDraft {
		return contest.Problem{}, refusal.Invalid("unusable_problem", "Slug", refusal.Quote(slug))
	}
	p := contest.Problem{ID: stored.ID, Slug: slug, Public: stored.Open(), Borrowed: !rights.MayEdit()}
	if isKept {
		p.Borrowed = kept.Borrowed
	}
	return p, nil
}

// check finds why it cannot follow the contest's earlier problems.
func (given ProblemForm) check(earlier []contest.Problem) error {
	if slices.ContainsFunc(earlier, func(other contest.Problem) bool { return other.Slug == given.Slug }) {
		return refusal.Invalid("repeated_problem", "Slug", refusal.Quote(given.Slug))
	}
	if given.Weight != nil {
		if err := refusal.CheckRange("weight", *given.Weight, maxWeight); err != nil {
			return err
		}
	}
	if !colourPattern.MatchString(given.Colour) {
		return refusal.Invalid("bad_colour", "Slug", refusal.Quote(given.Slug))
	}
	return refusal.CheckRange("problems", len(earlier)+1, MaxProblems)
}
