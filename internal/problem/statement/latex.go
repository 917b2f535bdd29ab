package statement

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"

	"quarry/internal/base/blob"
)

const (
	maxNesting = 40
	// maxWork bounds the text that is read, which macros could otherwise multiply.
	maxWork = 4 << 20
)

type macro struct {
	params int
	body   string
}

// converter turns the LaTeX that contest statements use into HTML. It passes over a command that
// it does not know, and keeps the text of its arguments.
type converter struct {
	files  map[string]blob.ID
	macros map[string]macro
	notes  []string
	// Captions are counted by the kind of float that they are in, and numbered if the text refers to any.
	float    string
	captions map[string]int
	labels   map[string]string
	numbered bool
	depth    int
	work     int
}

// paragraph is what a blank line becomes, until paragraphs are made.
const paragraph = "\x00"

var (
	// literal starts text in which % is no comment.
	literal = regexp.MustCompile(`^\\(?:begin\{(verbatim|lstlisting)\}|verb\*?([^a-zA-Z*\s])|(?:url|href)\{)`)
	blank   = regexp.MustCompile(`^\n[ \t]*\n\s*`)
	symbols = strings.NewReplacer("---", "—", "--", "–", "``", "“", "''", "”", "`", "‘", "~", "\u00a0", "<<", "«", ">>", "»")
)

