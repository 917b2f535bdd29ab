package problems

import (
	"context"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/store"
	bundled "quarry/problems"
)

func slugOf(p store.Problem) string { return p.Slug }

// ListOpen has those that anyone may practise, by slug.
func (s *Service) ListOpen(
	ctx context.Context, actor access.Actor, filter store.ProblemFilter, page paging.Request,
) (paging.Page[store.Problem], error) {
	filter.Search = textenc.Printable(strings.TrimSpace(filter.Search))
	filter.Kind = problem.Kind(textenc.Printable(string(filter.Kind)))
	return paging.ByName(page, slugOf, func(after string, limit int) ([]store.Problem, error) {
		return s.Store.OpenProblems(ctx, actor.ID, filter, after, limit)
	})
}

// ListOwn has those of which the actor is staff, by slug. For an admin that is all of them.
func (s *Service) ListOwn(
	ctx context.Context, actor access.Actor, page paging.Request,
) (paging.Page[store.Problem], error) {
	return paging.ByName(page, slugOf, func(after string, limit int) ([]store.Problem, error) {
		return s.Store.StaffProblems(ctx, actor.ID, actor.IsAdmin(), after, limit)
	})
}

// Sector is a group of bundled puzzles.
type Sector struct {
	Name     string
	Problems []store.Problem
}

// Trail lists the bundled puzzles that are open, in the order in which a newcomer should play them.
func (s *Service) Trail(ctx context.Context, actor access.Actor) ([]Sector, error) {
	slugs := bundled.Slugs()
	open, err := s.Store.OpenProblems(ctx, actor.ID, store.ProblemFilter{Slugs: slugs}, "", len(slugs))
	if err != nil {
		return nil, err
	}
	bySlug := map[string]store.Problem{}
	for _, p := range open {
		bySlug[p.Slug] = p
	}
	var trail []Sector
	for _, group := range bundled.Sectors {
		sector := Sector{Name: group.Name}
		for _, slug := range group.Slugs {
			if p, isOpen := bySlug[slug]; isOpen {
				sector.Problems = append(sector.Problems, p)
			}
		}
		if len(sector.Problems) > 0 {
			trail = append(trail, sector)
		}
	}
	return trail, nil
}
