// Package password makes, checks and hashes passwords.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
	"quarry/internal/site/refusal"
)

// Lengths, in characters.
const (
	minLength = 8
	maxLength = 256
)

// Check refuses a password that someone has chosen, if it is too short or too long.
func Check(password string) error {
	if n := utf8.RuneCountInString(password); n < minLength || n > maxLength {
		return refusal.Invalid("bad_password", "Min", minLength, "Max", maxLength)
	}
	return nil
}

// New has 59 random bits, in characters that cannot be mistaken for one another on paper.
func New() string {
	const alphabet = "abcdefghjkmnpqrstuvwxyz23456789"
	const length = 12
	var password []byte
	random := make([]byte, 1)
	for len(password) < length {
		rand.Read(random)
		// Drawing again, and not wrapping round, keeps the characters equally likely.
		if i := int(random[0] % 32); i < len(alphabet) {
			password = append(password, alphabet[i])
		}
	}
	return string(password)
}

// NewLong has 100 random bits, for a password that is copied and not typed.
func NewLong() string { return strings.ToLower(rand.Text()[:20]) }

// Cost is that of argon2id. It is stored with each hash, so it can be raised without locking anyone out.
type Cost struct {
	memoryKiB uint32
	passes    uint32
	lanes     uint8
}

var (
	// ChosenCost is OWASP's recommended minimum, which lets a hall sign in within a minute.
	ChosenCost = Cost{memoryKiB: 19 << 10, passes: 2, lanes: 1}
	// GeneratedCost is for our own passwords, whose randomness does the protecting. Thousands take seconds.
	GeneratedCost = Cost{memoryKiB: 2 << 10, passes: 1, lanes: 1}
)

const costFormat = "m=%d,t=%d,p=%d"

func (c Cost) String() string { return fmt.Sprintf(costFormat, c.memoryKiB, c.passes, c.lanes) }

// IsGenerated reports whether a hash has GeneratedCost.
func IsGenerated(hash string) bool { return strings.Contains(hash, "$"+GeneratedCost.String()+"$") }

// Hasher works on only a few passwords at once, since each takes a core and 19 MiB. Generated passwords have turns
// of their own, so that they never wait behind chosen ones.
type Hasher struct {
	chosen    *turns
	generated *turns
	line      chan struct{} // holds a token per chosen password that is about to have its turn
	inBulk    chan struct{} // and this one per password of an import
}

// linePerCore is enough for a turn never to wait for the database work that comes before a hash.
const linePerCore = 8

// NewHasher makes one. A process needs no more.
func NewHasher() *Hasher {
	cores := min(8, runtime.GOMAXPROCS(0))
	return &Hasher{
		chosen:    newTurns(cores),
		generated: newTurns(cores),
		line:      make(chan struct{}, linePerCore*cores),
		inBulk:    make(chan struct{}, cores),
	}
}

// Concurrency is how many passwords of a kind it works on at once.
func (h *Hasher) Concurrency() int { return cap(h.inBulk) }

// GiveWay keeps hashing to half of the cores whenever isBusy says that other work wants them.
func (h *Hasher) GiveWay(isBusy func() bool) {
	h.chosen.isBusy.Store(&isBusy)
	h.generated.isBusy.Store(&isBusy)
}

// Hash returns the hash in PHC form, with its cost and salt.
func (h *Hasher) Hash(ctx context.Context, password string, cost Cost) (string, error) {
	salt := []byte(rand.Text())
	key, err := h.deriveKey(ctx, password, salt, cost)
	if err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$%s$%s$%s", argon2.Version, cost, encode(salt), encode(key)), nil
}

// HashInBulk is Hash for one of thousands. However many imports there are, only a few of their passwords are in the
// queue at once, so someone who signs in waits for one turn at most.
func (h *Hasher) HashInBulk(ctx context.Context, password string, cost Cost) (string, error) {
	select {
	case h.inBulk <- struct{}{}:
		defer func() { <-h.inBulk }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	return h.Hash(ctx, password, cost)
}

// Matches reports whether a password is the one that has a hash. A CSV has an apostrophe before one that would pass
// for a formula, and whoever is handed that file cannot know to leave it out, so the password matches with it too.
func (h *Hasher) Matches(ctx context.Context, password, hash string) (bool, error) {
	matches, err := h.matchesExactly(ctx, password, hash)
	plain, wasGuarded := sheet.Unguard(password)
	if err != nil || matches || !wasGuarded {
		return matches, err
	}
	return h.matchesExactly(ctx, plain, hash)
}

func (h *Hasher) matchesExactly(ctx context.Context, password, hash string) (bool, error) {
	cost, salt, want, err := parseHash(hash)
	if err != nil {
		return false, fmt.Errorf("read a stored password hash: %w", err)
	}
	got, err := h.deriveKey(ctx, password, salt, cost)
	if err != nil {
		return false, err
	}
	return subtle.ConstantTimeCompare(got, want) == 1, nil
}

func parseHash(hash string) (cost Cost, salt, key []byte, err error) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 || parts[1] != "argon2id" {
		return Cost{}, nil, nil, errors.New("it is not argon2id")
	}
	if _, err := fmt.Sscanf(parts[3], costFormat, &cost.memoryKiB, &cost.passes, &cost.lanes); err != nil {
		return Cost{}, nil, nil, err
	}
	salt, err = base64.RawStdEncoding.DecodeString(parts[4])
	if err != nil {
		return Cost{}, nil, nil, err
	}
	key, err = base64.RawStdEncoding.DecodeString(parts[5])
	if err != nil {
		return Cost{}, nil, nil, err
	}
	return cost, salt, key, nil
}

func (h *Hasher) deriveKey(ctx context.Context, password string, salt []byte, cost Cost) ([]byte, error) {
	end, err := h.awaitTurn(ctx, cost)
	if err != nil {
		return nil, err
	}
	defer end()
	// A Chinese input method may type full-width letters and digits; they are the same password.
	normal := []byte(textenc.NormalTyped(password))
	return argon2.IDKey(normal, salt, cost.passes, cost.memoryKiB, cost.lanes, 32), nil
}
