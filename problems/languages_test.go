package problems_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/problems"
)

// ringPrograms has, by syntax, the path of a right program and the text of one that never ends.
var ringPrograms = map[string]struct{ right, slow string }{
	"go":         {"ring/submissions/accepted/reference.go", "package main\nfunc main() { for {} }"},
	"c":          {"ring/submissions/accepted/bfs.c", "int main(void) { for (;;); }"},
	"cpp":        {"ring/submissions/accepted/plain.cpp", "int main() { for (volatile bool on = true; on;); }"},
	"java":       {"ring/submissions/accepted/Main.java", "class A { public static void main(String[] a) {for(;;);}}"},
	"csharp":     {"ring/submissions/accepted/bfs.cs", "class A { static void Main() { for (;;); } }"},
	"python":     {"ring/submissions/accepted/bfs.py", "while True: pass"},
	"javascript": {"ring/submissions/accepted/bfs.js", "for (;;);"},
	"rust":       {"ring/submissions/accepted/bfs.rs", "fn main() { loop {} }"},
	"pascal":     {"testdata/ring.pas", "begin repeat until false end."},
	"kotlin":     {"testdata/ring.kt", "fun main() { while (true) {} }"},
}

func TestRingGivesEachVerdictInEveryLanguage(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	files, _ := problems.Open("ring")
	ring, _, err := testenv.Build(t, slot, files)
	testenv.Check(t, err)
	hurried := *ring
	hurried.Limits.Time, hurried.Limits.TimeFactors = 400*time.Millisecond, nil
	for _, l := range slot.Languages.Table {
		t.Run(l.ID, func(t *testing.T) {
			submit := func(p *problem.Problem, source string, want result.Verdict) result.Report {
				submission := judge.Submission{Language: l.ID, Source: []byte(source)}
				report := testenv.Must(slot.Judge(t.Context(), p, submission))(t)
				if report.Verdict != want {
					t.Errorf("got %s, want %s\n%s\n%+v", report.Verdict, want, report.CompileLog, report.Tests)
				}
				return report
			}
			right := string(testenv.Must(os.ReadFile(ringPrograms[l.Syntax].right))(t))
			if report := submit(ring, right, result.Accepted); report.Par == 0 || report.Rating < 2 {
				t.Errorf("size %d at par %d earns %d stars, want two or three", report.Size, report.Par, report.Rating)
			}
			submit(ring, strings.ReplaceAll(right, "WTF", "-1"), result.WrongAnswer)
			submit(&hurried, ringPrograms[l.Syntax].slow, result.TimeLimit)
		})
	}
}
