package store

import (
	"context"
	"errors"

	"quarry/internal/contest"
)

// storedRegister is a row of registers.
type storedRegister struct {
	Groups        map[string]storedTeamGroup
	Organizations map[string]string
	Teams         map[string]storedRegisteredTeam
}

type storedTeamGroup struct {
	Name   string `json:"name"`
	Hidden bool   `json:"hidden"`
}

type storedRegisteredTeam struct {
	File           string `json:"file"`
	Line           int    `json:"line"`
	Name           string `json:"name"`
	DisplayName    string `json:"display_name"`
	Label          string `json:"label"`
	Location       string `json:"location"`
	GroupID        string `json:"group_id"`
	OrganizationID string `json:"organization_id"`
	Institution    string `json:"institution"`
	People         string `json:"people"`
	Hidden         bool   `json:"hidden"`
}

// Register is empty for a contest that has had no such files.
func (s *Store) Register(ctx context.Context, contestID int64) (contest.Register, error) {
	stored, err := one[storedRegister](ctx, s.pool, `
		SELECT groups, organizations, teams FROM registers WHERE contest_id = $1`, contestID)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return contest.Register{}, err
	}
	register := contest.NewRegister()
	register.Add(contest.Register{Organizations: stored.Organizations})
	for id, group := range stored.Groups {
		register.Groups[id] = contest.Group(group)
	}
	for id, team := range stored.Teams {
		register.Teams[id] = contest.RegisteredTeam(team)
	}
	return register, nil
}

// addToRegister is contest.Register.Add.
func addToRegister(ctx context.Context, q querier, contestID int64, newer contest.Register) error {
	if newer.Size() == 0 {
		return nil
	}
	groups, teams := map[string]storedTeamGroup{}, map[string]storedRegisteredTeam{}
	for id, group := range newer.Groups {
		groups[id] = storedTeamGroup(group)
	}
	for id, team := range newer.Teams {
		teams[id] = storedRegisteredTeam(team)
	}
	return exec(ctx, q, `
		INSERT INTO registers AS r (contest_id, groups, organizations, teams) VALUES ($1, $2, $3, $4)
		ON CONFLICT (contest_id) DO UPDATE
		SET groups = r.groups || $2, organizations = r.organizations || $3, teams = r.teams || $4`,
		contestID, groups, newer.Organizations, teams)
}

// ImportedTeams lists those that have an external ID.
func (s *Store) ImportedTeams(ctx context.Context, contestID int64) ([]Entrant, error) {
	return all[Entrant](ctx, s.pool, selectEntrants+`AND pt.external_id <> '' ORDER BY pt.id`, contestID)
}
