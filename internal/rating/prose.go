package rating

import (
	"regexp"
	"slices"
	"strings"
)

// White space holds about two bits a byte, so up to this much of it is no cheaper a table than a literal:
// so many bytes in all, and so many more for each unit of size. More is treated as a comment is.
const (
	freeLayout        = 256
	freeLayoutPerUnit = 8
)

var (
	// starterType is how a JavaScript starter gives a type. It counts as layout, so that leaving it in does
	// not call for a second judging.
	starterType = regexp.MustCompile(`^/\* (boolean|number|bigint|string)(\[\]){0,2} \*/$`)
	// The other directives are lexed as comments too, but the compiler needs them.
	csharpRemark = regexp.MustCompile(`^(/|#\s*(region|endregion|line|warning))`)
)

// findProse returns the edits that take out what is written for people.
func (lang language) findProse(p *program) []edit {
	if lang.prose != nil {
		return lang.prose(p)
	}
	return p.allComments()
}

func (p *program) commentsIf(isProse func(comment string) bool) (edits []edit) {
	for _, g := range p.gaps {
		if g.comment && isProse(p.text[g.from:g.to]) {
			edits = append(edits, edit{extent: g.extent})
		}
	}
	return edits
}

func (p *program) allComments() []edit { return p.commentsIf(func(string) bool { return true }) }

func (m *Measurement) countProse() int {
	prose, layout := 0, 0
	for _, e := range m.prose {
		if starterType.MatchString(m.text[e.from:e.to]) {
			layout += e.length()
		} else {
			prose += e.length()
		}
	}
	for _, g := range m.all.gaps {
		if !g.comment {
			layout += g.length()
		}
	}
	return prose + max(0, layout-freeLayout-freeLayoutPerUnit*m.all.size)
}

// cProse adds the directives that hold free text, which __FILE__ can read back.
func cProse(p *program) []edit {
	edits := p.allComments()
	for i, t := range p.tokens {
		if t.text == directiveOpen && p.is(i+1, "line", "warning") {
			edits = append(edits, p.cut(span{i, p.next(i)}))
		}
	}
	return edits
}

func csharpProse(p *program) []edit { return p.commentsIf(csharpRemark.MatchString) }

func pascalProse(p *program) []edit {
	return p.commentsIf(func(comment string) bool {
		return !strings.HasPrefix(comment, "{$") && !strings.HasPrefix(comment, "(*$")
	})
}

// pythonProse adds the strings that are whole statements, which are the only free ones but for "__main__".
func pythonProse(p *program) []edit {
	edits := p.allComments()
	for i, t := range p.tokens {
		if t.kind == quoted && t.free && p.startsStatement(i) {
			edits = append(edits, p.cutPythonStatement(only(i)))
		}
	}
	return edits
}

func genericProse(p *program) []edit {
	return slices.DeleteFunc(p.allComments(), func(e edit) bool {
		return e.from == 0 && strings.HasPrefix(p.text, "#!")
	})
}

// isDoubtful reports whether a comment may be code. The generic measure only guesses that what follows
// code on its line is a comment, so its milder copy keeps that.
func (m *Measurement) isDoubtful(comment edit) bool {
	if m.lang.name != Generic {
		return false
	}
	before := strings.TrimRight(m.text[:comment.from], " \t")
	return before != "" && !strings.HasSuffix(before, "\n")
}

func (m *Measurement) doubtfulBytes() (bytes int) {
	for _, e := range m.prose {
		if m.isDoubtful(e) {
			bytes += e.length()
		}
	}
	return bytes
}
