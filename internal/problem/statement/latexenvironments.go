package statement

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// relationColumn is the middle column of an eqnarray, which aligned does not have.
var relationColumn = regexp.MustCompile(`&\s*([=<>]|\\[a-z]+)\s*&`)

// environment converts one whose \begin has just been read.
func (c *converter) environment(name string, in *scanner) string {
	end := `\end{` + name + "}"
	if name == "verbatim" || name == "lstlisting" {
		in.option()
		text := strings.Trim(in.verbatimUntil(end), "\n")
		return block(wrap("pre", html.EscapeString(text)))
	}
	body := newScanner(in.until(end))
	name = strings.TrimSuffix(name, "*")
	switch name {
	case "equation", "displaymath":
		return c.math(body.all(), displayMath)
	case "align", "eqnarray", "gather", "multline":
		lines := relationColumn.ReplaceAllString(body.all(), "& $1 ")
		return c.math(`\begin{aligned}`+lines+`\end{aligned}`, displayMath)
	case "itemize", "description":
		return block(wrap("ul", c.listItems(body)))
	case "enumerate":
		return block(wrap("ol", c.listItems(body)))
	case "tabular":
		body.skipArguments(1)
		return block(c.table(body))
	case "Input", "Output", "Interaction":
		return block(wrap("h2", name) + c.blocks(body.all()))
	case "quote", "quotation":
		return block(wrap("blockquote", c.blocks(body.all())))
	case "center":
		return block(wrap(`div class="center"`, c.blocks(body.all())))
	case "figure", "table":
		body.option()
		return block(wrap(`figure class="center"`, c.floatContent(name, body.all())))
	case "wrapfigure":
		body.skipArguments(2)
		return block(wrap(`figure class="illustration"`, c.floatContent("figure", body.all())))
	case "minipage":
		body.skipArguments(1)
	case "comment", "tikzpicture":
		return ""
	}
	return c.convert(body.all())
}

func (c *converter) floatContent(kind, source string) string {
	c.float = kind
	content := c.blocks(source)
	c.float = ""
	return content
}

func (c *converter) listItems(body *scanner) string {
	var items strings.Builder
	// What comes before the first item is layout.
	body.until(`\item`)
	for !body.atEnd() {
		label := c.inline(body.option())
		if label != "" {
			label = wrap("strong", label) + " "
		}
		items.WriteString(wrap("li", label+c.inline(body.until(`\item`))))
	}
	return items.String()
}

var horizontalRules = regexp.MustCompile(`^(\s*\\(hline|toprule|midrule|bottomrule|cline\{[^}]*\}))*\s*`)

func (c *converter) table(body *scanner) string {
	var rows strings.Builder
	body.skipMatch(horizontalRules)
	for !body.atEnd() {
		rows.WriteString(c.tableRow(newScanner(body.until(`\\`))))
		body.option() // A row's end may ask for extra space.
		body.skipMatch(horizontalRules)
	}
	return wrap("table", wrap("tbody", rows.String()))
}

const maxColumnSpan = 50

func (c *converter) tableRow(row *scanner) string {
	var cells strings.Builder
	for !row.atEnd() {
		cell := newScanner(strings.TrimSpace(row.until("&")))
		tag := "td"
		if cell.take(`\multicolumn`) {
			span, _ := strconv.Atoi(cell.argument()) // A malformed span is 0, and becomes 1.
			tag = fmt.Sprintf(`td colspan="%d"`, min(max(span, 1), maxColumnSpan))
			cell.argument() // The alignment is not kept.
		}
		cells.WriteString(wrap(tag, c.inline(cell.all())))
	}
	return wrap("tr", cells.String())
}
