package statement

import (
	"regexp"
	"strings"

	"quarry/internal/base/i18n"
)

var bareFileName = regexp.MustCompile(`^[\w./-]+`)

func (c *converter) fileCommand(name string, in *scanner) (converted string, known bool) {
	switch name {
	case "input", "include":
		return c.input(in), true
	case "inputminted":
		in.skipArguments(1)
	case "lstinputlisting", "verbatiminput", "VerbatimInput":
		in.option()
	default:
		return "", false
	}
	file := in.argument()
	text, ok := c.readFile(file)
	if !ok {
		return gap(file), true
	}
	return listing(text), true
}

func (c *converter) input(in *scanner) string {
	file := bareFileName.FindString(in.rest)
	in.take(file)
	if file == "" {
		file = in.argument()
	}
	text, ok := c.readFile(file)
	if !ok {
		return gap(file)
	}
	text = prepareLaTeX(text)
	if preamble, body, isWhole := strings.Cut(text, `\begin{document}`); isWhole {
		c.readPreamble(preamble)
		text, _, _ = strings.Cut(body, `\end{document}`)
	}
	return c.convert(text)
}

// readFile warns of one that cannot be read.
func (c *converter) readFile(written string) (text string, ok bool) {
	written = strings.TrimSpace(written)
	name := c.finder.find(written+".tex", written)
	if name != "" && c.ReadText == nil {
		c.warn(i18n.Say("statement.file_not_in_preview", "name", name))
		return "", false
	}
	if name != "" {
		text, ok = c.ReadText(name)
	}
	if !ok {
		c.warn(i18n.Say("statement.file_missing", "name", written))
	}
	c.charge(len(text))
	return text, ok
}
