package wire

import "time"

// SimilarityRequest starts a search for copies.
type SimilarityRequest struct {
	With []string `json:"with,omitempty" doc:"Up to 20 other contests to compare with, of which the caller is staff."`
}

// SimilarityState is how the search for copies stands, of the runs that the caller may know of.
type SimilarityState struct {
	Status string            `json:"status" enum:"none,queued,running,done,failed" doc:"Of the latest run."`
	Error  string            `json:"error,omitempty" doc:"Why it failed."`
	Report *SimilarityReport `json:"report,omitempty" doc:"The latest run that is done, which the items are from."`
}

// SimilarityReport says what a run covered.
type SimilarityReport struct {
	StartedAt        time.Time           `json:"started_at"`
	With             []string            `json:"with" nullable:"false"`
	SubmissionsSince int                 `json:"submissions_since" doc:"Those that came too late for it."`
	Compared         int                 `json:"compared"`
	PassedOver       int                 `json:"passed_over" doc:"Submissions beyond a participant's ten to a problem."`
	Unread           int                 `json:"unread" doc:"Sources that are too long, or can be lexed in two ways."`
	FirstUnread      []string            `json:"first_unread" nullable:"false" doc:"The IDs of up to 100 of those."`
	PairsLeftOut     int                 `json:"pairs_left_out" doc:"Those beyond 20,000."`
	Widespread       []WidespreadProgram `json:"widespread" nullable:"false"`
}

// WidespreadProgram makes no pairs, since most participants sent it.
type WidespreadProgram struct {
	Problem      string `json:"problem"`
	Submission   string `json:"submission" doc:"The first."`
	Participants int    `json:"participants"`
}

// Similarity is a page of pairs.
type Similarity struct {
	List[SimilarPair]
	SimilarityState
}

// SimilarSide is a submission that is like another.
type SimilarSide struct {
	User       string    `json:"user" doc:"A username, or a team's name."`
	Submission string    `json:"submission"`
	Name       string    `json:"name,omitempty"`
	Sender     string    `json:"sender" doc:"The username of whoever sent it."`
	Contest    string    `json:"contest"`
	Language   string    `json:"language"`
	Verdict    string    `json:"verdict"`
	CreatedAt  time.Time `json:"created_at"`
}

// SimilarPair is two participants' most alike submissions to a problem.
type SimilarPair struct {
	Problem string      `json:"problem"`
	A       SimilarSide `json:"a" doc:"The one that was sent first."`
	B       SimilarSide `json:"b"`
	Score   float64     `json:"score" minimum:"0" maximum:"1" doc:"Under 0.4, the programs are alike but so short that it may be chance."`
	Group   int         `json:"group,omitempty"`
}

// SimilarGroup is three or more participants whom pairs link.
type SimilarGroup struct {
	Group   int           `json:"group"`
	Problem string        `json:"problem"`
	Score   float64       `json:"score" doc:"Of its most alike pair."`
	Members []SimilarSide `json:"members" doc:"In the order in which they sent theirs."`
}

// SimilarSources is a pair with its sources, in which every line ends with LF.
type SimilarSources struct {
	SimilarPair
	SourceA string         `json:"source_a"`
	SourceB string         `json:"source_b"`
	Matches []SimilarMatch `json:"matches" nullable:"false"`
}

// SimilarMatch is a part that two sources have in common.
type SimilarMatch struct {
	A SourcePart `json:"a"`
	B SourcePart `json:"b"`
}

// SourcePart is some bytes of a source in UTF-8.
type SourcePart struct {
	From      int `json:"from" doc:"Counted from 0."`
	To        int `json:"to" doc:"The byte after it."`
	FirstLine int `json:"first_line" doc:"Counted from 1."`
	LastLine  int `json:"last_line"`
}
