package statement

import (
	"cmp"
	"regexp"
	"strings"
)

var spacedEnvironment = regexp.MustCompile(`\\(begin|end)[ \t]+\{`)

// prepareLaTeX removes the comments, and writes each \begin and \end in one way.
func prepareLaTeX(source string) string {
	return spacedEnvironment.ReplaceAllString(withoutComments(source), `\$1{`)
}

func withoutComments(source string) string {
	var out strings.Builder
	in := newScanner(source)
	for {
		next := strings.IndexAny(in.rest, `%\`)
		if next < 0 {
			return out.String() + in.rest
		}
		before := in.read(next)
		out.WriteString(before)
		if !in.take("%") {
			out.WriteString(in.read(literalLength(in.rest)))
			continue
		}
		in.verbatimUntil("\n")
		in.rest = strings.TrimLeft(in.rest, " \t")
		// A comment takes its line end with it, but a blank line after it still ends the paragraph.
		if strings.HasPrefix(in.rest, "\n") {
			out.WriteByte('\n')
		} else if endsInCommand(out.String()) {
			out.WriteByte(' ')
		}
	}
}

// endsInCommand reports whether letters after a text would lengthen the name of its last command.
func endsInCommand(text string) bool {
	const longestName = 50
	tail := text[max(0, len(text)-longestName):]
	beforeLetters := strings.TrimRight(tail, asciiLetters)
	return beforeLetters != tail && strings.HasSuffix(beforeLetters, `\`)
}

const listingNames = "verbatim|Verbatim|lstlisting|minted|comment"

// literalStart begins text in which % starts no comment.
var literalStart = regexp.MustCompile(
	`^\\(?:begin\{(` + listingNames + `)\}|(?:verb\*?|lstinline)([^a-zA-Z*\s{\[])|(?:url|href)\{)`,
)

// startsListing reports whether braces mean nothing in what comes first in a text.
func startsListing(text string) bool {
	if !strings.HasPrefix(text, `\verb`) && !strings.HasPrefix(text, `\begin{`) && !strings.HasPrefix(text, `\lst`) {
		return false
	}
	return literalStart.MatchString(text)
}

// literalLength says how much of a text that starts with a backslash cannot hold a comment.
func literalLength(text string) int {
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
