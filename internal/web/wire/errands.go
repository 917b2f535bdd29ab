package wire

import (
	"time"

	"quarry/internal/contest"
)

// Errand is what a balloon and a printout have in common.
type Errand struct {
	ID      string              `json:"id"`
	Entrant string              `json:"entrant" doc:"A team's name, or a person's."`
	School  string              `json:"school,omitempty"`
	Seat    string              `json:"seat,omitempty"`
	State   contest.ErrandState `json:"state" enum:"waiting,taken,delivered"`
	Runner  string              `json:"runner,omitempty" doc:"Who has taken or delivered it."`
}

// ErrandMove gives a balloon or a printout a state.
type ErrandMove struct {
	State contest.ErrandState `json:"state" enum:"waiting,taken,delivered" doc:"waiting puts it back, or undoes its delivery."`
}

// Balloon is an entrant's for one problem.
type Balloon struct {
	Errand
	Problem string `json:"problem"`
	Label   string `json:"label" doc:"Of the problem's column."`
	Colour  string `json:"colour,omitempty"`
	Minute  int    `json:"minute"`
	First   bool   `json:"first"`
	Revoked bool   `json:"revoked" doc:"It was taken or delivered, and is no longer due."`
}

// PrintRequest has either a source or a submission.
type PrintRequest struct {
	Source     string `json:"source,omitempty" doc:"At most 64 KiB, and 20 pages of 58 rows of 88 columns."`
	Name       string `json:"name,omitempty" doc:"Printed above a source."`
	Submission string `json:"submission,omitempty" doc:"The ID of one of the caller's or their team's in this contest."`
}

// Printout is a text that an entrant has asked for on paper.
type Printout struct {
	Errand
	User      string    `json:"user,omitempty" doc:"Who sent it."`
	Name      string    `json:"name,omitempty"`
	Pages     int       `json:"pages"`
	CreatedAt time.Time `json:"created_at"`
	Source    string    `json:"source,omitempty" doc:"Only when one is read by its ID."`
}
