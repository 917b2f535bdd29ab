package contestapi

import (
	"context"
	"sync"
	"time"
	"weak"

	lru "github.com/hashicorp/golang-lru/v2"

	"quarry/internal/contest"
	"quarry/internal/store"
)

// maxKept is how many ledgers stay in memory of running contests, and how many of others, besides those that have
// a feed open. The two are kept apart so that a walk through old contests pushes no round out.
const maxKept = 8

// keepers has one keeper for each contest in use. It is safe for concurrent use.
type keepers struct {
	store *store.Store
	mu    sync.Mutex
	// A keeper lives while it is among the recent ones, or a feed holds it.
	alive           map[int64]weak.Pointer[keeper]
	running, others *lru.Cache[int64, *keeper]
}

func newKeepers(s *store.Store) *keepers {
	running, _ := lru.New[int64, *keeper](maxKept) // it fails only for a size below 1
	others, _ := lru.New[int64, *keeper](maxKept)
	return &keepers{store: s, alive: map[int64]weak.Pointer[keeper]{}, running: running, others: others}
}

func (k *keepers) of(c contest.Contest) *keeper {
	k.mu.Lock()
	defer k.mu.Unlock()
	found := k.alive[c.ID].Value()
	if found == nil {
		found = &keeper{store: k.store, contestID: c.ID, latest: &ledger{}}
		k.alive[c.ID] = weak.Make(found)
	}
	if c.PhaseAt(c.Now) == contest.Running {
		k.running.Add(c.ID, found)
	} else {
		k.others.Add(c.ID, found)
	}
	return found
}

// keeper has a contest's latest ledger, and asks Postgres for news on behalf of all its feeds.
type keeper struct {
	store     *store.Store
	contestID int64

	mu     sync.Mutex
	latest *ledger

	pulseMu sync.Mutex
	pulse   store.ContestPulse
	pulseAt time.Time
}

// ledger holds at least all that had happened when c was read.
func (k *keeper) ledger(ctx context.Context, c contest.Contest) (*ledger, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.latest.Revision >= c.Revision && k.latest.RulesRevision >= c.RulesRevision {
		return k.latest, nil
	}
	// Other readers are waiting on this, so it goes on even if ours leaves.
	changes, err := k.store.LedgerChanges(context.WithoutCancel(ctx), k.contestID, k.latest.LedgerMark)
	if err != nil {
		return nil, err
	}
	k.latest = k.latest.after(changes)
	return k.latest, nil
}

// recentPulse is no older than one poll of a feed.
func (k *keeper) recentPulse(ctx context.Context) (store.ContestPulse, error) {
	k.pulseMu.Lock()
	defer k.pulseMu.Unlock()
	if time.Since(k.pulseAt) < pollInterval {
		return k.pulse, nil
	}
	asked := time.Now().Add(-pollInterval / 10) // so that a lone feed's next poll asks again
	pulse, err := k.store.ContestPulse(ctx, k.contestID)
	if err != nil {
		return store.ContestPulse{}, err
	}
	k.pulse = pulse
	k.pulseAt = asked
	return pulse, nil
}
