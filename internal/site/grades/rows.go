package grades

import (
	"context"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/store"
)

// Row is one student's marks.
type Row struct {
	store.Student
	Total   unit.Score
	Entries []Entry // one for each assignment
}

// Entry is a student's part in one assignment.
type Entry struct {
	Figure
	Deadline time.Time // their own
	// Marks has one for each problem that the actor may know of. It is nil in a book whose columns are assignments.
	Marks []Mark
}

// Mark is a student's on one problem.
type Mark struct {
	Figure
	// Computed is what the submissions earn, before any override or disqualification. It is nil but for staff.
	Computed *unit.Score
	Override *store.Override // or nil
	Counted  int64           // in a homework, the ID of the submission that earns the computed mark; or 0
	Tries    []Try           // newest first; only a Record has them
}

// Try is a submission.
type Try struct {
	contest.Try
	Comments int
}

// Figure is a number in a gradebook, with what its reader must know of it.
type Figure struct {
	Points unit.Score
	Notes  Notes
}

// depth is how far down a row goes.
type depth int

const (
	byAssignment depth = iota
	byProblem
	bySubmission
)

// depth is that of its columns.
func (h Heading) depth() depth {
	if h.ByProblem {
		return byProblem
	}
	return byAssignment
}

// rows has one for each of some students, whether or not they have sent anything.
func (s *Service) rows(ctx context.Context, heading Heading, students []store.Student, d depth) ([]Row, error) {
	var contests []contest.Contest
	columnOf := map[int64]int{}
	for i, a := range heading.Assignments {
		contests = append(contests, a.Contest.Contest)
		columnOf[a.ID] = i
	}
	var userIDs []int64
	rows := make([]Row, len(students))
	rowOf := map[int64]*Row{}
	for i, student := range students {
		userIDs = append(userIDs, student.ID)
		rows[i] = Row{Student: student, Entries: make([]Entry, len(heading.Assignments))}
		rowOf[student.ID] = &rows[i]
	}
	// A student is entered in all of their class's contests, so each entry is filled in.
	err := s.Store.ReadWork(ctx, contests, userIDs, func(work store.Work) {
		row, column := rowOf[work.UserID], columnOf[work.ContestID]
		row.Entries[column] = heading.Assignments[column].entry(work, d)
		row.Total += row.Entries[column].Points
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}

func (a Assignment) entry(work store.Work, d depth) Entry {
	p := work.Participant
	entry := Entry{Deadline: p.DeadlineIn(a.Schedule)}
	entry.Notes = Notes{ExtraMinutes: p.ExtraMinutes, Disqualified: p.Disqualified}
	marks := a.marks(work)
	for _, mark := range marks {
		entry.Points += mark.Points
		entry.Notes.add(mark.Notes)
	}
	if d == byAssignment || !a.ShowsProblems() {
		return entry
	}
	entry.Marks = marks
	if d == bySubmission {
		for i, tries := range a.rules.Tries(p, work.Attempts, a.OwnAudience()) {
			for _, try := range tries {
				marks[i].Tries = append(marks[i].Tries, Try{Try: try, Comments: work.Comments[try.ID]})
			}
		}
	}
	return entry
}

func (a Assignment) marks(work store.Work) []Mark {
	sent := map[int64]int{}
	comments := map[int64]int{}
	for _, attempt := range work.Attempts {
		sent[attempt.Problem]++
		comments[attempt.Problem] += work.Comments[attempt.ID]
	}
	marks := make([]Mark, len(a.Problems))
	for i, scored := range a.rules.Marks(work.Participant, work.Attempts, a.OwnAudience()) {
		problemID := a.Problems[i].ID
		mark := Mark{Counted: scored.Counted}
		mark.Notes = Notes{
			Submissions:  sent[problemID],
			Pending:      scored.Pending,
			JudgeErrors:  scored.JudgeErrors,
			Comments:     comments[problemID],
			Late:         scored.Late,
			Overridden:   scored.Overridden,
			Disqualified: work.Participant.Disqualified,
			Sealed:       a.IsSealedToActor() && scored.Pending > 0,
		}
		if !work.Participant.Disqualified {
			mark.Points = scored.Points
		}
		if a.IsStaff() {
			mark.Computed = new(scored.Computed)
		}
		if scored.Overridden {
			mark.Override = new(work.Overrides[problemID])
		}
		marks[i] = mark
	}
	return marks
}
