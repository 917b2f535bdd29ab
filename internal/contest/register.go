package contest

import "maps"

// Register is what a registration system has said of a contest's teams, by its own IDs. It is kept, since the
// system's files refer to each other and may come one at a time.
type Register struct {
	Groups        map[string]Group
	Organizations map[string]string // their names
	Teams         map[string]RegisteredTeam
}

// Group is a category of teams.
type Group struct {
	Name   string
	Hidden bool
}

// RegisteredTeam becomes a participant once it has an account.
type RegisteredTeam struct {
	File           string
	Line           int
	Name           string
	DisplayName    string
	Label          string
	Location       string
	GroupID        string
	OrganizationID string
	Institution    string // its organization's name, if the file has that in place
	People         string // its members' names
	Hidden         bool
}

// NewRegister is empty.
func NewRegister() Register {
	return Register{Groups: map[string]Group{}, Organizations: map[string]string{}, Teams: map[string]RegisteredTeam{}}
}

// Add replaces what has the same IDs.
func (r Register) Add(newer Register) {
	maps.Copy(r.Groups, newer.Groups)
	maps.Copy(r.Organizations, newer.Organizations)
	maps.Copy(r.Teams, newer.Teams)
}

// Size is the length of its longest list.
func (r Register) Size() int { return max(len(r.Groups), len(r.Organizations), len(r.Teams)) }
