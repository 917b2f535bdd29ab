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

func (mathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) (found ast.Node) {
	line, _ := block.PeekLine()
	fence := []byte("$")
	if bytes.HasPrefix(line, []byte("$$")) {
		fence = []byte("$$")
	}
	startLine, start := block.Position()
	defer func() {
		if found == nil {
			block.SetPosition(startLine, start)
		}
	}()
	block.Advance(len(fence))
	for tex := []byte(nil); len(tex) < maxMath; block.AdvanceLine() {
		if line, _ = block.PeekLine(); line == nil {
			break
		}
		for i := 0; i < min(len(line), maxMath); i++ {
			if line[i] == '\\' {
				i++
			} else if bytes.HasPrefix(line[i:], fence) {
				if tex = append(tex, line[:i]...); len(fence) == 1 && isPrice(tex, line[i+1:]) {
					return nil
				}
				block.Advance(i + len(fence))
				found = &mathNode{html: mathHTML(string(tex), len(fence) == 2)}
				return found
			}
		}
		tex = append(tex, line[:min(len(line), maxMath)]...)
	}
	return nil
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
	// The line may instead close maths that began within a paragraph.
	if open, ok := parent.LastChild().(*ast.Paragraph); ok && open.Lines().Len() < maxLookBack &&
		bytes.Count(open.Lines().Value(reader.Source()), []byte("$$"))%2 == 1 {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &displayNode{}, parser.NoChildren
}

func (displayParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	if end := bytes.Index(line, []byte("$$")); end >= 0 {
		node.Lines().Append(segment.WithStop(segment.Start + end - segment.Padding))
		reader.Advance(end + 2)
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (mathParser) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(displayKind, func(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		_, err := w.WriteString("<p>" + mathHTML(string(n.Lines().Value(source)), true) + "</p>\n")
		return ast.WalkContinue, err
	})
	r.Register(mathKind, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		_, err := w.WriteString(n.(*mathNode).html)
		return ast.WalkContinue, err
	})
}
