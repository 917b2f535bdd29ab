package importer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"quarry/internal/base/i18n"
)

// mathTag is an element of our own, whose one attribute is Markdown to be written as it is.
const mathTag = "quarry-math"

// keptTags stay HTML. Markdown has no sub or sup, and its ** does not work beside Chinese punctuation.
var keptTags = []string{"sub", "sup", "u", "s", "del", "b", "strong", "i", "em"}

func newHTMLConverter() *converter.Converter {
	conv := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(),
		table.NewTablePlugin(table.WithHeaderPromotion(true), table.WithNewlineBehavior(table.NewlineBehaviorPreserve)),
	))
	for _, tag := range keptTags {
		conv.Register.RendererFor(tag, converter.TagTypeInline, writeAsTag, converter.PriorityEarly)
	}
	conv.Register.RendererFor(mathTag, converter.TagTypeInline, writeMath, converter.PriorityEarly)
	return conv
}

func writeAsTag(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	_, _ = w.WriteString("<" + n.Data + ">") // It writes to memory.
	ctx.RenderChildNodes(ctx, w, n)
	_, _ = w.WriteString("</" + n.Data + ">")
	return converter.RenderSuccess
}

func writeMath(_ converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	_, _ = w.WriteString(attribute(n, "markdown"))
	return converter.RenderSuccess
}

// markdownFromHTML gives maths once, as TeX, even if the other judge had rendered it. Images that are inside the
// text, or among the upload's files, become the problem's.
func (c *conversion) markdownFromHTML(source string) string {
	document, err := html.Parse(strings.NewReader(source))
	if err != nil {
		c.warn(i18n.Say("importer.html_unreadable", "cause", err.Error()))
		return ""
	}
	c.prepareChildren(document)
	markdown, err := newHTMLConverter().ConvertNode(document)
	if err != nil {
		c.warn(i18n.Say("importer.html_unreadable", "cause", err.Error()))
	}
	return string(markdown)
}

func (c *conversion) prepareChildren(parent *html.Node) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		tex, display, isMath := renderedMath(n)
		switch {
		case isMath:
			parent.InsertBefore(mathNode(tex, display), n)
			parent.RemoveChild(n)
		case n.Type == html.TextNode:
			markMathIn(n)
		case n.Data == "pre" || n.Data == "code":
		case n.Data == "img":
			c.adoptImage(n)
		case slices.Contains([]string{"iframe", "embed", "object", "video"}, n.Data):
			c.warn(i18n.Say("importer.embedded_left_out", "tag", n.Data, "address", attribute(n, "src")))
		case strings.HasPrefix(attribute(n, "class"), "MathJax"): // Its source is in a script beside it.
			parent.RemoveChild(n)
		default:
			c.prepareChildren(n)
		}
	}
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// renderedMath finds the TeX that KaTeX keeps in an annotation, and MathJax in a script.
func renderedMath(n *html.Node) (tex string, display, ok bool) {
	if kind := attribute(n, "type"); n.Data == "script" && strings.HasPrefix(kind, "math/tex") && n.FirstChild != nil {
		return n.FirstChild.Data, strings.Contains(kind, "display"), true
	}
	classes := strings.Fields(attribute(n, "class"))
	display = slices.Contains(classes, "katex-display")
	if n.Type != html.ElementNode || !display && !slices.Contains(classes, "katex") && n.Data != "math" {
		return "", false, false
	}
	for inner := range n.Descendants() {
		if inner.Data == "annotation" && inner.FirstChild != nil {
			return inner.FirstChild.Data, display, true
		}
	}
	return "", false, false
}

func mathNode(tex string, display bool) *html.Node {
	fence := "$"
	if display {
		fence = "$$"
	}
	// A bar would end a table's cell.
	tex = strings.NewReplacer(`\|`, `\Vert `, "|", `\vert `).Replace(tex)
	markdown := fence + strings.Join(strings.Fields(tex), " ") + fence
	n := &html.Node{Type: html.ElementNode, Data: mathTag, Attr: []html.Attribute{{Key: "markdown", Val: markdown}}}
	// The spaces around an empty element would be taken for one.
	n.AppendChild(&html.Node{Type: html.TextNode, Data: "x"})
	return n
}

// writtenMath has the TeX in whichever one of its groups has matched.
var writtenMath = regexp.MustCompile(`(?s)\$\$\$(?P<inline>.+?)\$\$\$|\$\$(?P<display>.+?)\$\$|` +
	`\\\[(?P<display>.+?)\\\]|\\\((?P<inline>.+?)\\\)|\$(?P<inline>[^$\s](?:[^$]*[^$\s])?)\$`)

// markMathIn takes the maths out of a text, where its underscores and backslashes would be escaped.
func markMathIn(text *html.Node) {
	source, done := text.Data, 0
	keep := func(plain string) {
		if plain != "" { // The converter cannot take an empty text.
			text.Parent.InsertBefore(&html.Node{Type: html.TextNode, Data: plain}, text)
		}
	}
	for _, at := range writtenMath.FindAllStringSubmatchIndex(source, -1) {
		group := 1
		for at[2*group] < 0 {
			group++
		}
		display := writtenMath.SubexpNames()[group] == "display"
		keep(source[done:at[0]])
		text.Parent.InsertBefore(mathNode(source[at[2*group]:at[2*group+1]], display), text)
		done = at[1]
	}
	keep(source[done:])
	text.Parent.RemoveChild(text)
}

var dataAddress = regexp.MustCompile(`^data:image/(\w+)[^,]*;base64,`)

func (c *conversion) adoptImage(img *html.Node) {
	address := attribute(img, "src")
	if match := dataAddress.FindStringSubmatch(address); match != nil {
		address = c.addEncodedImage("."+match[1], address[len(match[0]):])
	} else if imageName.MatchString(address) && c.find(address) != "" {
		address = c.addImage(address, c.take(address))
	}
	img.Attr = []html.Attribute{{Key: "src", Val: address}, {Key: "alt", Val: attribute(img, "alt")}}
}
