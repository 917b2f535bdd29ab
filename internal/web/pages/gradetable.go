package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"strings"

	"quarry/internal/site/grades"
	"quarry/internal/store"
)

func nameOf(student store.Student) string { return cmp.Or(student.Name, student.Username) }

// GradeRows is written as a scoreboard's rows are, since a page has thousands of cells. Every text in it goes through
// escape.
func (v view) GradeRows(book grades.Book) template.HTML {
	w := gradeWriter{view: v, book: book, columns: book.Columns(v.Locale()), words: map[grades.Flag]string{}}
	for _, row := range book.Items {
		w.writeRow(row)
	}
	return template.HTML(w.String())
}

type gradeWriter struct {
	strings.Builder
	view    view
	book    grades.Book
	columns []grades.Column
	words   map[grades.Flag]string // escaped
}

func (w *gradeWriter) writeRow(row grades.Row) {
	path := escape(gradesPath(w.view.Class().Slug) + "/" + url.PathEscape(row.Username))
	fmt.Fprintf(w, `<tr data-user="%s"><th scope="row" class="student"><a href="%s"><bdi>%s</bdi></a>`,
		escape(row.Username), path, escape(nameOf(row.Student)))
	fmt.Fprintf(w, `<small><bdi>%s</bdi></small></th>`, escape(cmp.Or(row.StudentNumber, row.Username)))
	fmt.Fprintf(w, `<td class="number total">%s`, row.Total)
	if w.book.ByProblem {
		w.writeFlags(grades.Notes{ExtraMinutes: row.Entries[0].Notes.ExtraMinutes})
	}
	w.WriteString(`</td>`)
	for i, figure := range w.book.Figures(row) {
		query := "?contest=" + w.columns[i].Slug
		if w.book.ByProblem {
			slug := w.book.Assignments[0].Slug
			query = "?contest=" + slug + "#mark-" + slug + "--" + w.columns[i].Slug
		}
		w.writeCell(w.columns[i], figure, path+escape(query))
	}
	w.WriteString("</tr>\n")
}

func (w *gradeWriter) writeCell(column grades.Column, figure grades.Figure, link string) {
	class, text := "cell", figure.Points.String()
	switch {
	case figure.Notes.IsBlank():
		text = "–"
	case figure.Notes.Disqualified || figure.Notes.JudgeErrors > 0:
		class += " failed"
	case figure.Notes.Pending > 0:
		class += " waiting"
	case column.OutOf != nil && figure.Points >= *column.OutOf:
		class += " solved"
	}
	fmt.Fprintf(w, `<td class="%s" data-column="%s"><a href="%s">%s</a>`, class, escape(column.Slug), link, text)
	w.writeFlags(figure.Notes)
	w.WriteString(`</td>`)
}

func (w *gradeWriter) writeFlags(notes grades.Notes) {
	for _, flag := range notes.Flags() {
		if w.words[flag] == "" {
			w.words[flag] = escape(flag.In(w.view.Locale()))
		}
		fmt.Fprintf(w, `<small>%s</small>`, w.words[flag])
	}
}
