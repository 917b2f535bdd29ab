package api

import (
	"quarry/internal/base/i18n"
	"quarry/internal/site/accounts"
	"quarry/internal/site/teams"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) importTeams(r request, in *SlugPath) (wire.TeamImport, error) {
	if err := httpx.ParseForm(r.Request); err != nil {
		return wire.TeamImport{}, err
	}
	request, err := httpx.FormTeams(r.Context)
	if err != nil {
		return wire.TeamImport{}, err
	}
	imported, err := s.site.Teams.Import(r.ctx, r.actor, in.Slug, request)
	if err != nil {
		return wire.TeamImport{}, err
	}
	locale := r.locale()
	newRow := func(row teams.ImportRow) wire.ImportedTeam { return newImportedTeam(row, locale) }
	newUnplaced := func(account teams.UnplacedAccount) wire.ImportRow {
		row := accounts.ImportRow{Person: account.Person, Action: accounts.Skip, Fault: account.Fault}
		return newImportRow(row, "", locale)
	}
	out := wire.TeamImport{
		Teams:         jsonList(imported.Rows, newRow),
		Unplaced:      jsonList(imported.Unplaced, newUnplaced),
		Ignored:       imported.Ignored,
		Encoding:      imported.Encoding,
		Groups:        imported.Groups,
		Organizations: imported.Organizations,
	}
	if imported.Warning != nil {
		out.Warning = imported.Warning.In(locale)
	}
	return out, nil
}

func newImportedTeam(row teams.ImportRow, locale i18n.Locale) wire.ImportedTeam {
	newMember := func(member teams.Member) wire.ImportedMember {
		out := wire.ImportedMember{
			Action:        string(member.Action),
			Username:      member.Username,
			Name:          member.Name,
			StudentNumber: member.StudentNumber,
			Password:      member.Password,
			KeepsPassword: member.KeepsPassword,
		}
		for _, doubt := range member.Doubts {
			out.Doubts = append(out.Doubts, doubt.In(locale))
		}
		if member.Fault != nil {
			out.Error = member.Fault.In(locale)
		}
		return out
	}
	team := wire.ImportedTeam{
		Sheet:      row.Sheet,
		Line:       row.Line,
		Action:     string(row.Action),
		Name:       row.Name,
		School:     row.School,
		Seat:       row.Seat,
		ExternalID: row.ExternalID,
		Label:      row.Label,
		Group:      row.GroupName,
		Members:    jsonList(row.People, newMember),
		Absorbed:   row.Absorbed,
		Leaving:    row.Leaving,
	}
	if row.Fault != nil {
		team.Error = row.Fault.In(locale)
	}
	return team
}
