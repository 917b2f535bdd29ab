package rating

import (
	"slices"
	"strings"
)

type kind uint8

const (
	none kind = iota // beyond either end of the program
	word             // a name or a keyword
	number
	quoted // a string, character or regular expression
	operator
	opener
	closer
)

// Two things that are not brackets are lexed as if they were, so that what they
// hold cannot leak out: an interpolation, and a C preprocessor directive.
const (
	holeOpen       = "${"
	holeClose      = "}$"
	directiveOpen  = "#("
	directiveClose = ")#"
)

var closerOf = map[string]string{
	"(": ")", "[": "]", "{": "}", holeOpen: holeClose, directiveOpen: directiveClose,
}

type token struct {
	kind      kind
	startLine bool // no token comes before it on its line
	free      bool
	text      string // empty for a quoted token, so it never passes for a keyword
	value     string // what a literal pays for: no quotes, separators or suffix
	offset    int
	place     extent // in the program's text; a hole's brackets have that of their string
	indent    int    // of its line, if it starts one
	mate      int    // the matching bracket, or the token itself
	parent    int    // the innermost bracket around it, or -1
}

func (t token) isLiteral() bool { return t.kind == number || t.kind == quoted }

// A span is the tokens from one up to, but not including, another.
type span struct{ from, to int }

// only is the span of token i alone.
func only(i int) span { return span{i, i + 1} }

// An extent is the bytes from one up to, but not including, another.
type extent struct{ from, to int }

func (e extent) length() int { return e.to - e.from }

// A gap is white space or a comment.
type gap struct {
	extent
	comment bool
	breaks  bool // it ends a line, as far as the compiler is concerned
}

// A program is a lexed source.
type program struct {
	text      string // as its author wrote it, but for a byte order mark and line ends
	source    string // what was lexed: the text, after whatever a compiler does to it first
	tokens    []token
	comments  []string
	gaps      []gap
	ambiguous bool // a compiler might see other tokens than these
}

// at returns token i, or a blank token out of range, so that rules can look
// around without checking bounds.
func (p *program) at(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{mate: i, parent: -1}
	}
	return p.tokens[i]
}

// is reports whether token i is any one of texts.
func (p *program) is(i int, texts ...string) bool {
	return i >= 0 && i < len(p.tokens) && slices.Contains(texts, p.tokens[i].text)
}

// spells reports whether the tokens from i on are exactly texts.
func (p *program) spells(i int, texts ...string) bool {
	for k, text := range texts {
		if !p.is(i+k, text) {
			return false
		}
	}
	return true
}

func (p *program) isWord(i int) bool { return p.at(i).kind == word }

func (p *program) isQuoted(i int) bool { return p.at(i).kind == quoted }

func (p *program) isMember(i int) bool { return p.is(i-1, ".", "?.", "->") }

// next steps over token i, and over its contents if it opens a bracket. Rules
// that scan with it visit each token at one depth only, which keeps them linear.
func (p *program) next(i int) int { return max(i, p.at(i).mate) + 1 }

// hasBody reports whether name i is followed by parentheses and then a block, as in a definition.
func (p *program) hasBody(i int) bool { return p.is(i+1, "(") && p.is(p.next(i+1), "{") }

// endsStatement reports whether a statement ends before token i, in a language where a new line ends one.
func (p *program) endsStatement(i int) bool { return i >= len(p.tokens) || p.tokens[i].startLine }

// setFree frees tokens from through to.
func (p *program) setFree(from, to int) {
	for i := max(from, 0); i <= to && i < len(p.tokens); i++ {
		p.tokens[i].free = true
	}
}

func (p *program) mentions(words set) bool {
	return slices.ContainsFunc(p.tokens, func(t token) bool { return words[t.text] })
}

// extentOf is the text of some tokens, with what lies between them.
func (p *program) extentOf(s span) extent {
	return extent{p.at(s.from).place.from, p.at(s.to - 1).place.to}
}

// pairBrackets fills in mate and parent. A stray bracket is its own mate.
func (p *program) pairBrackets() {
	open := -1 // the innermost bracket that is not yet closed
	for i := range p.tokens {
		t := &p.tokens[i]
		// The end of a directive or of a hole abandons whatever was left open inside it.
		if t.text == directiveClose || t.text == holeClose {
			for open >= 0 && closerOf[p.tokens[open].text] != t.text {
				open = p.tokens[open].parent
			}
		}
		t.mate = i
		if t.kind == closer && open >= 0 && closerOf[p.tokens[open].text] == t.text {
			t.mate = open
			p.tokens[open].mate = i
			open = p.tokens[open].parent
		}
		t.parent = open
		if t.kind == opener {
			open = i
		}
	}
}

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
