package contestapi

import (
	"reflect"
	"strings"

	"quarry/internal/base/unit"
)

// These are the API's objects, with the names that it gives them.

// object is a member of a collection.
type object interface{ objectID() string }

type identified struct {
	ID string `json:"id"`
}

func (i identified) objectID() string { return i.ID }

// Information is what the API says of itself.
type Information struct {
	Version    string   `json:"version"`
	VersionURL string   `json:"version_url"`
	Provider   provider `json:"provider"`
}

type provider struct {
	Name string `json:"name"`
}

// About describes the API.
func About() Information {
	return Information{
		Version:    "2023-06",
		VersionURL: "https://ccs-specs.icpc.io/2023-06/contest_api",
		Provider:   provider{Name: "Quarry"},
	}
}

type contestObject struct {
	identified
	Name           string   `json:"name"`
	FormalName     string   `json:"formal_name"`
	StartTime      nullable `json:"start_time"`
	Duration       string   `json:"duration"`
	FreezeDuration nullable `json:"scoreboard_freeze_duration"`
	ScoreboardType string   `json:"scoreboard_type"`
	PenaltyTime    *int     `json:"penalty_time,omitempty"`
}

type stateObject struct {
	Started      nullable `json:"started"`
	Frozen       nullable `json:"frozen"`
	Ended        nullable `json:"ended"`
	Thawed       nullable `json:"thawed"`
	Finalized    nullable `json:"finalized"`
	EndOfUpdates nullable `json:"end_of_updates"`
}

type accessObject struct {
	Capabilities []string         `json:"capabilities"`
	Endpoints    []endpointObject `json:"endpoints"`
}

type endpointObject struct {
	Type       string   `json:"type"`
	Properties []string `json:"properties"`
}

type judgementTypeObject struct {
	identified
	Name    string `json:"name"`
	Penalty bool   `json:"penalty"`
	Solved  bool   `json:"solved"`
}

type languageObject struct {
	identified
	Name               string   `json:"name"`
	EntryPointRequired bool     `json:"entry_point_required"`
	Extensions         []string `json:"extensions"`
}

type problemObject struct {
	identified
	Label         string     `json:"label"`
	Name          string     `json:"name"`
	Ordinal       int        `json:"ordinal"`
	RGB           string     `json:"rgb,omitempty"`
	TimeLimit     float64    `json:"time_limit,omitempty"`
	TestDataCount int        `json:"test_data_count"`
	MaxScore      unit.Score `json:"max_score,omitempty"`
}

type groupObject struct {
	identified
	Name string `json:"name"`
}

type organizationObject struct {
	identified
	Name       string `json:"name"`
	FormalName string `json:"formal_name"`
}

type teamObject struct {
	identified
	Name           string   `json:"name"`
	Label          string   `json:"label"`
	DisplayName    string   `json:"display_name,omitempty"`
	OrganizationID nullable `json:"organization_id"`
	GroupIDs       []string `json:"group_ids"`
	Hidden         bool     `json:"hidden"`
}

type personObject struct {
	identified
	Name    string   `json:"name"`
	Role    string   `json:"role"`
	TeamIDs []string `json:"team_ids"`
}

type accountObject struct {
	identified
	Username string   `json:"username"`
	Type     nullable `json:"type"`
	TeamID   nullable `json:"team_id"`
	PersonID nullable `json:"person_id"`
}

type submissionObject struct {
	identified
	LanguageID  string       `json:"language_id"`
	ProblemID   string       `json:"problem_id"`
	TeamID      string       `json:"team_id"`
	Time        string       `json:"time"`
	ContestTime string       `json:"contest_time"`
	EntryPoint  *string      `json:"entry_point"` // no language has one, and the schema wants Java's to say so
	Files       []fileObject `json:"files"`
}

type fileObject struct {
	Href     string `json:"href"`
	Filename string `json:"filename"`
	MIME     string `json:"mime"`
}

type judgementObject struct {
	identified
	SubmissionID     string      `json:"submission_id"`
	JudgementTypeID  string      `json:"judgement_type_id"`
	Score            *unit.Score `json:"score,omitempty"`
	StartTime        string      `json:"start_time"`
	StartContestTime string      `json:"start_contest_time"`
	EndTime          string      `json:"end_time"`
	EndContestTime   string      `json:"end_contest_time"`
}

type runObject struct {
	identified
	JudgementID     string  `json:"judgement_id"`
	Ordinal         int     `json:"ordinal"`
	JudgementTypeID string  `json:"judgement_type_id"`
	Time            string  `json:"time"`
	ContestTime     string  `json:"contest_time"`
	RunTime         float64 `json:"run_time"`
}

type clarificationObject struct {
	identified
	FromTeamID  nullable `json:"from_team_id"`
	ToTeamID    nullable `json:"to_team_id"`
	ReplyToID   nullable `json:"reply_to_id"`
	ProblemID   nullable `json:"problem_id"`
	Text        string   `json:"text"`
	Time        string   `json:"time"`
	ContestTime string   `json:"contest_time"`
}

type awardObject struct {
	identified
	Citation string   `json:"citation"`
	TeamIDs  []string `json:"team_ids"`
}

// scoreboardObject is followed by its rows, which are sent one by one.
type scoreboardObject struct {
	Time        string      `json:"time"`
	ContestTime string      `json:"contest_time"`
	State       stateObject `json:"state"`
}

type rowObject struct {
	Rank     int          `json:"rank"`
	TeamID   string       `json:"team_id"`
	Score    totalObject  `json:"score"`
	Problems []cellObject `json:"problems"`
}

type totalObject struct {
	NumSolved *int        `json:"num_solved,omitempty"`
	TotalTime *int        `json:"total_time,omitempty"`
	Score     *unit.Score `json:"score,omitempty"`
	Time      *int        `json:"time,omitempty"`
}

type cellObject struct {
	ProblemID  string      `json:"problem_id"`
	NumJudged  int         `json:"num_judged"`
	NumPending int         `json:"num_pending"`
	Solved     *bool       `json:"solved,omitempty"`
	Score      *unit.Score `json:"score,omitempty"`
	Time       *int        `json:"time,omitempty"`
}

type eventObject struct {
	Type  string   `json:"type"`
	ID    nullable `json:"id"`
	Data  any      `json:"data"`
	Token string   `json:"token"`
}

// property is a field of an object, by its name in JSON.
type property struct {
	name  string
	index []int
}

func propertiesOf(sample any) (properties []property) {
	for _, field := range reflect.VisibleFields(reflect.TypeOf(sample)) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			properties = append(properties, property{name: name, index: field.Index})
		}
	}
	return properties
}

// isReference reports whether it holds one ID of another object.
func (p property) isReference() bool { return strings.HasSuffix(p.name, "_id") }

// referenceIn is "" for null.
func (p property) referenceIn(o object) string {
	return reflect.ValueOf(o).FieldByIndex(p.index).String()
}
