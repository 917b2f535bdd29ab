package contestapi

import (
	"cmp"
	"iter"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// Every contest has these groups, besides those that its teams were imported with.
const (
	officialGroup   = "official"
	unofficialGroup = "unofficial"
)

// groups takes no scope, since a group stays while any entrant is in it.
func (v *view) groups(scope) (groups []object) {
	for _, id := range []string{officialGroup, unofficialGroup} {
		groups = append(groups, groupObject{identified: identified{id}, Name: v.Locale.Say("clics." + id)})
	}
	listed := map[string]bool{"": true}
	for _, e := range v.ledger.entrants {
		if !listed[e.group.ID] && !e.Disqualified && v.onlooker.Knows(&e.Participant) {
			listed[e.group.ID] = true
			groups = append(groups, e.group)
		}
	}
	return groups
}

func groupOf(p contest.Participant) string {
	if p.Official {
		return officialGroup
	}
	return unofficialGroup
}

// participants has those whom the reader may know of, as a scoreboard would show them.
func (v *view) participants(entrants []*entrant) iter.Seq[contest.Participant] {
	return func(yield func(contest.Participant) bool) {
		for _, e := range entrants {
			if !v.onlooker.Knows(&e.Participant) {
				continue
			}
			line := contest.Line{Row: contest.Row{Participant: e.Participant}}
			if !yield(v.contest.Censor(line).Participant) {
				return
			}
		}
	}
}

// organizations takes no scope, since a school stays while any entrant has it.
func (v *view) organizations(scope) (schools []object) {
	listed := map[string]bool{"": true}
	for p := range v.participants(v.ledger.entrants) {
		if !listed[p.School] {
			listed[p.School] = true
			id := identified{organizationID(p.School)}
			schools = append(schools, organizationObject{identified: id, Name: p.School, FormalName: p.School})
		}
	}
	return schools
}

// teams hides all who take no official rank, so that a client that ranks the rest finds our ranks.
func (v *view) teams(in scope) (teams []object) {
	for p := range v.participants(in.entrants) {
		e := v.ledger.entrant(p.ID)
		team := teamObject{
			identified:     identified{formatID(p.ID)},
			Name:           p.User,
			Label:          cmp.Or(e.label, formatID(p.ID)),
			DisplayName:    p.Name,
			OrganizationID: nullable(organizationID(p.School)),
			GroupIDs:       []string{},
			Hidden:         !p.Official || p.Disqualified,
		}
		if !p.Disqualified {
			team.GroupIDs = append(team.GroupIDs, groupOf(p))
		}
		if !p.Disqualified && e.group.ID != "" {
			team.GroupIDs = append(team.GroupIDs, e.group.ID)
		}
		teams = append(teams, team)
	}
	return teams
}

type member struct {
	id             int64
	username, name string
}

func membersOf(p contest.Participant) (members []member) {
	if !p.IsTeam {
		return []member{{id: p.Members[0], username: p.User, name: cmp.Or(p.Name, p.User)}}
	}
	for i, username := range p.Usernames {
		members = append(members, member{id: p.Members[i], username: username, name: p.MemberNames[i]})
	}
	return members
}

func (v *view) persons(in scope) (persons []object) {
	for p := range v.participants(in.entrants) {
		for _, m := range membersOf(p) {
			persons = append(persons, personObject{
				identified: identified{formatID(m.id)},
				Name:       m.name,
				Role:       "contestant",
				TeamIDs:    []string{formatID(p.ID)},
			})
		}
	}
	return persons
}

// accounts has the reader's, and for staff those of the entrants.
func (v *view) accounts(in scope) (accounts []object) {
	if v.Caller.SignedIn() {
		accounts = append(accounts, v.ownAccount())
	}
	if !v.onlooker.IsStaff {
		return accounts
	}
	for p := range v.participants(in.entrants) {
		for _, m := range membersOf(p) {
			if m.id != v.Caller.ID {
				accounts = append(accounts, entrantsAccount(m.id, m.username, p.ID))
			}
		}
	}
	return accounts
}

func entrantsAccount(userID int64, username string, participantID int64) accountObject {
	return accountObject{
		identified: identified{formatID(userID)},
		Username:   username,
		Type:       "team",
		TeamID:     nullable(formatID(participantID)),
		PersonID:   nullable(formatID(userID)),
	}
}

func (v *view) ownAccount() accountObject {
	account := accountObject{identified: identified{formatID(v.Caller.ID)}, Username: v.Caller.Username}
	if own := v.knownEntrant(v.onlooker.ParticipantID); own != nil && own.has(v.Caller.ID) {
		account = entrantsAccount(v.Caller.ID, v.Caller.Username, own.ID)
	}
	switch v.contest.Role {
	case access.Organiser:
		account.Type = "admin"
	case access.Judge:
		account.Type = "judge"
	case access.Runner:
		account.Type = cmp.Or(account.Type, "staff")
	}
	return account
}

func (e *entrant) has(userID int64) bool { return slices.Contains(e.Members, userID) }
