package app

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"quarry/internal/store"
)

const (
	// SessionLifetime is how long a browser stays signed in. API tokens last until revoked.
	SessionLifetime = 30 * 24 * time.Hour
	// maxTokens is per user and kind. One more revokes the oldest.
	maxTokens = 100
)

// Caller is who asks. The zero Caller is not signed in.
type Caller store.Bearer

// SignedIn reports whether the caller has an account.
func (c Caller) SignedIn() bool { return c.ID != 0 }

func (c Caller) require() error {
	if !c.SignedIn() {
		return Refuse(Unauthenticated, "sign_in")
	}
	return nil
}

// IsAdmin reports whether the caller may do everything.
func (c Caller) IsAdmin() bool { return c.Role == store.Admin }

// IsSetter reports whether the caller may upload problems.
func (c Caller) IsSetter() bool { return c.IsAdmin() || c.Role == store.Setter }

// RequireAdmin refuses anyone else.
func (c Caller) RequireAdmin() error {
	if c.SignedIn() && !c.IsAdmin() {
		return Refuse(Forbidden, "admins_only")
	}
	return c.require()
}

func (c Caller) requireSetter() error {
	if c.SignedIn() && !c.IsSetter() {
		return Refuse(Forbidden, "setters_only")
	}
	return c.require()
}

// Tokens are random, so a fast hash is enough to make a stolen table useless.
func hashToken(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// SignIn checks a password and issues a token, whose secret is not stored.
func (a *App) SignIn(ctx context.Context, username, password string, kind store.TokenKind) (secret string, _ store.Token, _ error) {
	if err := a.limitGuesses(ctx, username); err != nil {
		return "", store.Token{}, err
	}
	// Usernames are public, so answering faster for an unknown one gives nothing away.
	login, err := a.store.Login(ctx, usernameKey(username))
	matches := false
	if err == nil {
		matches, err = a.passwordMatches(ctx, password, login.Password)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return "", store.Token{}, err
	}
	if !matches {
		return "", store.Token{}, Refuse(Unauthenticated, "bad_login")
	} else if login.Disabled {
		return "", store.Token{}, Refuse(Forbidden, "disabled")
	}
	return a.IssueToken(ctx, login.User, kind)
}

// IssueToken is for a user who has just proved who they are.
func (a *App) IssueToken(ctx context.Context, user store.User, kind store.TokenKind) (secret string, token store.Token, err error) {
	var lifetime time.Duration
	if kind == store.SessionToken {
		lifetime = SessionLifetime
	}
	secret = "quarry_" + rand.Text()
	token, err = a.store.CreateToken(ctx, user.ID, kind, hashToken(secret), lifetime, maxTokens)
	return secret, token, err
}

// Identify returns the zero Caller for a token that is unknown, expired or revoked.
func (a *App) Identify(ctx context.Context, kind store.TokenKind, secret string) (Caller, error) {
	if secret == "" {
		return Caller{}, nil
	}
	bearer, err := a.store.Bearer(ctx, kind, hashToken(secret))
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return Caller(bearer), err
}

// APITokens lists the caller's, newest first.
func (a *App) APITokens(ctx context.Context, caller Caller, page PageRequest) (Page[store.Token], error) {
	if err := caller.require(); err != nil {
		return Page[store.Token]{}, err
	}
	return newestFirst(page,
		func(before int64, limit int) ([]store.Token, error) {
			return a.store.APITokens(ctx, caller.ID, before, limit)
		},
		func(t store.Token) int64 { return t.ID })
}

// CurrentToken stands for the ID of the token that the caller came with.
const CurrentToken = "current"

// RevokeToken ends one of the caller's tokens at once.
func (a *App) RevokeToken(ctx context.Context, caller Caller, id string) error {
	if err := caller.require(); err != nil {
		return err
	}
	if id == CurrentToken {
		id = FormatID(caller.TokenID)
	}
	return orNotFound(a.store.DeleteToken(ctx, caller.ID, parseID(id)), "no_token")
}
