package problems

import (
	"context"

	"quarry/internal/site/access"
	"quarry/internal/store"
	bundled "quarry/problems"
)

// Sector is a group of bundled puzzles.
type Sector struct {
	Name     string
	Problems []store.Problem
}

// Trail lists the bundled puzzles that are open, in the order in which a newcomer should play them.
func (s *Service) Trail(ctx context.Context, actor access.Actor) ([]Sector, error) {
	slugs := bundled.Slugs()
	found, err := s.Store.ListedProblems(ctx, actor.ID, slugs)
	if err != nil {
		return nil, err
	}
	bySlug := map[string]store.Problem{}
	for _, p := range found {
		bySlug[p.Slug] = p
	}
	var trail []Sector
	for _, group := range bundled.Sectors {
		sector := Sector{Name: group.Name}
		for _, slug := range group.Slugs {
			if p := bySlug[slug]; p.Bundled && p.Open() {
				sector.Problems = append(sector.Problems, p)
			}
		}
		if len(sector.Problems) > 0 {
			trail = append(trail, sector)
		}
	}
	return trail, nil
}
