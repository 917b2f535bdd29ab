package statement

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// scanner reads pieces, most of them LaTeX's, off the front of a text.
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

func (s *scanner) nextCharacter() string {
	_, size := utf8.DecodeRuneInString(s.rest)
	return s.read(size)
}

// runBefore reads at least a byte, and stops before any of some ASCII characters.
func (s *scanner) runBefore(stops string) string {
	next := strings.IndexAny(s.rest[1:], stops)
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

// until is verbatimUntil, but passes over an end that is escaped, or inside braces, an environment or a listing.
func (s *scanner) until(end string) string {
	// A group ends at its brace, even if it holds only half of an environment, as a definition may.
	pairsEnvironments := end != "}"
	depth := 0
	for i := 0; i < len(s.rest); i++ {
		here := s.rest[i:]
		switch {
		case depth <= 0 && startsWith(here, end):
			text := s.read(i)
			s.take(end)
			return text
		case startsListing(here):
			i += literalLength(here) - 1
		case here[0] == '{' || pairsEnvironments && strings.HasPrefix(here, `\begin{`):
			depth++
		case here[0] == '}' || pairsEnvironments && strings.HasPrefix(here, `\end{`):
			depth--
		case here[0] == '\\':
			i++
		}
	}
	return s.all()
}

const asciiLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func isLetter(character byte) bool { return strings.IndexByte(asciiLetters, character) >= 0 }

// startsWith does not take \itemsep for \item.
func startsWith(text, prefix string) bool {
	rest, ok := strings.CutPrefix(text, prefix)
	return ok && (rest == "" || !isLetter(rest[0]) || !isLetter(prefix[len(prefix)-1]))
}

// bareCommandName reads what follows a backslash, which is letters or else one other character.
func (s *scanner) bareCommandName() string {
	letters := len(s.rest) - len(strings.TrimLeft(s.rest, asciiLetters))
	if letters == 0 {
		return s.nextCharacter()
	}
	return s.read(letters)
}

// commandName also passes over the spaces after letters, as TeX does.
func (s *scanner) commandName() string {
	name := s.bareCommandName()
	if name != "" && isLetter(name[0]) {
		s.rest = strings.TrimLeft(s.rest, " \t")
	}
	return name
}

// groupFollows reports whether a brace comes next in the same paragraph.
func (s *scanner) groupFollows() bool {
	rest := strings.TrimPrefix(strings.TrimLeft(s.rest, " \t"), "\n")
	return strings.HasPrefix(strings.TrimLeft(rest, " \t"), "{")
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

// skipArguments passes over some arguments, and any options before each.
func (s *scanner) skipArguments(count int) {
	s.take("*")
	s.option()
	for range count {
		for strings.HasPrefix(s.rest, "[") {
			s.option()
		}
		s.argument()
	}
}
