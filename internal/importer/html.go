package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"quarry/internal/base/i18n"
	"quarry/internal/problem/statement"
)

// keptTags stay HTML. Markdown has no sub or sup, and its ** does not work beside Chinese punctuation.
var keptTags = []string{"sub", "sup", "u", "s", "del", "b", "strong", "i", "em"}

func newHTMLConverter() *converter.Converter {
	conv := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(),
		table.NewTablePlugin(
			table.WithHeaderPromotion(true),
			table.WithNewlineBehavior(table.NewlineBehaviorPreserve),
			// Markdown cannot join cells, and an empty one would say that a subtask has no such limit.
			table.WithSpanCellBehavior(table.SpanBehaviorMirror),
		),
	))
	for _, tag := range keptTags {
		conv.Register.RendererFor(tag, converter.TagTypeInline, writeAsTag, converter.PriorityEarly)
	}
	conv.Register.RendererFor("span", converter.TagTypeInline, writeColoured, converter.PriorityEarly)
	conv.Register.RendererFor("font", converter.TagTypeInline, writeColoured, converter.PriorityEarly)
	conv.Register.RendererFor(literalTag, converter.TagTypeInline, writeLiteral, converter.PriorityEarly)
	return conv
}

func writeAsTag(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	_, _ = w.WriteString("<" + n.Data + ">") // It writes to memory.
	ctx.RenderChildNodes(ctx, w, n)
	_, _ = w.WriteString("</" + n.Data + ">")
	return converter.RenderSuccess
}

var colourStyle = regexp.MustCompile(`(?i)(?:^|;)\s*color\s*:([^;]+)`)

// writeColoured keeps a colour, to which a statement may refer. Editors give most text a grey, which is not kept.
func writeColoured(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	given := attribute(n, "color")
	if match := colourStyle.FindStringSubmatch(attribute(n, "style")); match != nil {
		given = match[1]
	}
	colour, _ := statement.NearestColour(given)
	if colour == "" {
		return converter.RenderTryNext
	}
	_, _ = w.WriteString(`<font color="` + colour + `">`) // It writes to memory.
	ctx.RenderChildNodes(ctx, w, n)
	_, _ = w.WriteString("</font>")
	return converter.RenderSuccess
}

// markdownFromHTML gives maths once, as TeX, even if the other judge had rendered it. Images that are inside the
// text, or among the upload's files, become the problem's.
func (c *conversion) markdownFromHTML(source string) string {
	if strings.Count(source, "<") > maxTags {
		c.fail(i18n.Say("importer.too_many_tags", "limit", maxTags))
		return ""
	}
	document, err := html.Parse(strings.NewReader(escapeFalseTags(mendStrippedKaTeX(source))))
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
		case isTwinOfScript(n):
			parent.RemoveChild(n)
		case isMath:
			parent.InsertBefore(mathNode(tex, display), n)
			parent.RemoveChild(n)
		case n.Type == html.TextNode:
			markMathIn(n)
		case n.Data == "pre" && isInTable(n):
			parent.InsertBefore(literalNode(listingInCell(n)), n)
			parent.RemoveChild(n)
		case n.Data == "pre" || n.Data == "code":
		case n.Data == "img":
			c.adoptImage(n)
		case slices.Contains([]string{"iframe", "embed", "object", "video", "audio", "svg"}, n.Data):
			address := cmp.Or(attribute(n, "src"), attribute(n, "data"))
			c.warn(i18n.Say("importer.embedded_left_out", "tag", n.Data, "address", address))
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
