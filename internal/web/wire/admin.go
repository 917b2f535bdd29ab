package wire

import "time"

// Site is the site's own settings.
type Site struct {
	RegistrationOpen bool   `json:"registration_open"`
	Provider         string `json:"provider,omitempty" readOnly:"true" doc:"The name of its OpenID Connect provider, if it has one."`
	SendsMail        bool   `json:"sends_mail,omitempty" readOnly:"true"`
}

// Appearance is what an admin has given the site. Its texts are plain.
type Appearance struct {
	Name    string `json:"name"`
	Notice  string `json:"notice" doc:"On the home page."`
	Contact string `json:"contact" doc:"Whom to ask about an account."`
	Logo    string `json:"logo,omitempty" doc:"Its path, if the site has one."`
}

// AppearanceChange changes only the fields that it has.
type AppearanceChange struct {
	Name    *string `json:"name,omitempty" doc:"Up to 60 characters. An empty one is Quarry."`
	Notice  *string `json:"notice,omitempty" doc:"Up to 2,000 characters."`
	Contact *string `json:"contact,omitempty" doc:"Up to 500 characters."`
}

// Overview is the state of judging.
type Overview struct {
	Queue    []Backlog  `json:"queue" nullable:"false"`
	Workers  []Worker   `json:"workers" nullable:"false"`
	Timeline []Interval `json:"timeline" nullable:"false" doc:"The last hour, by the minute."`
}

// Backlog counts the jobs of one kind that no worker has taken yet.
type Backlog struct {
	Kind    string `json:"kind" enum:"contest,practice,rejudge,trial,build"`
	Depth   int    `json:"depth"`
	Seconds int    `json:"oldest_wait_s"`
	Stuck   int    `json:"without_worker" doc:"Those in a language that no worker is online for."`
}

// Worker is a worker that has been heard from lately.
type Worker struct {
	Name      string      `json:"name"`
	Slots     int         `json:"slots"`
	Languages []string    `json:"languages" nullable:"false"`
	Silent    int         `json:"silent_s"`
	Jobs      []WorkerJob `json:"jobs"`
}

// WorkerJob is a job that a worker is running. It is an alias because a type's name would replace
// the name that its schema has in the OpenAPI document.
type WorkerJob = struct {
	Kind       string `json:"kind"`
	Problem    string `json:"problem"`
	Submission string `json:"submission,omitempty"`
}

// Interval counts the submissions in a stretch of time.
type Interval struct {
	From     time.Time `json:"from"`
	All      int       `json:"submissions"`
	Accepted int       `json:"accepted"`
}

// AuditEntry is something that a member of staff did.
type AuditEntry struct {
	User    string        `json:"user"`
	Action  string        `json:"action"`
	Subject string        `json:"subject"`
	Detail  string        `json:"detail"`
	At      time.Time     `json:"at"`
	Text    string        `json:"text" doc:"The action and its subject, in words."`
	Changes []AuditChange `json:"changes" nullable:"false"`
}

// AuditChange is a field that a deed changed or set, in words.
type AuditChange struct {
	Field string  `json:"field"`
	Label string  `json:"label"`
	Old   *string `json:"old,omitempty" doc:"If it had one, and that was recorded."`
	New   string  `json:"new"`
}

// RehearsalRequest says how large a rehearsal is to be.
type RehearsalRequest struct {
	Problem     string `json:"problem"`
	Contestants int    `json:"contestants" minimum:"1"`

	GeneratedPasswords bool `json:"generated_passwords,omitempty" doc:"Signing in costs as for imported accounts."`
}

// Rehearsal is a contest with made-up contestants, who share a password.
type Rehearsal struct {
	Contest   string   `json:"contest"`
	Usernames []string `json:"usernames" nullable:"false"`
	Password  string   `json:"password"`
}
