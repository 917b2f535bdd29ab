package statement

import (
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// beforeBuiltIns is a priority that puts a part of ours ahead of the library's own.
const beforeBuiltIns = 50

var markdown = goldmark.New(
	goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough,
		extension.Footnote,
	),
	goldmark.WithParserOptions(
		parser.WithInlineParsers(util.Prioritized(mathParser{}, beforeBuiltIns)),
		parser.WithBlockParsers(util.Prioritized(displayParser{}, beforeBuiltIns)),
		parser.WithASTTransformers(util.Prioritized(wideJoiner{}, beforeBuiltIns)),
	),
	goldmark.WithRendererOptions(
		html.WithUnsafe(), // Render sanitises the result.
		renderer.WithNodeRenderers(util.Prioritized(mathRenderer{}, beforeBuiltIns)),
	),
)

// sampleMarks ask for samples at a place in the text. They are dropped, since samples always follow it.
var sampleMarks = strings.NewReplacer("{{nextsample}}", "", "{{remainingsamples}}", "")

func fromMarkdown(source string) string {
	var out strings.Builder
	_ = markdown.Convert([]byte(sampleMarks.Replace(source)), &out) // Only a write could fail, and these cannot.
	return out.String()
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
	if util.IsEastAsianWideRune(last) && util.IsEastAsianWideRune(first) {
		line.SetSoftLineBreak(false)
	}
}
