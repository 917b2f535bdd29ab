package rating

import (
	"slices"
	"strings"
)

// An edit takes some bytes out of a copy, and may put others in their place.
type edit struct {
	extent
	with string
}

// cut is the edit that takes out some tokens.
func (p *program) cut(s span) edit { return edit{extent: p.extentOf(s)} }

// coveredBy tells of each offset in a text, its end included, whether an edit takes it out.
func coveredBy(edits []edit, length int) []bool {
	// change is, at each offset, the edits that begin less those that end. Summing it avoids a scan per edit.
	change := make([]int, length+1)
	for _, e := range edits {
		if e.from < e.to {
			change[e.from]++
			change[e.to]--
		}
	}
	covered := make([]bool, length+1)
	depth := 0
	for i := range covered {
		depth += change[i]
		covered[i] = depth > 0
	}
	return covered
}

// write makes the copy that is owed for some concessions.
func (m *Measurement) write(c concessions) string {
	r := m.readingFor(c)
	edits := slices.Clone(r.edits)
	if c.prose {
		for _, e := range m.prose {
			if c.unused || !m.isDoubtful(e) {
				edits = append(edits, e)
			}
		}
	}
	if c.names {
		edits = append(edits, r.names.renames...)
	}
	w := newCopyWriter(r.program, m.lang.layout, edits)
	if !c.prose {
		w.layout = allLayout
	}
	if c.strings && m.isGuarded() {
		guard := m.lang.guard(r.program)
		w.inserts[guard.from] = guard.with + w.inserts[guard.from]
	}
	return w.write()
}

// A copyWriter applies edits to a text, and squeezes out the layout that has no meaning.
type copyWriter struct {
	text    string
	layout  layout
	gone    []bool         // by offset
	blank   []bool         // by offset: it is white space
	breaks  []bool         // by offset: a gap that ends a line begins here
	inserts map[int]string // by the offset before which they go
	indents map[int]bool   // the offsets at which a statement's line begins
}

func newCopyWriter(p *program, l layout, edits []edit) *copyWriter {
	w := &copyWriter{
		text:    p.text,
		layout:  l,
		gone:    coveredBy(edits, len(p.text)),
		blank:   make([]bool, len(p.text)+1),
		breaks:  make([]bool, len(p.text)+1),
		inserts: map[int]string{},
		indents: map[int]bool{},
	}
	for _, g := range p.gaps {
		w.breaks[g.from] = w.breaks[g.from] || g.breaks
		for i := g.from; i < g.to && !g.comment; i++ {
			w.blank[i] = true
		}
	}
	// What replaces a thing is dropped if that lies inside something larger, which is gone too.
	var reach int
	slices.SortStableFunc(edits, func(a, b edit) int {
		if a.from != b.from {
			return a.from - b.from
		}
		return b.to - a.to
	})
	for _, e := range edits {
		if e.with != "" && e.from >= reach {
			w.inserts[e.from] = e.with
			w.indents[e.from] = true
		}
		reach = max(reach, e.to)
	}
	for _, t := range p.tokens {
		if t.startLine {
			w.indents[t.place.from] = true
		}
	}
	return w
}

func (w *copyWriter) write() string {
	var out strings.Builder
	skipped := 0 // where the bytes begin that have not been written
	for i := 0; i <= len(w.text); i++ {
		insert := w.inserts[i]
		kept := i < len(w.text) && !w.gone[i] && !w.blank[i]
		if insert == "" && !kept && i < len(w.text) {
			continue
		}
		out.WriteString(w.separator(extent{skipped, i}))
		out.WriteString(insert)
		skipped = i
		if kept {
			out.WriteByte(w.text[i])
			skipped++
		} else if insert != "" {
			// The insert stands for what is gone, so that needs no separator.
			for skipped < len(w.text) && w.gone[skipped] && (skipped == i || w.inserts[skipped] == "") {
				skipped++
			}
			i = max(i, skipped-1)
		}
	}
	return out.String()
}

// separator is what stands for a stretch of white space and of things that are gone.
func (w *copyWriter) separator(e extent) string {
	if e.length() == 0 {
		return ""
	}
	if w.layout == allLayout {
		return w.layoutIn(e)
	}
	breaks := slices.Contains(w.breaks[e.from:e.to], true)
	indent := ""
	if w.layout == indentation && w.indents[e.to] && (breaks || e.from == 0) {
		stretch := w.text[e.from:e.to]
		lastLine := stretch[strings.LastIndexByte(stretch, '\n')+1:]
		indent = lastLine[:len(lastLine)-len(strings.TrimLeft(lastLine, " \t"))]
	}
	switch {
	case e.from == 0:
		return indent
	case breaks:
		return "\n" + indent
	}
	return " "
}

// layoutIn keeps every line and column where it was.
func (w *copyWriter) layoutIn(e extent) string {
	layout := []byte(w.text[e.from:e.to])
	for i, b := range layout {
		if w.gone[e.from+i] && b != '\n' {
			layout[i] = ' '
		}
	}
	return string(layout)
}
