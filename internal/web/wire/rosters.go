package wire

import "time"

// Roster is an upload of people, from its preview to the end of its import.
type Roster struct {
	ID        string    `json:"id"`
	Name      string    `json:"name" doc:"Of its file."`
	Status    string    `json:"status" enum:"preview,running,done,failed" doc:"One that has failed has changed nothing, and can be applied again."`
	Error     string    `json:"error,omitempty" doc:"Why it has failed."`
	Hashed    int       `json:"hashed" doc:"How many of its new accounts have had their passwords made."`
	Total     int       `json:"total"`
	Secret    string    `json:"secret,omitempty" doc:"The ID by which GET /secrets/{id} has the new passwords."`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
	// Plan is nil while it runs.
	Plan *RosterPlan `json:"plan,omitempty" doc:"What it would do, or has done. Not in a list, nor while it runs, nor for another token."`
}

// RosterPlan is what an import would do, or has done.
type RosterPlan struct {
	Digest       string         `json:"digest" doc:"Give it when you apply, and any other plan is refused."`
	Obstacle     string         `json:"obstacle,omitempty" doc:"Why it cannot be applied as it is."`
	Warnings     []string       `json:"warnings,omitempty"`
	Counts       map[string]int `json:"counts" doc:"Of rows or teams, by action."`
	Encoding     string         `json:"encoding,omitempty" doc:"In which the file was read, if it was not Unicode."`
	Samples      []RosterSample `json:"samples,omitempty" doc:"A cell of the file in each likely encoding."`
	Columns      []RosterColumn `json:"columns"`
	UnreadSheets []string       `json:"unread_sheets,omitempty" doc:"They are hidden, or have no header."`
	Titles       []RosterTitle  `json:"titles,omitempty" doc:"The rows above a header, which are not read."`
	Classes      []RosterClass  `json:"classes,omitempty"`
	Rows         []RosterRow    `json:"rows"`
	Teams        []RosterTeam   `json:"teams,omitempty" doc:"In place of all the rest, in an import of teams."`
}

// RosterSample is some of a file as one encoding reads it.
type RosterSample struct {
	Encoding string `json:"encoding"`
	Text     string `json:"text"`
}

// RosterTitle is a row above a header.
type RosterTitle struct {
	Sheet string `json:"sheet,omitempty"`
	Line  int    `json:"line"`
	Text  string `json:"text"`
}

// RosterColumn is a column, and what it is read as.
type RosterColumn struct {
	Key     string `json:"key" doc:"Its letter. Under a file's second header it is 2A, 2B and so on."`
	Sheet   string `json:"sheet,omitempty"`
	Heading string `json:"heading"`
	Sample  string `json:"sample"`
	Field   string `json:"field" enum:"ignored,username,student_number,name,family_name,given_name,school,class,email,password"`
}

// RosterClass is what an import does to a class.
type RosterClass struct {
	Slug     string   `json:"slug"`
	Title    string   `json:"title"`
	New      bool     `json:"new"`
	Joining  int      `json:"joining"`
	Staying  int      `json:"staying" doc:"How many in the file are in the class already."`
	Unlisted []string `json:"unlisted,omitempty" doc:"Students whom the file does not list. They stay in the class."`
}

// RosterRow is what an import does with one person.
type RosterRow struct {
	Sheet         string   `json:"sheet,omitempty" doc:"If the people are on several."`
	Line          int      `json:"line"`
	Action        string   `json:"action" enum:"create,update,take_over,keep,skip" doc:"On the account. keep changes nothing of it."`
	Error         string   `json:"error,omitempty" doc:"Why it is skipped."`
	Doubts        []string `json:"doubts,omitempty" doc:"Reasons to look at a row that is imported all the same."`
	Username      string   `json:"username"`
	Name          string   `json:"name"`
	School        string   `json:"school"`
	StudentNumber string   `json:"student_number"`
	Email         string   `json:"email,omitempty"`
	Class         string   `json:"class,omitempty" doc:"Its title."`
	Joins         bool     `json:"joins,omitempty" doc:"The person is added to that class."`
}

// RosterTeam is what an import has done with a team.
type RosterTeam struct {
	Sheet  string `json:"sheet,omitempty"`
	Line   int    `json:"line"`
	Name   string `json:"name"`
	Action string `json:"action" enum:"create,update,keep,wait,skip"`
	Error  string `json:"error,omitempty"`
}

// RosterChange changes how a file is read, in only the fields that it has.
type RosterChange struct {
	Encoding   *string           `json:"encoding,omitempty"`
	Columns    map[string]string `json:"columns,omitempty" doc:"Fields by the keys of columns. It replaces those that were given before."`
	Headerless *bool             `json:"headerless,omitempty" doc:"The first row is a person, in a file with no header that is known."`
	FillDown   *bool             `json:"fill_down,omitempty" doc:"A row with no school or no class has those of the row above."`
	LeaveOut   []string          `json:"leave_out,omitempty" doc:"Usernames whose rows are skipped. It replaces those that were given before."`
}

// RosterApproval starts an import.
type RosterApproval struct {
	Digest string `json:"digest,omitempty"`
}
