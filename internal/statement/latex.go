package statement

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"quarry/internal/blob"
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
	depth  int
	work   int
}

// paragraph is what a blank line becomes, until paragraphs are made.
const paragraph = "\x00"

var (
	verbatim = regexp.MustCompile(`(?s)\\begin\{(?:verbatim|lstlisting)\}.*?\\end\{(?:verbatim|lstlisting)\}|\\verb\|[^|\n]*\||\\(?:url|href)\{[^}]*\}|\\.|%[^\n]*\n?[ \t]*`)
	blank    = regexp.MustCompile(`^\n[ \t]*\n\s*`)
	symbols  = strings.NewReplacer("---", "—", "--", "–", "``", "“", "''", "”", "`", "‘", "~", "\u00a0", "<<", "«", ">>", "»")
)

func fromLaTeX(source string, files map[string]blob.ID) string {
	source = verbatim.ReplaceAllStringFunc(source, func(match string) string {
		if match[0] == '%' {
			return ""
		}
		return match
	})
	if _, body, whole := strings.Cut(source, `\begin{document}`); whole {
		source, _, _ = strings.Cut(body, `\end{document}`)
	}
	c := &converter{files: files, macros: map[string]macro{}}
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
			end := 1 + strings.IndexAny(in.rest[1:]+"$", "$\\{\n")
			out.WriteString(html.EscapeString(symbols.Replace(strings.ReplaceAll(in.rest[:end], "}", ""))))
			in.rest = in.rest[end:]
		}
	}
	return out.String()
}

var commandName = regexp.MustCompile(`\\[a-zA-Z]+`)

func (c *converter) math(tex string, display bool) string {
	return mathHTML(commandName.ReplaceAllStringFunc(tex, func(name string) string {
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
