package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"quarry/internal/contest"
	"quarry/internal/store"
	"quarry/problems"
)

// AddBundledProblems stores the packages that ship with this release, and queues a build for each
// that is new or has changed.
func (a *App) AddBundledProblems(ctx context.Context) error {
	stage, err := a.newStage()
	if err != nil {
		return err
	}
	defer stage.Close()
	for _, slug := range problems.Slugs() {
		files, _ := problems.Open(slug)
		tree, err := stage.PutFS(files)
		if err == nil {
			err = a.store.PutBlobs(ctx, stage.Cache, slices.Collect(maps.Values(tree)), func(int, int) {})
		}
		var tickets []store.Ticket
		if err == nil {
			_, tickets, err = a.store.AddVersion(ctx, store.NewVersion{Slug: slug, Files: tree})
		}
		if err != nil {
			return fmt.Errorf("add the bundled problem %s: %w", slug, err)
		}
		a.queue.Send(ctx, tickets)
	}
	return nil
}

// DemoSlug is the contest that a new site starts with.
const DemoSlug = "demo"

// addDemo makes a hunt of the bundled sectors, once they are built, unless it has been made before.
func (a *App) addDemo(ctx context.Context) error {
	if made, err := a.store.HasDemo(ctx); made || err != nil {
		return err
	}
	start := time.Now().Add(-time.Minute).Truncate(time.Minute)
	c := store.ContestSettings{
		Slug: DemoSlug, Title: "Demonstration hunt · 演示赛", Format: contest.Hunt, StartsAt: start, EndsAt: start.AddDate(10, 0, 0), Open: true, TimeFactors: true, Demo: true,
	}
	for i, sector := range problems.Sectors {
		for _, slug := range sector.Slugs {
			p, err := a.store.Problem(ctx, 0, slug, 0)
			if err != nil {
				return err
			}
			c.Problems = append(c.Problems, store.ContestProblem{ID: p.ID, Sector: i, SectorName: sector.Name})
		}
	}
	if err := a.store.SaveContest(ctx, nil, c); !errors.Is(err, store.ErrExists) {
		return err
	}
	return nil
}

// FinishSetup waits until the bundled problems are built, which is when Ready makes the demonstration.
func (a *App) FinishSetup(ctx context.Context) {
	for a.Ready(ctx) != nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}
