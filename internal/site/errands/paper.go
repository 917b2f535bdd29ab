package errands

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A page fits on A4 and on Letter. We cut the text ourselves, so that its pages can be counted before it is
// printed, and each can say whose it is.
const (
	columnsPerRow = 88
	rowsPerPage   = 58
	tabStop       = 4
)

// Row is a line of a text, or part of one that is too long for the paper.
type Row struct {
	Line int // 0 for a part after the first
	Text string
}

// Paginate cuts a text into pages.
func Paginate(text string) [][]Row {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	var rows []Row
	number := 0
	for line := range strings.Lines(strings.TrimRightFunc(text, unicode.IsSpace)) {
		number++
		rows = appendWrapped(rows, number, strings.TrimRightFunc(line, unicode.IsSpace))
	}
	return slices.Collect(slices.Chunk(rows, rowsPerPage))
}

func appendWrapped(rows []Row, number int, line string) []Row {
	var text strings.Builder
	used := 0
	for _, r := range line {
		shown, columns := glyphOf(r, used)
		if used+columns > columnsPerRow {
			rows = append(rows, Row{Line: number, Text: text.String()})
			text.Reset()
			number, used = 0, 0
			shown, columns = glyphOf(r, used)
		}
		text.WriteString(shown)
		used += columns
	}
	return append(rows, Row{Line: number, Text: text.String()})
}

// glyphOf says how a character is printed at a column, and how many columns it takes.
func glyphOf(r rune, column int) (shown string, columns int) {
	switch kind := width.LookupRune(r).Kind(); {
	case r == '\t':
		columns = tabStop - column%tabStop
		return strings.Repeat(" ", columns), columns
	case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
		return string(unicode.ReplacementChar), 1
	case unicode.Is(unicode.Mn, r):
		return string(r), 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return string(r), 2
	default:
		return string(r), 1
	}
}
