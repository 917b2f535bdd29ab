package compare_test

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"quarry/internal/judge/compare"
)

// essence is each layout by its definition, on a whole text.
func essence(layout compare.Layout, text string) []string {
	lines := strings.Split(strings.TrimRight(text, " \t\r\n"), "\n")
	for i, line := range lines {
		switch layout {
		case compare.Lines:
			lines[i] = strings.TrimRight(line, " \t\r")
		case compare.TokensByLine:
			lines[i] = strings.Join(strings.Fields(line), " ")
		case compare.Exact:
			lines[i] = strings.ReplaceAll(line, "\r", "")
		}
	}
	return lines
}

func textsUpTo(length int, alphabet string) []string {
	texts := []string{""}
	for i := 0; len(texts[i]) < length; i++ {
		for _, c := range alphabet {
			texts = append(texts, texts[i]+string(c))
		}
	}
	return texts
}

func TestLayoutsAgreeWithTheirDefinitionsOnEveryShortText(t *testing.T) {
	var c compare.Comparer
	texts := textsUpTo(4, "aA \r\n")
	for _, layout := range []compare.Layout{compare.Lines, compare.TokensByLine, compare.Exact} {
		var essences [][]string
		for _, text := range texts {
			essences = append(essences, essence(layout, text))
		}
		for i, output := range texts {
			for j, answer := range texts {
				c.Reset(strings.NewReader(answer), compare.Options{Layout: layout})
				if _, err := c.Write([]byte(output)); err != nil {
					t.Fatal(err)
				}
				want := slices.Equal(essences[i], essences[j])
				if got, err := c.Finish(); got != want || err != nil {
					t.Fatalf("%s, output %q, answer %q: got %t and %v, want %t", layout, output, answer, got, err, want)
				}
			}
		}
	}
}

func TestLayoutsDoNotDependOnHowTheStreamsAreCut(t *testing.T) {
	blanks := strings.Repeat(" \t", 40_000)
	const answer = "  *\n * *\n\n***\n"
	for _, output := range []string{
		answer, "  *" + blanks + "\n * *\r\n\n***", blanks + "*\n* *\n\n***\n\n", "  *\r\n * *\r\n\r\n***" + blanks,
		"  *\n * *\n***\n", answer + blanks + "*",
	} {
		for _, layout := range []compare.Layout{compare.Lines, compare.TokensByLine, compare.Exact} {
			want := slices.Equal(essence(layout, output), essence(layout, answer))
			for _, pair := range [][2]string{{output, answer}, {answer, output}} {
				options := compare.Options{Layout: layout}
				whole, _ := compare.Streams(strings.NewReader(pair[0]), strings.NewReader(pair[1]), options)
				cut, _ := compare.Streams(iotest.OneByteReader(strings.NewReader(pair[0])), iotest.OneByteReader(strings.NewReader(pair[1])), options)
				if whole != want || cut != want {
					t.Errorf("%s, %.30q against %.30q: got %t whole and %t cut, want %t", layout, pair[0], pair[1], whole, cut, want)
				}
			}
		}
	}
}
