package wire

import "time"

// The statuses of an import.
const (
	ImportRunning = "running"
	ImportDone    = "done"
)

// ImportReceipt says that an import is stored, and will be built.
type ImportReceipt struct {
	ID string `json:"id"`
}

// ImportSummary is an import in a list.
type ImportSummary struct {
	ImportReceipt
	Name        string    `json:"name" doc:"Of the file or the folder that was sent."`
	User        string    `json:"user"`
	Contest     string    `json:"contest,omitempty" doc:"The title of the contest that it describes."`
	ContestSlug string    `json:"contest_slug,omitempty" doc:"That of the draft contest which was made of it."`
	CreatedAt   time.Time `json:"created_at"`
}

// Import is an upload of many problems, as it stands.
type Import struct {
	ImportSummary
	Status   string            `json:"status" enum:"running,done"`
	Counts   ImportCounts      `json:"counts"`
	Lacking  []string          `json:"contest_lacks,omitempty" doc:"Problems that its contest should have, and does not."`
	Problems []ImportedProblem `json:"problems" nullable:"false" doc:"In the order of the contest, or else of their paths."`
}

// ImportCounts has each problem in one of building, ready, warned and failed.
type ImportCounts struct {
	Total           int `json:"total"`
	Building        int `json:"building"`
	Ready           int `json:"ready" doc:"With no warnings."`
	Warned          int `json:"warned" doc:"Ready, with warnings."`
	Failed          int `json:"failed"`
	Published       int `json:"published"`
	AwaitingWorker  int `json:"awaiting_worker" doc:"Building, and waiting for a worker that has their languages."`
	AwaitingTestlib int `json:"awaiting_testlib" doc:"Failed, and built again when the site is given testlib.h."`
}

// ImportedProblem is at its current version, or with none ready at its newest.
type ImportedProblem struct {
	Slug       string   `json:"slug"`
	Title      string   `json:"title"`
	Origin     string   `json:"origin" doc:"Where in the upload it is."`
	Status     string   `json:"status" enum:"building,ready,failed"`
	Version    int      `json:"version" doc:"0 if it was refused, and is not on the site."`
	Visibility string   `json:"visibility" enum:"draft,private,public"`
	Repeated   bool     `json:"repeated" doc:"An earlier import of yours brought it."`
	InContest  bool     `json:"in_contest" doc:"The upload's contest has it."`
	WaitingFor []string `json:"waiting_for,omitempty" doc:"It waits for a worker that has all these languages."`
	Errors     []Note   `json:"errors" nullable:"false"`
	Warnings   []Note   `json:"warnings" nullable:"false"`
}

// ImportPublication is the body that publishes an import.
type ImportPublication struct {
	Visibility string `json:"visibility,omitempty" enum:"public,private" doc:"By default as they were. New ones are public, unless the upload is a contest."`
}

// Testlib says whether the site has a testlib.h for the packages that lack it.
type Testlib struct {
	Given bool `json:"given"`
}

// TestlibReceipt says that the header is stored.
type TestlibReceipt struct {
	Retried int `json:"retried" doc:"The problems that had failed for want of it, and are being built again."`
}
