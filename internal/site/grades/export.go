package grades

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/sheet"
	"quarry/internal/base/unit"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
	"quarry/internal/site/pacing"
	"quarry/internal/site/problems"
)

// Column is an assignment, or in a book by problem one of that assignment's problems.
type Column struct {
	Slug  string
	Label string // a problem's, such as A
	Title string
	OutOf *unit.Score // nil if it has no bound, or is not known
}

// Columns are those of Figures.
func (h Heading) Columns(locale i18n.Locale) []Column {
	if h.ByProblem {
		return h.Assignments[0].Columns(locale)
	}
	columns := make([]Column, len(h.Assignments))
	for i, a := range h.Assignments {
		columns[i] = Column{Slug: a.Slug, Title: a.Title, OutOf: a.OutOf}
	}
	return columns
}

// Columns are those of an entry's Marks. A problem whose title the actor may not know has none.
func (a Assignment) Columns(locale i18n.Locale) []Column {
	var columns []Column
	labels := a.Labels()
	for i, p := range a.KnownProblems() {
		column := Column{Slug: p.Slug, Label: labels[i], OutOf: a.Most(p)}
		if titles := a.Titles(p); titles != nil {
			column.Title = problems.Title(locale, titles, p.Slug)
		}
		columns = append(columns, column)
	}
	return columns
}

// Figures are a row's cells.
func (h Heading) Figures(row Row) []Figure {
	if h.ByProblem {
		figures := make([]Figure, len(h.Assignments[0].KnownProblems()))
		for i, mark := range row.Entries[0].Marks {
			figures[i] = mark.Figure
		}
		return figures
	}
	figures := make([]Figure, len(row.Entries))
	for i, entry := range row.Entries {
		figures[i] = entry.Figure
	}
	return figures
}

// studentsAtOnce keeps each of an export's transactions short.
const studentsAtOnce = 100

// Export has all the rows that the actor may see. It has one assignment's problems, if a slug is given.
func (s *Service) Export(
	ctx context.Context, class access.Class, only, extension string, locale i18n.Locale,
) (download.File, error) {
	heading, err := s.heading(ctx, class, only)
	if err != nil {
		return download.File{}, err
	}
	students, err := s.students(ctx, class, "")
	if err != nil {
		return download.File{}, err
	}
	e := exporter{Heading: heading, locale: locale, columns: heading.Columns(locale), words: map[Flag]string{}}
	lines := func(write func([]any) error) error {
		if err := write(e.header()); err != nil {
			return err
		}
		for some := range slices.Chunk(students, studentsAtOnce) {
			rows, err := s.rows(ctx, heading, some, heading.depth())
			if err != nil {
				return err
			}
			for _, row := range rows {
				if err := write(e.line(row)); err != nil {
					return err
				}
			}
		}
		return nil
	}
	kind := pacing.Entrants
	if class.IsStaff() {
		kind = pacing.Staff
	}
	name := class.Slug
	if heading.ByProblem {
		name = heading.Assignments[0].Slug
	}
	return s.Exports.Paced(ctx, class.Actor, kind, download.Spreadsheet(name+"-grades", extension, lines)), nil
}

type exporter struct {
	Heading
	locale  i18n.Locale
	columns []Column
	words   map[Flag]string // which are slow to look up, and few
}

func (e exporter) header() []any {
	header := []any{
		e.locale.Say("label.username"),
		e.locale.Say("label.name"),
		e.locale.Say("label.student_number"),
		outOf(e.locale.Say("grades.total"), e.OutOf),
	}
	for _, column := range e.columns {
		name := strings.TrimSpace(fmt.Sprintf("%s %s (%s)", column.Label, column.Title, column.Slug))
		header = append(header, outOf(name, column.OutOf))
	}
	return append(header, e.locale.Say("grades.notes"))
}

func outOf(name string, most *unit.Score) string {
	if most == nil {
		return name
	}
	return name + " / " + most.String()
}

// line keeps all words in its last cell, so that each mark is a number.
func (e exporter) line(row Row) []any {
	line := []any{row.Username, row.Name, row.StudentNumber, sheet.Number(row.Total.String())}
	var notes []string
	if e.ByProblem {
		notes = e.note(notes, e.Assignments[0].Slug, Notes{ExtraMinutes: row.Entries[0].Notes.ExtraMinutes})
	}
	for i, figure := range e.Figures(row) {
		line = append(line, sheet.Number(figure.Points.String()))
		notes = e.note(notes, e.columns[i].Slug, figure.Notes)
	}
	return append(line, strings.Join(notes, "; "))
}

func (e exporter) note(earlier []string, slug string, notes Notes) []string {
	var words []string
	for _, flag := range notes.Flags() {
		if e.words[flag] == "" {
			e.words[flag] = flag.In(e.locale)
		}
		words = append(words, e.words[flag])
	}
	if len(words) == 0 {
		return earlier
	}
	return append(earlier, slug+": "+strings.Join(words, ", "))
}
