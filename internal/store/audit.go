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
	Changes []byte // JSON, or nil
	At      time.Time
}

// AddAuditEntry adds to the log. It gives the entry its ID and its time.
func (s *Store) AddAuditEntry(ctx context.Context, userID int64, e AuditEntry) error {
	return exec(ctx, s.pool, `
		INSERT INTO audit (user_id, action, subject, detail, changes) VALUES ($1, $2, $3, $4, $5)`,
		userID, e.Action, e.Subject, e.Detail, e.Changes)
}

// AuditEntries lists those with IDs below before, newest first.
func (s *Store) AuditEntries(ctx context.Context, before int64, limit int) ([]AuditEntry, error) {
	return all[AuditEntry](ctx, s.pool, `
		SELECT a.id, u.username AS "user", a.action, a.subject, a.detail, a.changes, a.created_at AS at
		FROM audit a JOIN users u ON u.id = a.user_id
		WHERE a.id < $1 ORDER BY a.id DESC LIMIT $2`, before, limit)
}
