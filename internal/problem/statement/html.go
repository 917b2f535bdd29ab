package statement

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quarry/internal/base/i18n"
)

// cleaner keeps the elements that a statement may have, and closes each within the statement. It reads tokens and
// builds no tree, since the standard's way of mending bad HTML can multiply its size.
type cleaner struct {
	*renderer
	tokens *html.Tokenizer
	// ended has the names of the elements for which there is an end tag somewhere.
	ended map[string]bool
	open  []openElement
	out   strings.Builder
}

type openElement struct {
	name   string // as the document has it
	endTag string // as it is written out
}

func (r *renderer) clean(untrusted string) string {
	c := &cleaner{renderer: r, tokens: html.NewTokenizer(strings.NewReader(untrusted)), ended: endedElements(untrusted)}
	for c.tokens.Next() != html.ErrorToken {
		r.checkTime()
		switch token := c.tokens.Token(); token.Type {
		case html.TextToken:
			c.out.WriteString(html.EscapeString(token.Data))
		case html.StartTagToken, html.SelfClosingTagToken:
			c.start(token)
		case html.EndTagToken:
			c.end(token.Data)
		}
		checkSize(c.out.Len())
	}
	c.closeFrom(0)
	return emptyParagraph.ReplaceAllString(c.out.String(), "")
}

// emptyParagraph is what is left of one that began with a block.
var emptyParagraph = regexp.MustCompile(`<p>\s*</p>`)

func (c *cleaner) start(token html.Token) {
	name := token.Data
	switch {
	case activeElements[name]:
		c.leaveOut(token)
		return
	case name == "img":
		c.out.WriteString(c.imageHTML(c.imageOf(token)))
		return
	case !keptElements[name] && standIns[name] == "":
		return
	}
	c.closeImpliedBy(name)
	written := name
	if standIn := standIns[name]; standIn != "" {
		written = standIn
	}
	c.out.WriteString("<" + written + c.attributesOf(token) + ">")
	if !voidElements[name] {
		c.open = append(c.open, openElement{name: name, endTag: "</" + written + ">"})
		checkNesting(len(c.open))
	}
}

// leaveOut passes over an element and its content.
func (c *cleaner) leaveOut(token html.Token) {
	name := token.Data
	c.warn(i18n.Say("statement.element_left_out", "tag", token.String()))
	if voidElements[name] || !c.ended[name] || token.Type == html.SelfClosingTagToken {
		c.tokens.NextIsNotRawText()
		return
	}
	for depth := 1; depth > 0 && c.tokens.Next() != html.ErrorToken; {
		inner := c.tokens.Token()
		if inner.Data == name && inner.Type == html.StartTagToken {
			depth++
		} else if inner.Data == name && inner.Type == html.EndTagToken {
			depth--
		}
	}
}

func (c *cleaner) end(name string) {
	if name == "br" { // Browsers take </br> for <br>, so people write it.
		c.out.WriteString("<br>")
		return
	}
	c.closeNearest([]string{name}, nil)
}

// closeImpliedBy ends the elements that a browser would end at a start tag.
func (c *cleaner) closeImpliedBy(name string) {
	if blockElements[name] {
		c.closeNearest([]string{"p"}, nil)
	}
	switch name {
	case "li":
		c.closeNearest([]string{"li"}, []string{"ul", "ol"})
	case "dt", "dd":
		c.closeNearest([]string{"dt", "dd"}, []string{"dl"})
	case "td", "th":
		c.closeNearest([]string{"td", "th"}, []string{"table"})
	case "tr":
		c.closeNearest([]string{"tr"}, []string{"table"})
	}
}

// closeNearest ends the innermost open element that has one of the names, unless it lies beyond a barrier.
func (c *cleaner) closeNearest(names, barriers []string) {
	for i, element := range slices.Backward(c.open) {
		if slices.Contains(names, element.name) {
			c.closeFrom(i)
			return
		}
		if slices.Contains(barriers, element.name) {
			return
		}
	}
}

func (c *cleaner) closeFrom(depth int) {
	for _, element := range slices.Backward(c.open[depth:]) {
		c.out.WriteString(element.endTag)
	}
	c.open = c.open[:depth]
}

// wrap puts HTML in an element. The tag may have attributes.
func wrap(tag, content string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">" + content + "</" + name + ">"
}

// attribute is "" if the value is.
func attribute(key, value string) string {
	if value == "" {
		return ""
	}
	return " " + key + `="` + html.EscapeString(value) + `"`
}

func link(address, content string) string { return wrap("a"+attribute("href", address), content) }
