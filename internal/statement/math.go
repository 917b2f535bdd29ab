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

func (mathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	fence := []byte("$")
	if bytes.HasPrefix(line, []byte("$$")) {
		fence = []byte("$$")
	}
	startLine, start := block.Position()
	block.Advance(len(fence))
	for tex := []byte(nil); len(tex) < maxMath; block.AdvanceLine() {
		if line, _ = block.PeekLine(); line == nil {
			break
		}
		for i := 0; i < min(len(line), maxMath); i++ {
			if line[i] == '\\' {
				i++
			} else if bytes.HasPrefix(line[i:], fence) {
				// In "from $5 to $7" neither sign is maths.
				if len(fence) == 1 && i+1 < len(line) && util.IsNumeric(line[i+1]) {
					break
				}
				block.Advance(i + len(fence))
				return &mathNode{html: mathHTML(string(append(tex, line[:i]...)), len(fence) == 2)}
			}
		}
		tex = append(tex, line[:min(len(line), maxMath)]...)
	}
	block.SetPosition(startLine, start)
	return nil
}

func (mathParser) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(mathKind, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		_, err := w.WriteString(n.(*mathNode).html)
		return ast.WalkContinue, err
	})
}
