package contest

import "time"

// ErrandState is how far a balloon or a printout has come.
type ErrandState string

// The states, in order.
const (
	Untaken   ErrandState = "waiting"
	Taken     ErrandState = "taken"
	Delivered ErrandState = "delivered"
)

// Errand is something that one runner carries to a participant.
type Errand struct {
	State    ErrandState
	RunnerID int64  // 0 while it is untaken, or if their account has gone
	Runner   string // their username
	MovedAt  time.Time
}

// Recipient is whom an errand is for.
type Recipient struct {
	ParticipantID int64
	Entrant       string // a team's name, or a person's
	School        string
	Seat          string
}

// SolvedBy is the ID of the attempt that solved it.
func (c Cell) SolvedBy() int64 { return c.solvedBy }
