package statement

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
)

// plainEnvironments only lay their text out. Each has the number of its arguments.
var plainEnvironments = map[string]int{
	"document": 0, "flushleft": 0, "samepage": 0, "small": 0, "footnotesize": 0, "scriptsize": 0, "large": 0,
	"Large": 0, "sloppypar": 0, "multicols": 1, "spacing": 1, "adjustbox": 1, "otherlanguage": 1, "adjustwidth": 2,
	"CJK": 2,
}

// environment converts one whose \begin has just been read.
func (c *converter) environment(name string, in *scanner) string {
	end := `\end{` + name + "}"
	if startsListing(`\begin{` + name + "}") {
		return listingOf(name, newScanner(in.verbatimUntil(end)))
	}
	body := newScanner(in.until(end))
	if defined, ok := c.environments[name]; ok {
		opening := c.substitute(defined.opening, body)
		return c.convert(opening + body.all() + defined.closing)
	}
	if _, ok := tableArguments[name]; ok {
		return c.table(name, body)
	}
	kind := strings.TrimSuffix(name, "*")
	if _, ok := mathEnvironments[kind]; ok {
		return c.equation(name, body)
	}
	if count, ok := plainEnvironments[kind]; ok {
		body.skipArguments(count)
		return c.convert(body.all())
	}
	if drawingEnvironments[kind] {
		return c.drawing(name)
	}
	if converted, known := c.olympEnvironment(kind, body); known {
		return converted
	}
	return c.otherEnvironment(kind, body)
}

func (c *converter) otherEnvironment(name string, body *scanner) string {
	switch name {
	case "itemize", "compactitem", "description", "shortitems":
		return c.list(body, false)
	case "enumerate", "compactenum", "shortnums":
		return c.list(body, true)
	case "quote", "quotation", "verse", "framed", "mdframed", "tcolorbox":
		body.option()
		return block(wrap("blockquote", c.blocks(body.all())))
	case "center":
		return block(wrap(`div class="center"`, c.blocks(body.all())))
	case "flushright":
		return block(wrap(`div class="right"`, c.blocks(body.all())))
	case "alltt":
		return block(wrap("pre", c.inline(typewriter.Replace(body.all()))))
	case "math":
		return c.math(body.all(), inlineMath)
	case figureFloat, tableFloat:
		body.option()
		return block(wrap(`figure class="center"`, c.floatContent(name, body.all())))
	case "wrapfigure", "wraptable":
		body.skipArguments(2)
		return block(wrap(`figure class="illustration"`, c.floatContent(name[len("wrap"):], body.all())))
	case "minipage", "subfigure", "subtable":
		return c.part(name, body)
	case "proof", "theorem", "lemma", "proposition", "corollary", "definition", "remark":
		title := `\textbf{` + strings.ToUpper(name[:1]) + name[1:] + ".} "
		if note := body.option(); note != "" {
			title += "(" + note + ") "
		}
		return paragraphBreak + c.convert(title+strings.TrimSpace(body.all())) + paragraphBreak
	}
	if katexNames[name] { // It is a matrix or the like, for which the author forgot the dollar signs.
		return c.math(`\begin{`+name+"}"+body.all()+`\end{`+name+"}", displayMath)
	}
	c.warn(i18n.Say("statement.unknown_environment", "name", name))
	return paragraphBreak + c.convert(body.all()) + paragraphBreak
}

func listingOf(name string, body *scanner) string {
	switch name {
	case "comment":
		return ""
	case "minted":
		body.skipArguments(1)
	case "lstlisting", "Verbatim":
		body.option()
	}
	return listing(body.all())
}

func listing(text string) string {
	text = strings.TrimLeft(strings.TrimRight(text, " \t\n"), "\n")
	return block(wrap("pre", html.EscapeString(text)))
}

// counterStyle finds how a list is to be numbered, in [(a)] or [label=\roman*.].
var counterStyle = regexp.MustCompile(`\\(alph|Alph|roman|Roman)\b|^[({]*([aAiI])[.)}]*$`)

var listTypes = map[string]string{"alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}

func (c *converter) list(body *scanner, isNumbered bool) string {
	listType := ""
	if match := counterStyle.FindStringSubmatch(body.option()); match != nil {
		listType = listTypes[match[1]] + match[2]
	}
	outerNumber := c.latest
	// What comes before the first item is layout, or a definition.
	lead := c.blocks(body.until(`\item`))
	var items strings.Builder
	for number := 1; !body.atEnd(); number++ {
		if isNumbered && listType == "a" {
			c.latest = letterOf(number)
		} else if isNumbered {
			c.latest = strconv.Itoa(number)
		}
		items.WriteString(c.listItem(body))
	}
	c.latest = outerNumber
	if isNumbered {
		return block(lead + wrap("ol"+attribute("type", listType), items.String()))
	}
	return block(lead + wrap("ul", items.String()))
}

func (c *converter) listItem(body *scanner) string {
	body.skipSpace()
	label := body.option()
	text := body.until(`\item`)
	if label == "" {
		return wrap("li", c.compact(text))
	}
	return wrap(`li class="labelled"`, c.compact(`\textbf{`+label+"} "+strings.TrimSpace(text)))
}
