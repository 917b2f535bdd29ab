package pages

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// span is a piece of text that may stand out: as a difference, or as a link to a line of source.
type span struct {
	Text string
	Mark bool
	Line string
}

var wordPattern = regexp.MustCompile(`\S+`)

// differences marks each word of a text that is not the other's word at the same place.
func differences(text, other string) (spans []span) {
	others, from := wordPattern.FindAllString(other, -1), 0
	for i, at := range wordPattern.FindAllStringIndex(text, -1) {
		if word := text[at[0]:at[1]]; i >= len(others) || word != others[i] {
			spans, from = append(spans, span{Text: text[from:at[0]]}, span{Text: word, Mark: true}), at[1]
		}
	}
	return append(spans, span{Text: text[from:]})
}

// placePattern finds the ways in which compilers and runtimes name a line of the player's own file:
// main.c:3, Main.cs(3,5) and "main.py", line 3. A library's file has another folder before it.
var placePattern = regexp.MustCompile(`(?m)(?:^|[\s("])((?:\./|/program/)?(?:\w+\.java|[mM]ain\.\w+)(?::|\(|", line )(\d+))`)

// places links what a log says of lines to them.
func places(log string) (spans []span) {
	from := 0
	for _, at := range placePattern.FindAllStringSubmatchIndex(log, -1) {
		spans, from = append(spans, span{Text: log[from:at[2]]}, span{Text: log[at[2]:at[3]], Line: log[at[4]:at[5]]}), at[3]
	}
	return append(spans, span{Text: log[from:]})
}

// changedLine is a line of a comparison, with its number on each side that has it. A gap has neither.
type changedLine struct {
	Old, New int
	Text     string
}

// changes lists the lines that differ between two sources, with a few around them.
func changes(before, after string) (lines []changedLine) {
	clean := func(text string) []byte {
		return []byte(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n") + "\n")
	}
	_, hunks, _ := strings.Cut(string(diff.Diff("a", clean(before), "b", clean(after))), "+++ b\n")
	var next changedLine
	for line := range strings.Lines(hunks) {
		out := changedLine{Text: strings.TrimSuffix(line[1:], "\n")}
		if line[0] == '@' {
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &next.Old, new(int), &next.New) // the library always writes this form
			out.Text = ""
		}
		if line[0] == ' ' || line[0] == '-' {
			out.Old, next.Old = next.Old, next.Old+1
		}
		if line[0] == ' ' || line[0] == '+' {
			out.New, next.New = next.New, next.New+1
		}
		if line[0] != '@' || len(lines) > 0 {
			lines = append(lines, out)
		}
	}
	return lines
}
