package statement

import (
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// wideJoiner keeps a line end between two Chinese characters from showing as a space. The library's
// CJK extension also drops the space before maths or emphasis that starts an English line.
type wideJoiner struct{}

func (wideJoiner) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	_ = ast.Walk(document, func(n ast.Node, _ bool) (ast.WalkStatus, error) { // which never fails
		line, isText := n.(*ast.Text)
		if next, continues := n.NextSibling().(*ast.Text); isText && continues && line.SoftLineBreak() {
			last, _ := utf8.DecodeLastRune(line.Value(reader.Source()))
			first, _ := utf8.DecodeRune(next.Value(reader.Source()))
			line.SetSoftLineBreak(!util.IsEastAsianWideRune(last) || !util.IsEastAsianWideRune(first))
		}
		return ast.WalkContinue, nil
	})
}
