package judge_test

import (
	"strings"
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

func TestHabitsFromOtherJudgesAreNamed(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	p.Tests[0].Sample = true
	const stdio = "#include <stdio.h>\n"
	for _, c := range []struct {
		language, source string
		verdict          result.Verdict
		advice           string
	}{
		{"c", stdio + `void main() { printf("%d\n", 42); }`, result.RuntimeError, "void main"},
		{"c", stdio + `int main() { puts("42"); return 3; }`, result.RuntimeError, ""},
		{"cpp", "#include <iostream>\nchar s[9];\nint main() { std::cin >> s + 1; }", result.CompileError, "C++17"},
		{"cpp", "#include <iostream>\nint a[9];\nint main() { std::cin >> a + 1; }", result.CompileError, ""},
		{"c", stdio + `int main() { freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout); puts("42"); }`,
			result.WrongAnswer, "printed nothing, and wrote the file sum.out"},
		{"python", "open('答案.txt', 'w'); open('sum.in')", result.RuntimeError, "wrote the file 答案.txt"},
		{"python", "open('notes', 'w'); print(41)", result.WrongAnswer, ""},
		{"python", "print('\\ufeff42')", result.WrongAnswer, "byte-order mark"},
		{"python", "pass", result.WrongAnswer, ""},
	} {
		report := judgeText(t, slot, p, c.language, c.source)
		wantVerdict(t, report, c.verdict)
		tryout := testenv.Must(slot.TryOut(t.Context(), p, judge.Submission{Language: c.language, Source: []byte(c.source)}, nil))(t)
		submitted, tried := report.Advice.String(), tryout.Advice.String()
		if c.verdict != result.CompileError {
			submitted, tried = submitted+report.Tests[0].Advice.String(), tried+tryout.Tests[0].Advice.String()
		} else if !strings.HasSuffix(report.CompileLog, report.Advice.String()) {
			t.Errorf("the compiler's messages do not end with the advice:\n%s", report.CompileLog)
		}
		if submitted != tried || !strings.Contains(submitted, c.advice) || (submitted == "") != (c.advice == "") {
			t.Errorf("%s\ngot %q, and on a run %q; want %q", c.source, submitted, tried, c.advice)
		}
	}
}

func TestAnInitialisedArrayMayFillTheMemoryLimit(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	const source = "#include <cstdio>\nint pool[24000000] = {1, 42};\nint main(int n, char **) { printf(\"%d\", pool[n]); }"
	wantVerdict(t, judgeText(t, slot, p, "cpp", source), result.Accepted)

	p.Limits.Memory = 80 * unit.MiB
	report := judgeText(t, slot, p, "cpp", source)
	wantVerdict(t, report, result.CompileError)
	if !strings.Contains(report.CompileLog, "larger than the limit of 80 MiB") || strings.Contains(report.CompileLog, "internal") {
		t.Errorf("the limit is not named:\n%s", report.CompileLog)
	}
}
