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

// AddBundledProblems stores the packages that Ready waits for, and queues a build for each that is new or has
// changed. It leaves out one whose slug a setter's problem has.
func (s *Site) AddBundledProblems(ctx context.Context) error {
	return s.addBundled(ctx, bundled.CoreSlugs(), store.PracticePriority)
}

// AddCourse is AddBundledProblems for the rest of the bundled puzzles, whose builds give way to all other work.
func (s *Site) AddCourse(ctx context.Context) error {
	return s.addBundled(ctx, bundled.CourseSlugs(), store.BackgroundPriority)
}

// addBundled takes the priority of a first build. An update is never urgent, since the problem can be played.
func (s *Site) addBundled(ctx context.Context, slugs []string, first store.Priority) error {
	holders, err := s.store.SlugHolders(ctx, slugs)
	if err != nil {
		return err
	}
	for _, slug := range slugs {
		holder, isTaken := holders[slug]
		if isTaken && !holder.Bundled {
			slog.WarnContext(ctx, "a bundled problem is left out, since a setter's problem has its slug", "slug", slug)
			continue
		}
		priority := first
		if holder.Published {
			priority = store.BackgroundPriority
		}
		files, _ := bundled.Open(slug) // the slug is one of its own
		if err := s.Setting.AddBundled(ctx, slug, files, priority); err != nil {
			return fmt.Errorf("add the bundled problem %s: %w", slug, err)
		}
	}
	return nil
}

// AwaitCourse tries AddCourse until it succeeds, or ctx ends.
func (s *Site) AwaitCourse(ctx context.Context) {
	for {
		err := s.AddCourse(ctx)
		if err == nil || ctx.Err() != nil {
			return
		}
		slog.WarnContext(ctx, "the course's puzzles could not be added, and will be tried again", "error", err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(30 * time.Second):
		}
	}
}

// Ready returns nil once the bundled problems outside the course take submissions, and otherwise why not.
// The first time that they do, it makes the demonstration.
func (s *Site) Ready(ctx context.Context) error {
	if s.Monitor.DiskIsFull(ctx) {
		return errors.New("the database's disk is full")
	}
	holders, err := s.store.SlugHolders(ctx, bundled.CoreSlugs())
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

// addDemo makes a hunt of the demonstration's sectors, unless it has been made before.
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
		Open:           true,
		TimeFactors:    true,
		PenaltyMinutes: contest.UsualPenaltyMinutes,
		Board:          contest.Anyone,
		Hints:          true,
		LateShare:      contest.UsualLateShare,
		Problems:       demoProblems(holders),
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
	for _, sector := range bundled.Demonstration() {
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
