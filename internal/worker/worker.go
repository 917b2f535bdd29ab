// Package worker claims jobs, judges or builds them, and stores what comes of it.
//
// Postgres decides which job is next and who holds it. A worker claims one under a short lease and
// renews that while it works. If the worker dies, any other's sweep takes the job back and raises
// its generation, after which nothing that the first worker writes is accepted. So a job may be run
// twice, but counts once. docs/architecture.md draws the states.
package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"quarry/internal/hunt/harness"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/queue"
	"quarry/internal/settings"
	"quarry/internal/store"
)

// Config is how one worker runs.
type Config struct {
	settings.Services
	// Slots is how many submissions it judges at once. It builds packages even with none.
	Slots int
	// Drain is how long running jobs may go on after a stop, before they are handed back.
	Drain time.Duration
	// Lease is how long a silent worker keeps its jobs. Zero means 10 s.
	Lease time.Duration
}

type worker struct {
	Config
	name   string
	engine *judge.Engine
	store  *store.Store
	queue  *queue.Queue
	news   *queue.Teller
	// suspect is held while it runs one.
	suspect sync.Mutex
}

// Run works until ctx ends, and then drains.
func Run(ctx context.Context, engine *judge.Engine, config Config) (err error) {
	host, _ := os.Hostname() // only for people to read
	w := &worker{Config: config, engine: engine, name: fmt.Sprintf("%s:%d", host, os.Getpid())}
	w.Lease = cmp.Or(w.Lease, 10*time.Second)
	redis, err := queue.ParseURL(config.RedisURL)
	if err != nil {
		return err
	}
	if w.store, err = store.Open(ctx, config.DatabaseURL); err != nil {
		return err
	}
	defer w.store.Close()
	engine.Data.Fetch = w.fetch

	languages, err := w.start(ctx)
	if err != nil {
		return err
	}
	siteID, err := w.store.SiteID(ctx)
	if err != nil {
		return err
	}
	w.queue = redis.Open(siteID)
	defer w.queue.Close()
	w.news = w.queue.NewTeller()
	defer w.news.Close()
	var lanes []*lane
	if w.Slots > 0 {
		lanes = append(lanes, newLane(w, languages, w.Slots))
	}
	if slices.Contains(languages, "go") {
		lanes = append(lanes, newLane(w, []string{store.BuildQueue}, 1))
	} else {
		slog.Warn("this worker will build no packages, since it lacks Go")
	}
	slog.Info("worker started", "slots", w.Slots, "languages", languages, "sandbox", engine.Pool.Describe())
	if w.Slots == 0 {
		languages = nil
	}
	return w.work(ctx, lanes, languages)
}

func (w *worker) work(ctx context.Context, lanes []*lane, online []string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var wg sync.WaitGroup
	errs := make([]error, len(lanes))
	for i, l := range lanes {
		wg.Go(func() {
			errs[i] = l.run(ctx)
			stop()
		})
	}
	w.sweepUntilDone(ctx, online)
	wg.Wait()
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	slog.Info("worker stopped")
	_ = w.store.ForgetWorker(last, w.name) // or it is shown as silent for a while
	return errors.Join(errs...)
}

// start self-tests the languages, waits for the schema, and registers the languages that passed.
func (w *worker) start(ctx context.Context) (ids []string, err error) {
	table := w.engine.Languages.Table
	toolchains := make([]*lang.Toolchain, len(table))
	var wg sync.WaitGroup
	for i, l := range table {
		wg.Go(func() {
			var err error
			if toolchains[i], err = w.engine.SelfTest(ctx, l.ID); errors.Is(err, lang.ErrNotInstalled) {
				slog.Info("a language is not installed here", "language", l.Name)
			} else if err != nil && ctx.Err() == nil {
				slog.Error("a language failed its self-test, and this worker will not judge it", "error", err)
			}
		})
	}
	wg.Wait()
	var languages []store.Language
	for i, t := range toolchains {
		if t != nil {
			ids = append(ids, t.ID)
			languages = append(languages, store.Language{
				ID: t.ID, Name: t.Name, Version: t.Release, Flags: t.Flags, Extension: t.Extension(), Position: i,
				Syntax: t.Syntax, Puzzles: t.Puzzles && harness.Supports(t.Syntax),
			})
		}
	}
	if len(ids) == 0 {
		return nil, errors.New("no language works on this host; `quarry doctor` says why")
	}
	for waited := 0; ; waited++ {
		if err = w.store.CheckSchema(ctx); !errors.Is(err, store.ErrSchemaBehind) || !pause(ctx, 200*time.Millisecond) {
			break
		}
		if waited%150 == 25 {
			slog.Warn("waiting", "reason", err)
		}
	}
	if err != nil {
		return nil, err
	}
	return ids, w.store.RegisterLanguages(ctx, languages)
}

// pause reports whether d passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
