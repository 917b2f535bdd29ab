package wire

import (
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// Grades is a page of a class's gradebook.
type Grades struct {
	List[Grade]
	Students    int           `json:"students" doc:"How many rows there are, on all pages."`
	OutOf       *unit.Score   `json:"out_of,omitempty" doc:"The sum over the assignments that have started, if it has a bound."`
	Assignments []GradeColumn `json:"assignments" nullable:"false" doc:"By deadline. None is a draft."`
}

// GradeColumn is a column of a gradebook.
type GradeColumn struct {
	Slug    string         `json:"slug"`
	Title   string         `json:"title"`
	Format  contest.Format `json:"format"`
	Started bool           `json:"started"`
	OutOf   *unit.Score    `json:"out_of,omitempty" doc:"Absent if it has no bound, and for a student until it starts."`
}

// Grade is a student's row of a gradebook.
type Grade struct {
	User          string                `json:"user"`
	Name          string                `json:"name,omitempty"`
	StudentNumber string                `json:"student_number,omitempty"`
	Total         unit.Score            `json:"total"`
	Contests      map[string]unit.Score `json:"contests" doc:"The points of each assignment, by its slug."`
	Notes         map[string]GradeNotes `json:"notes,omitempty" doc:"Likewise, for the assignments that have any."`
	Problems      map[string]unit.Score `json:"problems,omitempty" doc:"By slug, if one assignment was asked for."`
}

// GradeNotes are what a number of points would hide.
type GradeNotes struct {
	Pending      int  `json:"pending,omitempty" doc:"Submissions that are not judged yet, or are sealed."`
	JudgeErrors  int  `json:"judge_errors,omitempty" doc:"Submissions that the site failed to judge, and that earn nothing until they are rejudged."`
	Comments     int  `json:"comments,omitempty"`
	ExtraMinutes int  `json:"extra_minutes,omitempty"`
	Late         bool `json:"late,omitempty" doc:"A submission that counts was late."`
	Overridden   bool `json:"overridden,omitempty"`
	Disqualified bool `json:"disqualified,omitempty" doc:"The points are then 0."`
	Sealed       bool `json:"sealed,omitempty" doc:"The caller may not know the results yet."`
}

// StudentGrades is a student's row, down to their submissions.
type StudentGrades struct {
	Grade
	OutOf       *unit.Score        `json:"out_of,omitempty"`
	Assignments []GradedAssignment `json:"assignments" nullable:"false"`
}

// GradedAssignment is one student's part in an assignment.
type GradedAssignment struct {
	GradeColumn
	GradeNotes
	Points   unit.Score `json:"points"`
	Deadline time.Time  `json:"deadline" doc:"With the student's extension."`
	Problems []Mark     `json:"problems" nullable:"false" doc:"A student is given none until it starts."`
}

// Mark is one student's on one problem.
type Mark struct {
	Slug string `json:"slug"`
	GradeNotes
	Points      unit.Score         `json:"points" doc:"The mark that stands."`
	OutOf       *unit.Score        `json:"out_of,omitempty"`
	Computed    *unit.Score        `json:"computed,omitempty" doc:"For staff: what the submissions earn, before an override or a disqualification."`
	Override    *Override          `json:"override,omitempty"`
	Submission  string             `json:"submission,omitempty" doc:"In a homework, the one that earns the computed mark."`
	Submissions []GradedSubmission `json:"submissions" nullable:"false" doc:"Newest first."`
}

// GradedSubmission is a submission, as it bears on a mark.
type GradedSubmission struct {
	ID        string         `json:"id"`
	CreatedAt time.Time      `json:"created_at"`
	Verdict   result.Verdict `json:"verdict,omitempty" doc:"Absent until it is judged."`
	Points    unit.Score     `json:"points" doc:"What it would earn if it were the only one."`
	InTime    bool           `json:"in_time" doc:"False for one that cannot count, even as late work."`
	Late      bool           `json:"late,omitempty"`
	Comments  int            `json:"comments,omitempty"`
}

// NewOverride sets a mark.
type NewOverride struct {
	Points   unit.Score `json:"points" doc:"From 0 to what the problem is out of."`
	Reason   string     `json:"reason" doc:"At most 1,000 characters. The student reads it."`
	Replaces *string    `json:"replaces,omitempty" doc:"The ID of the override that the caller saw, or 0 for none. If the mark has another by now, the answer is 409."`
}

// Override is a mark that staff have set.
type Override struct {
	ID        string     `json:"id"`
	Points    unit.Score `json:"points"`
	Reason    string     `json:"reason"`
	Author    string     `json:"author" doc:"Their name, or with none their username."`
	CreatedAt time.Time  `json:"created_at"`
}

// NewComment is a comment on a submission.
type NewComment struct {
	Text string `json:"text" doc:"Plain text of at most 4,000 characters."`
	Line int    `json:"line,omitempty" doc:"Of the source, from 1."`
}

// Comment is what one of a class's staff has said of a submission.
type Comment struct {
	ID string `json:"id"`
	NewComment
	Author    string    `json:"author" doc:"Their name, or with none their username."`
	CreatedAt time.Time `json:"created_at"`
}
