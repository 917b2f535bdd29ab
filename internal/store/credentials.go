package store

import (
	"context"

	"quarry/internal/site/access"
)

// Holder is a user whose credential is still good.
type Holder struct {
	UserID       int64
	TokenID      int64 // 0 for one who came with a password
	Role         access.Role
	PasswordHash string // if they came with that
}

// Holders reads some actors afresh, in one query. It leaves out those who are disabled or deleted, and those whose
// token has been revoked or has expired.
func (s *Store) Holders(ctx context.Context, actors []access.Actor) ([]Holder, error) {
	return all[Holder](ctx, s.pool, `
		SELECT u.id AS user_id, a.token_id, u.role,
			CASE WHEN a.token_id = 0 THEN u.password ELSE '' END AS password_hash
		FROM unnest($1::bigint[], $2::bigint[]) AS a (user_id, token_id)
		JOIN users u ON u.id = a.user_id AND NOT u.disabled
		LEFT JOIN tokens t ON t.id = a.token_id AND (t.expires_at IS NULL OR t.expires_at > now())
		WHERE a.token_id = 0 OR t.id IS NOT NULL`,
		convertAll(actors, func(a access.Actor) int64 { return a.ID }),
		convertAll(actors, func(a access.Actor) int64 { return a.TokenID }))
}
