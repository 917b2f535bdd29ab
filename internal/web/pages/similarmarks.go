package pages

import (
	"strings"

	"quarry/internal/similarity"
)

// matchColours is how many the style sheet has.
const matchColours = 4

// markedText is a piece of one line of a source.
type markedText struct {
	Text    string
	Match   int  // the number, from 1, of the match that it is in, or 0
	IsStart bool // of that match
}

func (t markedText) Colour() int { return t.Match % matchColours }

// markLines cuts a source at the ends of its lines and its matches. Where two overlap, as they may in a string with
// code in it, the first keeps the text.
func markLines(source string, matches []similarity.Extent) (lines [][]markedText) {
	matchAt := make([]uint16, len(source))
	for i, m := range matches {
		// The brackets and semicolons that finish a match are not compared, but would look odd without it.
		end := len(source) - len(strings.TrimLeft(source[m.To:], ")];"))
		for at := m.From; at < end; at++ {
			if matchAt[at] == 0 {
				matchAt[at] = uint16(i + 1)
			}
		}
	}
	started := make([]bool, len(matches)+1)
	for _, line := range numberedLines(source) {
		marks := matchAt[:len(line)]
		matchAt = matchAt[min(len(line)+1, len(matchAt)):]
		clear(marks[:len(line)-len(strings.TrimLeft(line, " \t"))])
		var pieces []markedText
		for from, to := 0, 0; from < len(line); from = to {
			for to < len(line) && marks[to] == marks[from] {
				to++
			}
			match := int(marks[from])
			isStart := match > 0 && !started[match]
			pieces = append(pieces, markedText{Text: line[from:to], Match: match, IsStart: isStart})
			started[match] = true
		}
		lines = append(lines, pieces)
	}
	return lines
}
