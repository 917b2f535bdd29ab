package api

import (
	"quarry/internal/base/unit"
	"quarry/internal/site/download"
	"quarry/internal/site/grades"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerGrades() {
	route(s, guarded(get("/classes/{slug}/grades", "get-grades")), s.getGrades)
	for _, extension := range []string{"csv", "xlsx"} {
		export := get("/classes/{slug}/grades."+extension, "export-grades-"+extension)
		routeFile(s, guarded(export), s.exportGrades(extension))
	}
	route(s, guarded(get("/classes/{slug}/grades/{username}", "get-student-grades")), s.getStudentGrades)
	const mark = "/classes/{slug}/grades/{username}/{contest}/{problem}"
	routeAction(s, guarded(put(mark, "override-mark")), s.overrideMark)
	routeAction(s, guarded(remove(mark, "remove-override")), s.removeOverride)
}

// GradesPath names a gradebook, or one assignment of it.
type GradesPath struct {
	SlugPath
	Contest string `query:"contest" doc:"Gives only this assignment, problem by problem."`
}

type gradesInput struct {
	GradesPath
	SearchQuery
}

func (s server) getGrades(r request, in *gradesInput) (wire.Grades, error) {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Grades{}, err
	}
	book, err := s.site.Grades.Book(r.ctx, class, grades.Filter{Contest: in.Contest, Search: in.Search}, in.page())
	if err != nil {
		return wire.Grades{}, err
	}
	return wire.Grades{
		List:        pageOf(book.Page, func(row grades.Row) wire.Grade { return newGrade(book.Heading, row) }),
		Students:    book.Students,
		OutOf:       book.OutOf,
		Assignments: jsonList(book.Assignments, newGradeColumn),
	}, nil
}

func newGradeColumn(a grades.Assignment) wire.GradeColumn {
	return wire.GradeColumn{Slug: a.Slug, Title: a.Title, Format: a.Format, Started: a.Started(), OutOf: a.OutOf}
}

func newGrade(heading grades.Heading, row grades.Row) wire.Grade {
	grade := wire.Grade{
		User:          row.Username,
		Name:          row.Name,
		StudentNumber: row.StudentNumber,
		Total:         row.Total,
		Contests:      map[string]unit.Score{},
		Notes:         map[string]wire.GradeNotes{},
		Problems:      map[string]unit.Score{},
	}
	for i, entry := range row.Entries {
		slug := heading.Assignments[i].Slug
		grade.Contests[slug] = entry.Points
		if notes := newGradeNotes(entry.Notes); notes != (wire.GradeNotes{}) {
			grade.Notes[slug] = notes
		}
	}
	if heading.ByProblem {
		for i, mark := range row.Entries[0].Marks {
			grade.Problems[heading.Assignments[0].Problems[i].Slug] = mark.Points
		}
	}
	return grade
}

func newGradeNotes(notes grades.Notes) wire.GradeNotes {
	return wire.GradeNotes{
		Pending:      notes.Pending,
		JudgeErrors:  notes.JudgeErrors,
		Comments:     notes.Comments,
		ExtraMinutes: notes.ExtraMinutes,
		Late:         notes.Late,
		Overridden:   notes.Overridden,
		Disqualified: notes.Disqualified,
		Sealed:       notes.Sealed,
	}
}

func (s server) exportGrades(extension string) func(request, *GradesPath) (download.File, error) {
	return func(r request, in *GradesPath) (download.File, error) {
		class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
		if err != nil {
			return download.File{}, err
		}
		return s.site.Grades.Export(r.ctx, class, in.Contest, extension, r.locale())
	}
}

type studentGradesInput struct {
	GradesPath
	UserPath
}

func (s server) getStudentGrades(r request, in *studentGradesInput) (wire.StudentGrades, error) {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.StudentGrades{}, err
	}
	record, err := s.site.Grades.Record(r.ctx, class, in.Username, in.Contest)
	if err != nil {
		return wire.StudentGrades{}, err
	}
	assignments := make([]wire.GradedAssignment, len(record.Entries))
	for i, entry := range record.Entries {
		assignments[i] = newGradedAssignment(record.Assignments[i], entry)
	}
	grade := newGrade(record.Heading, record.Row)
	return wire.StudentGrades{Grade: grade, OutOf: record.OutOf, Assignments: assignments}, nil
}

func newGradedAssignment(a grades.Assignment, entry grades.Entry) wire.GradedAssignment {
	marks := make([]wire.Mark, len(entry.Marks))
	for i, mark := range entry.Marks {
		marks[i] = wire.Mark{
			Slug:        a.Problems[i].Slug,
			GradeNotes:  newGradeNotes(mark.Notes),
			Points:      mark.Points,
			OutOf:       a.Most(a.Problems[i]),
			Computed:    mark.Computed,
			Submissions: jsonList(mark.Tries, newGradedSubmission),
		}
		if mark.Override != nil {
			marks[i].Override = new(newOverride(*mark.Override))
		}
		if mark.Counted != 0 {
			marks[i].Submission = httpx.FormatID(mark.Counted)
		}
	}
	return wire.GradedAssignment{
		GradeColumn: newGradeColumn(a),
		GradeNotes:  newGradeNotes(entry.Notes),
		Points:      entry.Points,
		Deadline:    entry.Deadline.UTC(),
		Problems:    marks,
	}
}

func newGradedSubmission(try grades.Try) wire.GradedSubmission {
	return wire.GradedSubmission{
		ID:        httpx.FormatID(try.ID),
		CreatedAt: try.At.UTC(),
		Verdict:   try.Verdict,
		Points:    try.Points,
		InTime:    try.InTime,
		Late:      try.Late,
		Comments:  try.Comments,
	}
}

func newOverride(override store.Override) wire.Override {
	return wire.Override{
		ID:        httpx.FormatID(override.ID),
		Points:    override.Points,
		Reason:    override.Reason,
		Author:    override.Author,
		CreatedAt: override.CreatedAt.UTC(),
	}
}

// MarkPath names one student's mark on one problem.
type MarkPath struct {
	MemberPath
	Contest string `path:"contest"`
	Problem string `path:"problem"`
}

func (p MarkPath) target(replaces *string) grades.Target {
	target := grades.Target{Username: p.Username, Contest: p.Contest, Problem: p.Problem}
	if replaces != nil {
		target.Replaces = new(httpx.ParseID(*replaces))
	}
	return target
}

type overrideInput struct {
	MarkPath
	Body wire.NewOverride
}

func (s server) overrideMark(r request, in *overrideInput) error {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return err
	}
	return s.site.Grades.Override(r.ctx, class, in.target(in.Body.Replaces), in.Body.Points, in.Body.Reason)
}

type removeOverrideInput struct {
	MarkPath
	Replaces string `query:"replaces" doc:"The ID of the override that the caller saw. If the mark has another by now, the answer is 409."`
}

func (s server) removeOverride(r request, in *removeOverrideInput) error {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return err
	}
	var replaces *string
	if in.Replaces != "" {
		replaces = &in.Replaces
	}
	return s.site.Grades.RemoveOverride(r.ctx, class, in.target(replaces))
}
