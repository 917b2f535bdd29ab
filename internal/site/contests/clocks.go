package contests

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
)

// Start begins the actor's personal window, which is also that of their teammates. Doing so again changes nothing.
func (s *Service) Start(ctx context.Context, actor access.Actor, slug string) error {
	c, err := s.Get(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := c.CheckStart(); err != nil || !c.AwaitsOwnStart() {
		return err
	}
	return s.Store.StartWindow(ctx, c.Participant.ID, c.Now)
}

// CheckStartVirtual says why the actor cannot begin a virtual run.
func (s *Service) CheckStartVirtual(ctx context.Context, c access.Contest) error {
	if err := c.CheckStartVirtual(nil); err != nil {
		return err
	}
	needed, err := s.Store.NeededElsewhere(ctx, c.ID)
	if err != nil {
		return err
	}
	return c.CheckStartVirtual(needed)
}

// StartVirtual begins the actor's virtual run, of which they have one. Doing so again while it lasts changes nothing.
func (s *Service) StartVirtual(ctx context.Context, actor access.Actor, slug string) (access.Contest, error) {
	c, err := s.Get(ctx, actor, slug)
	if err != nil {
		return access.Contest{}, err
	}
	if c.InVirtualRun() {
		return c, nil
	}
	if err := s.CheckStartVirtual(ctx, c); err != nil {
		return access.Contest{}, err
	}
	run := contest.Window{StartsAt: c.Now, EndsAt: c.Now.Add(c.VirtualLength())}
	if err := s.Store.StartVirtualRun(ctx, c.ID, actor.ID, run); err != nil {
		return access.Contest{}, err
	}
	return s.Get(ctx, actor, slug)
}

// SetExtraTime is for organisers. It replaces that of an entrant, or of their team.
func (s *Service) SetExtraTime(ctx context.Context, actor access.Actor, slug, username string, minutes int) error {
	c, err := s.GetToChange(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := CheckExtraTime(minutes); err != nil {
		return err
	}
	user, err := s.findEntrant(ctx, c, username)
	if err != nil {
		return err
	}
	theirs, err := s.Store.Contest(ctx, user.ID, c.Slug)
	if err != nil {
		return err
	}
	if theirs.Own == nil {
		return refusal.NotFound("no_such_entrant", "Name", user.Username)
	}
	if err := s.Store.SetExtraTime(ctx, c.ID, theirs.Own.ID, minutes); err != nil {
		return err
	}
	s.Audit.RecordChanges(ctx, actor, "extra time", c.Slug, fmt.Sprint(user.Username, " ", minutes), []changes.Change{
		changes.Set("user", user.Username),
		changes.Of("extra_minutes", theirs.Own.ExtraMinutes, minutes),
	})
	return nil
}

// CheckExtraTime refuses a number of minutes that nobody can be given.
func CheckExtraTime(minutes int) error {
	return refusal.CheckRange("extra_minutes", minutes, MaxMinutes)
}

// checkWindowsCanBegin refuses a change that would take what has been sent off the scoreboard, since nobody has
// started a window yet.
func (s *Service) checkWindowsCanBegin(ctx context.Context, form Form, old *contest.Contest) error {
	if old == nil || old.WindowMinutes > 0 || form.WindowMinutes == 0 {
		return nil
	}
	return s.checkHasNoWork(ctx, old.ID, "too_late_for_windows")
}

// checkHasNoWork refuses a contest that has submissions, with a code that says why.
func (s *Service) checkHasNoWork(ctx context.Context, contestID int64, code string) error {
	hasSubmissions, err := s.Store.HasSubmissions(ctx, contestID)
	if err != nil {
		return err
	}
	if hasSubmissions {
		return refusal.Conflict(code)
	}
	return nil
}

// releaseInterval is how often one process looks for problems that upsolving has come to open.
const releaseInterval = 2 * time.Second

// ReleaseUntilDone opens the problems of contests that have upsolving, as each comes due, until ctx ends.
func (s *Service) ReleaseUntilDone(ctx context.Context) {
	ticker := time.NewTicker(releaseInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := s.Store.ReleaseForUpsolving(ctx); err != nil {
			slog.DebugContext(ctx, "could not release problems for upsolving, and will try again", "error", err)
		}
	}
}
