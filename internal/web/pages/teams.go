package pages

import (
	"encoding/base64"
	"strings"
	"unicode"

	"quarry/internal/contest"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/site/teams"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func teamsPath(contestSlug string) string { return "/contests/" + contestSlug + "/teams" }

// teamFields is the form of a team as it is typed.
type teamFields struct {
	Name    string `json:"name"`
	Members string `json:"members"`
	School  string `json:"school"`
	Seat    string `json:"seat"`
}

func fieldsOfTeam(team contest.Team) teamFields {
	return teamFields{Name: team.Name, Members: strings.Join(team.Members, " "), School: team.School, Seat: team.Seat}
}

func (v *visit) teamFields() teamFields {
	return teamFields{
		Name:    v.PostForm("name"),
		Members: v.PostForm("members"),
		School:  v.PostForm("school"),
		Seat:    v.PostForm("seat"),
	}
}

func (f teamFields) fill(team *contest.Team) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;，；、", r) }
	team.Name = f.Name
	team.Members = strings.FieldsFunc(f.Members, isSeparator)
	team.School = f.School
	team.Seat = f.Seat
}

// teamsPage has a page of teams and the form of a new one, or one Team and its form.
type teamsPage struct {
	paging.Page[store.Entrant]
	Team   store.Entrant
	Fields teamFields
	// OffersMerge says that the form was refused for a member who has begun to compete alone.
	OffersMerge bool
}

func (s *Server) teams(v *visit) error { return s.showTeams(v, nil) }

// showTeams takes the reason why one of its forms was refused, or nil.
func (s *Server) showTeams(v *visit, reason error) error {
	found, err := s.site.Teams.List(v.ctx, v.actor, v.slug(), v.Query("search"), v.page())
	if err != nil {
		return err
	}
	if err := s.addKeptSecrets(v); err != nil {
		return err
	}
	return s.showTeamForm(v, "teams", v.locale.Say("teams.title"), teamsPage{Page: found}, reason)
}

func (s *Server) showTeamForm(v *visit, name, title string, page teamsPage, reason error) error {
	s.addContestBar(v, v.slug())
	if reason == nil {
		return s.show(v, name, title, page)
	}
	page.Fields = v.teamFields()
	page.OffersMerge = httpx.Explain(reason).Code == "competing_alone"
	return s.showRefused(v, reason, name, title, page)
}

func (s *Server) createTeam(v *visit) error {
	var team contest.Team
	v.teamFields().fill(&team)
	saved, err := s.site.Teams.Create(v.ctx, v.actor, v.slug(), team, v.PostForm("merge") != "")
	if err != nil {
		return s.showTeams(v, err)
	}
	return confirmTeam(v, "teams.created", saved)
}

func confirmTeam(v *visit, message string, saved teams.Saved) error {
	v.confirm(message, "Name", saved.Name)
	if len(saved.Absorbed) > 0 {
		v.confirm("teams.absorbed", "Users", strings.Join(saved.Absorbed, ", "))
	}
	return v.redirect(teamsPath(v.slug()))
}

func (s *Server) team(v *visit) error { return s.showTeam(v, nil) }

func (s *Server) showTeam(v *visit, reason error) error {
	team, err := s.site.Teams.Get(v.ctx, v.actor, v.slug(), v.id())
	if err != nil {
		return err
	}
	page := teamsPage{Team: team, Fields: fieldsOfTeam(team.Team)}
	if reason == nil {
		v.showsForEditing(page.Fields)
	}
	return s.showTeamForm(v, "team", team.Name, page, reason)
}

func (s *Server) changeTeam(v *visit) error {
	takeTyped := keepingOthersChanges(v, func(fields *teamFields) error {
		*fields = v.teamFields()
		return nil
	})
	edit := func(team *contest.Team) error {
		fields := fieldsOfTeam(*team)
		if err := takeTyped(&fields); err != nil {
			return err
		}
		fields.fill(team)
		return nil
	}
	saved, err := s.site.Teams.Change(v.ctx, v.actor, v.slug(), v.id(), v.PostForm("merge") != "", edit)
	if err != nil {
		return s.showTeam(v, err)
	}
	return confirmTeam(v, "teams.saved", saved)
}

func (s *Server) removeTeam(v *visit) error {
	team, err := s.site.Teams.Remove(v.ctx, v.actor, v.slug(), v.id())
	if err != nil {
		return err
	}
	v.confirm("teams.removed", "Name", team.Name)
	return v.redirect(teamsPath(v.slug()))
}

// teamImportPage is a preview.
type teamImportPage struct {
	teams.Imported
	Request teams.ImportRequest
	Counts  map[string]int // of teams, by action
	// OffersMerge says that a team is skipped for a member who has begun to compete alone.
	OffersMerge bool
}

// Base64 is how a preview's form sends a file again.
func (teamImportPage) Base64(content []byte) string {
	return base64.StdEncoding.EncodeToString(content)
}

// HasWork reports whether applying it could change anything.
func (p teamImportPage) HasWork() bool {
	return len(p.Rows) > p.Counts[string(teams.Skip)] || p.Groups+p.Organizations > 0
}

func (s *Server) startTeamImport(v *visit, request teams.ImportRequest) error {
	upload, err := s.site.Enrolment.StartTeams(v.ctx, v.actor, v.slug(), request)
	if err != nil {
		return err
	}
	return v.redirect(rosterPath(upload.ID))
}

func (s *Server) importTeams(v *visit) error {
	request, err := httpx.FormTeams(v.Context)
	if err != nil {
		return s.showTeams(v, err)
	}
	if request.Apply {
		return s.startTeamImport(v, request)
	}
	imported, err := s.site.Teams.Import(v.ctx, v.actor, v.slug(), request)
	if refusal.Is(err, refusal.KindInvalid) || refusal.Is(err, refusal.KindTooLarge) {
		return s.showTeams(v, err)
	}
	if err != nil {
		return err
	}
	page := teamImportPage{Imported: imported, Request: request, Counts: map[string]int{}}
	for _, row := range imported.Rows {
		page.Counts[string(row.Action)]++
		page.OffersMerge = page.OffersMerge || (row.Fault != nil && row.Fault.Code == "competing_alone")
	}
	s.addContestBar(v, v.slug())
	return s.show(v, "team-import", v.locale.Say("teams.import"), page)
}
