package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	// recheckInterval is how often the rights behind open streams are read again.
	recheckInterval = 2 * time.Second
	// maxOwnChecks is how many claims' own checks are run each time. They take turns.
	maxOwnChecks = 50
)

// Why a stream is ended.
var (
	ErrSignedOut     = refusal.Unauthenticated("stream_signed_out")
	ErrRightsChanged = refusal.Forbidden("stream_rights_changed")
)

// Claim is what a stream was opened on.
type Claim struct {
	Actor access.Actor
	// PasswordHash is the one that was matched, for an actor who came with a password and so has no token.
	PasswordHash string
	// Holds reports whether the actor's rights are as they were, beyond their role on the site. It may be nil.
	Holds func(context.Context) (bool, error)
}

type credential struct{ userID, tokenID int64 }

// holders are those of some credentials that are still good.
type holders map[credential]store.Holder

func readHolders(ctx context.Context, s *store.Store, actors []access.Actor) (holders, error) {
	actors = slices.DeleteFunc(actors, func(a access.Actor) bool { return !a.SignedIn() })
	if len(actors) == 0 {
		return nil, nil
	}
	found, err := s.Holders(ctx, actors)
	if err != nil {
		return nil, err
	}
	good := holders{}
	for _, holder := range found {
		good[credential{holder.UserID, holder.TokenID}] = holder
	}
	return good, nil
}

func (h holders) of(actor access.Actor) (holder store.Holder, isGood bool) {
	holder, isGood = h[credential{actor.ID, actor.TokenID}]
	return holder, isGood
}

// refuse is nil if a claim's credential is good and its role is the same.
func (h holders) refuse(claim Claim) error {
	holder, isGood := h.of(claim.Actor)
	switch {
	case !claim.Actor.SignedIn():
		return nil
	case !isGood || (claim.Actor.TokenID == 0 && holder.PasswordHash != claim.PasswordHash):
		return ErrSignedOut
	case holder.Role != claim.Actor.Role:
		return ErrRightsChanged
	default:
		return nil
	}
}

// Guard ends a long-lived stream when what it was opened on no longer holds. It is safe for concurrent use.
type Guard struct {
	store   *store.Store
	running sync.WaitGroup

	mu    sync.Mutex
	holds map[*hold]bool
}

type hold struct {
	Claim
	end       context.CancelCauseFunc
	checkedAt time.Time // only the goroutine that checks uses it
}

// StartGuard makes one, which works until ctx ends.
func StartGuard(ctx context.Context, s *store.Store) *Guard {
	g := &Guard{store: s, holds: map[*hold]bool{}}
	g.running.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(recheckInterval):
				_ = g.checkAll(ctx) // after a failure, the next round catches up
			}
		}
	})
	return g
}

// Wait returns once it has stopped.
func (g *Guard) Wait() { g.running.Wait() }

// Hold returns a context for a stream. It ends with ctx, or within seconds of the claim's failing, and
// context.Cause then gives ErrSignedOut or ErrRightsChanged.
func (g *Guard) Hold(ctx context.Context, claim Claim) context.Context {
	held, end := context.WithCancelCause(ctx)
	h := &hold{Claim: claim, end: end, checkedAt: time.Now()}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.holds[h] = true
	context.AfterFunc(held, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.holds, h)
	})
	return held
}

func (g *Guard) checkAll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*recheckInterval)
	defer cancel()
	g.mu.Lock()
	holds := slices.Collect(maps.Keys(g.holds))
	g.mu.Unlock()

	actors := make([]access.Actor, len(holds))
	for i, h := range holds {
		actors[i] = h.Actor
	}
	good, err := readHolders(ctx, g.store, actors)
	if err != nil {
		return err
	}
	var withOwnCheck []*hold
	for _, h := range holds {
		if refused := good.refuse(h.Claim); refused != nil {
			h.end(refused)
		} else if h.Holds != nil {
			withOwnCheck = append(withOwnCheck, h)
		}
	}
	slices.SortFunc(withOwnCheck, func(a, b *hold) int { return a.checkedAt.Compare(b.checkedAt) })
	for _, h := range withOwnCheck[:min(len(withOwnCheck), maxOwnChecks)] {
		h.checkedAt = time.Now()
		if holds, err := h.Holds(ctx); err == nil && !holds {
			h.end(ErrRightsChanged)
		}
	}
	return nil
}
