package rating

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxNesting bounds the recursion into strings inside interpolations.
const maxNesting = 64

// A lexer holds what the languages share. Each supplies step, which consumes at
// least one byte and falls back on common for everything unremarkable.
type lexer struct {
	program
	pos       int
	step      func()
	operators set  // those of more than one byte
	newLine   bool // the current line has no token yet
	indent    int
	nesting   int // of interpolations
}

func newLexer(source string, operators set) *lexer {
	return &lexer{
		program:   program{source: strings.TrimPrefix(source, "\uFEFF")},
		operators: operators,
		newLine:   true,
	}
}

const sharedOperators = "== != <= >= += -= *= /= %= &= |= ^= << >> <<= >>= "

// carriageReturns turns CR into the line end that most compilers take it for.
var carriageReturns = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (l *lexer) run(step func()) *program {
	l.step = step
	for l.more() {
		step()
	}
	return &l.program
}

func (l *lexer) more() bool             { return l.pos < len(l.source) && !l.ambiguous }
func (l *lexer) rest() string           { return l.source[l.pos:] }
func (l *lexer) has(prefix string) bool { return strings.HasPrefix(l.rest(), prefix) }
func (l *lexer) skip(n int)             { l.pos = min(l.pos+n, len(l.source)) }
func (l *lexer) last() token            { return l.at(len(l.tokens) - 1) }

func (l *lexer) hasAny(prefixes ...string) bool { return slices.ContainsFunc(prefixes, l.has) }

// atNumber reports whether a number starts here, as in 1 or .5.
func (l *lexer) atNumber() bool { return isDigit(l.peek(0)) || l.peek(0) == '.' && isDigit(l.peek(1)) }

// peek is the byte n ahead, or 0 past the end.
func (l *lexer) peek(n int) byte {
	if l.pos+n >= len(l.source) {
		return 0
	}
	return l.source[l.pos+n]
}

// runLength is the length of the run of chars that starts n bytes ahead.
func (l *lexer) runLength(n int, chars string) int {
	rest := l.source[min(l.pos+n, len(l.source)):]
	return len(rest) - len(strings.TrimLeft(rest, chars))
}

// until consumes the text up to end, which it returns, and then end itself.
func (l *lexer) until(end string) string {
	text, _, _ := strings.Cut(l.rest(), end)
	l.skip(len(text) + len(end))
	return text
}

func (l *lexer) emit(k kind, text, value string) {
	l.tokens = append(l.tokens, token{
		kind:      k,
		text:      text,
		value:     value,
		offset:    l.pos,
		startLine: l.newLine,
		indent:    l.indent,
	})
	l.newLine = false
}

func (l *lexer) lineComment() {
	text, _, _ := strings.Cut(l.rest(), "\n")
	l.comments = append(l.comments, text)
	l.skip(len(text))
}

func (l *lexer) blockComment() {
	start := l.pos
	l.skip(2)
	l.until("*/")
	l.comments = append(l.comments, l.source[start:l.pos])
}

// nestedComment consumes a comment that may hold others of its kind, and reports whether it does.
func (l *lexer) nestedComment(open, shut string) (nests bool) {
	start := l.pos
	l.skip(len(open))
	for depth := 1; depth > 0 && l.more(); {
		switch {
		case l.has(shut):
			depth--
			l.skip(len(shut))
		case l.has(open) && !l.has("(*)"):
			depth++
			nests = true
			l.skip(len(open))
		default:
			l.skip(1)
		}
	}
	l.comments = append(l.comments, l.source[start:l.pos])
	return nests
}

// slashComment consumes a // or /* comment if there is one.
func (l *lexer) slashComment() bool {
	switch {
	case l.has("//"):
		l.lineComment()
	case l.has("/*"):
		l.blockComment()
	default:
		return false
	}
	return true
}

