package rating

import (
	"strings"
	"unicode/utf8"
)

var rustOperators = setOf(sharedOperators + "&& || -> => :: .. ..= ...")

type rustLexer struct{ *lexer }

func lexRust(source string) *program {
	l := rustLexer{newLexer(source, rustOperators)}
	// A first line of #! is skipped, unless an attribute follows any comments.
	l.ambiguous = l.has("#!") && !l.has("#![")
	return l.run(l.scan)
}

func (l rustLexer) scan() {
	switch c := l.peek(0); {
	case l.has("//"):
		l.lineComment()
	case l.has("/*"):
		l.nestedComment("/*", "*/")
	case c == '"':
		l.escaped(`"`, true)
		l.suffix()
	case c == '\'':
		l.characterOrLifetime()
	case c == '$':
		l.take(word, l.wordLength(0))
	case c == '.' && isDigit(l.peek(1)): // a tuple's field
		l.take(operator, 1)
		l.number(l.runLength(0, "0123456789"))
	case isDigit(c):
		l.number(l.numberLength())
		l.suffix()
	case isLetter(c):
		l.wordOrPrefix()
	case l.has("\u200e") || l.has("\u200f"): // direction marks are white space
		l.skip(3)
	default:
		l.common()
		l.doubtIf(c >= utf8.RuneSelf && strings.ContainsAny(l.last().text, "\u200e\u200f"))
	}
}

// suffix consumes a word that touches a literal: the r of "a"r"b" opens no raw string.
func (l rustLexer) suffix() {
	if n := l.wordLength(0); n > 0 {
		l.take(word, n)
	}
}

func (l rustLexer) characterOrLifetime() {
	_, width := utf8.DecodeRuneInString(l.rest()[1:])
	if l.peek(1) == '\\' || l.peek(1+width) == '\'' {
		l.escaped("'", false)
		l.suffix()
		return
	}
	l.take(word, 1+l.wordLength(1))
}

func (l rustLexer) wordOrPrefix() {
	n := l.wordLength(0)
	prefix := l.rest()[:n]
	raw := prefix == "r" || prefix == "br" || prefix == "cr"
	hashes := l.runLength(n, "#")
	switch {
	case strings.ContainsAny(prefix, "\u200e\u200f$"):
		l.ambiguous = true
	case raw && l.peek(n+hashes) == '"':
		const maxHashes = 255
		l.ambiguous = hashes > maxHashes
		l.skip(n + hashes + 1)
		l.emit(quoted, "", l.until(`"`+strings.Repeat("#", min(hashes, maxHashes))))
		l.suffix()
	case prefix == "r" && hashes == 1: // r#let is a name, and r#include is include
		l.skip(2)
		name := l.rest()[:l.wordLength(0)]
		l.skip(len(name))
		if rustKeywords[name] || rustModifiers[name] {
			name = "r#" + name
		}
		l.emit(word, name, "")
	case (prefix == "b" || prefix == "c") && l.peek(n) == '"', prefix == "b" && l.peek(n) == '\'':
		l.skip(n)
	default:
		l.take(word, n)
	}
}
