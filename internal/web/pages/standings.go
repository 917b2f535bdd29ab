package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"quarry/internal/app"
	"quarry/internal/contest"
)

// boardTable is what the template of that name is given.
type boardTable struct {
	view
	Lines []contest.Line
	// Pinned is the reader's own line, if it is not among the others.
	Pinned *contest.Line
	// Marked is the reader, or in a reveal the entrant whose cell in Column has just been shown.
	Marked int64
	Column int
}

func (v view) Board(b app.Board) boardTable {
	t := boardTable{view: v, Lines: b.Items, Marked: v.Caller().ID, Column: -1}
	if b.Own != nil && !slices.ContainsFunc(b.Items, func(l contest.Line) bool { return l.ID == b.Own.ID }) {
		t.Pinned = b.Own
	}
	return t
}

func (v view) Revealed(r app.Reveal) boardTable {
	return boardTable{view: v, Lines: r.Lines, Marked: r.Entrant, Column: r.Problem}
}

// Rows is written by hand, since a hall reads the board hundreds of times a second and a template
// takes ten times as long over its cells. Every text in it goes through escape.
func (t boardTable) Rows() template.HTML {
	w := rowWriter{boardTable: t, said: map[phrase]string{}}
	if t.Pinned != nil {
		w.line(*t.Pinned)
	}
	for _, l := range t.Lines {
		w.line(l)
	}
	return template.HTML(w.out.String())
}

var escape = template.HTMLEscapeString

type phrase struct {
	id string
	n  int
}

type rowWriter struct {
	boardTable
	out  strings.Builder
	said map[phrase]string
}

func (w *rowWriter) say(id string, n int) string {
	p := phrase{id, n}
	if w.said[p] == "" {
		w.said[p] = escape(w.T(id, "N", n))
	}
	return w.said[p]
}

func (w *rowWriter) when(condition bool, format string, args ...any) {
	if condition {
		fmt.Fprintf(&w.out, format, args...)
	}
}

func (w *rowWriter) line(l contest.Line) {
	w.out.WriteString("<tr")
	w.when(l.ID == w.Marked, ` aria-current="true"`)
	w.out.WriteString(`><td class="number">`)
	w.when(!l.Official, `<abbr title="%s">*</abbr>`, w.say("contest.unofficial", 0))
	fmt.Fprintf(&w.out, `%d</td><td class="entrant"><bdi>%s</bdi>`, l.Rank, escape(cmp.Or(l.Name, l.User)))
	w.when(l.Qualifies, ` <abbr class="badge" title="%s">Q</abbr>`, w.say("contest.qualifies", 0))
	w.out.WriteString(" <small>")
	w.when(l.Name != "", "<bdi>%s</bdi>", escape(l.User))
	w.when(l.Name != "" && l.School != "", " · ")
	fmt.Fprintf(&w.out, `<bdi>%s</bdi></small></td><td class="number total">%s</td>`, escape(l.School), l.Points)
	w.when(w.Contest().Format == contest.ICPC, `<td class="number">%d</td>`, l.Penalty)
	for i, c := range l.Cells {
		w.cell(c, i == w.Column && l.ID == w.Marked)
	}
	w.out.WriteString("</tr>\n")
}

func cellClass(c contest.Cell) string {
	switch {
	case c.First:
		return " first"
	case c.Solved:
		return " solved"
	case c.Pending > 0:
		return " waiting"
	case c.Points != 0:
		return " partial"
	case c.Tries > 0:
		return " failed"
	}
	return ""
}

func (w *rowWriter) cell(c contest.Cell, shown bool) {
	w.out.WriteString(`<td class="cell` + cellClass(c))
	w.when(shown, " shown")
	w.out.WriteString(`">`)
	switch {
	case w.Contest().Format == contest.IOI:
		w.when(c.Tries > 0, "%s", c.Points)
	case c.Stars > 0:
		fmt.Fprintf(&w.out, `<span class="stars" role="img" aria-label="%s">%s<span>%s</span></span><small>%s</small>`,
			w.say("stars.count", c.Stars), strings.Repeat("★", c.Stars), strings.Repeat("☆", 3-c.Stars), c.Points)
	case c.Solved:
		fmt.Fprintf(&w.out, "%d′<small>%s</small>", c.Minute, w.say("contest.try", c.Tries))
	case c.Tries > 0:
		fmt.Fprintf(&w.out, "−%d", c.Tries)
	}
	if c.Pending > 0 {
		fmt.Fprintf(&w.out, ` <span title="%s">?%d</span>`, w.say("verdict.pending", 0), c.Pending)
	}
	if c.First {
		fmt.Fprintf(&w.out, "<small>%s</small>", w.say("contest.first", 0))
	}
	w.out.WriteString("</td>")
}
