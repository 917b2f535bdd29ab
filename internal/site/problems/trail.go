package problems

import (
	"context"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	bundled "quarry/problems"
)

// ErrBeingBuilt is the refusal for a bundled problem that will be open once a worker has built it.
var ErrBeingBuilt = refusal.Conflict("being_built")

// Sector is a group of bundled puzzles.
type Sector struct {
	Name string // in English; see SectorName
	// Problems has some that are not open yet, and have no content, while those are being built.
	Problems []store.Problem
}

// Trail lists the bundled puzzles that are open or being built, in the order in which a newcomer should play them.
func (s *Service) Trail(ctx context.Context, actor access.Actor) ([]Sector, error) {
	found, err := s.Store.ListedProblems(ctx, actor.ID, bundled.Slugs())
	if err != nil {
		return nil, err
	}
	coming, err := s.Store.BundledBeingBuilt(ctx)
	if err != nil {
		return nil, err
	}
	bySlug := map[string]store.Problem{}
	for _, p := range found {
		if (p.Bundled && p.Open()) || slices.Contains(coming, p.Slug) {
			bySlug[p.Slug] = p
		}
	}
	var trail []Sector
	for _, group := range bundled.Campaign() {
		sector := Sector{Name: group.Name}
		for _, slug := range group.Slugs {
			if p, shown := bySlug[slug]; shown {
				sector.Problems = append(sector.Problems, p)
			}
		}
		if len(sector.Problems) > 0 {
			trail = append(trail, sector)
		}
	}
	return trail, nil
}

// checkBuilt returns ErrBeingBuilt for a problem that Trail shows as being built.
func (s *Service) checkBuilt(ctx context.Context, p Problem) error {
	if !p.Bundled || p.VersionID != 0 {
		return nil
	}
	coming, err := s.Store.BundledBeingBuilt(ctx)
	if err != nil {
		return err
	}
	if slices.Contains(coming, p.Slug) {
		return ErrBeingBuilt
	}
	return nil
}

// SectorName translates the name of a bundled sector, and returns any other as it is.
func SectorName(locale i18n.Locale, name string) string {
	if !slices.ContainsFunc(bundled.Sectors, func(s bundled.Sector) bool { return s.Name == name }) {
		return name
	}
	return locale.Say("sector." + strings.ToLower(strings.TrimLeft(name, "0123456789 ")))
}
