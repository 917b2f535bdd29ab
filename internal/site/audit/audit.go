// Package audit keeps the log of what staff have done.
package audit

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/store"
)

// Log is safe for concurrent use.
type Log struct {
	store *store.Store
}

// New makes one.
func New(s *store.Store) *Log { return &Log{store: s} }

// Record adds a deed that has been done. It returns no error, since the doer must not be told that the
// deed failed.
func (l *Log) Record(ctx context.Context, actor access.Actor, action, subject, detail string) {
	subject = textenc.Printable(subject)
	detail = textenc.Printable(strings.TrimSpace(detail))
	if err := l.store.AddAuditEntry(context.WithoutCancel(ctx), actor.ID, action, subject, detail); err != nil {
		slog.ErrorContext(ctx, "the audit log did not take an entry",
			"user", actor.Username, "action", action, "subject", subject, "error", err)
	}
}

// List is for admins, newest first.
func (l *Log) List(ctx context.Context, actor access.Actor, r paging.Request) (paging.Page[store.AuditEntry], error) {
	if err := actor.RequireAdmin(); err != nil {
		return paging.Page[store.AuditEntry]{}, err
	}
	id := func(entry store.AuditEntry) int64 { return entry.ID }
	return paging.NewestFirst(r, id, func(before int64, limit int) ([]store.AuditEntry, error) {
		return l.store.AuditEntries(ctx, before, limit)
	})
}

// Field is part of an entry's detail, such as " role=setter", or "" for a field that was not changed.
func Field[T any](name string, value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf(" %s=%v", name, *value)
}
