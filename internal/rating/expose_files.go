package rating

import (
	"regexp"
	"strings"
)

// dataFile matches the standard streams, and the names that contests give to input and output files.
var dataFile = regexp.MustCompile(`^(/dev/(std(in|out|err)|fd/[012]|null)|/proc/self/fd/[012]|` +
	`[\w./-]*\.(txt|in|inp|out|ans)|[\w./]*(input|stdin))$`)

// files tells standard input and data files from paths that may be the source.
type files struct {
	*program
	harmless set // variables that are only ever given such a path
}

func (p *program) files() files {
	f := files{program: p, harmless: set{}}
	suspect := set{}
	for i, t := range p.tokens {
		if t.kind != word || !p.is(i+1, "=", ":=", "+=") {
			continue
		}
		if p.is(i+1, "+=") || !f.isData(i+2) {
			suspect[t.text] = true
		}
		f.harmless[t.text] = !suspect[t.text]
	}
	return f
}

// opens is the exposure of the file-opening function at i. One that is not
// called on the spot could be called with anything.
func (f files) opens(i int) exposure {
	return exposedIf(!f.is(i+1, "(") || !f.isData(i+2), readsText)
}

// isData reports whether the expression at from names standard input or a data
// file, or chooses between such names, and builds no path out of pieces.
func (f files) isData(from int) bool {
	const maxTokens = 24
	parent := f.at(from).parent
	found := false
	for i := from; i < from+maxTokens; i++ {
		t := f.at(i)
		isStream := t.parent == parent && f.is(i, "0", "1", "2", "stdin", "stdout", "FileDescriptor")
		switch {
		case f.endsExpression(from, i):
			return found
		case f.is(i, "+", "%", "[", holeOpen): // these put a path together
			return false
		case t.kind == quoted && dataFile.MatchString(t.value):
			found = true
		case t.kind == quoted && strings.ContainsAny(t.value, `./\`): // some other path
			return false
		case isStream, f.harmless[t.text]:
			found = true
		}
	}
	return false
}

// endsExpression reports whether token i is the first one past the expression that starts at from.
func (f files) endsExpression(from, i int) bool {
	t, parent := f.at(i), f.at(from).parent
	if t.kind == none || i == f.at(parent).mate {
		return true
	}
	nextStatement := parent < 0 && t.startLine && i > from && !f.is(i, "?", ":")
	return t.parent == parent && (nextStatement || f.is(i, ",", ";"))
}
