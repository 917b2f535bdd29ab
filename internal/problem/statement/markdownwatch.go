package statement

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"quarry/internal/base/i18n"
)

// The Markdown library takes no context, and is slow on some texts. The parsers in this file parse nothing. They
// are asked first wherever markup could start, and stop the library when a limit has been passed.

type inlineWatch struct{ *renderer }

func (inlineWatch) Trigger() []byte { return []byte("![]<`*_~$\\") }

func (w inlineWatch) Parse(ast.Node, text.Reader, parser.Context) ast.Node {
	w.checkTime()
	return nil
}

type blockWatch struct{ *renderer }

func (blockWatch) Trigger() []byte             { return []byte(">-+*[0123456789") }
func (blockWatch) CanInterruptParagraph() bool { return true }
func (blockWatch) CanAcceptIndentedLine() bool { return false }

func (w blockWatch) Open(parent ast.Node, _ text.Reader, _ parser.Context) (ast.Node, parser.State) {
	w.checkTime()
	depth := 0
	for ; parent != nil; parent = parent.Parent() {
		depth++
	}
	checkNesting(depth)
	return nil, parser.NoChildren
}

func (blockWatch) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (blockWatch) Close(ast.Node, text.Reader, parser.Context) {}

// maxParagraphLines bounds the library's search for definitions of links, which calls none of our parsers.
const maxParagraphLines = 5000

type paragraphWatch struct{ *renderer }

func (w paragraphWatch) Transform(paragraph *ast.Paragraph, _ text.Reader, _ parser.Context) {
	w.checkTime()
	if paragraph.Lines().Len() > maxParagraphLines {
		giveUp(i18n.Say("statement.paragraph_too_long", "limit", maxParagraphLines))
	}
}
