package contest

// Team is what an organiser says of a participant that has a name of its own.
type Team struct {
	Name    string
	Members []string // usernames
	School  string
	Seat    string
	Origin
}

// Origin is what a registration system calls a team. Any of it may be "".
type Origin struct {
	ExternalID     string
	Label          string
	GroupID        string
	GroupName      string
	OrganizationID string
}
