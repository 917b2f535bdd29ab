package rating

import (
	"regexp"
	"slices"
	"strings"
)

var (
	cOperators   = setOf(sharedOperators + "++ -- && || -> :: ... ## <=>")
	lineSplice   = regexp.MustCompile(`\\[ \t\f\v\x00]*\n`)
	rawPrefixes  = setOf("R LR uR UR u8R")
	textPrefixes = setOf("L u U u8")
	digraphs     = map[string]string{"<%": "{", "%>": "}", "<:": "[", ":>": "]", "%:": "#"}
	includers    = setOf("include include_next import embed __has_include __has_include_next")
)

type cLexer struct {
	*lexer
	plusPlus    bool
	splices     []int // where in the joined source a line was continued
	inDirective bool
	directive   int // where the last one began. Its closing token spans it, and so goes when it goes.
}

func lexC(source string) *program   { return lexCFamily(source, false) }
func lexCPP(source string) *program { return lexCFamily(source, true) }

func lexCFamily(source string, plusPlus bool) *program {
	source = plainText(source)
	// Lines are joined before comments are found: a splice can split */ in two.
	joined := lineSplice.ReplaceAllString(source, "") + "\n"
	l := cLexer{lexer: newLexer(joined, cOperators), plusPlus: plusPlus}
	removed := 0
	var shifts []shift
	for _, m := range lineSplice.FindAllStringIndex(source, -1) {
		l.splices = append(l.splices, m[0]-removed)
		removed += m[1] - m[0]
		shifts = append(shifts, shift{from: m[1] - removed, by: removed})
	}
	// Trigraphs are on under -std=c17 and off under -std=gnu17.
	l.ambiguous = strings.Contains(source, "??/")
	p := l.run(l.scan).placeIn(source, shifts)
	for i, g := range p.gaps {
		p.gaps[i].breaks = g.breaks && !g.comment // a directive goes on after a comment of several lines
	}
	return p
}

func (l *cLexer) scan() {
	c := l.peek(0)
	digraph := digraphs[l.rest()[:min(2, len(l.rest()))]]
	switch {
	case l.slashComment():
	case c == '\n' && l.inDirective:
		l.emit(closer, directiveClose, "")
		l.tokens[len(l.tokens)-1].place = extent{l.directive, l.pos}
		l.inDirective = false
	case l.has("??'") || l.has("??="):
		l.ambiguous = true
	case (c == '<' || c == '"') && l.expectsHeader():
		l.header()
	case c == '"' || c == '\'':
		l.escaped(string(c), false)
	case l.atNumber():
		l.preprocessingNumber()
	case isLetter(c):
		l.wordOrPrefix()
	case l.newLine && (c == '#' || digraph == "#"):
		l.directive = l.pos
		l.emit(opener, directiveOpen, "")
		l.skip(1 + len(digraph))
		l.inDirective = true
	case l.has("%:%:"):
		l.emit(operator, "##", "")
		l.skip(4)
	case digraph != "" && !l.has("<::"):
		l.emit(punctuatorKind(digraph), digraph, "")
		l.skip(2)
	default:
		l.common()
	}
}

func punctuatorKind(text string) kind {
	switch text {
	case "{", "[":
		return opener
	case "}", "]":
		return closer
	}
	return operator
}

func (l *cLexer) expectsHeader() bool {
	i := len(l.tokens) - 1
	if l.is(i, "(") {
		return l.inDirective && l.is(i-1, "__has_include", "__has_include_next")
	}
	return l.is(i-1, directiveOpen) && includers[l.at(i).text]
}

// header lexes a file name, in which /* opens no comment and \ escapes nothing,
// except where the preprocessor happens not to expect one.
func (l *cLexer) header() {
	end := `"`
	if l.has("<") {
		end = ">"
	}
	l.skip(1)
	name := l.until(end)
	l.emit(quoted, "", name)
	if strings.ContainsAny(name, "*\"'\\\n") || strings.Contains(name, "//") {
		l.ambiguous = true
	}
}

func (l *cLexer) wordOrPrefix() {
	n := l.wordLength(0)
	prefix, after := l.rest()[:n], l.peek(n)
	switch {
	case rawPrefixes[prefix] && after == '"':
		l.rawString(n)
	case textPrefixes[prefix] && (after == '"' || after == '\''):
		l.skip(n)
	default:
		l.take(word, n)
	}
}

func (l *cLexer) rawString(prefix int) {
	const maxDelimiter = 16
	start := l.pos
	// In "a"R"(, the R is a suffix of the first string unless it names a macro.
	glued := start > 0 && strings.IndexByte(`"'`, l.source[start-1]) >= 0
	l.skip(prefix + 1)
	delimiter := l.until("(")
	if len(delimiter) > maxDelimiter || glued || !l.plusPlus { // C has them only as an extension
		l.ambiguous = true
		return
	}
	text := l.until(")" + delimiter + `"`)
	l.emit(quoted, "", text)
	// A raw string undoes the splices in it, and a directive ends it early.
	i, _ := slices.BinarySearch(l.splices, start+1)
	holdsSplice := i < len(l.splices) && l.splices[i] < l.pos
	l.doubtIf(holdsSplice || l.inDirective && strings.Contains(text, "\n"))
}

// preprocessingNumber follows the preprocessor, for which 1'000 and 1.R are each
// one token: the first opens no character literal and the second no raw string.
func (l *cLexer) preprocessingNumber() {
	n := 1
	for l.continuesNumber(n) {
		n++
	}
	text := l.rest()[:n]
	l.emit(number, text, strings.ReplaceAll(strings.TrimRight(text, "uUlL"), "'", ""))
	l.skip(n)
	// Before C23 an odd separator does open a literal, which matters if a comment
	// or another literal starts in it.
	if !l.plusPlus && strings.Count(text, "'")%2 == 1 {
		line, _, _ := strings.Cut(l.rest(), "\n")
		l.doubtIf(strings.ContainsAny(line, `'"`) || strings.Contains(line, "/*"))
	}
}

// continuesNumber reports whether the byte n ahead belongs to the preprocessing number before it.
func (l *cLexer) continuesNumber(n int) bool {
	c := l.peek(n)
	switch {
	case c == '\'':
		return isDigit(l.peek(n+1)) || isLetter(l.peek(n+1))
	case isSign(c):
		before := lower(l.peek(n - 1))
		return before == 'e' || before == 'p'
	}
	return c == '.' || isWordRune(rune(c))
}
