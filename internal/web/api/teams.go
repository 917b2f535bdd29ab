package api

import (
	"cmp"
	"net/http"

	"quarry/internal/contest"
	"quarry/internal/site/teams"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerTeams() {
	route(s, guarded(post("/contests/{slug}/teams", "create-team", http.StatusCreated)), s.createTeam)
	route(s, guarded(get("/contests/{slug}/teams", "list-teams")), s.listTeams)
	route(s, guarded(get("/contests/{slug}/teams/{id}", "get-team")), s.getTeam)
	route(s, guarded(patch("/contests/{slug}/teams/{id}", "change-team")), s.changeTeam)
	routeAction(s, guarded(remove("/contests/{slug}/teams/{id}", "remove-team")), s.removeTeam)
	importTeams := guarded(post("/contests/{slug}/teams/import", "import-teams", http.StatusOK))
	route(s, importTeams, s.importTeams)
	s.describeForm(importTeams, []string{"apply", "merge", "encoding"}, []string{"file"})
}

// ItemPath names something that belongs to a contest.
type ItemPath struct {
	SlugPath
	IDPath
}

type createTeamInput struct {
	SlugPath
	Body wire.TeamForm
}

func (s server) createTeam(r request, in *createTeamInput) (wire.Team, error) {
	team := contest.Team{Name: in.Body.Name, Members: in.Body.Members, School: in.Body.School, Seat: in.Body.Seat}
	saved, err := s.site.Teams.Create(r.ctx, r.actor, in.Slug, team, in.Body.Merge)
	if err != nil {
		return wire.Team{}, err
	}
	return newSavedTeam(saved), nil
}

func (s server) listTeams(r request, in *listEntriesInput) (wire.List[wire.Team], error) {
	page, err := s.site.Teams.List(r.ctx, r.actor, in.Slug, in.Search, in.page())
	if err != nil {
		return wire.List[wire.Team]{}, err
	}
	return pageOf(page, newTeam), nil
}

func (s server) getTeam(r request, in *ItemPath) (wire.Team, error) {
	team, err := s.site.Teams.Get(r.ctx, r.actor, in.Slug, in.id())
	if err != nil {
		return wire.Team{}, err
	}
	return newTeam(team), nil
}

type changeTeamInput struct {
	ItemPath
	Body wire.TeamChange
}

func (s server) changeTeam(r request, in *changeTeamInput) (wire.Team, error) {
	edit := func(team *contest.Team) error {
		team.Name = *cmp.Or(in.Body.Name, &team.Name)
		team.Members = *cmp.Or(in.Body.Members, &team.Members)
		team.School = *cmp.Or(in.Body.School, &team.School)
		team.Seat = *cmp.Or(in.Body.Seat, &team.Seat)
		return nil
	}
	saved, err := s.site.Teams.Change(r.ctx, r.actor, in.Slug, in.id(), in.Body.Merge, edit)
	if err != nil {
		return wire.Team{}, err
	}
	return newSavedTeam(saved), nil
}

func (s server) removeTeam(r request, in *ItemPath) error {
	_, err := s.site.Teams.Remove(r.ctx, r.actor, in.Slug, in.id())
	return err
}

func newTeam(team store.Entrant) wire.Team {
	return wire.Team{
		ID:           httpx.FormatID(team.ID),
		Name:         team.Name,
		Members:      team.Members,
		School:       team.School,
		Seat:         team.Seat,
		ExternalID:   team.ExternalID,
		Label:        team.Label,
		Group:        team.GroupName,
		Official:     team.Official,
		Disqualified: team.Disqualified,
	}
}

func newSavedTeam(saved teams.Saved) wire.Team {
	team := newTeam(saved.Entrant)
	team.Absorbed = saved.Absorbed
	return team
}
