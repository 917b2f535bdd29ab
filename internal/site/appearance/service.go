// Package appearance keeps the site's name, logo, notice and contact text. Every page shows some of them, so each
// process has them in memory, and asks Postgres for changes every few seconds.
package appearance

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/changes"
	"quarry/internal/store"
)

const (
	usualName    = "Quarry"
	pollInterval = 2 * time.Second
)

// Appearance never changes once it has been read.
type Appearance struct {
	Texts
	Logo     Logo
	revision int64
}

// Title is the site's name, which an admin need not have given.
func (a Appearance) Title() string { return cmp.Or(a.Name, usualName) }

// Service is safe for concurrent use.
type Service struct {
	store   *store.Store
	audit   *audit.Log
	reading sync.Mutex // so that an older reading cannot replace a newer
	current atomic.Pointer[Appearance]
}

// New has nothing until Read is called.
func New(s *store.Store, log *audit.Log) *Service {
	service := &Service{store: s, audit: log}
	service.current.Store(&Appearance{})
	return service
}

// Current makes no query.
func (s *Service) Current() Appearance { return *s.current.Load() }

// Read is Current with what other processes have just changed.
func (s *Service) Read(ctx context.Context) (Appearance, error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	stored, err := s.store.AppearanceUnless(ctx, s.Current().revision)
	if errors.Is(err, store.ErrNotFound) {
		return s.Current(), nil
	}
	if err != nil {
		return Appearance{}, err
	}
	s.current.Store(&Appearance{
		Texts:    Texts{Name: stored.Name, Notice: stored.Notice, Contact: stored.Contact},
		Logo:     newLogo(stored.Logo),
		revision: stored.Revision,
	})
	return s.Current(), nil
}

// FollowUntilDone keeps Current fresh.
func (s *Service) FollowUntilDone(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollInterval):
			_, _ = s.Read(ctx) // while Postgres is away, pages keep what they had
		}
	}
}

// Change leaves what is nil as it is. What is empty is removed.
type Change = store.AppearanceChange

// Change is for admins. It changes all that it is given, or nothing.
func (s *Service) Change(ctx context.Context, actor access.Actor, change Change) error {
	if err := actor.RequireAdmin(); err != nil {
		return err
	}
	change, err := cleanTexts(change)
	if err != nil {
		return err
	}
	if err := checkLogo(change.Logo); err != nil {
		return err
	}
	before, err := s.Read(ctx)
	if err != nil {
		return err
	}
	if err := s.store.ChangeAppearance(ctx, change); err != nil {
		return err
	}
	after, err := s.Read(ctx)
	if err != nil {
		return err
	}
	changed := changes.Between(before.Texts, after.Texts)
	if before.Logo.Digest != after.Logo.Digest {
		changed = append(changed, changes.Of("logo", before.Logo.Digest, after.Logo.Digest))
	}
	if len(changed) > 0 {
		s.audit.RecordChanges(ctx, actor, "appearance", after.Title(), "", changed)
	}
	return nil
}
