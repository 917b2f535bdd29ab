package contest

import (
	"slices"
	"time"
)

// Participant is whoever has one row of a scoreboard. A submission to a contest names its participant.
type Participant struct {
	ID      int64
	Members []int64 // users
	Identity
	OwnClock

	Official     bool
	Disqualified bool
	// Qualified is fixed when the contest is finalised.
	Qualified bool
	// QualifiedEarlier is in a round that this one excludes, and so takes no qualifying place here.
	QualifiedEarlier bool
}

// Identity is what a scoreboard calls a participant.
type Identity struct {
	User          string // unique in the contest
	Name          string
	School        string
	StudentNumber string
}

// OwnClock is a participant's own times. Each takes the place of the contest's, unless it is nil.
type OwnClock struct {
	OwnStart *time.Time
	OwnEnd   *time.Time
}

// WindowIn is the time in which the participant's submissions count, in a contest that has some times.
func (c OwnClock) WindowIn(contest Window) Window {
	window := contest
	if c.OwnStart != nil {
		window.StartsAt = *c.OwnStart
	}
	if c.OwnEnd != nil {
		window.EndsAt = *c.OwnEnd
	}
	return window
}

// looksLike reports whether a scoreboard has no reason to tell the two apart.
func (p Participant) looksLike(other Participant) bool {
	return p.Identity == other.Identity &&
		slices.Equal(p.Members, other.Members) &&
		p.Official == other.Official &&
		p.Qualified == other.Qualified &&
		p.QualifiedEarlier == other.QualifiedEarlier
}