// escaped consumes a literal in which a backslash hides the next byte. One that
// must stay on its line ends there if it is not closed, as it does for a C
// preprocessor skipping over an apostrophe.
func (l *lexer) escaped(quote string, multiline bool) {
	l.skip(len(quote))
	start := l.pos
	for l.more() && !l.has(quote) && (multiline || l.peek(0) != '\n') {
		if l.peek(0) == '\\' {
			l.skip(1)
		}
		l.skip(1)
	}
	l.emit(quoted, "", l.source[start:l.pos])
	if l.has(quote) {
		l.skip(len(quote))
	}
}

// interpolated emits one literal for all the fixed text of a string, ahead of
// the holes that body lexes.
func (l *lexer) interpolated(body func(text *strings.Builder)) {
	i := len(l.tokens)
	l.emit(quoted, "", "")
	var text strings.Builder
	body(&text)
	l.tokens[i].value = text.String()
}

func (l *lexer) copyTo(text *strings.Builder, n int) {
	start := l.pos
	l.skip(n)
	text.WriteString(l.source[start:l.pos])
}

// hole lexes interpolated code, up to a byte of stops that is outside brackets.
func (l *lexer) hole(stops string) {
	l.nesting++
	if l.nesting > maxNesting {
		l.ambiguous = true
	}
	l.emit(opener, holeOpen, "")
	depth := 0
	for l.more() && (depth > 0 || strings.IndexByte(stops, l.peek(0)) < 0) {
		switch l.peek(0) {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		l.step()
	}
	l.emit(closer, holeClose, "")
	l.nesting--
}

// common consumes layout, a word, a number, a bracket or an operator.
func (l *lexer) common() {
	r, width := utf8.DecodeRuneInString(l.rest())
	switch {
	case r == '\n':
		l.newLine = true
		l.indent = 0
		l.skip(1)
	case unicode.IsSpace(r) || r == '\uFEFF':
		l.indent++
		l.skip(width)
	case l.atNumber():
		l.number(l.numberLength())
	case isWordRune(r):
		l.take(word, l.wordLength(0))
	case r == '(' || r == '[' || r == '{':
		l.take(opener, 1)
	case r == ')' || r == ']' || r == '}':
		l.take(closer, 1)
	default:
		l.take(operator, l.operatorLength())
	}
}

// operatorLength is that of the longest operator that starts here. Any one byte is an operator.
func (l *lexer) operatorLength() int {
	n := min(len(">>>="), len(l.rest()))
	for n > 1 && !l.operators[l.rest()[:n]] {
		n--
	}
	return n
}

// take emits the next n bytes as a token.
func (l *lexer) take(k kind, n int) {
	l.emit(k, l.rest()[:n], "")
	l.skip(n)
}

func (l *lexer) wordLength(from int) int {
	rest := l.rest()[from:]
	if n := strings.IndexFunc(rest, func(r rune) bool { return !isWordRune(r) }); n >= 0 {
		return n
	}
	return len(rest)
}

// doubtIf marks the program as ambiguous if a condition holds. Nothing takes the mark away.
func (p *program) doubtIf(condition bool) {
	if condition {
		p.ambiguous = true
	}
}

// distrustNames gives up on a program with a name that its compiler may read as
// another, and so as eval.
func (p *program) distrustNames(disguise func(rune) bool) *program {
	for _, t := range p.tokens {
		if t.text == `\` || t.kind == word && strings.ContainsFunc(t.text, disguise) {
			p.ambiguous = true
		}
	}
	return p
}

func isInvisible(r rune) bool { return unicode.In(r, unicode.Cf, unicode.Cc) }
func isDigit(b byte) bool     { return '0' <= b && b <= '9' }
func isLetter(b byte) bool    { return 'a' <= lower(b) && lower(b) <= 'z' || b == '_' }

// lower is a letter in lower case. Of any other byte it makes no letter.
func lower(b byte) byte { return b | 0x20 }

func isWordRune(r rune) bool {
	if r >= utf8.RuneSelf {
		return !unicode.IsSpace(r)
	}
	return isLetter(byte(r)) || isDigit(byte(r)) || r == '$'
}
