package rating

import (
	"regexp"
	"slices"
	"strings"
)

var (
	pascalOperators = setOf(":= <> <= >= .. += -= *= /= << >> **")
	// These directives turn a comment into code, or bring in a file.
	pascalInserts = regexp.MustCompile(`(?i)^(\{|\(\*)\$(macro|include\s|i\s+[^\s+-])`)
	// Free Pascal nests comments, but some of its modes do not.
	pascalFlatModes = regexp.MustCompile(`(?i)\$mode(switch|\s+(delphi|tp|macpas|iso|extended))`)
)

// lexPascal gives every word in lower case, as the language ignores case.
func lexPascal(source string) *program {
	l := newLexer(carriageReturns.Replace(source), pascalOperators)
	nests := false
	p := l.run(func() {
		switch {
		case l.has("//"):
			l.lineComment()
		case l.has("{"):
			nests = l.nestedComment("{", "}") || nests
		case l.has("(*"):
			nests = l.nestedComment("(*", "*)") || nests
		case l.has("'"):
			l.pascalString()
		case l.has("#") && isDigit(l.peek(1)):
			l.number(1 + l.runLength(1, "0123456789"))
		default:
			l.common()
		}
	})
	for i, t := range p.tokens {
		p.tokens[i].text = strings.ToLower(t.text)
		if t.kind == word && t.text[0] == '$' {
			p.tokens[i].kind = number // in hexadecimal
			p.tokens[i].value = t.text
		}
	}
	p.doubtIf(slices.ContainsFunc(p.comments, pascalInserts.MatchString))
	p.doubtIf(nests && pascalFlatModes.MatchString(source))
	return p
}

// pascalString has no escapes, but for a doubled quote.
func (l *lexer) pascalString() {
	l.skip(1)
	start := l.pos
	for l.more() && !l.has("\n") && (!l.has("'") || l.has("''")) {
		if l.has("''") {
			l.skip(1)
		}
		l.skip(1)
	}
	l.emit(quoted, "", l.source[start:l.pos])
	l.skip(1)
}
