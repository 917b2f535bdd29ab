package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// Role says what a user may do.
type Role string

// The roles.
const (
	Contestant Role = "contestant"
	Setter     Role = "setter"
	Admin      Role = "admin"
)

// User is an account.
type User struct {
	ID       int64
	Username string
	Role     Role
}

// Login is a user with the hash of their password.
type Login struct {
	User
	Password string
}

// CreateUser returns ErrExists if key, the username's canonical form, is taken.
func (s *Store) CreateUser(ctx context.Context, key string, login Login) (User, error) {
	return one[User](ctx, s.pool, `
		INSERT INTO users (username_key, username, role, password) VALUES ($1, $2, $3, $4)
		RETURNING id, username, role`, key, login.Username, login.Role, login.Password)
}

// Login finds a user by their username's canonical form.
func (s *Store) Login(ctx context.Context, key string) (Login, error) {
	return one[Login](ctx, s.pool, `SELECT id, username, role, password FROM users WHERE username_key = $1`, key)
}

// ErrLastAdmin refuses a change that would leave no admin.
var ErrLastAdmin = errors.New("the last admin")

// SetRole changes a user's role.
func (s *Store) SetRole(ctx context.Context, key string, role Role) (user User, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, adminLock); err != nil {
			return err
		}
		if user, err = one[User](ctx, tx, `UPDATE users SET role = $2 WHERE username_key = $1 RETURNING id, username, role`, key, role); err != nil {
			return err
		}
		remains, err := value[bool](ctx, tx, `SELECT EXISTS (SELECT FROM users WHERE role = 'admin')`)
		if err == nil && !remains {
			return ErrLastAdmin
		}
		return err
	})
	return user, err
}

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
		WHERE t.hash = $1 AND t.kind = $2 AND (t.expires_at IS NULL OR t.expires_at > now())`, hash, kind)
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
