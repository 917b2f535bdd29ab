package contests

import (
	"context"
	"errors"

	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	maxStaff = 200
	// maxStaffed is how many of someone's own contests their home page shows.
	maxStaffed = 20
)

// Staff is for its organisers and judges. Admins organise every contest, and are not listed.
func (s *Service) Staff(ctx context.Context, actor access.Actor, slug string) ([]store.ContestStaffMember, error) {
	c, err := s.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return nil, err
	}
	return s.Store.ContestStaff(ctx, c.ID)
}

// SetStaff is for organisers. It gives a user a role, or another in place of the one that they have.
func (s *Service) SetStaff(
	ctx context.Context, actor access.Actor, slug, username string, role access.ContestRole,
) error {
	c, err := s.GetAsOrganiser(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := c.CheckHasOwnPeople(); err != nil {
		return err
	}
	if !role.Known() {
		return refusal.BadChoice("role", string(access.Organiser), string(access.Judge), string(access.Runner))
	}
	user, err := s.findUser(ctx, username)
	if err != nil {
		return err
	}
	err = s.Store.SetContestStaff(ctx, c.ID, user.ID, role, maxStaff)
	switch {
	case errors.Is(err, store.ErrTooManyStaff):
		return refusal.Conflict("too_many_staff", "Max", maxStaff)
	case errors.Is(err, store.ErrFinalised):
		return refusal.Conflict("ranked_in_final_results", "Name", user.Username)
	case err != nil:
		return err
	}
	given := []changes.Change{changes.Set("username", user.Username), changes.Set("contest_role", role)}
	s.Audit.RecordChanges(ctx, actor, "contest staff", c.Slug, user.Username+" "+string(role), given)
	return nil
}

// RemoveStaff is for organisers, who may also remove themselves.
func (s *Service) RemoveStaff(ctx context.Context, actor access.Actor, slug, username string) error {
	c, err := s.GetAsOrganiser(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := c.CheckHasOwnPeople(); err != nil {
		return err
	}
	user, err := s.findUser(ctx, username)
	if err != nil {
		return err
	}
	if err := s.Store.RemoveContestStaff(ctx, c.ID, user.ID); err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "remove contest staff", c.Slug, user.Username)
	return nil
}

func (s *Service) findUser(ctx context.Context, username string) (store.User, error) {
	login, err := s.Store.Login(ctx, username)
	if errors.Is(err, store.ErrNotFound) {
		return store.User{}, refusal.NotFound("no_user")
	}
	return login.User, err
}

// Staffed has the newest of those in which the actor was given a role, drafts included, until they are finalised.
func (s *Service) Staffed(ctx context.Context, actor access.Actor) ([]access.Contest, error) {
	if !actor.SignedIn() {
		return nil, nil
	}
	stored, err := s.Store.StaffedContests(ctx, actor.ID, maxStaffed)
	return asSeenBy(actor, stored), err
}

// StaffedWith lists those in which the actor was given a role and that have a problem, the latest to end first.
func (s *Service) StaffedWith(ctx context.Context, actor access.Actor, problemID int64) ([]access.Contest, error) {
	stored, err := s.Store.StaffedContestsWith(ctx, actor.ID, problemID)
	return asSeenBy(actor, stored), err
}
