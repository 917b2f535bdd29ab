package importer

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"golang.org/x/net/html"
)

// literalTag is an element of our own, whose one attribute is Markdown to be written as it is.
const literalTag = "quarry-literal"

func writeLiteral(_ converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	_, _ = w.WriteString(attribute(n, "markdown"))
	return converter.RenderSuccess
}

// renderedMath finds the TeX that KaTeX keeps in an annotation, and MathJax in a script, or else makes it.
func renderedMath(n *html.Node) (tex string, display, ok bool) {
	if kind := attribute(n, "type"); n.Data == "script" && strings.HasPrefix(kind, "math/tex") && n.FirstChild != nil {
		return html.UnescapeString(n.FirstChild.Data), strings.Contains(kind, "display"), true
	}
	if n.Type != html.ElementNode {
		return "", false, false
	}
	if n.Data == "img" {
		tex = texOfPicture(attribute(n, "src"))
		return tex, false, tex != ""
	}
	classes := strings.Fields(attribute(n, "class"))
	display = slices.Contains(classes, "katex-display") || slices.Contains(classes, "MathJax_Display") ||
		slices.Contains([]string{"block", "true"}, attribute(n, "display"))
	isKaTeX := slices.Contains(classes, "katex-display") || slices.Contains(classes, "katex")
	if !isKaTeX && !isMathJax(n) && n.Data != "math" {
		return "", false, false
	}
	for inner := range n.Descendants() {
		if inner.Data == "annotation" && inner.FirstChild != nil {
			return inner.FirstChild.Data, display, true
		}
	}
	if mathML := mathMLIn(n); mathML != nil {
		tex = texOfMathML(mathML)
	} else {
		tex = texAfterSymbols(textOfClass(n, "katex-mathml"), textOfClass(n, "katex-html"))
	}
	return tex, display, tex != ""
}

func isMathJax(n *html.Node) bool {
	return strings.HasPrefix(attribute(n, "class"), "MathJax") || n.Data == "mjx-container"
}

// isTwinOfScript reports whether MathJax drew an element from a script that is still beside it.
func isTwinOfScript(n *html.Node) bool {
	const mostBetween = 3 // a preview, the drawing, and spaces
	next := n.NextSibling
	for range mostBetween {
		if next == nil || !isMathJax(next) && (next.Type != html.TextNode || strings.TrimSpace(next.Data) != "") {
			break
		}
		next = next.NextSibling
	}
	return isMathJax(n) && next != nil && strings.HasPrefix(attribute(next, "type"), "math/tex")
}

// mathMLIn returns nil if n neither is MathML nor has any.
func mathMLIn(n *html.Node) *html.Node {
	if n.Data == "math" {
		return n
	}
	for inner := range n.Descendants() {
		if inner.Type == html.ElementNode && inner.Data == "math" {
			return inner
		}
	}
	return nil
}

// formulaService matches the address of a picture that another site draws from the TeX in it.
var formulaService = regexp.MustCompile(
	`^(?:https?:)?//(?:latex\.codecogs\.com/\w+\.(?:latex|image)\?|www\.zhihu\.com/equation\?tex=)(.+)`,
)

func texOfPicture(address string) string {
	match := formulaService.FindStringSubmatch(address)
	if match == nil {
		return ""
	}
	encoded := match[1]
	if strings.Contains(address, "?tex=") {
		encoded = strings.ReplaceAll(encoded, "+", " ")
	}
	tex, err := url.PathUnescape(encoded)
	if err != nil {
		return ""
	}
	return strings.NewReplacer("&space;", " ", "&plus;", "+", `\inline`, "").Replace(tex)
}

var (
	// swallowedEnd has the text of a formula in which an editor took a < for a tag, and so the </span> for that
	// tag's attributes. strayEnd is the end tag that the editor then added.
	swallowedEnd = regexp.MustCompile(`(<span class="katex-mathml">[^>]*?)<(?:="")? span="">`)
	strayEnd     = regexp.MustCompile(`</[a-zA-Z][^\s<>]*<[^\s>]*>`)
)

// mendStrippedKaTeX undoes that damage, by which the formula would take in the rest of its paragraph.
func mendStrippedKaTeX(source string) string {
	mended := swallowedEnd.ReplaceAllStringFunc(source, func(damaged string) string {
		start := swallowedEnd.FindStringSubmatch(damaged)[1]
		return strings.ReplaceAll(start, `=""`, "") + "</span>"
	})
	if mended == source {
		return source
	}
	return strayEnd.ReplaceAllString(mended, "")
}

// textOfClass is all the text in the first element beneath n that has a class.
func textOfClass(n *html.Node, class string) string {
	var text strings.Builder
	for element := range n.Descendants() {
		if attribute(element, "class") != class {
			continue
		}
		for inner := range element.Descendants() {
			if inner.Type == html.TextNode {
				text.WriteString(inner.Data)
			}
		}
		break
	}
	return text.String()
}

// texAfterSymbols is for KaTeX that has been through an editor which strips MathML's tags. What is left of that
// is the formula's symbols and then its TeX, as in W2\frac{W}{2}. The drawn twin has those symbols in some order.
func texAfterSymbols(stripped, drawn string) string {
	unmatched := map[rune]int{}
	for _, symbol := range drawn {
		unmatched[symbol]++
	}
	for i, symbol := range stripped {
		left, isDrawn := unmatched[symbol]
		switch {
		case left > 0:
			unmatched[symbol]--
		case isDrawn || symbol < utf8.RuneSelf: // Others are invisible, or are drawn in parts.
			return stripped[i:]
		}
	}
	return ""
}

func mathNode(tex string, display bool) *html.Node {
	fence := "$"
	if display {
		fence = "$$"
	}
	// A bar would end a table's cell.
	tex = strings.NewReplacer(`\|`, `\Vert `, "|", `\vert `).Replace(tex)
	return literalNode(fence + strings.Join(strings.Fields(tex), " ") + fence)
}

func literalNode(markdown string) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: literalTag, Attr: []html.Attribute{{Key: "markdown", Val: markdown}}}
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
