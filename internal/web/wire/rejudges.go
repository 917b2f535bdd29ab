package wire

import (
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// RejudgeOptions is the body that starts a rejudge.
type RejudgeOptions struct {
	Preview    bool `json:"preview,omitempty" doc:"Holds the results back until they are applied."`
	ErrorsOnly bool `json:"errors_only,omitempty" doc:"Takes only submissions with a judge error."`
}

// Rejudge says what is being judged again, and how far that has come.
type Rejudge struct {
	ID         string    `json:"id"`
	State      string    `json:"state" enum:"held,applied,dropped"`
	Problem    string    `json:"problem,omitempty"`
	Contest    string    `json:"contest,omitempty"`
	Submission string    `json:"submission,omitempty"`
	Pending    int       `json:"pending"`
	Done       int       `json:"done"`
	Changed    int       `json:"changed"`
	Errors     int       `json:"judge_errors" doc:"Its results that are judge errors."`
	OpenErrors int       `json:"open_judge_errors" doc:"Those of them that count now, and await a retry."`
	User       string    `json:"user"`
	CreatedAt  time.Time `json:"created_at"`

	Stale        bool `json:"stale" doc:"It is held, and cannot be applied since the problem's version has changed."`
	PracticeOnly bool `json:"practice_only" doc:"It changes no contest. A setter's rejudge never does."`
	LeftOut      int  `json:"left_out" doc:"The submissions to contests that it leaves as they are."`
}

// Change is a submission to which a rejudge gave another result, or a judge error.
type Change struct {
	Submission string  `json:"submission"`
	User       string  `json:"user"`
	Problem    string  `json:"problem"`
	Old        Outcome `json:"old"`
	New        Outcome `json:"new"`
	Error      string  `json:"error,omitempty" doc:"The cause of a judge error."`
}

// Outcome is a result in brief. Its verdict is "" if there was no result.
type Outcome struct {
	Verdict result.Verdict `json:"verdict"`
	Score   unit.Score     `json:"score"`
	Rating  int            `json:"rating"`

	GroupScores    []GroupResult `json:"group_scores,omitempty"`
	PracticePoints int           `json:"practice_points" doc:"What its stars are worth on the practice board."`
	ContestPoints  *int          `json:"contest_points,omitempty" doc:"Only in a contest where stars earn points."`
}
