package contest

import (
	"slices"
	"time"
)

// Participant is whoever has one row of a scoreboard. A submission to a contest names its participant.
type Participant struct {
	ID      int64
	Members []int64 // users
	// Usernames are those of a team's members. Anyone else has none.
	Usernames []string
	// MemberNames has for each of those their name, or with none their username.
	MemberNames []string
	Identity
	OwnClock
	// Virtual marks a run after the end, which is on no scoreboard but its runner's.
	Virtual bool

	Official     bool
	Disqualified bool
	// Qualified is fixed when the contest is finalised.
	Qualified bool
	// QualifiedEarlier is in a round that this one excludes, and so takes no qualifying place here.
	QualifiedEarlier bool
	// Disabled says that the account of every member is. It then has no qualifying place.
	Disabled bool
	Place    Place

	Overrides Overrides
}

// Identity is what a scoreboard calls a participant.
type Identity struct {
	User          string // a username, or a team's name
	IsTeam        bool
	Seat          string
	Name          string
	School        string
	StudentNumber string
}

// OwnClock is how a participant's times differ from the contest's.
type OwnClock struct {
	// OwnStart is when they began a personal window or a virtual run, or nil.
	OwnStart *time.Time
	// OwnEnd is a virtual run's, or nil.
	OwnEnd       *time.Time
	ExtraMinutes int
}

// WindowIn is the time in which the participant's submissions count. A personal window that has not been
// started is empty, and lies at the last moment at which it could be.
func (c OwnClock) WindowIn(contest Schedule) Window {
	if c.OwnStart != nil && c.OwnEnd != nil {
		return Window{StartsAt: *c.OwnStart, EndsAt: *c.OwnEnd}
	}
	extra := minutes(c.ExtraMinutes)
	latestEnd := contest.Closes().Add(extra)
	switch {
	case contest.WindowMinutes == 0:
		return Window{StartsAt: contest.StartsAt, EndsAt: latestEnd}
	case c.OwnStart == nil:
		return Window{StartsAt: latestEnd, EndsAt: latestEnd}
	}
	// The contest may have been moved since they started.
	start := slices.MaxFunc([]time.Time{*c.OwnStart, contest.StartsAt}, time.Time.Compare)
	end := slices.MinFunc([]time.Time{start.Add(minutes(contest.WindowMinutes) + extra), latestEnd}, time.Time.Compare)
	return Window{StartsAt: start, EndsAt: end}
}

// DeadlineIn is when the participant's work begins to be late. Without late work, that is the end of their window.
func (c OwnClock) DeadlineIn(contest Schedule) time.Time {
	if contest.LateUntil == nil {
		return c.WindowIn(contest).EndsAt
	}
	return contest.EndsAt.Add(minutes(c.ExtraMinutes))
}

func (c OwnClock) hasTimesOf(other OwnClock) bool {
	same := func(a, b *time.Time) bool { return a == b || (a != nil && b != nil && a.Equal(*b)) }
	return same(c.OwnStart, other.OwnStart) && same(c.OwnEnd, other.OwnEnd) && c.ExtraMinutes == other.ExtraMinutes
}

// looksLike reports whether a scoreboard has no reason to tell the two apart.
func (p Participant) looksLike(other Participant) bool {
	return p.Identity == other.Identity &&
		slices.Equal(p.Members, other.Members) &&
		slices.Equal(p.Usernames, other.Usernames) &&
		p.hasTimesOf(other.OwnClock) &&
		slices.Equal(p.MemberNames, other.MemberNames) &&
		p.Official == other.Official &&
		p.Qualified == other.Qualified &&
		p.Disabled == other.Disabled &&
		p.QualifiedEarlier == other.QualifiedEarlier
}
