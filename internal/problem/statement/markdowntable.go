package statement

import (
	"bytes"
	"html"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"quarry/internal/base/i18n"
)

// maxCells bounds a document's tables. The library fills each short row, so they could be far larger than the text.
const maxCells = 100_000

// tableTransformer keeps a bar in maths or code, as in $|a|$, from ending a cell. It has the library find the
// cells in a copy of the source, in which those bars are masked.
type tableTransformer struct {
	*renderer
	masked []byte
	cells  int
}

// rulerRow is the one beneath a table's header.
var rulerRow = regexp.MustCompile(`^\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$`)

func (t *tableTransformer) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	lines := paragraph.Lines()
	row := func(i int) []byte { return t.masked[lines.At(i).Start:lines.At(i).Stop] }
	ruler := 1
	for ruler < lines.Len() && !rulerRow.Match(row(ruler)) {
		ruler++
	}
	if ruler >= lines.Len() {
		return
	}
	columns := countCells(row(ruler))
	t.cells += columns * (lines.Len() - ruler)
	if t.cells > maxCells {
		giveUp(i18n.Say("statement.too_many_cells", "limit", maxCells))
	}
	for i := ruler - 1; i < lines.Len(); i++ {
		t.fitRow(row(i), columns)
	}
	extension.NewTableParagraphTransformer().Transform(paragraph, text.NewReader(t.masked), pc)
}

// mathOrCode matches an escaped character too, to pass over it.
var mathOrCode = regexp.MustCompile(`\$\$[^$]+\$\$|\$[^$]+\$|` + "`[^`]+`" + `|\\\([^()]+\\\)|\\.`)

// fitRow masks bars only in a row that has too many cells, since | $5 | $7 | is two prices.
func (t *tableTransformer) fitRow(row []byte, columns int) {
	if countCells(row) <= columns {
		return
	}
	written := string(bytes.TrimSpace(row))
	for _, span := range mathOrCode.FindAll(row, -1) {
		for i := 1; i < len(span); i++ {
			if span[i] == '|' && span[i-1] != '\\' {
				span[i] = '!'
			}
		}
	}
	if countCells(bytes.TrimRight(row, "| \t\n")) > columns {
		t.warn(i18n.Say("statement.row_too_long", "row", written, "columns", columns))
	}
}

func countCells(row []byte) int {
	row = bytes.ReplaceAll(bytes.TrimSpace(row), []byte(`\|`), []byte("!"))
	row = bytes.TrimSuffix(bytes.TrimPrefix(row, []byte("|")), []byte("|"))
	return 1 + bytes.Count(row, []byte("|"))
}

// codeParser is the library's, and also reads \| in a cell as a bar. The library's own way of doing that takes
// quadratic time.
type codeParser struct{ parser.InlineParser }

func (p codeParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	node := p.InlineParser.Parse(parent, reader, pc)
	if parent.Kind() != extensionast.KindTableCell || node.Kind() != ast.KindCodeSpan || !node.HasChildren() {
		return node
	}
	// A cell has one line, so its code is one piece of text.
	code := node.FirstChild().(*ast.Text).Value(reader.Source())
	code = bytes.ReplaceAll(code, []byte(`\|`), []byte("|"))
	return &readyNode{html: wrap("code", html.EscapeString(string(code)))}
}
