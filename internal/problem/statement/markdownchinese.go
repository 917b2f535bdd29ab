package statement

import (
	"regexp"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// tightHeadingParser takes ##输入格式 for a heading, as older Chinese judges do. It leaves one # alone, since
// that is often a symbol that the line explains. The embedded parser is the library's for headings.
type tightHeadingParser struct{ parser.BlockParser }

var tightHeading = regexp.MustCompile(`^(#{2,6})([\p{Han}【][^#\n]{0,30}?)[ #]*\n?$`)

func (tightHeadingParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	at := tightHeading.FindSubmatchIndex(line)
	if at == nil {
		return nil, parser.NoChildren
	}
	heading := ast.NewHeading(at[3])
	heading.Lines().Append(text.NewSegment(segment.Start+at[4], segment.Start+at[5]))
	reader.AdvanceToEOL()
	return heading, parser.NoChildren
}

// wideJoiner keeps a line end between two Chinese characters from showing as a space. The library's CJK
// extension would do that, but would also drop the space before maths or emphasis that starts an English line.
type wideJoiner struct{}

func (wideJoiner) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	visit := func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		joinIfWide(node, reader.Source())
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(document, visit) // It fails only if visit does.
}

func joinIfWide(node ast.Node, source []byte) {
	line, ok := node.(*ast.Text)
	if !ok || !line.SoftLineBreak() {
		return
	}
	nextLine, ok := node.NextSibling().(*ast.Text)
	if !ok {
		return
	}
	last, _ := utf8.DecodeLastRune(line.Value(source))
	first, _ := utf8.DecodeRune(nextLine.Value(source))
	if isWide(last) && isWide(first) {
		line.SetSoftLineBreak(false)
	}
}
