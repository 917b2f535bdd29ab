package statement

import (
	"html"
	"regexp"
	"strings"

	"quarry/internal/base/i18n"
)

const (
	// maxWork bounds the bytes that are read, which macros could otherwise multiply.
	maxWork = 16 << 20
	// workPerCall is charged for converting even an empty text.
	workPerCall = 64
)

// converter turns the LaTeX that contest statements use into HTML. It warns of a command that it does not know,
// and keeps the text of its arguments.
type converter struct {
	*renderer
	definitions
	numbering
	footnotes []string
	// lineWidth is that of the page or the minipage, in CSS pixels.
	lineWidth float64

	depth int
	work  int
}

func (r *renderer) fromLaTeX(source string) string {
	source = prepareLaTeX(source)
	// A reference may come before its label, so a first pass gathers the labels.
	first := r.newConverter(nil)
	page := first.document(source)
	if !first.hasReferences {
		return page
	}
	return r.newConverter(first.labels).document(source)
}

func (r *renderer) newConverter(knownLabels map[string]string) *converter {
	return &converter{
		renderer:    r,
		definitions: newDefinitions(),
		numbering:   newNumbering(knownLabels),
		lineWidth:   pageWidth,
	}
}

func (c *converter) document(source string) string {
	if preamble, body, found := strings.Cut(source, `\begin{document}`); found {
		c.readPreamble(preamble)
		source, _, _ = strings.Cut(body, `\end{document}`)
	}
	out := c.blocks(source)
	if len(c.footnotes) > 0 {
		out += `<div class="footnotes"><hr><ol><li>` + strings.Join(c.footnotes, "</li><li>") + "</li></ol></div>"
	}
	return out
}

// readPreamble takes the definitions. All the rest is layout, so no command there is worth a warning.
func (c *converter) readPreamble(preamble string) {
	for in := newScanner(preamble); !in.atEnd(); {
		in.verbatimUntil(`\`)
		c.define(in.commandName(), in)
	}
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
		if text := withoutOuterBreaks(part); text != "" {
			out.WriteString("<p>" + text + "</p>\n")
		}
	}
	return out.String()
}

// withoutOuterBreaks drops the \\ that authors put around a paragraph to set it apart.
func withoutOuterBreaks(text string) string {
	for {
		trimmed := strings.TrimSuffix(strings.TrimPrefix(strings.Trim(text, " \t\n"), "<br>"), "<br>")
		if trimmed == text {
			return text
		}
		text = trimmed
	}
}

// compact converts text that may have paragraphs and seldom does, such as an item or a cell.
func (c *converter) compact(source string) string {
	converted := c.blocks(source)
	if strings.Count(converted, "<p>") != 1 || !strings.HasPrefix(converted, "<p>") {
		return converted
	}
	return strings.Replace(strings.TrimPrefix(converted, "<p>"), "</p>\n", "", 1)
}

var withoutMarks = strings.NewReplacer(paragraphBreak, " ", blockStart, "")

// inline converts text for a place that has no paragraphs.
func (c *converter) inline(source string) string {
	return strings.TrimSpace(withoutMarks.Replace(c.convert(source)))
}

// styled converts text, and puts each of its paragraphs in an element.
func (c *converter) styled(tag, source string) string {
	parts := strings.Split(c.convert(source), paragraphBreak)
	for i, part := range parts {
		if content, isBlock := strings.CutPrefix(part, blockStart); isBlock {
			parts[i] = blockStart + wrap(tag, content)
		} else if withoutOuterBreaks(part) != "" {
			parts[i] = wrap(tag, part)
		}
	}
	return strings.Join(parts, paragraphBreak)
}

func (c *converter) convert(source string) string {
	c.charge(len(source))
	c.depth++
	checkNesting(c.depth)
	var out strings.Builder
	for in := newScanner(source); !in.atEnd(); {
		c.checkTime()
		out.WriteString(c.convertNext(in))
		checkSize(out.Len())
	}
	c.depth--
	return out.String()
}

func (c *converter) charge(bytes int) {
	c.work += bytes + workPerCall
	if c.work > maxWork {
		giveUp(i18n.Say("statement.too_much_expansion"))
	}
}

var (
	blankLine = regexp.MustCompile(`^\n[ \t]*\n`)
	// wideLineEnd is one between two Chinese characters, where it is no space.
	wideLineEnd = regexp.MustCompile(`([\p{Han}，。；：、！？）])[ \t]*\n[ \t]*([\p{Han}（])`)
	ligatures   = strings.NewReplacer(
		`"---`, "—", "---", "—", "--", "–",
		"``", "“", "''", "”", "`", "‘", "'", "’",
		"<<", "«", ">>", "»",
		"~", "\u00a0",
		"}", "", // It has no opening brace.
	)
)

// convertNext converts one formula, group, command or run of plain text.
func (c *converter) convertNext(in *scanner) string {
	if fence, ok := fenceAtStart(in.rest); ok {
		in.take(fence.opening)
		return c.math(in.until(fence.closing), fence.style)
	}
	switch {
	case in.take("{"):
		return c.convert(in.until("}"))
	case in.take(`\`):
		return c.command(in.commandName(), in)
	case blankLine.MatchString(in.rest):
		in.skipSpace()
		return paragraphBreak
	}
	text := wideLineEnd.ReplaceAllString(plainText(in), "$1$2")
	return html.EscapeString(ligatures.Replace(text))
}

// plainText reads at least a byte, and stops before anything that could start markup or a blank line.
func plainText(in *scanner) string {
	start := in.rest
	in.runBefore("$\\{\n")
	for strings.HasPrefix(in.rest, "\n") && !blankLine.MatchString(in.rest) {
		in.runBefore("$\\{\n")
	}
	return start[:len(start)-len(in.rest)]
}

func (c *converter) math(tex string, style mathStyle) string {
	return c.mathHTML(c.expandInMath(tex), style)
}
