package rating

import (
	"strconv"
	"strings"
)

var javaOperators = setOf(sharedOperators + "++ -- && || -> :: ... >>> >>>=")

func lexJava(source string) *program {
	source = plainText(source)
	translated, shifts, certain := translateUnicodeEscapes(source)
	l := newLexer(strings.ReplaceAll(translated, "\r", "\n"), javaOperators)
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
	}).placeIn(source, shifts).distrustNames()
}

// translateUnicodeEscapes does what javac does before it looks for comments, so
// that \u000a ends one. It reports false for an escaped backslash before another
// backslash, on which versions of javac disagree.
func translateUnicodeEscapes(source string) (translated string, shifts []shift, certain bool) {
	var out strings.Builder
	length := len(source)
	for {
		before, after, found := strings.Cut(source, `\`)
		out.WriteString(before)
		if !found {
			return out.String(), shifts, true
		}
		if code, rest, ok := cutUnicodeEscape(after); ok {
			// These surrogates may be half of an invisible character in a name.
			mayBeInvisible := code == 0xDB40 || code == 0xD834
			if mayBeInvisible || code == '\\' && strings.HasPrefix(rest, `\`) {
				return "", nil, false
			}
			out.WriteRune(code)
			source = rest
			shifts = append(shifts, shift{from: out.Len(), by: length - len(rest) - out.Len()})
			continue
		}
		out.WriteByte('\\')
		// The second of two backslashes starts no escape.
		source, found = strings.CutPrefix(after, `\`)
		if found {
			out.WriteByte('\\')
		}
	}
}

// cutUnicodeEscape reads the u0041 that follows a backslash. It may have any number of u's.
func cutUnicodeEscape(text string) (code rune, rest string, ok bool) {
	digits := strings.TrimLeft(text, "u")
	if len(digits) == len(text) || len(digits) < 4 {
		return 0, "", false
	}
	n, err := strconv.ParseUint(digits[:4], 16, 16)
	if err != nil {
		return 0, "", false
	}
	return rune(n), digits[4:], true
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
