package site

import (
	"context"
	"errors"
	"fmt"
	"time"

	"quarry/internal/contest"
	"quarry/internal/store"
	bundled "quarry/problems"
)

// AddBundledProblems stores the packages that ship with this release, and queues a build for each
// that is new or has changed.
func (s *Site) AddBundledProblems(ctx context.Context) error {
	for _, slug := range bundled.Slugs() {
		files, _ := bundled.Open(slug) // the slug is one of its own
		if err := s.Setting.AddBundled(ctx, slug, files); err != nil {
			return fmt.Errorf("add the bundled problem %s: %w", slug, err)
		}
	}
	return nil
}

// Ready returns nil once submissions to the bundled problems can be taken, and otherwise why not. The first
// time that they can, it makes the demonstration.
func (s *Site) Ready(ctx context.Context) error {
	slugs := bundled.Slugs()
	published, err := s.store.CountPublished(ctx, slugs)
	if err != nil {
		return errors.New("the database is out of reach")
	}
	// A worker registers its languages before it builds anything, so those are there too.
	if published < len(slugs) {
		return fmt.Errorf("%d of the %d bundled problems have been built", published, len(slugs))
	}
	return s.addDemo(ctx)
}

// AwaitReady asks Ready until it is, or ctx ends, so that the demonstration is made though nobody else asks.
func (s *Site) AwaitReady(ctx context.Context) {
	for s.Ready(ctx) != nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

// addDemo makes a hunt of the bundled sectors, unless it has been made before.
func (s *Site) addDemo(ctx context.Context) error {
	made, err := s.store.HasDemo(ctx)
	if err != nil || made {
		return err
	}
	start := time.Now().Add(-time.Minute).Truncate(time.Minute)
	demo := contest.Settings{
		Slug:   "demo",
		Title:  "Demonstration hunt · 演示赛",
		Format: contest.Hunt,
		Schedule: contest.Schedule{
			Window: contest.Window{StartsAt: start, EndsAt: start.AddDate(10, 0, 0)},
			Demo:   true,
		},
		Open:        true,
		TimeFactors: true,
	}
	for i, sector := range bundled.Sectors {
		for _, slug := range sector.Slugs {
			p, err := s.store.Problem(ctx, 0, slug, 0)
			if err != nil {
				return err
			}
			demo.Problems = append(demo.Problems, contest.Problem{ID: p.ID, Sector: i, SectorName: sector.Name})
		}
	}
	err = s.store.CreateContest(ctx, demo)
	if errors.Is(err, store.ErrExists) { // another process has just made it, or an admin has taken the slug
		return nil
	}
	return err
}
