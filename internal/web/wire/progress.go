package wire

import "quarry/internal/result"

// ContestProgress says where a contest's entrants are stuck. It takes in all that they have sent, even after the end.
type ContestProgress struct {
	Entrants   int               `json:"entrants"`
	NotStarted []string          `json:"not_started" nullable:"false" doc:"Those who have sent nothing to any problem."`
	Problems   []ProblemProgress `json:"problems" nullable:"false"`
}

// ProblemProgress has each entrant in one of solved, stuck, waiting and not_started.
type ProblemProgress struct {
	Slug       string         `json:"slug"`
	Solved     int            `json:"solved"`
	Stuck      []StuckEntrant `json:"stuck" nullable:"false" doc:"Those with the most tries are first."`
	Waiting    []string       `json:"waiting" nullable:"false" doc:"All that they have sent is unjudged, or a judge error."`
	NotStarted []string       `json:"not_started" nullable:"false"`
	Tests      []FailingTest  `json:"tests" nullable:"false" doc:"The ten that fail the most of those who are stuck, by their latest tries. Judging may stop at the first failure."`
	Inputs     []FailingInput `json:"inputs" nullable:"false" doc:"Likewise, for a puzzle."`
}

// StuckEntrant has tried a problem without success.
type StuckEntrant struct {
	User       string         `json:"user"`
	Tries      int            `json:"tries"`
	Submission string         `json:"submission" doc:"Their latest that was judged."`
	Verdict    result.Verdict `json:"verdict"`
}

// FailingTest is a test, with how many entrants fail it.
type FailingTest struct {
	Number     int            `json:"number" doc:"Among the problem's tests, from 1."`
	Name       string         `json:"name,omitempty" doc:"Absent for a secret test of a borrowed problem."`
	Sample     bool           `json:"sample"`
	Verdict    result.Verdict `json:"verdict" doc:"The commonest."`
	Entrants   int            `json:"entrants"`
	Submission string         `json:"submission" doc:"One that fails it."`
}

// FailingInput is an input of a puzzle, with how many entrants fail it.
type FailingInput struct {
	Call       string `json:"call"`
	Expected   string `json:"expected"`
	Entrants   int    `json:"entrants"`
	Submission string `json:"submission" doc:"One that fails it."`
}
