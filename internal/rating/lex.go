package rating

import (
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
	operators set // those of more than one byte
	newLine   bool
	indent    int
	nesting   int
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

func (l *lexer) peek(n int) byte {
	if l.pos+n >= len(l.source) {
		return 0
	}
	return l.source[l.pos+n]
}

// span is the length of the run of chars that starts n bytes ahead.
func (l *lexer) span(n int, chars string) int {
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
		kind: k, text: text, value: value, offset: l.pos, startLine: l.newLine, indent: l.indent,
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
	if l.nesting++; l.nesting > maxNesting {
		l.ambiguous = true
	}
	l.emit(opener, holeOpen, "")
	for depth := 0; l.more() && (depth > 0 || strings.IndexByte(stops, l.peek(0)) < 0); {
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
		l.newLine, l.indent = true, 0
		l.skip(1)
	case unicode.IsSpace(r) || r == '\uFEFF':
		l.indent++
		l.skip(width)
	case isDigit(l.peek(0)) || r == '.' && isDigit(l.peek(1)):
		l.number(l.numberLength())
	case isWordRune(r):
		l.take(word, l.wordLength(0))
	case r == '(' || r == '[' || r == '{':
		l.take(opener, 1)
	case r == ')' || r == ']' || r == '}':
		l.take(closer, 1)
	default:
		n := min(4, len(l.rest()))
		for n > 1 && !l.operators[l.rest()[:n]] {
			n--
		}
		l.take(operator, n)
	}
}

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

// numberLength stops at the first byte that cannot go on, since Python's 1if x
// and Rust's 1..n and 1.max(n) need no space.
func (l *lexer) numberLength() int {
	digits, exponent, n := "0123456789_", byte('e'), 0
	if l.peek(0) == '0' {
		switch l.peek(1) | 0x20 {
		case 'x':
			digits, exponent, n = "0123456789abcdefABCDEF_", 'p', 2
		case 'b', 'o':
			if isDigit(l.peek(2)) || l.peek(2) == '_' {
				n = 2
			}
		}
	}
	n += l.span(n, digits)
	hasExponent := func(at int) bool {
		sign := l.peek(at+1) == '+' || l.peek(at+1) == '-'
		return l.peek(at)|0x20 == exponent && (isDigit(l.peek(at+1)) || sign && isDigit(l.peek(at+2)))
	}
	if after := l.peek(n + 1); l.peek(n) == '.' && after != '.' && (!isLetter(after) || hasExponent(n+1)) {
		n += 1 + l.span(n+1, digits)
	}
	if hasExponent(n) {
		n += 2 + l.span(n+2, "0123456789_")
	}
	return n
}

var (
	numberSuffixes = setOf("l ll u ul lu ull llu f d m n j z uz f32 f64 " +
		"i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize")
	digitSeparators = strings.NewReplacer("_", "", "'", "")
)

// number emits the next n bytes as a number, and drops a suffix that gives it a type.
func (l *lexer) number(n int) {
	text := l.rest()[:n]
	l.emit(number, text, digitSeparators.Replace(text))
	l.skip(n)
	if n := l.wordLength(0); n <= len("usize") && numberSuffixes[strings.ToLower(l.rest()[:n])] {
		l.skip(n)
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
func isLetter(b byte) bool    { return 'a' <= b|0x20 && b|0x20 <= 'z' || b == '_' }

func isWordRune(r rune) bool {
	if r >= utf8.RuneSelf {
		return !unicode.IsSpace(r)
	}
	return isLetter(byte(r)) || isDigit(byte(r)) || r == '$'
}
