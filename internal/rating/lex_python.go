package rating

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	pythonOperators = setOf(sharedOperators + "** **= // //= -> := @= ...")
	pythonPrefixes  = setOf("r u b br rb f fr rf t tr rt")
	// Under a coding such as utf-7, a comment can decode to several lines of code.
	codingLine   = regexp.MustCompile(`\A(?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)
	plainCodings = regexp.MustCompile(
		`(?i)^(utf[-_]?8([-_]sig)?|(us-)?ascii|latin[-_]?1|iso-8859-\d+|(cp|windows-)125\d)$`)
)

// asciiLookalikes covers the letters that NFKC, which Python applies to names,
// turns into ASCII: a full-width exec is exec.
var asciiLookalikes = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0xAA, Hi: 0xBA, Stride: 0x10}, {Lo: 0x132, Hi: 0x133, Stride: 1},
		{Lo: 0x17F, Hi: 0x17F, Stride: 1}, {Lo: 0x1C7, Hi: 0x1CC, Stride: 1},
		{Lo: 0x1F1, Hi: 0x1F3, Stride: 1}, {Lo: 0x2B0, Hi: 0x2E4, Stride: 1},
		{Lo: 0x1D2C, Hi: 0x1DBF, Stride: 1}, {Lo: 0x2070, Hi: 0x217F, Stride: 1},
		{Lo: 0x2C7C, Hi: 0x2C7D, Stride: 1}, {Lo: 0xA7F2, Hi: 0xA7F4, Stride: 1},
		{Lo: 0xFB00, Hi: 0xFB06, Stride: 1}, {Lo: 0xFE33, Hi: 0xFE4F, Stride: 1},
		{Lo: 0xFF10, Hi: 0xFF5A, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x107A5, Hi: 0x107A5, Stride: 1}, {Lo: 0x1D400, Hi: 0x1D7FF, Stride: 1},
		{Lo: 0x1FBF0, Hi: 0x1FBF9, Stride: 1},
	},
}

type pythonLexer struct {
	*lexer
	depth int // of brackets, inside which a line break starts no statement
}

func lexPython(source string) *program {
	l := pythonLexer{lexer: newLexer(carriageReturns.Replace(source), pythonOperators)}
	if m := codingLine.FindStringSubmatch(l.source); m != nil && !plainCodings.MatchString(m[1]) {
		l.ambiguous = true
	}
	return l.run(l.scan).distrustNames(func(r rune) bool { return unicode.Is(asciiLookalikes, r) })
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
