package statement

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// emphasisParser differs from CommonMark's and GitHub's where those would lose what a statement says:
//
//   - Marks work beside Chinese punctuation, with no space, as in **注意：**答案.
//   - One tilde is a range, as in 1~100. Only two strike text out.
//   - An asterisk between operands multiplies, as in n*m and 10**9.
type emphasisParser struct{ *renderer }

func (emphasisParser) Trigger() []byte { return []byte("*_~") }

func (p emphasisParser) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, segment := reader.PeekLine()
	run := parser.ScanDelimiter(line, before, 1, emphasisPairing{renderer: p.renderer, mark: line[0]})
	after := ' '
	if run.Length < len(line) {
		after, _ = utf8.DecodeRune(line[run.Length:])
	}
	adjustRun(run, before, after)
	run.Segment = segment.WithStop(segment.Start + run.Length)
	reader.Advance(run.Length)
	if !run.CanOpen && !run.CanClose {
		return ast.NewTextSegment(run.Segment)
	}
	pc.PushDelimiter(run)
	return run
}

func adjustRun(run *parser.Delimiter, before, after rune) {
	switch {
	case run.Char == '_':
	case run.Char == '~' && run.Length != 2:
		run.CanOpen = false
		run.CanClose = false
	case run.Length > 1 && (isWide(before) || isWide(after)):
		run.CanOpen = !unicode.IsSpace(after)
		run.CanClose = !unicode.IsSpace(before)
	case run.Length == 1 && isQuoted(before, after):
		run.CanOpen = false
		run.CanClose = false
	case endsOperand(before) && (unicode.IsDigit(after) || run.Length == 1 && startsOperand(after)):
		// It may still close, as in *i*th.
		run.CanOpen = false
	}
}

func isWide(character rune) bool { return util.IsEastAsianWideRune(character) }

func isASCIIWord(character rune) bool {
	return character < utf8.RuneSelf && util.IsAlphaNumeric(byte(character))
}

func endsOperand(character rune) bool {
	return isASCIIWord(character) || character == ')' || character == ']'
}

func startsOperand(character rune) bool { return isASCIIWord(character) || character == '(' }

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’', '「': '」', '(': ')', '（': '）'}

// isQuoted reports whether a mark is spoken of, as the walls of a maze are.
func isQuoted(before, after rune) bool { return closingQuotes[before] == after }

// emphasisPairing tells the library which marks match, and what they make.
type emphasisPairing struct {
	*renderer
	mark byte
}

func (p emphasisPairing) IsDelimiter(character byte) bool { return character == p.mark }

func (p emphasisPairing) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	p.checkTime() // The library may try every pair.
	return opener.Char == closer.Char
}

func (p emphasisPairing) OnMatch(marks int) ast.Node {
	if p.mark == '~' {
		return extensionast.NewStrikethrough()
	}
	return ast.NewEmphasis(marks)
}
