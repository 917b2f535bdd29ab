package judge

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"quarry/internal/lang"
	"quarry/internal/sandbox"
)

const (
	// After a burst of headers, they are built at a pace that bounds what is written to the disk, and how
	// soon any number of new openings can push out one that is in use.
	headerBurst    = 20
	headerInterval = 30 * time.Second
	// missesWorthACore have cost more than building does. The header then takes its turn for a core, since a
	// host that never has one to spare needs it most.
	missesWorthACore = 8
	// spareCoreRetry is how often a build looks for a core, and giveWayCheck how often for someone who wants it.
	spareCoreRetry = 500 * time.Millisecond
	giveWayCheck   = 10 * time.Millisecond
)

// ErrNotNow means that a header was not built because its core or its folder was wanted for something else.
var ErrNotNow = errors.New("the host is busy")

// BuildHeaders precompiles the openings of the C++ programs that this engine compiles, until ctx ends.
func (e *Engine) BuildHeaders(ctx context.Context) {
	headers := e.Languages.Headers
	if headers == nil {
		return
	}
	pace := rate.NewLimiter(rate.Every(headerInterval), headerBurst)
	for pace.Wait(ctx) == nil {
		if err := e.buildNextHeader(ctx, headers); err != nil && ctx.Err() == nil {
			slog.Warn("could not precompile a header", "error", err)
		}
	}
}

// buildNextHeader waits for a wish and for a core.
func (e *Engine) buildNextHeader(ctx context.Context, headers *lang.Headers) error {
	for {
		wished := headers.Wished()
		var retry <-chan time.Time
		if wish, ok := headers.MostWished(time.Now()); ok {
			if err := e.BuildHeader(ctx, wish); !errors.Is(err, ErrNotNow) {
				return err
			}
			wished, retry = nil, time.After(spareCoreRetry)
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-wished:
		case <-retry:
		}
	}
}

// BuildHeader holds a core as a slot does, so it never shares one with a program that is being timed.
func (e *Engine) BuildHeader(ctx context.Context, wish lang.Wish) error {
	build := e.buildOnSpareCore
	if wish.Misses >= missesWorthACore {
		build = e.buildInTurn
	}
	err := build(ctx, wish)
	if errors.Is(err, lang.ErrBuilding) {
		return ErrNotNow
	}
	return err
}

func (e *Engine) buildInTurn(ctx context.Context, wish lang.Wish) error {
	box, err := e.Pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer box.Release()
	return e.Languages.Headers.Build(ctx, box, wish)
}

func (e *Engine) buildOnSpareCore(ctx context.Context, wish lang.Wish) error {
	box, err := e.Pool.TryAcquire()
	if err != nil {
		return err
	}
	if box == nil {
		return ErrNotNow
	}
	defer box.Release()
	return e.buildUntilWanted(ctx, box, wish)
}

// buildUntilWanted stops as soon as anyone waits for a core.
func (e *Engine) buildUntilWanted(ctx context.Context, box *sandbox.Box, wish lang.Wish) error {
	building, stop := context.WithCancelCause(ctx)
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer stop(nil)
	watcher.Go(func() {
		for !e.Pool.IsContended() {
			select {
			case <-building.Done():
				return
			case <-time.After(giveWayCheck):
			}
		}
		stop(ErrNotNow)
	})
	return e.Languages.Headers.Build(building, box, wish)
}
