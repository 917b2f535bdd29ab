package statement

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// tagParser is the library's for HTML within a line, but leaves vector<int> and its like as text.
type tagParser struct {
	parser.InlineParser
	ended map[string]bool
}

func (p tagParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, start := reader.Position()
	node, isHTML := p.InlineParser.Parse(parent, reader, pc).(*ast.RawHTML)
	if !isHTML {
		return nil
	}
	written := string(node.Segments.Value(reader.Source()))
	if tag, _ := leadingTag(written, p.ended); tag != "" || strings.HasPrefix(written, "<!--") {
		return node
	}
	reader.SetPosition(line, start)
	return nil
}

// autoLinkParser is the library's, but does not take the type in vector<std::string> for an address.
type autoLinkParser struct{ parser.InlineParser }

var autoLinkStart = regexp.MustCompile(`^<(https?://|mailto:|[\w.+-]+@)`)

func (p autoLinkParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if !autoLinkStart.Match(restOfLine(reader, 100)) {
		return nil
	}
	return p.InlineParser.Parse(parent, reader, pc)
}

// htmlBlockParser is the library's, but lets fewer lines start a block, in which Markdown does not act.
type htmlBlockParser struct{ parser.BlockParser }

func (p htmlBlockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, start := reader.Position()
	node, state := p.BlockParser.Open(parent, reader, pc)
	if block, ok := node.(*ast.HTMLBlock); ok && block.HTMLBlockType == ast.HTMLBlockType7 {
		// The line has only a tag such as <img> or <count>, which a paragraph can hold.
		reader.SetPosition(line, start)
		return nil, parser.NoChildren
	}
	return node, state
}

var headingLine = regexp.MustCompile(`^#{2,6} [^\s#.]`)

func (p htmlBlockParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if node.(*ast.HTMLBlock).HTMLBlockType == ast.HTMLBlockType6 && headingLine.Match(line) {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// literalElements have no maths in them.
var literalElements = setOf("pre code script style textarea")

// blockHTML finds the maths, the images in Markdown and the false tags in a block of HTML.
func (n nodeWriter) blockHTML(node ast.Node, source []byte) string {
	block := node.(*ast.HTMLBlock)
	written := string(block.Lines().Value(source))
	if block.HasClosure() {
		written += string(block.ClosureLine.Value(source))
	}
	var out strings.Builder
	literalDepth := 0
	for in := newScanner(written); !in.atEnd(); {
		n.checkTime()
		tag, name := leadingTag(in.rest, n.ended)
		switch {
		case tag != "":
			out.WriteString(in.read(len(tag)))
			if literalElements[name] && tag[1] == '/' {
				literalDepth = max(0, literalDepth-1)
			} else if literalElements[name] {
				literalDepth++
			}
		case in.take("<!--"):
			in.verbatimUntil("-->")
		case in.take("<"):
			out.WriteString("&lt;")
		case literalDepth > 0:
			out.WriteString(in.runBefore("<"))
		default:
			out.WriteString(n.nextInBlock(in))
		}
	}
	return out.String()
}

// nextInBlock reads a formula, an image or a run of text.
func (n nodeWriter) nextInBlock(in *scanner) string {
	if formula, ok := leadingMath(in.rest); ok && !strings.Contains(formula.tex, "</") {
		in.read(formula.length)
		tex := lineBreakTag.ReplaceAllString(formula.tex, " ")
		return n.mathHTML(html.UnescapeString(tex), formula.style)
	}
	if img, length := leadingImage(in.rest); length > 0 {
		in.read(length)
		return img.tag(img.address)
	}
	if in.take(`\$`) {
		return "$"
	}
	return in.runBefore(`<$\!`)
}

var lineBreakTag = regexp.MustCompile(`<br\s*/?>`)

// maxImageMark bounds the search for the end of one.
const maxImageMark = 600

// looseImage has the description, the name, and the width and the height.
var looseImage = regexp.MustCompile(
	`^!\[([^\[\]\n]*)\]\( *([^<>"\[\]\n]+?\.(?i:png|jpe?g|gif|svg|webp|pdf))(?: +=(\d+%?)?x?(\d+)?)? *\)`,
)

// leadingImage returns a length of 0 if the text does not start with one.
func leadingImage(text string) (img image, length int) {
	match := looseImage.FindStringSubmatch(text[:min(len(text), maxImageMark)])
	if match == nil {
		return image{}, 0
	}
	return image{alt: match[1], address: match[2], width: match[3], height: match[4]}, len(match[0])
}

// looseImageParser takes the images that editors allow and CommonMark does not: ![](图 1.png), ![](img\1.png) and
// ![](a.png =300x).
type looseImageParser struct{}

func (looseImageParser) Trigger() []byte { return []byte{'!'} }

func (looseImageParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	img, length := leadingImage(string(restOfLine(reader, maxImageMark)))
	isLoose := strings.Contains(img.address, " ") || windowsFolder.MatchString(img.address) ||
		img.width+img.height != ""
	if !isLoose {
		return nil
	}
	reader.Advance(length)
	return &readyNode{html: img.tag(img.address)}
}

// windowsFolder matches a backslash that escapes nothing that a file's name is likely to have.
var windowsFolder = regexp.MustCompile(`\\[^_()*#]`)
