// Package classes makes classes, and says who is in them. A class's homework is contests that name it: see package
// contests.
package classes

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/changes"
	"quarry/internal/site/limits"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	Store   *store.Store
	Limiter *limits.Limiter
	Audit   *audit.Log
}

// Get returns a class as the actor stands to it. To anyone who is not in it, it does not exist.
func (s *Service) Get(ctx context.Context, actor access.Actor, slug string) (access.Class, error) {
	if err := actor.RequireSignIn(); err != nil {
		return access.Class{}, err
	}
	facts, err := s.Store.Class(ctx, actor.ID, textenc.Printable(slug))
	if errors.Is(err, store.ErrNotFound) {
		return access.Class{}, access.NoClass(slug)
	}
	if err != nil {
		return access.Class{}, err
	}
	class := access.ToClass(actor, facts)
	if !class.Visible() {
		return access.Class{}, access.NoClass(slug)
	}
	return class, nil
}

// GetAsTeacher is Get for what only its teachers may do.
func (s *Service) GetAsTeacher(ctx context.Context, actor access.Actor, slug string) (access.Class, error) {
	return s.getIf(ctx, actor, slug, access.Class.CheckTeach)
}

// GetAsStaff is Get for what only its teachers and assistants may do.
func (s *Service) GetAsStaff(ctx context.Context, actor access.Actor, slug string) (access.Class, error) {
	return s.getIf(ctx, actor, slug, access.Class.CheckStaff)
}

func (s *Service) getIf(
	ctx context.Context, actor access.Actor, slug string, check func(access.Class) error,
) (access.Class, error) {
	class, err := s.Get(ctx, actor, slug)
	if err != nil {
		return access.Class{}, err
	}
	if err := check(class); err != nil {
		return access.Class{}, err
	}
	return class, nil
}

// List has all that the actor may know of, newest first.
func (s *Service) List(
	ctx context.Context, actor access.Actor, page paging.Request,
) (paging.Page[access.Class], error) {
	if err := actor.RequireSignIn(); err != nil {
		return paging.Page[access.Class]{}, err
	}
	id := func(class access.Class) int64 { return class.ID }
	return paging.NewestFirst(page, id, func(before int64, limit int) ([]access.Class, error) {
		stored, err := s.Store.Classes(ctx, actor, actor.IsAdmin(), before, limit)
		return asSeenBy(actor, stored), err
	})
}

// Taught has the newest of those of which the actor has been made a teacher, even if they are an admin.
func (s *Service) Taught(ctx context.Context, actor access.Actor, limit int) ([]access.Class, error) {
	if !actor.IsTeacher() {
		return nil, nil
	}
	stored, err := s.Store.TaughtClasses(ctx, actor.ID, limit)
	return asSeenBy(actor, stored), err
}

// Own has the newest of those in which the actor has been given any role.
func (s *Service) Own(ctx context.Context, actor access.Actor, limit int) ([]access.Class, error) {
	stored, err := s.Store.Classes(ctx, actor, false, math.MaxInt64, limit)
	return asSeenBy(actor, stored), err
}

func asSeenBy(actor access.Actor, stored []access.ClassFacts) []access.Class {
	classes := make([]access.Class, len(stored))
	for i, facts := range stored {
		classes[i] = access.ToClass(actor, facts)
	}
	return classes
}

// reservedSlugs are the addresses of pages beside those of classes.
var reservedSlugs = []string{"import", "join", "new"}

// CheckNew says why a class could not have a slug and a title, whatever others there are.
func CheckNew(slug, title string) error {
	if err := refusal.CheckSlug(slug); err != nil {
		return err
	}
	if slices.Contains(reservedSlugs, slug) {
		return ErrSlugTaken(slug)
	}
	return checkTitle(title)
}

// ErrSlugTaken refuses a slug that another class has.
func ErrSlugTaken(slug string) error {
	return refusal.Conflict("class_slug_taken", "Slug", refusal.Quote(slug))
}

func checkTitle(title string) error {
	if strings.TrimSpace(title) == "" {
		return refusal.MissingField("title")
	}
	return refusal.CheckLine("title", title)
}

// Create makes a class, with the actor as its teacher.
func (s *Service) Create(ctx context.Context, actor access.Actor, slug, title string) (access.Class, error) {
	if err := actor.RequireTeacher(); err != nil {
		return access.Class{}, err
	}
	if err := CheckNew(slug, title); err != nil {
		return access.Class{}, err
	}
	err := s.Store.CreateClass(ctx, store.NewClass{Slug: slug, Title: strings.TrimSpace(title), TeacherID: actor.ID})
	if errors.Is(err, store.ErrExists) {
		return access.Class{}, ErrSlugTaken(slug)
	}
	if err != nil {
		return access.Class{}, err
	}
	s.Audit.Record(ctx, actor, "class", slug, "")
	return s.Get(ctx, actor, slug)
}

// Rename is for its teachers. A class keeps its slug for good.
func (s *Service) Rename(ctx context.Context, actor access.Actor, slug, title string) (access.Class, error) {
	class, err := s.GetAsTeacher(ctx, actor, slug)
	if err != nil {
		return access.Class{}, err
	}
	if err := checkTitle(title); err != nil {
		return access.Class{}, err
	}
	title = strings.TrimSpace(title)
	if err := s.Store.RenameClass(ctx, class.ID, title); err != nil {
		return access.Class{}, err
	}
	s.Audit.RecordChanges(ctx, actor, "class", slug, "", []changes.Change{changes.Of("title", class.Title, title)})
	class.Title = title
	return class, nil
}

// Contests lists those of a class that the actor may know of, in the order of their deadlines.
func (s *Service) Contests(ctx context.Context, class access.Class) ([]access.Contest, error) {
	stored, err := s.Store.ClassContests(ctx, class.Actor.ID, class.ID)
	if err != nil {
		return nil, err
	}
	var contests []access.Contest
	for _, one := range stored {
		if c := access.ToContest(class.Actor, one.Contest, one.Ties); c.Visible() {
			contests = append(contests, c)
		}
	}
	return contests, nil
}
