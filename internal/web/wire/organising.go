package wire

import "time"

// ContestStaffMember is a user with a role in a contest.
type ContestStaffMember struct {
	Username string `json:"username"`
	Name     string `json:"name,omitempty"`
	Role     string `json:"role" enum:"organiser,judge,runner"`
}

// ContestStaffChange is the body that gives a user a role in a contest.
type ContestStaffChange struct {
	Role string `json:"role" enum:"organiser,judge,runner"`
}

// ContestCopy says how a copy differs from its original. It is always a draft.
type ContestCopy struct {
	Slug     string     `json:"slug"`
	Title    string     `json:"title,omitempty" doc:"By default the original's."`
	StartsAt *time.Time `json:"starts_at,omitempty" doc:"By default whole weeks later. The end and the freeze move with it."`
	Entrants bool       `json:"entrants,omitempty" doc:"Whether it gets the entrants and teams that are not disqualified."`
}

// LaterRound is one that excludes or admits a contest's qualifiers, or those of another such round.
type LaterRound struct {
	Slug      string `json:"slug"`
	Finalised bool   `json:"finalised" doc:"If so, reopening the contest reopens this too."`
}
