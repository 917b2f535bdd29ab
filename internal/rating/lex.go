package rating

import (
	"slices"
	"sort"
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
	source = strings.TrimPrefix(source, "\uFEFF")
	return &lexer{
		program:   program{text: source, source: source},
		operators: operators,
		newLine:   true,
	}
}

const sharedOperators = "== != <= >= += -= *= /= %= &= |= ^= << >> <<= >>= "

// carriageReturns turns CR into the line end that most compilers take it for.
var carriageReturns = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// plainText is a source with no byte order mark, and LF for every line end.
func plainText(source string) string {
	return carriageReturns.Replace(strings.TrimLeft(source, "\uFEFF"))
}

func (l *lexer) run(step func()) *program {
	l.step = step
	for l.more() {
		l.advance()
	}
	return &l.program
}

// advance takes a step, and notes where in the source lies what it consumed.
func (l *lexer) advance() {
	from, tokens, comments := l.pos, len(l.tokens), len(l.comments)
	l.step()
	consumed := extent{from, l.pos}
	for i := tokens; i < len(l.tokens); i++ {
		if l.tokens[i].place == (extent{}) {
			l.tokens[i].place = consumed
		}
	}
	text := l.source[from:l.pos]
	isComment := len(l.comments) > comments
	if len(l.tokens) == tokens && (isComment || strings.TrimSpace(text) == "") {
		l.addGap(consumed, isComment)
	}
}

// addGap joins white space to any that it follows.
func (p *program) addGap(e extent, comment bool) {
	breaks := strings.Contains(p.source[e.from:e.to], "\n")
	if last := len(p.gaps) - 1; last >= 0 && !comment && !p.gaps[last].comment && p.gaps[last].to == e.from {
		p.gaps[last].to = e.to
		p.gaps[last].breaks = p.gaps[last].breaks || breaks
		return
	}
	p.gaps = append(p.gaps, gap{extent: e, comment: comment, breaks: breaks})
}

// A shift says that from an offset of the source on, the text is so many bytes ahead.
type shift struct{ from, by int }

// placeIn moves the program's extents to the text from which its source was made.
func (p *program) placeIn(text string, shifts []shift) *program {
	move := func(offset int) int {
		passed := sort.Search(len(shifts), func(i int) bool { return shifts[i].from > offset })
		if passed > 0 {
			offset += shifts[passed-1].by
		}
		return min(offset, len(text))
	}
	p.text = text
	for i, t := range p.tokens {
		p.tokens[i].place = extent{move(t.place.from), move(t.place.to)}
	}
	for i, g := range p.gaps {
		p.gaps[i].extent = extent{move(g.from), move(g.to)}
	}
	return p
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
		l.advance()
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
	l.tokens[len(l.tokens)-1].place = extent{l.pos, l.pos + n}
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
// another, and so as one of those that run text.
func (p *program) distrustNames() *program {
	for _, t := range p.tokens {
		if t.text == `\` || t.kind == word && strings.ContainsFunc(t.text, isInvisible) {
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
