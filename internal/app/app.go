// Package app holds the site's operations and decides who may do and see what. The API and the
// pages both call it, and add nothing of their own to those rules.
package app

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"quarry/internal/base/settings"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
	"quarry/problems"
)

// Config is how the site runs.
type Config struct {
	settings.Services
	RateLimits bool
}

// App is safe for concurrent use.
type App struct {
	config Config
	store  *store.Store
	queue  *queue.Queue
	// hashing holds a token per password being hashed, since each takes a core and 19 MiB.
	hashing chan struct{}
	// uploading holds a token per upload being received, since each may take gigabytes of disk.
	uploading chan struct{}
	board     practiceBoard
	boards    boards
	feeds     feeds
	followers followers
	streams   streams
	alive     context.Context
	stop      context.CancelFunc
}

// Open connects to Postgres and migrates it. Redis need not be up.
func Open(ctx context.Context, config Config) (a *App, err error) {
	a = &App{config: config, hashing: make(chan struct{}, min(8, runtime.GOMAXPROCS(0))), uploading: make(chan struct{}, 4)}
	a.boards.byID, a.feeds.byID = map[int64]*liveBoard{}, map[int64]*feed{}
	redis, err := queue.ParseURL(config.RedisURL)
	if err != nil {
		return nil, err
	}
	if a.store, err = store.OpenAsSite(ctx, config.DatabaseURL); err != nil {
		return nil, err
	}
	if err := a.store.Migrate(ctx); err != nil {
		a.store.Close()
		return nil, err
	}
	siteID, err := a.store.SiteID(ctx)
	if err != nil {
		a.store.Close()
		return nil, err
	}
	a.queue = redis.Open(siteID)
	a.alive, a.stop = context.WithCancel(ctx)
	a.followers.start(a)
	return a, nil
}

// Close drops the connections.
func (a *App) Close() {
	a.stop()
	a.feeds.running.Wait()
	a.followers.running.Wait()
	a.store.Close()
	a.queue.Close()
}

// Ready returns nil once submissions to the bundled problems can be taken, and otherwise why not.
func (a *App) Ready(ctx context.Context) error {
	slugs := problems.Slugs()
	published, err := a.store.CountPublished(ctx, slugs)
	if err != nil {
		return errors.New("the database is out of reach")
	}
	// A worker registers its languages before it builds anything.
	if published < len(slugs) {
		return fmt.Errorf("%d of the %d bundled problems have been built", published, len(slugs))
	}
	return a.addDemo(ctx)
}

// Languages lists what workers have registered.
func (a *App) Languages(ctx context.Context) ([]store.Language, error) { return a.store.Languages(ctx) }
