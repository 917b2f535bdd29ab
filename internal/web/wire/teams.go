package wire

// TeamForm makes a team.
type TeamForm struct {
	Name    string   `json:"name" doc:"No other team's in the contest, and no other entrant's username."`
	Members []string `json:"members" doc:"1 to 10 usernames."`
	School  string   `json:"school,omitempty"`
	Seat    string   `json:"seat,omitempty"`
	Merge   bool     `json:"merge,omitempty" doc:"Takes in a member who has begun to compete alone, with what they have sent."`
}

// TeamChange changes only the fields that it has.
type TeamChange struct {
	Name    *string   `json:"name,omitempty"`
	Members *[]string `json:"members,omitempty" doc:"All of them. What one who leaves has sent stays with the team."`
	School  *string   `json:"school,omitempty"`
	Seat    *string   `json:"seat,omitempty"`
	Merge   bool      `json:"merge,omitempty" doc:"As in making a team."`
}

// Team is one in a contest.
type Team struct {
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	Members      []string `json:"members" nullable:"false"`
	School       string   `json:"school,omitempty"`
	Seat         string   `json:"seat,omitempty"`
	ExternalID   string   `json:"external_id,omitempty" doc:"In the files that it was imported from, as are label and group."`
	Label        string   `json:"label,omitempty"`
	Group        string   `json:"group,omitempty"`
	Official     bool     `json:"official"`
	Disqualified bool     `json:"disqualified"`
	Absorbed     []string `json:"absorbed,omitempty" doc:"In the answer to a change: the members who had been entered alone."`
}

// TeamImport is what an import of teams has done, or would.
type TeamImport struct {
	Teams         []ImportedTeam `json:"teams" nullable:"false"`
	Unplaced      []ImportRow    `json:"unplaced,omitempty" doc:"Accounts that are in no team, and are not imported."`
	Ignored       []string       `json:"ignored,omitempty" doc:"The columns, or the files of a zip, that were not read."`
	Encoding      string         `json:"encoding,omitempty" doc:"In which a file was read, if it was not Unicode."`
	Warning       string         `json:"warning,omitempty" doc:"If usernames would show student numbers on a public board."`
	Groups        int            `json:"groups,omitempty"`
	Organizations int            `json:"organizations,omitempty"`
}

// ImportedTeam is one that a file lists.
type ImportedTeam struct {
	Sheet      string           `json:"sheet,omitempty" doc:"Or the file, if the teams could be on several."`
	Line       int              `json:"line" doc:"In JSON, its place in the list."`
	Action     string           `json:"action" enum:"create,update,keep,wait,skip" doc:"wait keeps a team until a file of accounts gives it one."`
	Error      string           `json:"error,omitempty"`
	Name       string           `json:"name"`
	School     string           `json:"school,omitempty"`
	Seat       string           `json:"seat,omitempty"`
	ExternalID string           `json:"external_id,omitempty"`
	Label      string           `json:"label,omitempty"`
	Group      string           `json:"group,omitempty"`
	Members    []ImportedMember `json:"members" nullable:"false"`
	Absorbed   []string         `json:"absorbed,omitempty" doc:"The members who were entered alone."`
	Leaving    []string         `json:"leaving,omitempty" doc:"The members that the file drops."`
}

// ImportedMember is someone in such a team.
type ImportedMember struct {
	Action        string   `json:"action" enum:"create,update,take_over,keep,skip"`
	Error         string   `json:"error,omitempty"`
	Username      string   `json:"username"`
	Name          string   `json:"name,omitempty"`
	StudentNumber string   `json:"student_number,omitempty"`
	Password      string   `json:"password,omitempty" doc:"Of an account that has just been made."`
	KeepsPassword bool     `json:"keeps_password,omitempty" doc:"The account exists, so the file's password is not used."`
	Doubts        []string `json:"doubts,omitempty" doc:"Reasons to look at a member who is imported all the same."`
}
