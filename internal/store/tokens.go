package store

import (
	"context"
	"time"
)

// TokenKind keeps a browser's cookie and an API token from standing in for each other.
type TokenKind string

// The kinds of token.
const (
	SessionToken TokenKind = "session"
	APIToken     TokenKind = "api"
)

// Token is what is known of a token once its secret has been handed out.
type Token struct {
	ID        int64
	CreatedAt time.Time
}

// CreateToken stores a token's hash, and drops the user's oldest of that kind beyond keep. A zero
// lifetime never ends.
func (s *Store) CreateToken(ctx context.Context, userID int64, kind TokenKind, hash []byte, lifetime time.Duration, keep int) (Token, error) {
	return one[Token](ctx, s.pool, `
		WITH dropped AS (
			DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE user_id = $1 AND kind = $2 ORDER BY id DESC OFFSET $5 - 1)
		)
		INSERT INTO tokens (user_id, kind, hash, expires_at) VALUES ($1, $2, $3, now() + nullif($4::interval, '0'))
		RETURNING id, created_at`, userID, kind, hash, lifetime, keep)
}

// Bearer is a user, and the token by which they were recognised.
type Bearer struct {
	User
	TokenID int64
}

// Bearer finds the holder of a token that has not expired.
func (s *Store) Bearer(ctx context.Context, kind TokenKind, hash []byte) (Bearer, error) {
	return one[Bearer](ctx, s.pool, `
		SELECT u.id, u.username, u.role, t.id FROM tokens t JOIN users u ON u.id = t.user_id
		WHERE t.hash = $1 AND t.kind = $2 AND NOT u.disabled AND (t.expires_at IS NULL OR t.expires_at > now())`, hash, kind)
}

// APITokens lists a user's API tokens with IDs below before, newest first.
func (s *Store) APITokens(ctx context.Context, userID, before int64, limit int) ([]Token, error) {
	return all[Token](ctx, s.pool, `
		SELECT id, created_at FROM tokens WHERE user_id = $1 AND kind = 'api' AND id < $2 ORDER BY id DESC LIMIT $3`, userID, before, limit)
}

// DeleteToken revokes one of a user's tokens.
func (s *Store) DeleteToken(ctx context.Context, userID, id int64) error {
	_, err := value[int64](ctx, s.pool, `DELETE FROM tokens WHERE user_id = $1 AND id = $2 RETURNING id`, userID, id)
	return err
}
