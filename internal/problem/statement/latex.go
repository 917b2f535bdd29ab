package statement

import (
	"html"
	"regexp"
	"strings"

	"quarry/internal/base/blob"
)

const (
	maxNesting = 40
	// maxWork bounds the bytes that are read, which macros could otherwise multiply.
	maxWork = 4 << 20
	// workPerCall is charged for converting even an empty text.
	workPerCall = 16
)

// converter turns the LaTeX that contest statements use into HTML. It passes over a command that
// it does not know, and keeps the text of its arguments.
type converter struct {
	files     map[string]blob.ID
	macros    map[string]macro
	footnotes []string

	// float is "figure" or "table" within one, and captions counts those of each kind.
	float    string
	captions map[string]int
	// labels has the number of the caption that each label names.
	labels map[string]string
	// numbersCaptions is set if the text refers to any.
	numbersCaptions bool

	depth int
	work  int
}

func fromLaTeX(source string, files map[string]blob.ID) string {
	source = withoutComments(source)
	labels := map[string]string{}
	hasReferences := strings.Contains(source, `\ref{`)
	newConverter := func() *converter {
		return &converter{
			files:           files,
			macros:          map[string]macro{},
			captions:        map[string]int{},
			labels:          labels,
			numbersCaptions: hasReferences,
		}
	}
	// A reference may come before its label, so a first pass gathers the labels.
	if hasReferences {
		newConverter().document(source)
	}
	return newConverter().document(source)
}

func (c *converter) document(source string) string {
	if preamble, body, found := strings.Cut(source, `\begin{document}`); found {
		// Only the macros that it defines are wanted.
		c.convert(preamble)
		source, _, _ = strings.Cut(body, `\end{document}`)
	}
	out := c.blocks(source)
	if len(c.footnotes) > 0 {
		out += `<div class="footnotes"><hr><ol><li>` + strings.Join(c.footnotes, "</li><li>") + "</li></ol></div>"
	}
	return out
}

// convert does not know whether its text may have paragraphs. It leaves these marks in its HTML, for
// blocks to act on or inline to remove.
const (
	paragraphBreak = "\x00"
	blockStart     = "\x01"
)

// block marks HTML that may not be inside a paragraph.
func block(content string) string { return paragraphBreak + blockStart + content + paragraphBreak }

// blocks converts text to paragraphs and other blocks.
func (c *converter) blocks(source string) string {
	var out strings.Builder
	for part := range strings.SplitSeq(c.convert(source), paragraphBreak) {
		if content, isBlock := strings.CutPrefix(part, blockStart); isBlock {
			out.WriteString(content)
			continue
		}
		if text := strings.TrimSpace(part); text != "" {
			out.WriteString("<p>" + text + "</p>\n")
		}
	}
	return out.String()
}

var withoutMarks = strings.NewReplacer(paragraphBreak, " ", blockStart, "")

// inline converts text for a place that has no paragraphs.
func (c *converter) inline(source string) string {
	return strings.TrimSpace(withoutMarks.Replace(c.convert(source)))
}

func (c *converter) convert(source string) string {
	c.work += len(source) + workPerCall
	c.depth++
	defer func() { c.depth-- }()
	var out strings.Builder
	in := newScanner(source)
	for !in.atEnd() && c.depth < maxNesting && c.work < maxWork {
		out.WriteString(c.convertNext(in))
	}
	return out.String()
}

var (
	blankLine = regexp.MustCompile(`^\n[ \t]*\n\s*`)
	ligatures = strings.NewReplacer(
		"---", "—", "--", "–",
		"``", "“", "''", "”", "`", "‘",
		"<<", "«", ">>", "»",
		"~", "\u00a0",
	)
)

// convertNext converts one formula, group, command or run of plain text.
func (c *converter) convertNext(in *scanner) string {
	switch {
	case in.take("$$"):
		return c.math(in.until("$$"), displayMath)
	case in.take(`\[`):
		return c.math(in.until(`\]`), displayMath)
	case in.take("$"):
		return c.math(in.until("$"), inlineMath)
	case in.take(`\(`):
		return c.math(in.until(`\)`), inlineMath)
	case in.take("{"):
		return c.convert(in.until("}"))
	case in.take(`\`):
		return c.command(in.commandName(), in)
	case blankLine.MatchString(in.rest):
		in.skipSpace()
		return paragraphBreak
	}
	// A closing brace here has no opening one.
	text := strings.ReplaceAll(in.plainText(), "}", "")
	return html.EscapeString(ligatures.Replace(text))
}

// mathLabel is removed from maths, since the browser's renderer refuses it.
var mathLabel = regexp.MustCompile(`\\label\{[^{}]{0,200}\}`)

func (c *converter) math(tex string, style mathStyle) string {
	tex = mathLabel.ReplaceAllString(tex, "")
	return mathHTML(c.expandInMath(tex), style)
}

// wrap puts HTML in an element. The tag may have attributes.
func wrap(tag, content string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">" + content + "</" + name + ">"
}
