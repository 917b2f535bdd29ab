package store

import (
	"context"
	"time"
)

// AuditEntry is something that a member of staff did.
type AuditEntry struct {
	ID      int64
	User    string
	Action  string
	Subject string
	Detail  string
	At      time.Time
}

// AddAuditEntry adds to the log.
func (s *Store) AddAuditEntry(ctx context.Context, userID int64, action, subject, detail string) error {
	return exec(ctx, s.pool, `INSERT INTO audit (user_id, action, subject, detail) VALUES ($1, $2, $3, $4)`,
		userID, action, subject, detail)
}

// AuditEntries lists those with IDs below before, newest first.
func (s *Store) AuditEntries(ctx context.Context, before int64, limit int) ([]AuditEntry, error) {
	return all[AuditEntry](ctx, s.pool, `
		SELECT a.id, u.username AS "user", a.action, a.subject, a.detail, a.created_at AS at
		FROM audit a JOIN users u ON u.id = a.user_id
		WHERE a.id < $1 ORDER BY a.id DESC LIMIT $2`, before, limit)
}
