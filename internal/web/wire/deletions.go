package wire

// Deletion says what would go with a problem, a contest or an account.
type Deletion struct {
	Losses
	NeededBy []string `json:"needed_by" nullable:"false" doc:"The contests that depend on it."`
	Obstacle string   `json:"obstacle,omitempty" doc:"Why it cannot be deleted now."`
}

// Losses leaves out what there is none of.
type Losses struct {
	Submissions   int `json:"submissions,omitempty"`
	People        int `json:"people,omitempty" doc:"Who sent those."`
	Versions      int `json:"versions,omitempty"`
	Listings      int `json:"listings,omitempty" doc:"The lists that would lose the problem."`
	Participants  int `json:"participants,omitempty"`
	Accounts      int `json:"accounts,omitempty" doc:"That a rehearsal made."`
	Students      int `json:"students,omitempty" doc:"Of a class. They keep their accounts."`
	Messages      int `json:"messages,omitempty"`
	Entries       int `json:"entries,omitempty" doc:"The scoreboards that would lose the account."`
	OwnedProblems int `json:"owned_problems,omitempty" doc:"They would pass to the caller."`
	OwnedLists    int `json:"owned_lists,omitempty" doc:"They would pass to the caller."`
}
