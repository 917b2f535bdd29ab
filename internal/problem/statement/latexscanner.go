package statement

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"
)

// scanner reads LaTeX's pieces off the front of a text.
type scanner struct{ rest string }

func newScanner(text string) *scanner { return &scanner{rest: text} }

func (s *scanner) atEnd() bool { return s.rest == "" }

func (s *scanner) skipSpace() { s.rest = strings.TrimLeft(s.rest, " \t\n") }

// take reports whether the text starts with a prefix, and if so reads it.
func (s *scanner) take(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

// skipMatch takes a pattern that is anchored at the start.
func (s *scanner) skipMatch(pattern *regexp.Regexp) { s.take(pattern.FindString(s.rest)) }

// read returns the next n bytes, or as many as there are.
func (s *scanner) read(n int) string {
	text := s.rest[:min(n, len(s.rest))]
	s.rest = s.rest[len(text):]
	return text
}

func (s *scanner) all() string { return s.read(len(s.rest)) }

func (s *scanner) nextByte() string { return s.read(1) }

func (s *scanner) nextCharacter() string {
	_, size := utf8.DecodeRuneInString(s.rest)
	return s.read(size)
}

// plainText reads at least a byte, and stops before anything that could start markup or a blank line.
func (s *scanner) plainText() string {
	next := strings.IndexAny(s.rest[1:], "$\\{\n")
	if next < 0 {
		return s.all()
	}
	return s.read(1 + next)
}

// verbatimUntil reads through the first end, and returns what came before it.
func (s *scanner) verbatimUntil(end string) (text string) {
	text, s.rest, _ = strings.Cut(s.rest, end)
	return text
}

// until is verbatimUntil, but passes over an end that is escaped, or inside braces or an environment.
func (s *scanner) until(end string) string {
	depth := 0
	for i := 0; i < len(s.rest); i++ {
		here := s.rest[i:]
		switch {
		case depth <= 0 && strings.HasPrefix(here, end):
			text := s.read(i)
			s.take(end)
			return text
		case here[0] == '{' || strings.HasPrefix(here, `\begin{`):
			depth++
		case here[0] == '}' || strings.HasPrefix(here, `\end{`):
			depth--
		case here[0] == '\\':
			i++
		}
	}
	return s.all()
}

const asciiLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// commandName reads what follows a backslash, which is letters or else one other character.
func (s *scanner) commandName() string {
	letters := len(s.rest) - len(strings.TrimLeft(s.rest, asciiLetters))
	if letters == 0 {
		return s.nextCharacter()
	}
	name := s.read(letters)
	s.take("*")
	s.rest = strings.TrimLeft(s.rest, " \t")
	return name
}

// argument is a group's content, or else one command or character.
func (s *scanner) argument() string {
	s.skipSpace()
	if s.take("{") {
		return s.until("}")
	}
	if s.take(`\`) {
		return `\` + s.commandName()
	}
	return s.nextCharacter()
}

// option is what is in square brackets, or "" if none come next.
func (s *scanner) option() string {
	if s.take("[") {
		return s.until("]")
	}
	return ""
}

// skipArguments passes over an option, if there is one, and then some arguments.
func (s *scanner) skipArguments(count int) {
	s.option()
	for range count {
		s.argument()
	}
}

func withoutComments(source string) string {
	var out strings.Builder
	in := newScanner(source)
	for {
		next := strings.IndexAny(in.rest, `%\`)
		if next < 0 {
			return out.String() + in.rest
		}
		out.WriteString(in.read(next))
		if !in.take("%") {
			out.WriteString(in.read(commentFreeLength(in.rest)))
			continue
		}
		in.verbatimUntil("\n")
		in.rest = strings.TrimLeft(in.rest, " \t")
		// A comment takes its line end with it, but a blank line after it still ends the paragraph.
		if strings.HasPrefix(in.rest, "\n") {
			out.WriteByte('\n')
		}
	}
}

// literalStart begins text in which % starts no comment.
var literalStart = regexp.MustCompile(`^\\(?:begin\{(verbatim|lstlisting)\}|verb\*?([^a-zA-Z*\s])|(?:url|href)\{)`)

// commentFreeLength says how much of a text that starts with a backslash cannot hold a comment.
func commentFreeLength(text string) int {
	match := literalStart.FindStringSubmatch(text)
	if match == nil {
		return len(`\%`)
	}
	start, environment, delimiter := match[0], match[1], match[2]
	end := cmp.Or(delimiter, "}")
	if environment != "" {
		end = `\end{` + environment + "}"
	}
	_, after, _ := strings.Cut(text[len(start):], end)
	return len(text) - len(after)
}
