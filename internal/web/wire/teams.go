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
