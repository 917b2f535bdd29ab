package rating

import (
	"regexp"
	"strings"
)

var (
	csharpOperators = setOf(sharedOperators + "++ -- && || -> => :: ?? ??= ?. ..")
	// C# and JavaScript end a line, and so a comment, at these as well. Each keeps its length.
	unicodeLineEnds = strings.NewReplacer("\u2028", "\n\n\n", "\u2029", "\n\n\n")
	conditional     = regexp.MustCompile(`(?m)^[^\n!-~]*#[^\n!-~]*(if|elif|else|endif)`)
)

type csharpLexer struct {
	*lexer
	conditionals int // how many of #if, #elif, #else and #endif were lexed
}

func lexCSharp(source string) *program {
	source = plainText(source)
	l := csharpLexer{lexer: newLexer(unicodeLineEnds.Replace(source), csharpOperators)}
	l.ambiguous = strings.Contains(source, "\u0085") // a line end to some compilers only
	p := l.run(l.scan)
	// The compiler does not lex what #if leaves out, so a /* in there opens
	// nothing. That shows as a directive which seems to be inside a comment.
	if l.conditionals > 0 && l.conditionals != len(conditional.FindAllStringIndex(l.source, -1)) {
		p.ambiguous = true
	}
	return p.placeIn(source, nil).distrustNames()
}

func (l *csharpLexer) scan() {
	switch c := l.peek(0); {
	case l.slashComment():
		l.doubtIf(l.nesting > 0) // compilers differ on comments in holes
	case c == '#':
		l.lineComment()
		if conditional.MatchString(l.comments[len(l.comments)-1]) {
			l.conditionals++
		}
	case c == '\'':
		l.escaped("'", false)
	case c == '"' || c == '$' || c == '@':
		l.stringOrName()
	default:
		l.common()
	}
}

func (l *csharpLexer) stringOrName() {
	prefix := l.rest()[:l.runLength(0, "$@")]
	l.skip(len(prefix))
	if l.peek(0) != '"' {
		// @class is a name. The sign stays on it unless that would hide a method.
		name := l.rest()[:l.wordLength(0)]
		l.skip(len(name))
		if name == strings.ToLower(name) {
			name = prefix + name
		}
		l.emit(word, name, "")
		return
	}
	verbatim := strings.Contains(prefix, "@")
	dollars := strings.Count(prefix, "$")
	quotes := 1
	if !verbatim && l.has(`"""`) {
		quotes = l.runLength(0, `"`)
	}
	l.skip(quotes)
	l.interpolated(func(text *strings.Builder) {
		if quotes > 1 {
			l.rawBody(text, quotes, dollars)
		} else {
			l.body(text, verbatim, dollars > 0)
		}
	})
}

func (l *csharpLexer) body(text *strings.Builder, verbatim, holes bool) {
	for l.more() {
		switch c := l.peek(0); {
		case verbatim && l.has(`""`), holes && l.has("{{"), !verbatim && c == '\\':
			l.copyTo(text, 2)
		case c == '"' || c == '\n' && !verbatim:
			l.skip(1)
			return
		case holes && c == '{':
			l.skip(1)
			l.holeAndFormat()
		default:
			l.copyTo(text, 1)
		}
	}
}

// rawBody lexes a """ string, in which as many braces as dollars open a hole.
func (l *csharpLexer) rawBody(text *strings.Builder, quotes, dollars int) {
	for l.more() {
		quotesAhead, braces := l.runLength(0, `"`), l.runLength(0, "{")
		switch {
		case quotesAhead >= quotes:
			l.skip(quotesAhead)
			return
		case dollars > 0 && braces >= dollars:
			l.copyTo(text, braces-1)
			l.skip(1)
			l.holeAndFormat()
		default:
			l.copyTo(text, max(1, quotesAhead, braces))
		}
	}
}

// holeAndFormat leaves a format, such as :F2, to be read as fixed text.
func (l *csharpLexer) holeAndFormat() {
	l.hole(":}")
	if l.has("::") {
		l.ambiguous = true
	}
	l.skip(1)
}
