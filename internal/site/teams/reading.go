package teams

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/site/registration"
	"quarry/internal/site/roster"
	"quarry/internal/store"
)

// reading is what an import's files say.
type reading struct {
	roster.Teams
	// The rest is only from a registration system's files.
	register contest.Register
	unplaced []UnplacedAccount
}

// UnplacedAccount is one in a registration system's files that is not imported.
type UnplacedAccount struct {
	roster.Person
	Fault *refusal.Error
}

func (s *Service) read(ctx context.Context, c access.Contest, request ImportRequest) (reading, error) {
	switch {
	case len(request.Files) == 0:
		return reading{}, refusal.MissingField("file")
	case len(request.Files) > MaxFiles:
		return reading{}, refusal.TooLarge("too_many_team_files", "Max", MaxFiles)
	case slices.ContainsFunc(request.Files, registration.Is):
		return s.readRegistration(ctx, c, request)
	case len(request.Files) > 1:
		return reading{}, refusal.Invalid("one_roster")
	}
	listed, err := roster.ReadTeams(request.Files[0].Content, request.Encoding)
	people := 0
	for _, team := range listed.Teams {
		people += max(1, len(team.People))
	}
	switch {
	case errors.Is(err, textenc.ErrUnknownEncoding):
		return reading{}, refusal.Invalid("unknown_encoding")
	case errors.Is(err, roster.ErrNoHeader):
		return reading{}, refusal.Invalid("no_team_header")
	case errors.Is(err, sheet.ErrTooLong) || people > roster.MaxPeople:
		return reading{}, refusal.TooLarge("too_many_rows", "Max", roster.MaxPeople)
	case err != nil:
		return reading{}, refusal.Invalid("bad_sheet")
	case len(listed.Teams) == 0:
		return reading{}, refusal.Invalid("no_teams_listed")
	}
	return reading{Teams: listed}, nil
}

// readRegistration lists the teams that the files describe, give an account, or name a group or a school of.
func (s *Service) readRegistration(ctx context.Context, c access.Contest, request ImportRequest) (reading, error) {
	sent, err := registration.Read(request.Files, request.Encoding)
	if err != nil {
		return reading{}, err
	}
	register, err := s.Store.Register(ctx, c.ID)
	if err != nil {
		return reading{}, err
	}
	register.Add(sent.Register)
	if register.Size() > roster.MaxPeople {
		return reading{}, refusal.TooLarge("too_many_rows", "Max", roster.MaxPeople)
	}
	imported, err := s.Store.ImportedTeams(ctx, c.ID)
	if err != nil {
		return reading{}, err
	}
	entered := map[string]store.Entrant{}
	for _, team := range imported {
		entered[team.ExternalID] = team
	}

	read := reading{Teams: roster.Teams{Ignored: sent.Ignored, Encoding: sent.Encoding}, register: sent.Register}
	people := read.placeAccounts(sent.Accounts, register)
	shown := displayNames(register)
	for _, id := range idsInOrder(sent, register) {
		old, isEntered := entered[id]
		_, isSent := sent.Teams[id]
		_, hasSentGroup := sent.Groups[old.GroupID]
		_, hasSentSchool := sent.Organizations[old.OrganizationID]
		if !isSent && len(people[id]) == 0 && !hasSentGroup && !hasSentSchool {
			continue
		}
		team := registeredTeam(register, id, shown[id])
		if isEntered && !isSent { // It may have been corrected since its file came.
			team.Name, team.Seat = old.Name, old.Seat
			if !hasSentSchool {
				team.School = old.School
			}
		}
		team.People = withMembers(people[id], old.Members, team.School)
		if names := register.Teams[id].People; len(team.People) == 1 && refusal.CheckLine("name", names) == nil {
			team.People[0].Name = cmp.Or(names, team.People[0].Name)
		}
		read.Teams.Teams = append(read.Teams.Teams, team)
	}
	return read, nil
}

// placeAccounts returns them by their teams' IDs. A file never makes anyone staff.
func (r *reading) placeAccounts(accounts []registration.Account, register contest.Register) map[string][]roster.Person {
	people := map[string][]roster.Person{}
	for _, account := range accounts {
		id, found := account.TeamIn(register)
		unplaced := UnplacedAccount{Person: account.Person}
		unplaced.Password = ""
		switch {
		case cmp.Or(account.Type, "team") != "team":
			unplaced.Fault = refusal.Invalid("not_a_team_account", "Type", refusal.Quote(account.Type))
		case !found:
			unplaced.Fault = refusal.Invalid("account_has_no_team")
		default:
			people[id] = append(people[id], account.Person)
			continue
		}
		r.unplaced = append(r.unplaced, unplaced)
	}
	return people
}

// idsInOrder has those that were sent first, as their files list them.
func idsInOrder(sent registration.Sent, register contest.Register) []string {
	earlier := slices.DeleteFunc(slices.Collect(maps.Keys(register.Teams)), func(id string) bool {
		_, isSent := sent.Teams[id]
		return isSent
	})
	slices.SortFunc(earlier, func(a, b string) int {
		return cmp.Or(cmp.Compare(register.Teams[a].Line, register.Teams[b].Line), cmp.Compare(a, b))
	})
	return slices.Concat(sent.Order, earlier)
}

// displayNames has those that are one team's alone, by its ID. Often they are only the school's name.
func displayNames(register contest.Register) map[string]string {
	uses := map[string]int{}
	for _, team := range register.Teams {
		uses[team.DisplayName]++
	}
	names := map[string]string{}
	for id, team := range register.Teams {
		if uses[team.DisplayName] == 1 {
			names[id] = team.DisplayName
		}
	}
	return names
}

func registeredTeam(register contest.Register, id, displayName string) roster.Team {
	team := register.Teams[id]
	group := register.Groups[team.GroupID]
	return roster.Team{
		Team: contest.Team{
			Name:   cmp.Or(displayName, team.Name),
			School: cmp.Or(register.Organizations[team.OrganizationID], team.Institution),
			Seat:   cmp.Or(team.Location, team.Label),
			Origin: contest.Origin{
				ExternalID:     id,
				Label:          team.Label,
				GroupID:        team.GroupID,
				GroupName:      group.Name,
				OrganizationID: team.OrganizationID,
			},
		},
		Sheet:      team.File,
		Line:       team.Line,
		Unofficial: team.Hidden || group.Hidden,
	}
}

// withMembers adds those that a team has, since a file of accounts need not list them all.
func withMembers(sent []roster.Person, members []string, school string) []roster.Person {
	listed := map[string]bool{}
	for i := range sent {
		sent[i].School = school
		listed[access.UsernameKey(sent[i].Username)] = true
	}
	for _, member := range members {
		if !listed[access.UsernameKey(member)] {
			sent = append(sent, roster.Person{Username: member})
		}
	}
	return sent
}
