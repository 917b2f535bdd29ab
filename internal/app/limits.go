package app

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"quarry/internal/worker/queue"
)

// A whole hall may share one address. So signing in is limited by account, where one person's
// guessing holds up nobody else's, and registering has room for everyone at once.
var (
	signInsFromAddress = queue.Rate{Count: 30, Period: 3 * time.Minute} // per account
	signInsFromAll     = queue.Rate{Count: 200, Period: 10 * time.Minute}
	registrations      = queue.Rate{Count: 5000, Period: time.Hour} // per address
	submissions        = queue.Rate{Count: 60, Period: time.Minute} // per user
	trials             = queue.Rate{Count: 60, Period: time.Minute}
)

type addressKey struct{}

// From returns the context of a request that comes from an IP address.
func From(ctx context.Context, address string) context.Context {
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() { // where one subscriber has a whole network
		address = netip.PrefixFrom(ip, 64).Masked().String()
	}
	return context.WithValue(ctx, addressKey{}, address)
}

// limit refuses a deed that those who share some parts have done too often.
func (a *App) limit(ctx context.Context, rate queue.Rate, deed string, parts ...any) error {
	if !a.config.RateLimits {
		return nil
	}
	wait := a.queue.Take(ctx, fmt.Sprintf("%s:%.12x", deed, sha256.Sum256(fmt.Appendln(nil, parts...))), rate)
	if wait == 0 {
		return nil
	}
	seconds := int((wait + time.Second - 1) / time.Second)
	refusal := Refuse(TooMany, "too_fast", "Seconds", seconds)
	refusal.RetryAfter = seconds
	return refusal
}

// limitGuesses takes from the address's share first, so that one address cannot use up the account's.
func (a *App) limitGuesses(ctx context.Context, username string) error {
	if err := a.limit(ctx, signInsFromAddress, "sign-in", usernameKey(username), ctx.Value(addressKey{})); err != nil {
		return err
	}
	return a.limit(ctx, signInsFromAll, "sign-in", usernameKey(username))
}

// These bound the event streams that one process has open. Strangers share a number, since they cannot be told apart.
const (
	maxStreams         = 50_000
	maxStrangerStreams = 5000
	maxUserStreams     = 16
)

var errTooManyStreams = Refuse(Unavailable, "too_many_watchers")

type streams struct {
	mu     sync.Mutex
	byUser map[int64]int
	total  int
}

// open reports whether the caller may have one more, which is then counted until ctx ends.
func (s *streams) open(ctx context.Context, caller Caller) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total >= maxStreams || s.byUser[caller.ID] >= map[bool]int{true: maxUserStreams, false: maxStrangerStreams}[caller.SignedIn()] {
		return false
	} else if s.byUser == nil {
		s.byUser = map[int64]int{}
	}
	s.byUser[caller.ID]++
	s.total++
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.total--
		if s.byUser[caller.ID]--; s.byUser[caller.ID] == 0 {
			delete(s.byUser, caller.ID)
		}
	})
	return true
}
