package pages

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"quarry/internal/base/i18n"
)

// An element of HTML is many times as long as the line or the word in it may be. These bound how many a text gets.
const (
	maxMarks         = 1000   // of a text's words
	maxNumberedLines = 10_000 // of a listing
	maxComparedLines = 20_000 // of each side
	maxChangedLines  = 2000   // of a comparison
)

// numberedLines cuts a text into lines. If it has too many, the last has all the rest.
func numberedLines(text string) []string {
	return strings.SplitN(strings.TrimSuffix(text, "\n"), "\n", maxNumberedLines)
}

func countLines(text string) int { return 1 + strings.Count(strings.TrimSuffix(text, "\n"), "\n") }

// span is a piece of text that may stand out: as a difference, or as a link to a line of source.
type span struct {
	Text string
	Mark bool
	Line string
}

var wordPattern = regexp.MustCompile(`\S+`)

// differences marks each word of a text that is not the other's word at the same place.
func differences(text, other string) []span {
	otherWords := wordPattern.FindAllString(other, -1)
	var spans []span
	done := 0 // bytes of the text that are in the spans
	for i, at := range wordPattern.FindAllStringIndex(text, -1) {
		start, end := at[0], at[1]
		if len(spans) == 2*maxMarks {
			break
		}
		if i < len(otherWords) && text[start:end] == otherWords[i] {
			continue
		}
		spans = append(spans, span{Text: text[done:start]}, span{Text: text[start:end], Mark: true})
		done = end
	}
	return append(spans, span{Text: text[done:]})
}

// placePattern finds the ways in which compilers and runtimes name a line of the player's own file:
// main.c:3, Main.cs(3,5) and "main.py", line 3. A library's file has another folder before it. Its groups
// are the whole place and the line's number.
var placePattern = regexp.MustCompile(
	`(?m)(?:^|[\s("])((?:\./|/program/)?(?:\w+\.java|[mM]ain\.\w+)(?::|\(|", line )(\d+))`)

// places links what a log says of lines to them.
func places(log string) []span {
	var spans []span
	done := 0
	for _, at := range placePattern.FindAllStringSubmatchIndex(log, maxMarks) {
		start, end := at[2], at[3]
		number := log[at[4]:at[5]]
		spans = append(spans, span{Text: log[done:start]}, span{Text: log[start:end], Line: number})
		done = end
	}
	return append(spans, span{Text: log[done:]})
}

// changedLine is a line of a comparison, with its number on each side that has it. A gap has neither.
type changedLine struct {
	Old  int
	New  int
	Text string
	// IsCut is true of a last line that stands for what the limits leave out.
	IsCut bool
}

// Limits words a line that IsCut.
func (changedLine) Limits(locale i18n.Locale) string {
	return locale.Say("bounds.comparison_cut", "Rows", maxChangedLines, "Lines", maxComparedLines)
}

// changedLines lists the lines that differ between two sources, with a few around them. The library anchors on
// lines that occur once, so it takes n log n however many have changed.
func changedLines(before, after string) ([]changedLine, error) {
	before, after = withPlainLineEnds(before), withPlainLineEnds(after)
	if before != after && max(countLines(before), countLines(after)) > maxComparedLines {
		return []changedLine{{IsCut: true}}, nil
	}
	unified := diff.Diff("a", []byte(before), "b", []byte(after))
	_, hunks, _ := strings.Cut(string(unified), "+++ b\n")
	var lines []changedLine
	var oldNumber, newNumber int
	for line := range strings.Lines(hunks) {
		if len(lines) == maxChangedLines {
			return append(lines, changedLine{IsCut: true}), nil
		}
		out := changedLine{Text: strings.TrimSuffix(line[1:], "\n")}
		kind := line[0]
		if kind == '@' {
			if _, err := fmt.Sscanf(line, "@@ -%d,%d +%d", &oldNumber, new(int), &newNumber); err != nil {
				return nil, fmt.Errorf("read the heading %q of a comparison: %w", line, err)
			}
			if len(lines) > 0 {
				lines = append(lines, changedLine{})
			}
			continue
		}
		if kind != '+' {
			out.Old = oldNumber
			oldNumber++
		}
		if kind != '-' {
			out.New = newNumber
			newNumber++
		}
		lines = append(lines, out)
	}
	return lines, nil
}

func withPlainLineEnds(text string) string {
	return strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n") + "\n"
}
