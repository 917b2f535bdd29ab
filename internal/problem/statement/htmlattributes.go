package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"quarry/internal/base/i18n"
)

var (
	// keptAttributes have their values checked by the sanitiser.
	keptAttributes = setOf("colspan rowspan start type value title open lang dir")
	// footnoteID is the only kind kept, since any other could stand in for a part of the page.
	footnoteID = regexp.MustCompile(`^fn(ref\d*)?:\d+$`)
	// tellingStyles can change what a text says. The site's own style sheet decides all the others.
	tellingStyles = setOf("background background-color background-image content display visibility transform")
	idleValues    = setOf("white #fff #ffffff transparent inherit initial block inline inline-block visible")
)

// attributesOf returns those that are kept of a start tag, as HTML.
func (c *cleaner) attributesOf(token html.Token) string {
	var kept strings.Builder
	var classes []string
	if token.Data == "center" {
		classes = append(classes, "center")
	}
	for _, a := range token.Attr {
		switch {
		case a.Key == "href" && token.Data == "a":
			kept.WriteString(attribute("href", c.linkAddress(strings.TrimSpace(a.Val))))
		case a.Key == "align" && (token.Data == "td" || token.Data == "th"):
			kept.WriteString(attribute("align", a.Val))
		case keptAttributes[a.Key] || a.Key == "id" && footnoteID.MatchString(a.Val):
			kept.WriteString(" " + a.Key + `="` + html.EscapeString(a.Val) + `"`)
		case a.Key == "class" && allowedClasses.MatchString(a.Val):
			classes = append(classes, a.Val)
		case a.Key == "align":
			classes = append(classes, alignmentClass(a.Val))
		case a.Key == "color":
			classes = append(classes, c.colourClass(a.Val))
		case a.Key == "style":
			classes = append(classes, c.classesOfStyle(a.Val)...)
		case a.Key == "bgcolor" || a.Key == "hidden" || strings.HasPrefix(a.Key, "on"):
			c.warn(i18n.Say("statement.attribute_left_out", "attribute", a.Key, "element", token.Data))
		}
	}
	if token.Data == "pre" { // It may scroll, which a keyboard must be able to do.
		kept.WriteString(` tabindex="0"`)
	}
	classes = slices.DeleteFunc(classes, func(class string) bool { return class == "" })
	return kept.String() + attribute("class", strings.Join(classes, " "))
}

func alignmentClass(alignment string) string {
	alignment = strings.ToLower(alignment)
	if alignment == "center" || alignment == "right" {
		return alignment
	}
	return ""
}

// declaration is one of those in a style attribute, in lower case.
type declaration struct{ property, value string }

func declarationsOf(style string) []declaration {
	var all []declaration
	for text := range strings.SplitSeq(strings.ToLower(style), ";") {
		property, value, _ := strings.Cut(text, ":")
		all = append(all, declaration{property: strings.TrimSpace(property), value: strings.TrimSpace(value)})
	}
	return all
}

func (c *cleaner) classesOfStyle(style string) []string {
	var classes []string
	for _, d := range declarationsOf(style) {
		switch {
		case d.property == "color":
			classes = append(classes, c.colourClass(d.value))
		case d.property == "text-align":
			classes = append(classes, alignmentClass(d.value))
		case tellingStyles[d.property] && !idleValues[d.value]:
			c.warn(i18n.Say("statement.style_left_out", "style", d.property+": "+d.value))
		}
	}
	return classes
}

func (c *cleaner) imageOf(token html.Token) image {
	var img image
	for _, a := range token.Attr {
		switch a.Key {
		case "src":
			img.address = strings.TrimSpace(a.Val)
		case "alt":
			img.alt = a.Val
		case "title":
			img.title = a.Val
		case "align":
			img.align = a.Val
		case "width":
			img.width = sizeOf(a.Val)
		case "height":
			img.height = sizeOf(a.Val)
		case "style":
			img.applyStyle(a.Val)
		case firstPageAttribute:
			img.firstPageOnly = true
		}
	}
	return img
}

// firstPageAttribute marks LaTeX's figures, which show only the first page of a PDF.
const firstPageAttribute = "data-first-page"

func (img *image) applyStyle(style string) {
	for _, d := range declarationsOf(style) {
		switch d.property {
		case "width":
			img.width = sizeOf(d.value)
		case "height":
			img.height = sizeOf(d.value)
		case "zoom": // Typora sizes images so.
			number, isPercentage := strings.CutSuffix(d.value, "%")
			img.scale, _ = strconv.ParseFloat(number, 64) // What is malformed is 0, and has no effect.
			if isPercentage {
				img.scale /= 100
			}
		}
	}
}

var sizePattern = regexp.MustCompile(`^\s*([1-9]\d{0,3})(?:\.\d*)?\s*(?:px|(%))?\s*$`)

// sizeOf is "" for anything but pixels or a percentage.
func sizeOf(text string) string {
	match := sizePattern.FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}
