package site

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"quarry/internal/contest"
	"quarry/internal/store"
	bundled "quarry/problems"
)

// AddBundledProblems stores the packages that ship with this release, and queues a build for each
// that is new or has changed. It leaves out one whose slug a setter's problem has.
func (s *Site) AddBundledProblems(ctx context.Context) error {
	for _, slug := range bundled.Slugs() {
		files, _ := bundled.Open(slug) // the slug is one of its own
		if err := s.Setting.AddBundled(ctx, slug, files); err != nil {
			return fmt.Errorf("add the bundled problem %s: %w", slug, err)
		}
	}
	holders, err := s.store.SlugHolders(ctx, bundled.Slugs())
	if err != nil {
		return err
	}
	for slug, holder := range holders {
		if !holder.Bundled {
			slog.WarnContext(ctx, "a bundled problem is left out, since a setter's problem has its slug", "slug", slug)
		}
	}
	return nil
}

// Ready returns nil once submissions to the bundled problems can be taken, and otherwise why not. The first
// time that they can, it makes the demonstration.
func (s *Site) Ready(ctx context.Context) error {
	holders, err := s.store.SlugHolders(ctx, bundled.Slugs())
	if err != nil {
		return errors.New("the database is out of reach")
	}
	if err := checkBuilt(holders); err != nil {
		return err
	}
	return s.addDemo(ctx, holders)
}

// checkBuilt waits neither for a setter's problem nor for the slug that its deletion has freed. A worker registers
// its languages before it builds anything, so once the problems are built those are there too.
func checkBuilt(holders map[string]store.SlugHolder) error {
	if len(holders) == 0 {
		return errors.New("the bundled problems have not been added")
	}
	added, built := 0, 0
	for _, holder := range holders {
		if !holder.Bundled {
			continue
		}
		added++
		if holder.Published {
			built++
		}
	}
	if built < added {
		return fmt.Errorf("%d of the %d bundled problems have been built", built, added)
	}
	return nil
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
func (s *Site) addDemo(ctx context.Context, holders map[string]store.SlugHolder) error {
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
		Hints:       true,
		Problems:    demoProblems(holders),
	}
	err = s.store.CreateContest(ctx, demo)
	if errors.Is(err, store.ErrExists) { // another process has just made it, or an admin has taken the slug
		return nil
	}
	return err
}

// demoProblems leaves out the slugs that setters have, and any sector that is then empty.
func demoProblems(holders map[string]store.SlugHolder) []contest.Problem {
	var problems []contest.Problem
	number := 0
	for _, sector := range bundled.Sectors {
		earlier := len(problems)
		for _, slug := range sector.Slugs {
			if holder := holders[slug]; holder.Bundled {
				problems = append(problems, contest.Problem{ID: holder.ID, Sector: number, SectorName: sector.Name})
			}
		}
		if len(problems) > earlier {
			number++
		}
	}
	return problems
}
