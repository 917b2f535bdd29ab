package statement

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markdownrenderer "github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// sampleMarks ask for samples at a place in the text. They are dropped, since samples always follow it.
var sampleMarks = strings.NewReplacer("{{nextsample}}", "", "{{remainingsamples}}", "")

func (r *renderer) fromMarkdown(source string) string {
	source = withoutDrawnMath(sampleMarks.Replace(source))
	out := &boundedWriter{}
	_ = r.newMarkdown(source).Convert([]byte(source), out) // Only a write could fail, and these cannot.
	return out.page.String()
}

// boundedWriter keeps a long address that is referred to many times from filling the memory.
type boundedWriter struct{ page strings.Builder }

func (w *boundedWriter) Write(p []byte) (int, error) {
	checkSize(w.page.Len() + len(p))
	return w.page.Write(p)
}

// newMarkdown is the library's CommonMark, with our parsers for HTML blocks and emphasis in place of its own.
func (r *renderer) newMarkdown(source string) goldmark.Markdown {
	blocks := inOrder(
		blockWatch{renderer: r},
		displayParser{},
		parser.NewSetextHeadingParser(),
		parser.NewThematicBreakParser(),
		parser.NewListParser(),
		parser.NewListItemParser(),
		parser.NewCodeBlockParser(),
		parser.NewATXHeadingParser(),
		tightHeadingParser{BlockParser: parser.NewATXHeadingParser()},
		parser.NewFencedCodeBlockParser(),
		parser.NewBlockquoteParser(),
		htmlBlockParser{BlockParser: parser.NewHTMLBlockParser()},
		extension.NewFootnoteBlockParser(),
		parser.NewParagraphParser(),
	)
	ended := endedElements(source)
	inlines := inOrder(
		inlineWatch{renderer: r},
		mathParser{renderer: r},
		codeParser{InlineParser: parser.NewCodeSpanParser()},
		looseImageParser{},
		extension.NewFootnoteParser(),
		parser.NewLinkParser(),
		autoLinkParser{InlineParser: parser.NewAutoLinkParser()},
		tagParser{InlineParser: parser.NewRawHTMLParser(), ended: ended},
		emphasisParser{renderer: r},
	)
	paragraphs := inOrder(
		paragraphWatch{renderer: r},
		parser.LinkReferenceParagraphTransformer,
		&tableTransformer{renderer: r, masked: []byte(source)},
	)
	documents := inOrder(extension.NewFootnoteASTTransformer(), wideJoiner{})
	writers := inOrder(
		nodeWriter{renderer: r, ended: ended},
		extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.NewStrikethroughHTMLRenderer(),
		extension.NewFootnoteHTMLRenderer(),
		html.NewRenderer(html.WithUnsafe()), // The later stages make it safe.
	)
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...),
			parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(paragraphs...),
			parser.WithASTTransformers(documents...),
		)),
		goldmark.WithRenderer(markdownrenderer.NewRenderer(markdownrenderer.WithNodeRenderers(writers...))),
	)
}

// inOrder has the library try some parts in the order given.
func inOrder(parts ...any) []util.PrioritizedValue {
	var ordered []util.PrioritizedValue
	for i, part := range parts {
		ordered = append(ordered, util.Prioritized(part, i))
	}
	return ordered
}

var readyKind = ast.NewNodeKind("Ready")

// readyNode is HTML that one of our parsers has made.
type readyNode struct {
	ast.BaseInline
	html string
}

func (*readyNode) Kind() ast.NodeKind { return readyKind }

func (n *readyNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// nodeWriter writes the nodes that our parsers make, and blocks of HTML.
type nodeWriter struct {
	*renderer
	ended map[string]bool
}

func (n nodeWriter) RegisterFuncs(registry markdownrenderer.NodeRendererFuncRegisterer) {
	register := func(kind ast.NodeKind, htmlOf func(node ast.Node, source []byte) string) {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, in bool) (ast.WalkStatus, error) {
			if !in {
				return ast.WalkContinue, nil
			}
			_, err := w.WriteString(htmlOf(node, source))
			return ast.WalkContinue, err
		})
	}
	register(readyKind, func(node ast.Node, _ []byte) string { return node.(*readyNode).html })
	register(displayKind, n.displayHTML)
	register(ast.KindFencedCodeBlock, n.fenceHTML)
	register(ast.KindHTMLBlock, n.blockHTML)
}

func (n nodeWriter) displayHTML(node ast.Node, source []byte) string {
	return wrap("p", n.mathHTML(string(node.Lines().Value(source)), displayMath)) + "\n"
}

func (n nodeWriter) fenceHTML(node ast.Node, source []byte) string {
	if string(node.(*ast.FencedCodeBlock).Language(source)) == "math" {
		return n.displayHTML(node, source)
	}
	return wrap("pre", wrap("code", string(util.EscapeHTML(node.Lines().Value(source))))) + "\n"
}

// restOfLine is at most some bytes of it, so that a parser's work does not grow with the line's length.
func restOfLine(reader text.Reader, most int) []byte {
	line, _ := reader.PeekLine()
	return line[:min(len(line), most)]
}
