package rating

import (
	"strconv"
	"strings"
)

var javaOperators = setOf(sharedOperators + "++ -- && || -> :: ... >>> >>>=")

func lexJava(source string) *program {
	source, certain := translateUnicodeEscapes(source)
	l := newLexer(carriageReturns.Replace(source), javaOperators)
	l.ambiguous = !certain
	return l.run(func() {
		switch c := l.peek(0); {
		case l.slashComment():
		case l.has(`"""`):
			l.escaped(`"""`, true)
			text := &l.tokens[len(l.tokens)-1].value
			*text = withoutMargin(*text)
		case c == '"' || c == '\'':
			l.escaped(string(c), false)
		case c <= '\b' || 0x0e <= c && c <= 0x1b || c == 0x7f: // ignored inside a name
			l.ambiguous = true
		default:
			l.common()
		}
	}).distrustNames(isInvisible)
}

// translateUnicodeEscapes does what javac does before it looks for comments, so
// that \u000a ends one. It reports false for an escaped backslash before another
// backslash, on which versions of javac disagree.
func translateUnicodeEscapes(source string) (string, bool) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(source, `\`)
		out.WriteString(before)
		if !found {
			return out.String(), true
		}
		if digits := strings.TrimLeft(after, "u"); len(digits) < len(after) && len(digits) >= 4 {
			if code, err := strconv.ParseUint(digits[:4], 16, 16); err == nil {
				source = digits[4:]
				// A surrogate may be half of an invisible character in a name.
				if code == '\\' && strings.HasPrefix(source, `\`) || code == 0xDB40 || code == 0xD834 {
					return "", false
				}
				out.WriteRune(rune(code))
				continue
			}
		}
		out.WriteByte('\\')
		if source, found = strings.CutPrefix(after, `\`); found {
			out.WriteByte('\\')
		}
	}
}

// withoutMargin removes the opening line and the shared indentation of a text
// block. They are layout, and no part of its value.
func withoutMargin(block string) string {
	lines := strings.Split(block, "\n")
	if len(lines) == 1 || strings.TrimSpace(lines[0]) != "" {
		return block
	}
	lines = lines[1:]
	margin := len(block)
	for i, line := range lines {
		if text := strings.TrimLeft(line, " \t"); text != "" || i == len(lines)-1 {
			margin = min(margin, len(line)-len(text))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}
