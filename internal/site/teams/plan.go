package teams

import (
	"slices"
	"strings"
	"unicode"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// MaxMembers is the most that a team may have.
const MaxMembers = 10

// tidy leaves no stray space, so that two names which look the same are the same.
func tidy(team contest.Team) contest.Team {
	for _, text := range []*string{&team.Name, &team.School, &team.Seat} {
		*text = strings.Join(strings.Fields(*text), " ")
	}
	team.Members = slices.Clone(team.Members)
	for i, member := range team.Members {
		team.Members[i] = access.CleanUsername(member)
	}
	return team
}

// checkTeam refuses what is wrong with a team whatever else the contest has.
func checkTeam(team contest.Team) error {
	if team.Name == "" {
		return refusal.MissingField("name")
	}
	if strings.ContainsFunc(team.Name, isInvisible) {
		return refusal.Invalid("invisible_in_team_name")
	}
	lines := []struct{ field, text string }{
		{"name", team.Name}, {"school", team.School}, {"seat", team.Seat}, {"id", team.ExternalID},
		{"label", team.Label}, {"group", team.GroupID}, {"group", team.GroupName}, {"school", team.OrganizationID},
	}
	for _, line := range lines {
		if err := refusal.CheckLine(line.field, line.text); err != nil {
			return err
		}
	}
	if len(team.Members) == 0 || len(team.Members) > MaxMembers {
		return refusal.Invalid("team_size", "Max", MaxMembers)
	}
	keys := keysOf(team.Members)
	for i, key := range keys {
		if slices.Index(keys, key) < i {
			return refusal.Invalid("repeated_member", "User", refusal.Quote(team.Members[i]))
		}
	}
	return nil
}

// isInvisible leaves out the two joiners, which emoji and some scripts need.
func isInvisible(r rune) bool {
	return unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r)
}

func keysOf(usernames []string) []string {
	keys := make([]string, len(usernames))
	for i, username := range usernames {
		keys[i] = access.UsernameKey(username)
	}
	return keys
}

// lineup is the entrants of a contest that some changes affect, as they will be after those that it has accepted.
type lineup struct {
	byID         map[int64]*store.Entrant
	byExternalID map[string]*store.Entrant
	byName       map[string]*store.Entrant // teams, by key
	byMember     map[string]*store.Entrant // by key
}

func newLineup(entrants []store.Entrant) lineup {
	l := lineup{
		byID:         map[int64]*store.Entrant{},
		byExternalID: map[string]*store.Entrant{},
		byName:       map[string]*store.Entrant{},
		byMember:     map[string]*store.Entrant{},
	}
	for _, entrant := range entrants {
		l.byID[entrant.ID] = &entrant
		l.index(&entrant)
	}
	return l
}

func (l lineup) index(entrant *store.Entrant) {
	if entrant.Name != "" {
		l.byName[access.UsernameKey(entrant.Name)] = entrant
	}
	if entrant.ExternalID != "" {
		l.byExternalID[entrant.ExternalID] = entrant
	}
	for _, key := range keysOf(entrant.Members) {
		l.byMember[key] = entrant
	}
}

// release frees the members that a change drops.
func (l lineup) release(change store.TeamChange) {
	old := l.byID[change.ID]
	if old == nil {
		return
	}
	kept := keysOf(change.Members)
	for _, key := range keysOf(old.Members) {
		if !slices.Contains(kept, key) && l.byMember[key] == old {
			delete(l.byMember, key)
		}
	}
}

// accept completes a change with the entries that it absorbs, or says why the contest has no place for it. Only
// with merge does it absorb someone who has begun to compete.
func (l lineup) accept(change store.TeamChange, merge bool) (store.TeamChange, error) {
	self := l.byID[change.ID] // nil for a new team
	if err := l.checkName(change.Team, self); err != nil {
		return change, err
	}
	change.Absorbed = nil
	for _, member := range change.Members {
		entrant := l.byMember[access.UsernameKey(member)]
		if entrant == nil || entrant == self {
			continue
		}
		if err := checkAbsorb(member, *entrant, merge); err != nil {
			return change, err
		}
		change.Absorbed = append(change.Absorbed, *entrant)
	}
	l.index(&store.Entrant{ID: change.ID, Team: change.Team})
	return change, nil
}

// checkName lets a team have the username of its own member, which can be mistaken for nobody else.
func (l lineup) checkName(team contest.Team, self *store.Entrant) error {
	name := access.UsernameKey(team.Name)
	if other := l.byName[name]; other != nil && other != self {
		return refusal.Conflict("team_name_taken", "Team", refusal.Quote(other.Name))
	}
	members := keysOf(team.Members)
	if other := l.byMember[name]; other != nil && other != self && !slices.Contains(members, name) {
		return refusal.Conflict("team_name_is_username", "Team", refusal.Quote(team.Name))
	}
	for _, member := range members {
		if other := l.byName[member]; other != nil && other != self && l.byMember[member] != other {
			return refusal.Conflict("username_is_team_name", "User", refusal.Quote(other.Name))
		}
	}
	return nil
}

func checkAbsorb(member string, entrant store.Entrant, merge bool) error {
	user := refusal.Quote(member)
	switch {
	case entrant.Name != "":
		return refusal.Conflict("in_another_team", "User", user, "Team", refusal.Quote(entrant.Name))
	case entrant.Disqualified:
		return refusal.Conflict("member_disqualified", "User", user)
	case !merge && (entrant.Submissions > 0 || entrant.OwnStart != nil):
		return refusal.Conflict("competing_alone", "User", user, "N", entrant.Submissions)
	default:
		return nil
	}
}
