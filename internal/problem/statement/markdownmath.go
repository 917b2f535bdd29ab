package statement

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var mathKind = ast.NewNodeKind("Math")

type mathNode struct {
	ast.BaseInline
	html string
}

func (*mathNode) Kind() ast.NodeKind { return mathKind }

func (n *mathNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// mathParser keeps Markdown's own marks, such as _ and *, from acting between dollar signs.
type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte{'$'} }

// maxMath bounds the search for the closing sign, so that a text of lone ones takes linear time.
const maxMath = 4096

func (mathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	fence, style := []byte("$"), inlineMath
	if line, _ := reader.PeekLine(); bytes.HasPrefix(line, []byte("$$")) {
		fence, style = []byte("$$"), displayMath
	}
	startLine, start := reader.Position()
	reader.Advance(len(fence))
	tex, restOfLine, closed := readMath(reader, fence)
	if !closed || style == inlineMath && isPrice(tex, restOfLine) {
		reader.SetPosition(startLine, start)
		return nil
	}
	return &mathNode{html: mathHTML(string(tex), style)}
}

// readMath reads through the closing fence, which may be on a later line of the paragraph.
func readMath(reader text.Reader, fence []byte) (tex, restOfLine []byte, closed bool) {
	for len(tex) < maxMath {
		line, _ := reader.PeekLine()
		if line == nil {
			break
		}
		if end := indexUnescaped(line, fence); end >= 0 {
			reader.Advance(end + len(fence))
			return append(tex, line[:end]...), line[end+len(fence):], true
		}
		tex = append(tex, line[:min(len(line), maxMath)]...)
		reader.AdvanceLine()
	}
	return nil, nil, false
}

// indexUnescaped finds a fence that follows no backslash within maxMath bytes, or returns -1.
func indexUnescaped(line, fence []byte) int {
	for i := 0; i < min(len(line), maxMath); i++ {
		if line[i] == '\\' {
			i++
		} else if bytes.HasPrefix(line[i:], fence) {
			return i
		}
	}
	return -1
}

// isPrice tells from what lies between two signs and after them that the first is money, as in
// "$5 to $7" and "$5 for $n$ days".
func isPrice(between, after []byte) bool {
	if len(between) == 0 || len(after) == 0 {
		return false
	}
	opensMaths := util.IsSpace(between[len(between)-1]) && (util.IsAlphaNumeric(after[0]) || after[0] == '\\')
	return util.IsNumeric(after[0]) || util.IsNumeric(between[0]) && opensMaths
}

var displayKind = ast.NewNodeKind("DisplayMath")

type displayNode struct{ ast.BaseBlock }

func (*displayNode) Kind() ast.NodeKind { return displayKind }

func (*displayNode) IsRaw() bool { return true }

func (n *displayNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// displayParser takes the maths after a line of only $$, where a line that starts with + or - would
// otherwise start a list.
type displayParser struct{}

func (displayParser) Trigger() []byte             { return []byte{'$'} }
func (displayParser) CanInterruptParagraph() bool { return true }
func (displayParser) CanAcceptIndentedLine() bool { return false }

func (displayParser) Close(ast.Node, text.Reader, parser.Context) {}

// maxLookBack bounds the lines that are read again for each $$, which would take quadratic time.
const maxLookBack = 50

func (displayParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); string(bytes.TrimSpace(line)) != "$$" {
		return nil, parser.NoChildren
	}
	if hasOpenMath(parent.LastChild(), reader.Source()) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &displayNode{}, parser.NoChildren
}

// hasOpenMath reports whether a node is a paragraph with a $$ that a later one will close.
func hasOpenMath(node ast.Node, source []byte) bool {
	paragraph, ok := node.(*ast.Paragraph)
	if !ok || paragraph.Lines().Len() >= maxLookBack {
		return false
	}
	return bytes.Count(paragraph.Lines().Value(source), []byte("$$"))%2 == 1
}

func (displayParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	if end := bytes.Index(line, []byte("$$")); end >= 0 {
		node.Lines().Append(segment.WithStop(segment.Start + end - segment.Padding))
		reader.Advance(end + len("$$"))
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// mathRenderer writes the nodes that the two parsers make.
type mathRenderer struct{}

func (mathRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(mathKind, renderMath)
	r.Register(displayKind, renderDisplay)
}

func renderMath(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	_, err := w.WriteString(node.(*mathNode).html)
	return ast.WalkContinue, err
}

func renderDisplay(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	tex := string(node.Lines().Value(source))
	_, err := w.WriteString("<p>" + mathHTML(tex, displayMath) + "</p>\n")
	return ast.WalkContinue, err
}
