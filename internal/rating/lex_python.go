package rating

import "strings"

var (
	pythonOperators = setOf(sharedOperators + "** **= // //= -> := @= ...")
	pythonPrefixes  = setOf("r u b br rb f fr rf t tr rt")
)

type pythonLexer struct {
	*lexer
	depth int // of brackets, inside which a line break starts no statement
}

func lexPython(source string) *program {
	l := pythonLexer{lexer: newLexer(carriageReturns.Replace(source), pythonOperators)}
	return l.run(l.scan)
}

func (l *pythonLexer) scan() {
	switch c := l.peek(0); {
	case c == '#':
		l.lineComment()
	case l.has("\\\n"):
		l.skip(2)
	case c == '\n' && l.depth+l.nesting > 0:
		l.skip(1)
	case c == '"' || c == '\'':
		l.text("")
	case isLetter(c):
		l.wordOrPrefix()
	case c == '(' || c == '[' || c == '{':
		l.depth++
		l.common()
	case c == ')' || c == ']' || c == '}':
		l.depth = max(0, l.depth-1)
		l.common()
	default:
		l.common()
	}
}

func (l *pythonLexer) wordOrPrefix() {
	n := l.wordLength(0)
	if after := l.peek(n); after == '"' || after == '\'' {
		if prefix := strings.ToLower(l.rest()[:n]); pythonPrefixes[prefix] {
			l.text(prefix)
			return
		}
	}
	l.take(word, n)
}

// text lexes a string. Even in a raw one, a backslash keeps a quote from closing it.
func (l *pythonLexer) text(prefix string) {
	l.skip(len(prefix))
	quote := l.rest()[:1]
	if triple := strings.Repeat(quote, 3); l.has(triple) {
		quote = triple
	}
	if !strings.ContainsAny(prefix, "ft") {
		l.escaped(quote, len(quote) == 3)
		return
	}
	l.skip(len(quote))
	l.interpolated(func(text *strings.Builder) { l.formatted(text, quote, strings.Contains(prefix, "r")) })
}

func (l *pythonLexer) formatted(text *strings.Builder, quote string, raw bool) {
	open := 0 // fields whose format, as in {x:>{width}}, is being read
	for l.more() && !l.has(quote) && (len(quote) == 3 || l.peek(0) != '\n') {
		switch c := l.peek(0); {
		case !raw && l.has(`\N{`):
			l.copyTo(text, 3)
		case c == '\\' && l.peek(1) != '{' && l.peek(1) != '}', open == 0 && l.has("{{"):
			l.copyTo(text, 2)
		case c == '{':
			l.skip(1)
			l.hole(":}")
			open++
		case c == '}' && open > 0:
			l.skip(1)
			open--
		default:
			l.copyTo(text, 1)
		}
	}
	if l.has(quote) {
		l.skip(len(quote))
	}
}
