// Package limits bounds how much one person, or one address, may ask of the site.
package limits

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/site/refusal"
	"quarry/internal/worker/queue"
)

// A whole hall may share one address. So signing in is limited by account, where one person's
// guessing holds up nobody else's, and registering has room for everyone at once.
var (
	signInsPerAccountAndAddress = queue.Rate{Count: 30, Period: 3 * time.Minute}
	signInsPerAccount           = queue.Rate{Count: 200, Period: 10 * time.Minute}
	registrationsPerAddress     = queue.Rate{Count: 5000, Period: time.Hour}
	providerAsksPerAddress      = queue.Rate{Count: 5000, Period: 10 * time.Minute}
	mailAsksPerAddress          = queue.Rate{Count: 500, Period: time.Hour}
	lettersPerRecipient         = queue.Rate{Count: 6, Period: time.Hour}
	submissionsPerUser          = queue.Rate{Count: 60, Period: time.Minute}
	trialsPerUser               = queue.Rate{Count: 60, Period: time.Minute}
	failingLinesPerUser         = queue.Rate{Count: 10, Period: time.Minute}
	joinCodesPerUser            = queue.Rate{Count: 10, Period: time.Minute}
	// An editor asks for a size a few times a second, and less often for a long source.
	sizesPerUser     = queue.Rate{Count: 300, Period: time.Minute}
	longSizesPerUser = queue.Rate{Count: 30, Period: time.Minute}
)

const longSource = 16 * unit.KiB

// A user may have this much work waiting when they ask for more. Trials stop at less, which keeps most
// of the room for submissions.
const (
	pendingBeforeSubmission = 100
	pendingBeforeTrial      = 20
)

// Limiter counts in Redis, so that all of a site's processes share the counts.
type Limiter struct {
	queue   *queue.Queue
	enabled bool
	room    room
}

// New makes one. If it is not enabled, it refuses only what there is no room for in memory.
func New(q *queue.Queue, enabled bool) *Limiter { return &Limiter{queue: q, enabled: enabled} }

type addressKey struct{}

// WithAddress returns the context of a request that comes from an IP address.
func WithAddress(ctx context.Context, address string) context.Context {
	// In IPv6, one subscriber has a whole network.
	if ip, err := netip.ParseAddr(address); err == nil && ip.Unmap().Is6() {
		address = netip.PrefixFrom(ip, 64).Masked().String()
	}
	return context.WithValue(ctx, addressKey{}, address)
}

// Address is the one that a request's limits go by.
func Address(ctx context.Context) string {
	address, _ := ctx.Value(addressKey{}).(string)
	return address
}

// Guess counts a try at an account's password. It takes from the address's share first, so that one
// address cannot use up the account's.
func (l *Limiter) Guess(ctx context.Context, usernameKey string) error {
	if err := l.take(ctx, signInsPerAccountAndAddress, "sign-in", usernameKey, ctx.Value(addressKey{})); err != nil {
		return err
	}
	return l.take(ctx, signInsPerAccount, "sign-in", usernameKey)
}

// Register counts a new account.
func (l *Limiter) Register(ctx context.Context) error {
	return l.take(ctx, registrationsPerAddress, "register", ctx.Value(addressKey{}))
}

// JoinClass counts a try at a class's code.
func (l *Limiter) JoinClass(ctx context.Context, userID int64) error {
	return l.take(ctx, joinCodesPerUser, "join-class", userID)
}

// AskProvider counts a request that a browser makes the site send to the sign-in provider.
func (l *Limiter) AskProvider(ctx context.Context) error {
	return l.take(ctx, providerAsksPerAddress, "provider", ctx.Value(addressKey{}))
}

// AskForMail counts a request for a mail, whether or not one is sent.
func (l *Limiter) AskForMail(ctx context.Context) error {
	return l.take(ctx, mailAsksPerAddress, "ask-for-mail", ctx.Value(addressKey{}))
}

// MailTo counts a letter. Each purpose has its own count, so that a flood of one kind cannot keep out another.
func (l *Limiter) MailTo(ctx context.Context, purpose, recipient string) error {
	return l.take(ctx, lettersPerRecipient, "mail", purpose, strings.ToLower(recipient))
}

// Submit counts a submission. A team has no more than one person would. teamID is 0 for anyone else.
func (l *Limiter) Submit(ctx context.Context, userID, teamID int64) error {
	if teamID != 0 {
		return l.take(ctx, submissionsPerUser, "submit-as-team", teamID)
	}
	return l.take(ctx, submissionsPerUser, "submit", userID)
}

// Trial counts a run, a probe or a search for a failing input.
func (l *Limiter) Trial(ctx context.Context, userID int64) error {
	return l.take(ctx, trialsPerUser, "trial", userID)
}

// FailingLine counts a request for a try's failing line, which costs more than judging the try did.
func (l *Limiter) FailingLine(ctx context.Context, userID int64) error {
	return l.take(ctx, failingLinesPerUser, "failing-line", userID)
}

// Measure counts a request for the size of a source of some length.
func (l *Limiter) Measure(ctx context.Context, userID int64, length unit.Bytes) error {
	if length > longSource {
		return l.take(ctx, longSizesPerUser, "measure-long", userID)
	}
	return l.take(ctx, sizesPerUser, "measure", userID)
}

// MaxPendingToSubmit is the number of unfinished jobs at which a user cannot submit, or 0 for no limit.
func (l *Limiter) MaxPendingToSubmit() int { return l.ifEnabled(pendingBeforeSubmission) }

// MaxPendingToTry is the same for a trial.
func (l *Limiter) MaxPendingToTry() int { return l.ifEnabled(pendingBeforeTrial) }

func (l *Limiter) ifEnabled(limit int) int {
	if !l.enabled {
		return 0
	}
	return limit
}

// take refuses a deed that has been done too often by those whom some values name.
func (l *Limiter) take(ctx context.Context, rate queue.Rate, deed string, doers ...any) error {
	if !l.enabled {
		return nil
	}
	key := fmt.Sprintf("%s:%.12x", deed, sha256.Sum256(fmt.Appendln(nil, doers...)))
	wait := l.queue.Take(ctx, key, rate)
	if wait == 0 {
		return nil
	}
	seconds := int((wait + time.Second - 1) / time.Second)
	tooFast := refusal.TooMany("too_fast", "Seconds", seconds)
	tooFast.RetryAfter = seconds
	return tooFast
}
