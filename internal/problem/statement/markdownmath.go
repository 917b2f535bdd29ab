package statement

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxMath bounds the search for the closing sign, so that a text of lone ones takes linear time.
const maxMath = 4096

// mathParser keeps Markdown's own marks, such as _ and *, from acting in a formula.
type mathParser struct{ *renderer }

func (mathParser) Trigger() []byte { return []byte(`$\`) }

func (p mathParser) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	if _, ok := fenceAtStart(string(restOfLine(reader, len("$$$")))); !ok {
		return nil
	}
	// Most formulas end on the line on which they start.
	found, ok := leadingMath(string(restOfLine(reader, maxMath)))
	if !ok {
		found, ok = leadingMath(restOfParagraph(reader))
	}
	if !ok {
		return nil
	}
	reader.Advance(found.length)
	if parent.Kind() == extensionast.KindTableCell { // Elsewhere that is the only way to have a bar in a cell.
		found.tex = strings.ReplaceAll(found.tex, `\|`, "|")
	}
	return &readyNode{html: p.mathHTML(found.tex, found.style)}
}

// restOfParagraph is about maxMath bytes of it. The reader stays where it is.
func restOfParagraph(reader text.Reader) string {
	startLine, start := reader.Position()
	defer reader.SetPosition(startLine, start)
	var rest []byte
	for len(rest) < maxMath {
		line := restOfLine(reader, maxMath)
		if line == nil {
			break
		}
		rest = append(rest, line...)
		reader.AdvanceLine()
	}
	return string(rest)
}

type mathFence struct {
	opening, closing string
	style            mathStyle
}

// mathFences has the longer of two that start alike first. Three signs are Codeforces' for maths within a line.
var mathFences = []mathFence{
	{"$$$", "$$$", inlineMath},
	{"$$", "$$", displayMath},
	{"$", "$", inlineMath},
	{`\(`, `\)`, inlineMath},
	{`\[`, `\]`, displayMath},
}

func fenceAtStart(text string) (mathFence, bool) {
	for _, fence := range mathFences {
		if strings.HasPrefix(text, fence.opening) {
			return fence, true
		}
	}
	return mathFence{}, false
}

type formula struct {
	tex    string
	style  mathStyle
	length int // with its fences
}

// leadingMath returns the formula with which a text starts.
func leadingMath(text string) (formula, bool) {
	fence, ok := fenceAtStart(text)
	if !ok {
		return formula{}, false
	}
	rest := text[len(fence.opening):]
	end := indexOfClosing(rest[:min(len(rest), maxMath)], fence.closing)
	if end < 0 || !fence.holdsMath(rest[:end], rest[end+len(fence.closing):]) {
		return formula{}, false
	}
	return formula{tex: rest[:end], style: fence.style, length: len(fence.opening) + end + len(fence.closing)}, true
}

// indexOfClosing passes over escaped signs, and those in braces, as in $\text{if $x$}$. If the braces do not
// pair, it is the first sign after all. It is -1 if there is none.
func indexOfClosing(text, closing string) int {
	first := -1
	depth := 0
	for i := 0; i < len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], closing) && depth <= 0:
			return i
		case strings.HasPrefix(text[i:], closing) && first < 0:
			first = i
		case text[i] == '\\':
			i++
		case text[i] == '{':
			depth++
		case text[i] == '}':
			depth--
		}
	}
	return first
}

// texSigns tell a formula from the index in a\[i\], whose brackets are only escaped.
var texSigns = regexp.MustCompile(`^\s.*\s$|^\s*\n|\\[a-zA-Z]|[=^{]|[^\\]_`)

func (f mathFence) holdsMath(between, after string) bool {
	switch f.opening {
	case "$":
		return !isPrice(between, after)
	case `\[`:
		return texSigns.MatchString(between) && !strings.Contains(between, "$") && !strings.Contains(between, `\[`)
	}
	return true
}

var afterQuotedSign = regexp.MustCompile(`^(['"][\s,，。\p{Han}]|[’”])`)

// isPrice tells from what lies between two signs and after them that the first is money, as in "$5 to $7" and
// "$5 for $n$ days", or is spoken of, as in '$'.
func isPrice(between, after string) bool {
	if between == "" {
		return false
	}
	if afterQuotedSign.MatchString(between) {
		return true
	}
	if after == "" {
		return false
	}
	endsInSpace := util.IsSpace(between[len(between)-1])
	opensMaths := endsInSpace && (util.IsAlphaNumeric(after[0]) || after[0] == '\\')
	if util.IsNumeric(between[0]) {
		return opensMaths || util.IsNumeric(after[0]) && !strings.ContainsAny(between, `\^_`)
	}
	return endsInSpace && util.IsNumeric(after[0])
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
