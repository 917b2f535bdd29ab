package judge_test

import (
	"maps"
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

type files = map[string]string

const currentFormat = "problem_format_version: 2025-09\n"

// buildPackage has one test, with the input 5 and the answer 25, and whatever the layers add. An
// empty file takes one away.
func buildPackage(t *testing.T, slot *judge.Slot, layers ...files) *problem.Problem {
	t.Helper()
	all := files{"problem.yaml": currentFormat, ".timelimit": "5", "data/secret/1.in": "5\n", "data/secret/1.ans": "25\n"}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	maps.DeleteFunc(all, func(_, text string) bool { return text == "" })
	p, _, err := testenv.Build(t, slot, testenv.Files(all))
	testenv.Check(t, err)
	return p
}

func judgePython(t *testing.T, slot *judge.Slot, p *problem.Problem, source string) result.Report {
	t.Helper()
	return testenv.Must(slot.Judge(t.Context(), p, judge.Submission{Language: "python", Source: []byte(source)}))(t)
}

// outcome is a Python program, its verdict, and part of what staff are told of it.
type outcome struct {
	source  string
	verdict result.Verdict
	says    string
}

func checkOutcomes(t *testing.T, slot *judge.Slot, p *problem.Problem, outcomes []outcome) {
	t.Helper()
	for _, o := range outcomes {
		r := judgePython(t, slot, p, o.source)
		said := r.Error.String()
		for _, test := range r.Tests {
			said += test.Message + "|" + test.TeamMessage
		}
		if r.Verdict != o.verdict || !strings.Contains(said, o.says) {
			t.Errorf("%q: got %s and %q, want %s and %q", o.source, r.Verdict, said, o.verdict, o.says)
		}
	}
}

// obedient is a validator that does whatever the output says, so that one build serves many cases.
const obedient = `import os, sys
given, answer, feedback, *flags = sys.argv[1:]
def write(name, text): open(feedback + name + ".txt", "w").write(str(text))
exec(sys.stdin.read())
`

func telling(orders string) string { return "print('''" + orders + "''')" }

func TestAnOutputValidatorDecidesAndItsFailureIsNotTheContestants(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := buildPackage(t, slot, files{
		"problem.yaml": currentFormat + "limits: {validation_time: 1}", "output_validator/v.py": obedient, "data/secret/test_group.yaml": "output_validator_args: [a, b c]",
	})
	checkOutcomes(t, slot, p, []outcome{
		{telling("exit(42)"), result.Accepted, ""},
		{telling("write('judgemessage', [int(open(given).read()), int(open(answer).read()), flags]); write('teammessage', 'hint'); exit(43)"),
			result.WrongAnswer, "[5, 25, ['a', 'b c']]|hint"},
		{telling("exit(42)") + "; exit(1)", result.RuntimeError, ""},
		{"import os; assert not os.path.exists('/dev/fd/4');" + telling("exit(42)"), result.Accepted, ""},
		{telling("exit(0)"), result.JudgeError, "output_validator: on test secret/1 it exited with status 0, and must exit with 42"},
		{telling("1 / 0"), result.JudgeError, "ZeroDivisionError"},
		{telling("os.abort()"), result.JudgeError, "was killed by signal"},
		{telling("while True: pass"), result.JudgeError, "passed its CPU time limit"},
		{telling("write('score', 'many'); exit(42)"), result.JudgeError, "score.txt, with a number"},
	})
}

func TestEveryLegacyValidatorMustAcceptAndMayBringScripts(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := buildPackage(t, slot, files{
		"problem.yaml":                  "validation: custom",
		"output_validators/even.py":     "exit(42 + int(input()) % 2)",
		"output_validators/small/build": "#!/bin/sh\r\ncc -o run v.c\r\n",
		"output_validators/small/v.c":   "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); return 42 + (n > 9); }",
	})
	checkOutcomes(t, slot, p, []outcome{{"print(4)", result.Accepted, ""}, {"print(3)", result.WrongAnswer, ""}, {"print(12)", result.WrongAnswer, ""}})
}

func TestInteractiveVerdictsFollowWhoFailedFirst(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	interactor := `import sys
print(open(sys.argv[1]).read(), end="", flush=True)
exec(sys.stdin.readline() or "exit(43)")
`
	p := buildPackage(t, slot, files{"problem.yaml": currentFormat + "type: interactive", "output_validator/v.py": interactor, "data/secret/1.ans": ""})
	say := func(orders string) string { return "import sys; print('" + orders + "', flush=True)\n" }
	const awaitEnd, flood = "sys.stdin.read()\n", "print(1000000 * chr(120), flush=True)"
	checkOutcomes(t, slot, p, []outcome{
		{"print('exit(%d)' % (37 + int(input())))", result.Accepted, ""},
		{say("exit(43)") + awaitEnd + "exit(1)", result.WrongAnswer, ""},
		{say("exit(43)") + "while True: pass", result.WrongAnswer, ""},
		{"exit(1)", result.RuntimeError, ""},
		{say("exit(42)") + awaitEnd + "exit(1)", result.RuntimeError, ""},
		{say("exit(7)") + awaitEnd + "exit(1)", result.JudgeError, "exited with status 7"},
		// Each side writes more than a pipe holds after the other has ended.
		{say("import signal; signal.signal(13, signal.SIG_DFL); sys.stdin.read(); " + flood + "; exit(43)"), result.WrongAnswer, ""},
		{say("exit(42)") + awaitEnd + flood, result.Accepted, ""},
	})
	// An interactor may close its output, for a program that reads to the end, and then hear it out.
	const closes = "import os; os.close(1); exit(42 + (sys.stdin.read().strip() != chr(49)))"
	checkOutcomes(t, slot, p, []outcome{
		{say(closes) + awaitEnd + "print(1)", result.Accepted, ""},
		{say(closes) + awaitEnd + "print(2)", result.WrongAnswer, ""},
		{say(closes) + awaitEnd + "exit(1)", result.RuntimeError, ""},
	})
	p.Limits.Time /= 25
	checkOutcomes(t, slot, p, []outcome{
		{say("exit(42)") + "while True: pass", result.TimeLimit, ""},
		{"input(); input()", result.TimeLimit, ""},
	})
}

const testlibChecker = `#include "testlib.h"
int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    int n = inf.readInt(), want = ans.readInt(), got = ouf.readInt();
    if (got == n) quit(_points, "points 0.25 for trying");
    if (got < 0) quit(_fail, "the jury is puzzled");
    got == want ? quit(_ok, "ok") : quit(_wa, "differs");
}`

func TestTestlibCheckersAndInteractors(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	checked := files{"quarry.yaml": "checker: check.cpp", "check.cpp": testlibChecker, "testlib.h": testenv.Testlib}
	checkOutcomes(t, slot, buildPackage(t, slot, checked), []outcome{
		{"print(25)", result.Accepted, ""},
		{"print(24)", result.WrongAnswer, "differs"},
		{"print('x')", result.WrongAnswer, "want an integer"},
		{"print(5)", result.WrongAnswer, "for trying"},
		{"print(-1)", result.JudgeError, "the jury is puzzled"},
	})
	scored := buildPackage(t, slot, checked, files{"problem.yaml": currentFormat + "type: scoring"})
	if r := judgePython(t, slot, scored, "print(5)"); r.Verdict != result.WrongAnswer || r.Score.String() != "25" {
		t.Errorf("for a quarter of the points, got %s with %v", r.Verdict, r.Score)
	}
	// The checker is given what the interactor writes: one more than it was told.
	interactor := `#include <testlib.h>
int main(int argc, char **argv) {
    registerInteraction(argc, argv);
    printf("%d\n", inf.readInt()), fflush(stdout);
    fprintf(tout, "%d\n", ouf.readInt() + 1);
}`
	p := buildPackage(t, slot, checked, files{"quarry.yaml": "checker: check.cpp\ninteractor: talk.cpp", "talk.cpp": interactor})
	checkOutcomes(t, slot, p, []outcome{
		{"print(int(input()) ** 2 - 1)", result.Accepted, ""},
		{"print(25)", result.WrongAnswer, "differs"},
		{"pass", result.WrongAnswer, "want an integer"},
	})
}

func TestIncludedFilesAreLaidOverASubmission(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := buildPackage(t, slot, files{
		"include/python3/main.py":        "import square\nprint(square.of(int(input())))",
		"submissions/accepted/square.py": "def of(n): return n * n",
		"include/c/driver.c":             "#include <stdio.h>\nint of(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", of(n)); }",
		"include/default/table.txt":      "25",
	})
	checkOutcomes(t, slot, p, []outcome{{"def of(n): return n ** 2", result.Accepted, ""}, {"def of(n): return n", result.WrongAnswer, ""}})
	for language, source := range map[string]string{
		"c":          "int of(int n) { return n * n; }",
		"javascript": `console.log(require("fs").readFileSync("table.txt", "utf8"))`,
	} {
		if r := testenv.Must(slot.Judge(t.Context(), p, judge.Submission{Language: language, Source: []byte(source)}))(t); r.Verdict != result.Accepted {
			t.Errorf("%s: got %s", language, judge.Explain(r, p))
		}
	}
}
