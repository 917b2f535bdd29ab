package statement

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
)

// The things that are numbered, each by itself.
const (
	figureFloat = "figure"
	tableFloat  = "table"
	subfloat    = "subfloat"
	equations   = "equation"
	sections    = "section"
)

// numbering counts figures and the like, and remembers which of them each label names.
type numbering struct {
	// float is the kind that is being converted, or "".
	float  string
	counts map[string]int
	// latest is the number that a \label would now name.
	latest string
	labels map[string]string
	// knownLabels are those that the first pass found, and nil during it.
	knownLabels   map[string]string
	hasReferences bool
}

func newNumbering(knownLabels map[string]string) numbering {
	return numbering{counts: map[string]int{}, labels: map[string]string{}, knownLabels: knownLabels}
}

func (n *numbering) next(kind string) string {
	n.counts[kind]++
	n.latest = strconv.Itoa(n.counts[kind])
	return n.latest
}

func (c *converter) referenceCommand(name string, in *scanner) (converted string, known bool) {
	switch name {
	case "caption":
		return c.caption(c.float, in), true
	case "captionof":
		return c.caption(in.argument(), in), true
	case "subcaption":
		return c.caption(subfloat, in), true
	case "label":
		c.labels[in.argument()] = c.latest
		return "", true
	case "ref":
		in.take("*")
		return html.EscapeString(c.reference(in.argument())), true
	case "eqref":
		return "(" + html.EscapeString(c.reference(in.argument())) + ")", true
	case "autoref", "cref", "Cref":
		return html.EscapeString(c.namedReference(in.argument())), true
	case "footnote":
		note := c.inline(in.argument())
		c.footnotes = append(c.footnotes, note)
		return wrap("sup", strconv.Itoa(len(c.footnotes))), true
	case "footnotemark":
		in.option()
		return wrap("sup", strconv.Itoa(len(c.footnotes)+1)), true
	case "footnotetext":
		in.option()
		note := c.inline(in.argument())
		c.footnotes = append(c.footnotes, note)
		return "", true
	}
	return "", false
}

// reference is ?? for a label that names nothing, as in LaTeX.
func (c *converter) reference(label string) string {
	c.hasReferences = true
	if number := c.knownLabels[label]; number != "" {
		return number
	}
	if c.knownLabels != nil {
		c.warn(i18n.Say("statement.unknown_label", "label", label))
	}
	return "??"
}

// kindKey is where labels has the kind of float in which a label stands. No label has a brace in it.
func kindKey(label string) string { return "{" + label }

func (c *converter) namedReference(label string) string {
	return c.floatName(c.knownLabels[kindKey(label)], c.reference(label))
}

func (c *converter) floatName(kind, number string) string {
	switch kind {
	case figureFloat:
		return c.word(i18n.Say("statement.word_figure")) + "\u00a0" + number
	case tableFloat:
		return c.word(i18n.Say("statement.word_table")) + "\u00a0" + number
	}
	return number
}

var labelCommand = regexp.MustCompile(`\\label\{([^{}]*)\}`)

func (c *converter) floatContent(kind, source string) string {
	outerFloat, outerNumber := c.float, c.latest
	c.float = kind
	c.counts[subfloat] = 0
	// A label that comes before the caption is meant for it all the same.
	c.latest = strconv.Itoa(c.counts[kind] + 1)
	for _, match := range labelCommand.FindAllStringSubmatch(source, -1) {
		c.labels[kindKey(match[1])] = kind
	}
	content := c.blocks(source)
	c.float, c.latest = outerFloat, outerNumber
	return content
}

func (c *converter) caption(kind string, in *scanner) string {
	isNumbered := !in.take("*") && kind != ""
	in.option()
	if kind == subfloat {
		return block(c.subcaption(in.argument()))
	}
	name := ""
	if isNumbered {
		name = html.EscapeString(c.floatName(kind, c.next(kind))) + ": "
	}
	return block(wrap("figcaption", name+c.inline(in.argument())))
}

func (c *converter) subcaption(text string) string {
	if text == "" {
		return ""
	}
	letter := letterOf(c.counts[subfloat] + 1)
	c.counts[subfloat]++
	c.latest = strconv.Itoa(c.counts[figureFloat]+1) + letter
	return wrap("figcaption", "("+letter+") "+c.inline(text))
}

// letterOf is a for 1.
func letterOf(number int) string { return string(rune('a' + (number-1)%26)) }

// heading shows no number, as the classes for contests do not, but one can be referred to.
func (c *converter) heading(tag string, in *scanner) string {
	if isStarred := in.take("*"); !isStarred && tag == "h2" {
		c.next(sections)
	}
	in.option()
	return block(wrap(tag, c.inline(in.argument())))
}

// mathEnvironments has what KaTeX is to call each. Its own numbering is not used, since references need ours.
var mathEnvironments = map[string]string{
	"equation":    "",
	"displaymath": "",
	"multline":    "gather*",
	"gather":      "gather*",
	"align":       "align*",
	"flalign":     "align*",
	"eqnarray":    "align*",
	"alignat":     "align*",
}

func (c *converter) equation(name string, body *scanner) string {
	kind, isStarred := strings.CutSuffix(name, "*")
	isNumbered := !isStarred && kind != "displaymath"
	switch kind {
	case "alignat":
		body.argument()
	case "eqnarray":
		body.rest = relationColumn.ReplaceAllString(body.rest, "& $1 ")
	}
	environment := mathEnvironments[kind]
	if environment == "" {
		return c.math(c.equationRow(body.all(), isNumbered), displayMath)
	}
	var rows []string
	for body.skipSpace(); !body.atEnd(); body.skipSpace() {
		row := body.until(`\\`)
		body.skipMatch(extraSpace)
		isLast := strings.TrimSpace(body.rest) == ""
		rows = append(rows, c.equationRow(row, isNumbered && (kind != "multline" || isLast)))
	}
	return c.math(`\begin{`+environment+"}"+strings.Join(rows, `\\ `)+`\end{`+environment+"}", displayMath)
}

var (
	noNumber = regexp.MustCompile(`\\no(number|tag)\b`)
	ownTag   = regexp.MustCompile(`\\tag\*?\{([^{}]*)\}`)
)

func (c *converter) equationRow(row string, isNumbered bool) string {
	if match := ownTag.FindStringSubmatch(row); match != nil {
		c.latest = match[1]
	} else if isNumbered && !noNumber.MatchString(row) {
		row += `\tag{` + c.next(equations) + "}"
	}
	for _, match := range labelCommand.FindAllStringSubmatch(row, -1) {
		c.labels[match[1]] = c.latest
	}
	return noNumber.ReplaceAllString(row, "")
}
