package password

import (
	"context"
	"sync/atomic"
	"time"
)

// turns share out the cores. Hashing may always have half of them, and has the rest while other work is not piling up.
type turns struct {
	own    chan struct{} // holds a token per hash
	spare  chan struct{}
	isBusy atomic.Pointer[func() bool]
}

// busyPollInterval is how often whoever is next for a spare core looks whether the other work is done.
const busyPollInterval = 2 * time.Millisecond

func newTurns(cores int) *turns {
	own := max(1, cores/2)
	t := &turns{own: make(chan struct{}, own), spare: make(chan struct{}, cores-own)}
	t.isBusy.Store(new(func() bool { return false }))
	return t
}

func (t *turns) take(ctx context.Context) (end func(), err error) {
	select {
	case t.own <- struct{}{}:
		return func() { <-t.own }, nil
	case t.spare <- struct{}{}:
		return t.awaitSpare(ctx)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// awaitSpare is for the holder of a spare token. While other work goes on, they wait for an own one too.
func (t *turns) awaitSpare(ctx context.Context) (end func(), err error) {
	giveBack := func() { <-t.spare }
	isBusy := *t.isBusy.Load()
	for isBusy() {
		select {
		case t.own <- struct{}{}:
			giveBack()
			return func() { <-t.own }, nil
		case <-ctx.Done():
			giveBack()
			return nil, ctx.Err()
		case <-time.After(busyPollInterval):
		}
	}
	return giveBack, nil
}

type inLineKey struct{}

// JoinLine does the waiting for a chosen password beforehand, so that a caller need hold nothing else meanwhile.
// Until leave is called, a hash that is asked for with a context from InLine comes at once, or very nearly.
func (h *Hasher) JoinLine(ctx context.Context) (leave func(), err error) {
	select {
	case h.line <- struct{}{}:
		return func() { <-h.line }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// InLine marks the context of a caller who has joined the line.
func InLine(ctx context.Context) context.Context { return context.WithValue(ctx, inLineKey{}, true) }

func (h *Hasher) awaitTurn(ctx context.Context, cost Cost) (end func(), err error) {
	if cost == GeneratedCost {
		return h.generated.take(ctx)
	}
	if ctx.Value(inLineKey{}) != nil {
		return h.chosen.take(ctx)
	}
	leave, err := h.JoinLine(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	return h.chosen.take(ctx)
}
