package contests

import (
	"context"
	"errors"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// RemoveParticipant is for organisers. It takes out an entrant who has submitted nothing and is in no team.
func (s *Service) RemoveParticipant(ctx context.Context, actor access.Actor, slug, username string) error {
	c, err := s.GetToChangePeople(ctx, actor, slug)
	if err != nil {
		return err
	}
	user, err := s.findUser(ctx, username)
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
	if theirs.Own.IsTeam {
		return refusal.Conflict("entered_with_team", "Name", user.Username, "Team", refusal.Quote(theirs.Own.User))
	}
	err = s.Store.RemoveParticipant(ctx, c.ID, theirs.Own.ID)
	switch {
	case errors.Is(err, store.ErrHasSubmissions):
		return refusal.Conflict("entrant_has_submitted", "Name", user.Username)
	case errors.Is(err, store.ErrFinalised):
		return refusal.Conflict("finalised")
	case err != nil:
		return err
	}
	s.Audit.Record(ctx, actor, "remove entry", c.Slug, user.Username)
	return nil
}

// EntryTies says, by ID, what limits the changes to some participants that Participants has returned.
func (s *Service) EntryTies(
	ctx context.Context, participants []contest.Participant,
) (map[int64]store.EntryTies, error) {
	found, err := s.Store.EntryTies(ctx, participants)
	if err != nil {
		return nil, err
	}
	byID := map[int64]store.EntryTies{}
	for _, ties := range found {
		byID[ties.ID] = ties
	}
	return byID, nil
}

// NumberedEntrants counts, for its staff, the entrants whose usernames give their student numbers away.
func (s *Service) NumberedEntrants(ctx context.Context, c access.Contest) (int, error) {
	if err := c.CheckStaff(); err != nil {
		return 0, err
	}
	return s.Store.CountNumberedEntrants(ctx, c.ID)
}

// AllWarnings adds to Warnings those that depend on a contest's entrants.
func (s *Service) AllWarnings(ctx context.Context, c access.Contest) ([]*refusal.Error, error) {
	warnings := Warnings(c)
	if !c.IsOrganiser() {
		return warnings, nil
	}
	if c.Finalised {
		disabled, err := s.Store.DisabledQualifiers(ctx, c.ID)
		if err != nil {
			return nil, err
		}
		if disabled > 0 {
			warnings = append(warnings, refusal.Conflict("disabled_qualifiers", "N", disabled))
		}
	}
	if c.Board != contest.Anyone || c.IsForClass() {
		return warnings, nil
	}
	numbered, err := s.NumberedEntrants(ctx, c)
	if err != nil {
		return nil, err
	}
	if numbered > 0 {
		warnings = append(warnings, PublicNumbers(c, numbered))
	}
	return warnings, nil
}

// PublicNumbers warns that a contest's scoreboard shows anyone the student numbers of some of its entrants.
func PublicNumbers(c access.Contest, entrants int) *refusal.Error {
	return refusal.Conflict("public_numbers", "Slug", c.Slug, "N", entrants)
}
