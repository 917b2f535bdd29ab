package accounts

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"quarry/internal/site/access"
	"quarry/internal/site/limits"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// maxRemembered is a number of pairs of an account and an address.
const maxRemembered = 20_000

// Basic recognises clients that send a password with every request. It hashes a right one once for each address, and
// remembers a keyed digest of it. The account is still read each time, so any change to it counts at once.
// It is safe for concurrent use.
type Basic struct {
	accounts   *Service
	key        []byte
	remembered *lru.Cache[client, string]
	checking   singleflight.Group
}

type client struct {
	userID  int64
	address string
}

// NewBasic makes one that remembers nobody.
func NewBasic(accounts *Service) *Basic {
	remembered, _ := lru.New[client, string](maxRemembered) // it fails only for a size below 1
	return &Basic{accounts: accounts, key: []byte(rand.Text()), remembered: remembered}
}

// Caller is an actor with what they proved it by. The zero Caller is a stranger.
type Caller struct {
	access.Actor
	// PasswordHash is the one that was matched, or "" for a caller who came with a token.
	PasswordHash string
}

// Identify takes a username with its password, or with one of its API tokens. Failures count as those of signing in do.
func (b *Basic) Identify(ctx context.Context, username, secret string) (Caller, error) {
	holder, err := b.accounts.Identify(ctx, store.APIToken, secret)
	if err != nil {
		return Caller{}, err
	}
	if holder.SignedIn() && access.UsernameKey(holder.Username) == access.UsernameKey(username) {
		return Caller{Actor: holder}, nil
	}
	login, err := b.accounts.Store.Login(ctx, username)
	if errors.Is(err, store.ErrNotFound) {
		return Caller{}, b.accounts.refuseGuess(ctx, username)
	}
	if err != nil {
		return Caller{}, err
	}
	if err := b.checkPassword(ctx, login, secret); err != nil {
		return Caller{}, err
	}
	if login.Disabled {
		return Caller{}, refusal.Forbidden("disabled")
	}
	return Caller{Actor: login.Actor(), PasswordHash: login.PasswordHash}, nil
}

func (b *Basic) checkPassword(ctx context.Context, login store.Login, secret string) error {
	who := client{userID: login.ID, address: limits.Address(ctx)}
	mac := hmac.New(sha256.New, b.key)
	fmt.Fprintf(mac, "%q %q %q", who.address, login.PasswordHash, secret)
	digest := string(mac.Sum(nil))
	if known, _ := b.remembered.Get(who); hmac.Equal([]byte(known), []byte(digest)) {
		return nil
	}
	// Otherwise someone whose guesses are being refused could go on trying them against the digest.
	b.remembered.Remove(who)
	// A client that starts with many requests at once makes one try.
	_, err, _ := b.checking.Do(digest, func() (any, error) {
		if err := b.accounts.checkPassword(context.WithoutCancel(ctx), login, secret); err != nil {
			return nil, err
		}
		b.remembered.Add(who, digest)
		return nil, nil
	})
	return err
}

// IdentifyToken takes an API token alone.
func (b *Basic) IdentifyToken(ctx context.Context, token string) (Caller, error) {
	holder, err := b.accounts.Identify(ctx, store.APIToken, token)
	if err != nil {
		return Caller{}, err
	}
	if err := holder.RequireSignIn(); err != nil {
		return Caller{}, err
	}
	return Caller{Actor: holder}, nil
}
