package wire

import "time"

// The statuses of a problem's version.
const (
	Building = "building"
	Ready    = "ready"
	Failed   = "failed"
)

// UploadReceipt says that a version is stored, and will be built.
type UploadReceipt struct {
	Slug    string `json:"slug"`
	Version int    `json:"version"`
	Status  string `json:"status" enum:"building,ready,failed"`
	From    int    `json:"from,omitempty" doc:"For an upload with no package, the version that was changed."`
}

// Version is a version of a problem, with what came of checking it.
type Version struct {
	UploadReceipt
	Published  bool      `json:"published"`
	Author     string    `json:"author,omitempty"`
	CreatedAt  time.Time `json:"created_at"`
	Busy       bool      `json:"busy" doc:"It is being built, or its mutants are being tried."`
	Progress   *Progress `json:"progress,omitempty"`
	WaitingFor []string  `json:"waiting_for,omitempty" doc:"It waits for a worker that has all these languages."`
	Verification
}

// Progress is how far a worker has come with a step of a build.
type Progress struct {
	Done  int    `json:"done"`
	Total int    `json:"total"`
	Step  string `json:"step"`
}

// Publication is the body that publishes a version.
type Publication struct {
	Visibility string `json:"visibility,omitempty" enum:"public,private" doc:"By default as it was. A new problem is public, unless a contest is using it."`
}

// StaffMember is a user with a role in a problem.
type StaffMember struct {
	Username string `json:"username"`
	Role     string `json:"role" enum:"owner,setter,tester"`
}

// StaffChange is the body that gives a user a role in a problem.
type StaffChange struct {
	Role string `json:"role" enum:"setter,tester"`
}
