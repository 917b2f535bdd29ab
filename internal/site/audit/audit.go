// Package audit keeps the log of what staff have done.
package audit

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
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
// deed failed. Programs read the detail, so its form must stay; detailPatterns reads it for people.
func (l *Log) Record(ctx context.Context, actor access.Actor, action, subject, detail string) {
	l.RecordChanges(ctx, actor, action, subject, detail, nil)
}

// RecordChanges is Record with the old and new values, which people are shown in place of the detail.
func (l *Log) RecordChanges(
	ctx context.Context, actor access.Actor, action, subject, detail string, changed []changes.Change,
) {
	entry := store.AuditEntry{
		Action:  action,
		Subject: textenc.Printable(subject),
		Detail:  textenc.Printable(strings.TrimSpace(detail)),
	}
	if changed != nil {
		entry.Changes, _ = json.Marshal(changed) // it is plain data
	}
	if err := l.store.AddAuditEntry(context.WithoutCancel(ctx), actor.ID, entry); err != nil {
		slog.ErrorContext(ctx, "the audit log did not take an entry",
			"user", actor.Username, "action", action, "subject", entry.Subject, "error", err)
	}
}

// List is for admins, newest first.
func (l *Log) List(ctx context.Context, actor access.Actor, r paging.Request) (paging.Page[Entry], error) {
	if err := actor.RequireAdmin(); err != nil {
		return paging.Page[Entry]{}, err
	}
	id := func(entry store.AuditEntry) int64 { return entry.ID }
	stored, err := paging.NewestFirst(r, id, func(before int64, limit int) ([]store.AuditEntry, error) {
		return l.store.AuditEntries(ctx, before, limit)
	})
	if err != nil {
		return paging.Page[Entry]{}, err
	}
	return paging.Map(stored, read), nil
}

// Field is part of an entry's detail, such as " role=setter", or "" for a field that was not changed.
func Field[T any](name string, value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf(" %s=%v", name, *value)
}