func withoutComments(source string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(source, `%\`)
		if i < 0 {
			return out.String() + source
		}
		out.WriteString(source[:i])
		if source = source[i:]; source[0] == '%' {
			_, source, _ = strings.Cut(source, "\n")
			if source = strings.TrimLeft(source, " \t"); strings.HasPrefix(source, "\n") { // a blank line still ends the paragraph
				out.WriteByte('\n')
			}
			continue
		}
		kept := min(2, len(source))
		if m := literal.FindStringSubmatch(source); m != nil {
			end := cmp.Or(m[2], "}")
			if m[1] != "" {
				end = `\end{` + m[1] + "}"
			}
			_, rest, _ := strings.Cut(source[len(m[0]):], end)
			kept = len(source) - len(rest)
		}
		out.WriteString(source[:kept])
		source = source[kept:]
	}
}

func fromLaTeX(source string, files map[string]blob.ID) string {
	source = withoutComments(source)
	labels, numbered := map[string]string{}, strings.Contains(source, `\ref{`)
	if numbered { // a reference may come before its label
		convertDocument(source, files, labels, numbered)
	}
	return convertDocument(source, files, labels, numbered)
}

func convertDocument(source string, files map[string]blob.ID, labels map[string]string, numbered bool) string {
	c := &converter{files: files, macros: map[string]macro{}, captions: map[string]int{}, labels: labels, numbered: numbered}
	if preamble, body, whole := strings.Cut(source, `\begin{document}`); whole {
		c.convert(preamble) // for its macros
		source, _, _ = strings.Cut(body, `\end{document}`)
	}
	out := c.blocks(source)
	if len(c.notes) > 0 {
		out += `<div class="footnotes"><hr><ol><li>` + strings.Join(c.notes, "</li><li>") + "</li></ol></div>"
	}
	return out
}

// block marks HTML that may not be inside a paragraph.
func block(html string) string { return paragraph + "\x01" + html + paragraph }

func (c *converter) blocks(source string) string {
	var out strings.Builder
	for part := range strings.SplitSeq(c.convert(source), paragraph) {
		if html, isBlock := strings.CutPrefix(part, "\x01"); isBlock {
			out.WriteString(html)
		} else if part = strings.TrimSpace(part); part != "" {
			out.WriteString("<p>" + part + "</p>\n")
		}
	}
	return out.String()
}

var unblock = strings.NewReplacer(paragraph, " ", "\x01", "")

func (c *converter) inline(source string) string {
	return strings.TrimSpace(unblock.Replace(c.convert(source)))
}

func (c *converter) convert(source string) string {
	c.depth, c.work = c.depth+1, c.work+len(source)+16
	defer func() { c.depth-- }()
	var out strings.Builder
	for in := (&scanner{source}); in.rest != "" && c.depth < maxNesting && c.work < maxWork; {
		switch {
		case in.take("$$"):
			out.WriteString(c.math(in.until("$$"), true))
		case in.take(`\[`):
			out.WriteString(c.math(in.until(`\]`), true))
		case in.take("$"):
			out.WriteString(c.math(in.until("$"), false))
		case in.take(`\(`):
			out.WriteString(c.math(in.until(`\)`), false))
		case in.rest[0] == '{':
			out.WriteString(c.convert(in.argument()))
		case in.take(`\`):
			out.WriteString(c.command(in.name(), in))
		case blank.MatchString(in.rest):
			in.rest = strings.TrimLeft(in.rest, " \t\n")
			out.WriteString(paragraph)
		default:
			end := 1 + strings.IndexAny(in.rest[1:], "$\\{\n")
			if end == 0 {
				end = len(in.rest)
			}
			out.WriteString(html.EscapeString(symbols.Replace(strings.ReplaceAll(in.rest[:end], "}", ""))))
			in.rest = in.rest[end:]
		}
	}
	return out.String()
}

var (
	commandName = regexp.MustCompile(`\\[a-zA-Z]+`)
	mathLabel   = regexp.MustCompile(`\\label\{[^{}]{0,200}\}`) // which the browser's renderer refuses
)

func (c *converter) math(tex string, display bool) string {
	return mathHTML(commandName.ReplaceAllStringFunc(mathLabel.ReplaceAllString(tex, ""), func(name string) string {
		if m, ok := c.macros[name[1:]]; ok && m.params == 0 && c.work < maxWork {
			c.work += len(m.body)
			return "{" + m.body + "}"
		}
		return name
	}), display)
}

func (c *converter) define(in *scanner) {
	name := strings.TrimPrefix(in.argument(), `\`)
	var m macro
	_, _ = fmt.Sscan(in.option(), &m.params) // with no option it has none
	for in.take("#") {
		m.params, in.rest = m.params+1, in.rest[min(1, len(in.rest)):]
	}
	m.params, m.body = min(m.params, 9), in.argument()
	c.macros[name] = m
}

func (c *converter) expand(m macro, in *scanner) string {
	var pairs []string
	for i := range m.params {
		pairs = append(pairs, fmt.Sprint("#", i+1), in.argument())
		if c.work += strings.Count(m.body, "#") * len(pairs[len(pairs)-1]); c.work > maxWork {
			return ""
		}
	}
	return c.convert(strings.NewReplacer(pairs...).Replace(m.body))
}

// scanner reads LaTeX's pieces off the front of a text.
type scanner struct{ rest string }

func (s *scanner) take(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

func (s *scanner) all() (text string) {
	text, s.rest = s.rest, ""
	return text
}

// until passes over an end that is escaped, or inside braces or an environment.
func (s *scanner) until(end string) (text string) {
	for i, depth := 0, 0; i < len(s.rest); i++ {
		switch rest := s.rest[i:]; {
		case depth <= 0 && strings.HasPrefix(rest, end):
			text, s.rest = s.rest[:i], rest[len(end):]
			return text
		case rest[0] == '{' || strings.HasPrefix(rest, `\begin{`):
			depth++
		case rest[0] == '}' || strings.HasPrefix(rest, `\end{`):
			depth--
		case rest[0] == '\\':
			i++
		}
	}
	return s.all()
}

// name reads a command's, which is letters or else one other character.
func (s *scanner) name() (name string) {
	n := len(s.rest) - len(strings.TrimLeft(s.rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	if n == 0 {
		for _, r := range s.rest {
			s.rest = strings.TrimPrefix(s.rest, string(r))
			return string(r)
		}
	}
	name, s.rest = s.rest[:n], strings.TrimLeft(strings.TrimPrefix(s.rest[n:], "*"), " \t")
	return name
}

// argument is a group's content, or else one command or character.
func (s *scanner) argument() string {
	if s.rest = strings.TrimLeft(s.rest, " \t\n"); s.take("{") {
		return s.until("}")
	} else if s.take(`\`) {
		return `\` + s.name()
	}
	for _, r := range s.rest {
		s.rest = strings.TrimPrefix(s.rest, string(r))
		return string(r)
	}
	return ""
}

func (s *scanner) option() string {
	if s.take("[") {
		return s.until("]")
	}
	return ""
}
