package setting

import (
	"context"
	"errors"

	"quarry/internal/site/access"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Staff lists who has a role in a problem that GetToEdit has returned.
func (s *Service) Staff(ctx context.Context, p problems.Problem) ([]store.StaffMember, error) {
	return s.store.Staff(ctx, p.ID)
}

// SetStaff gives someone a role in a problem, or with "" takes theirs away.
func (s *Service) SetStaff(
	ctx context.Context, actor access.Actor, slug, username string, role access.StaffRole,
) error {
	p, err := s.GetToEdit(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := p.CheckChangeStaff(); err != nil {
		return err
	}
	user, err := s.store.Login(ctx, username)
	if errors.Is(err, store.ErrNotFound) {
		return refusal.NotFound("no_user")
	}
	if err != nil {
		return err
	}
	if err := s.changeRole(ctx, p.ID, user.User, role); err != nil {
		return err
	}
	s.audit.Record(ctx, actor, "staff", slug, user.Username+" "+string(role))
	return nil
}

func (s *Service) changeRole(ctx context.Context, problemID int64, user store.User, role access.StaffRole) error {
	switch {
	case role == "":
		return s.store.RemoveStaff(ctx, problemID, user.ID)
	case role != access.CoSetter && role != access.Tester:
		return refusal.BadChoice("role", string(access.CoSetter), string(access.Tester))
	case role == access.CoSetter && !user.Actor().IsSetter():
		return refusal.Conflict("not_a_setter", "Name", user.Username)
	default:
		return s.store.SetStaff(ctx, problemID, user.ID, role)
	}
}
