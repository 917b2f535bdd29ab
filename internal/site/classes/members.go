package classes

import (
	"context"
	"errors"

	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// ErrFull refuses one member too many.
var ErrFull = refusal.Conflict("class_full", "Max", store.MaxClassMembers)

// Members is for its staff. It has the teachers, the assistants, and then the students by number.
func (s *Service) Members(ctx context.Context, class access.Class) ([]store.ClassMember, error) {
	if err := class.CheckStaff(); err != nil {
		return nil, err
	}
	return s.Store.ClassMembers(ctx, class.ID)
}

// SetMember is for its teachers. It gives a user a role, or another in place of the one that they have.
func (s *Service) SetMember(
	ctx context.Context, actor access.Actor, slug, username string, role access.ClassRole,
) error {
	class, err := s.GetAsTeacher(ctx, actor, slug)
	if err != nil {
		return err
	}
	if !role.Known() {
		return refusal.BadChoice("role", string(access.Student), string(access.Assistant), string(access.ClassTeacher))
	}
	user, err := s.findUser(ctx, username)
	if err != nil {
		return err
	}
	if role == access.ClassTeacher && !user.Actor().IsTeacher() {
		return refusal.Invalid("not_a_teacher", "Name", user.Username)
	}
	return s.setRole(ctx, class, user, role)
}

// RemoveMember is for its teachers. A student's work is kept, and counts again if they come back.
func (s *Service) RemoveMember(ctx context.Context, actor access.Actor, slug, username string) error {
	class, err := s.GetAsTeacher(ctx, actor, slug)
	if err != nil {
		return err
	}
	user, err := s.findUser(ctx, username)
	if err != nil {
		return err
	}
	return s.setRole(ctx, class, user, "")
}

func (s *Service) findUser(ctx context.Context, username string) (store.User, error) {
	login, err := s.Store.Login(ctx, username)
	if errors.Is(err, store.ErrNotFound) {
		return store.User{}, refusal.NotFound("no_user")
	}
	return login.User, err
}

func (s *Service) setRole(ctx context.Context, class access.Class, user store.User, role access.ClassRole) error {
	before, err := s.Store.SetClassRole(ctx, class.ID, user.ID, role)
	switch {
	case errors.Is(err, store.ErrClassFull):
		return ErrFull
	case errors.Is(err, store.ErrLastClassTeacher):
		return refusal.Conflict("last_teacher")
	case err != nil || before == role:
		return err
	}
	changed := []changes.Change{changes.Set("username", user.Username), changes.Of("class_role", before, role)}
	s.Audit.RecordChanges(ctx, class.Actor, "class member", class.Slug, user.Username+" "+string(role), changed)
	return nil
}
