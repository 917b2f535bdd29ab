package store

import (
	"context"
	"time"

	"quarry/internal/site/access"
)

// Secret is what is known of one without its key.
type Secret struct {
	ID        int64
	Kind      string
	Subject   string
	CreatedAt time.Time
	ExpiresAt time.Time
}

// NewSecret is one to be stored.
type NewSecret struct {
	Kind     string
	Subject  string
	Sealed   []byte
	Lifetime time.Duration
	Keep     int // of its holder's. One more drops the oldest.
}

const (
	secretColumns = `id, kind, subject, created_at, expires_at`
	// holdersSecrets takes a token as $1, and its holder's present role as $2.
	holdersSecrets = ` FROM secrets WHERE token_id = $1 AND role = $2 AND expires_at > now() `
)

// AddSecret stores one for as long as the holder's token lasts, at most.
func (s *Store) AddSecret(ctx context.Context, holder access.Actor, n NewSecret) (Secret, error) {
	return addSecret(ctx, s.pool, holder, n)
}

func addSecret(ctx context.Context, q querier, holder access.Actor, n NewSecret) (Secret, error) {
	return one[Secret](ctx, q, `
		WITH dropped AS (
			DELETE FROM secrets WHERE id IN (
				SELECT id FROM secrets WHERE token_id = @token ORDER BY id DESC OFFSET @keep - 1)
		)
		INSERT INTO secrets (token_id, role, kind, subject, sealed, expires_at)
		VALUES (@token, @role, @kind, @subject, @sealed, now() + @lifetime::interval)
		RETURNING `+secretColumns,
		named{
			"token":    holder.TokenID,
			"role":     holder.Role,
			"kind":     n.Kind,
			"subject":  n.Subject,
			"sealed":   n.Sealed,
			"lifetime": n.Lifetime,
			"keep":     n.Keep,
		})
}

// Secrets lists a holder's, newest first.
func (s *Store) Secrets(ctx context.Context, holder access.Actor) ([]Secret, error) {
	return all[Secret](ctx, s.pool, `SELECT `+secretColumns+holdersSecrets+`ORDER BY id DESC`,
		holder.TokenID, holder.Role)
}

// SealedSecret is one with its content.
type SealedSecret struct {
	Secret
	Sealed []byte
}

// SealedSecret finds one of a holder's.
func (s *Store) SealedSecret(ctx context.Context, holder access.Actor, id int64) (SealedSecret, error) {
	return one[SealedSecret](ctx, s.pool, `SELECT sealed, `+secretColumns+holdersSecrets+`AND id = $3`,
		holder.TokenID, holder.Role, id)
}

// DeleteSecrets removes those of a kind and a subject, whoever holds them.
func (s *Store) DeleteSecrets(ctx context.Context, kind, subject string) error {
	return exec(ctx, s.pool, `DELETE FROM secrets WHERE kind = $1 AND subject = $2`, kind, subject)
}

// DeleteExpiredSecrets waits for no row, so that several processes can call it at once.
func (s *Store) DeleteExpiredSecrets(ctx context.Context) error {
	return exec(ctx, s.pool, `
		DELETE FROM secrets WHERE id IN (SELECT id FROM secrets WHERE expires_at <= now() FOR UPDATE SKIP LOCKED)`)
}
