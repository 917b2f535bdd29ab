package pages

import (
	"fmt"
	"strings"
	"testing"
)

func spell(spans []span) string {
	var text strings.Builder
	for _, s := range spans {
		if s.Mark || s.Line != "" {
			fmt.Fprintf(&text, "[%s]%s", s.Text, s.Line)
		} else {
			text.WriteString(s.Text)
		}
	}
	return text.String()
}

func TestWordsDifferWhateverTheSpacing(t *testing.T) {
	for _, c := range [][3]string{{"1  2\n3\n", "1 2 3", "1  2\n3\n"}, {"1 5 3 4", "1 2 3", "1 [5] 3 [4]"}, {"", "1", ""}} {
		if got := spell(differences(c[0], c[1])); got != c[2] {
			t.Errorf("%q against %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestLogsLinkToThePlayersOwnLines(t *testing.T) {
	for log, want := range map[string]string{
		"main.cpp:2:5: error\n/usr/include/main.h:7: note": "[main.cpp:2]2:5: error\n/usr/include/main.h:7: note",
		"./main.go:12:2: undefined":                        "[./main.go:12]12:2: undefined",
		"Sum.java:3: error":                                "[Sum.java:3]3: error",
		"Main.cs(4,9): error CS0103":                       "[Main.cs(4]4,9): error CS0103",
		`  File "/program/main.py", line 6, in f`:          `  File "[/program/main.py", line 6]6, in f`,
		" --> main.rs:8:1":                                 " --> [main.rs:8]8:1",
	} {
		if got := spell(places(log)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestChangesNumberBothSidesAndSkipWhatIsFarFromThem(t *testing.T) {
	middle := "1\n2\n3\n4\n5\n6\n7\n8\n"
	lines := func(before, after string) []changedLine {
		found, err := changedLines(before, after)
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
	got := fmt.Sprint(lines("old\r\n"+strings.ReplaceAll(middle, "\n", "\r\n"), "+++ b\nnew\n"+middle+"@@"))
	got = strings.ReplaceAll(got, " false}", "}")
	if want := "[{1 0 old} {0 1 +++ b} {0 2 new} {2 3 1} {3 4 2} {4 5 3} {0 0 } {7 8 6} {8 9 7} {9 10 8} {0 11 @@}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := lines("a\r\n", "a"); got != nil {
		t.Errorf("line ends made the changes %v", got)
	}
}

func TestHundredsOfScatteredChangesLeaveTheOtherLinesUnmarked(t *testing.T) {
	var before, after strings.Builder
	for i := range 300 {
		fmt.Fprintf(&before, "kept %d\nold %d\n", i, i)
		fmt.Fprintf(&after, "kept %d\nnew %d\n", i, i)
	}
	lines, err := changedLines(before.String(), after.String())
	if err != nil || len(lines) != 900 {
		t.Fatalf("got %d lines and %v, want 900", len(lines), err)
	}
	for _, line := range lines {
		if onBothSides := line.Old != 0 && line.New != 0; onBothSides != strings.HasPrefix(line.Text, "kept") {
			t.Fatalf("got %+v", line)
		}
	}
}

func TestATextOfAnyLengthGetsABoundedNumberOfElementsAndLosesNothing(t *testing.T) {
	text := strings.Repeat("main.c:1\n", 50_000)
	for _, spans := range [][]span{differences(text, ""), places(text)} {
		var kept strings.Builder
		for _, s := range spans {
			kept.WriteString(s.Text)
		}
		if len(spans) != 2*maxMarks+1 || kept.String() != text {
			t.Errorf("got %d spans with %d of %d bytes", len(spans), kept.Len(), len(text))
		}
	}
	if lines := numberedLines(text); len(lines) != maxNumberedLines || strings.Join(lines, "\n")+"\n" != text {
		t.Errorf("got %d lines, or not all of the text", len(lines))
	}
	if lines := markLines(text, nil); len(lines) != maxNumberedLines {
		t.Errorf("a similar source has %d lines", len(lines))
	}
}

func TestALongComparisonSaysThatItIsCut(t *testing.T) {
	for length, want := range map[int]int{maxComparedLines: maxChangedLines + 1, maxComparedLines + 1: 1} {
		lines, err := changedLines(strings.Repeat("a\n", length), strings.Repeat("b\n", length))
		if err != nil || len(lines) != want || !lines[want-1].IsCut {
			t.Errorf("%d lines: got %d rows and %v, want %d, the last of them cut", length, len(lines), err, want)
		}
	}
}
