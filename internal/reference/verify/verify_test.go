package verify_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

type files = map[string]string

const (
	currentFormat = "problem_format_version: 2025-09\n"
	solver        = "submissions/accepted/reference.go"
	doubles       = "print(2 * int(input()))"
)

func goSolver(body string) string {
	return "package main; import . \"fmt\"\n\nfunc main() {\n\tvar n int\n\tScan(&n)\n\t" + body + "\n}\n"
}

// doubling is a package whose tests 1, 2 and 3 are those numbers, with layers laid over it. An empty
// file takes one away.
func doubling(layers ...files) files {
	all := files{"problem.yaml": currentFormat + "limits: {time_limit: 5}"}
	for n := 1; n <= 3; n++ {
		all[fmt.Sprint("data/secret/", n, ".in")], all[fmt.Sprint("data/secret/", n, ".ans")] = fmt.Sprintln(n), fmt.Sprintln(2*n)
	}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	maps.DeleteFunc(all, func(_, text string) bool { return text == "" })
	return all
}

func check(t *testing.T, slot *judge.Slot, layers ...files) (*problem.Problem, result.Verification) {
	t.Helper()
	p, report, err := verify.Package(t.Context(), slot, testenv.Must(problem.Load(testenv.Files(doubling(layers...))))(t), quietly)
	testenv.Check(t, err)
	return p, report
}

// wantNotes wants one note for each beginning, and no others.
func wantNotes(t *testing.T, notes result.Findings, beginnings ...string) {
	t.Helper()
	for _, want := range beginnings {
		if !slices.ContainsFunc(notes, func(n result.Finding) bool { return strings.HasPrefix(n.String(), want) }) {
			t.Errorf("no note begins with %q", want)
		}
	}
	if t.Failed() || len(notes) != len(beginnings) {
		t.Errorf("got %d notes, want %d:\n%v", len(notes), len(beginnings), notes.AsError())
	}
}

func TestAllFaultsAreReportedAtOnce(t *testing.T) {
	p, report := check(t, testenv.Slot(t, testenv.Engine(t, "")), files{
		solver:                          goSolver("Println(2 * n)"),
		"data/secret/3.ans":             "7\n",
		"data/invalid_input/fine.in":    "1\n",
		"data/invalid_input/two.in":     "2\n",
		"input_validators/odd.py":       "assert int(input()) % 2, 'even'\nexit(42)",
		"submissions/accepted/broken.c": "oops",
		"submissions/accepted/crash.py": "import absent",
		"submissions/accepted/other.hs": "main = return ()",
		"submissions/accepted/two.py":   "#!/usr/bin/env python2\nprint 2",
		"submissions/old/first.py":      doubles,
	})
	wantNotes(t, report.Errors,
		solver+": disagrees with the answer of test secret/3",
		"data/secret/2.in: is refused by input_validators/odd.py, which exited with status 1",
		"data/invalid_input/fine.in: is meant to be invalid",
		"submissions/accepted/broken.c: is filed under accepted, but gets compile_error",
		"submissions/accepted/crash.py: is filed under accepted, but gets runtime_error on test secret/1 (ModuleNotFoundError",
	)
	wantNotes(t, report.Warnings, "problem.yaml: there is no uuid", "statement: there is no statement",
		"submissions/accepted/other.hs: skipped", "submissions/accepted/two.py: skipped", "submissions/old/first.py: skipped")
	if p != nil || report.Sound {
		t.Error("it is taken as sound")
	}
}

func TestInputValidatorsGetTheirArgumentsAndEveryInput(t *testing.T) {
	_, report := check(t, testenv.Slot(t, testenv.Engine(t, "")), files{
		solver:                        goSolver("Println(2*n + 0/(n-3))"),
		"data/secret/3.ans":           "",
		"data/secret/test_group.yaml": "input_validator_args: {most: ['2']}",
		"data/secret/1.yaml":          "input_validator_args: ['0']",
		"input_validators/most.py":    "import sys; exit(42 + (int(input()) > int(sys.argv[1])))",
		"input_validators/not2.cpp":   "#include \"testlib.h\"\nint main() { registerValidation(); if (inf.readInt() == 2) quit(_fail, \"two\"); }",
		"input_validators/testlib.h":  testenv.Testlib,
		"input_validators/broken.c":   "oops",
	})
	wantNotes(t, report.Errors, solver+": exited with status 2 on test secret/3", "input_validators/broken.c: does not compile",
		"data/secret/1.in: is refused by input_validators/most.py", "data/secret/3.in: is refused by input_validators/most.py",
		"data/secret/2.in: is refused by input_validators/not2.cpp")
}

func TestSolutionsAreHeldToTheirFoldersByVersion(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	const wrongThenCrash = "n = int(input()); assert n < 3; print(n + 1)"
	solutions := files{
		"submissions/accepted/right.py":        doubles,
		"submissions/wrong_answer/right.py":    doubles,
		"submissions/wrong_answer/wrong.py":    "print(2)",
		"submissions/wrong_answer/mixed.py":    wrongThenCrash,
		"submissions/run_time_error/mixed.py":  wrongThenCrash,
		"submissions/runtime_error/crashes.py": "exit(1)",
		"submissions/rejected/mixed.py":        wrongThenCrash,
	}
	const neverWrong = "submissions/wrong_answer/right.py: is filed under wrong_answer, but no test gives WA"
	_, report := check(t, slot, solutions, files{"problem.yaml": "limits: {time_limit: 5}"})
	wantNotes(t, report.Errors, neverWrong)
	if s := report.Solutions[1]; len(s.Cells) != 3 || s.Cells[0].Verdict != result.Accepted || s.Cells[1].Verdict != result.WrongAnswer || s.Cells[2].Verdict != result.RuntimeError {
		t.Errorf("got the grid %+v", report.Solutions)
	}
	_, report = check(t, slot, solutions)
	wantNotes(t, report.Errors, neverWrong,
		"submissions/wrong_answer/mixed.py: is filed under wrong_answer, but gets runtime_error on test secret/3",
		"submissions/run_time_error/mixed.py: is filed under run_time_error, but gets wrong_answer on test secret/2")
	_, report = check(t, slot, solutions, files{"submissions/submissions.yaml": `
wrong_answer: {permitted: [AC, WA, RTE]}
run_time_error: {permitted: [AC, WA, RTE]}
"rejected/*": {secret/1: {required: [WA]}}
"*/wrong.py": {message: off by one}
`})
	wantNotes(t, report.Errors, neverWrong, "submissions/rejected/mixed.py: is filed under rejected, but no test of secret/1 gives WA",
		`submissions/wrong_answer/wrong.py: is filed under wrong_answer, but no judge's message has "off by one"`)
}

func TestScoresAreHeldToTheirPromises(t *testing.T) {
	_, report := check(t, testenv.Slot(t, testenv.Engine(t, "")), files{
		"problem.yaml":                           currentFormat + "type: scoring\nlimits: {time_limit: 5}",
		"data/secret/test_group.yaml":            "max_score: 30",
		"submissions/partially_accepted/full.py": doubles,
		"submissions/partially_accepted/some.py": "print(2)",
		"submissions/wrong_answer/some.py":       "print(2)",
		"submissions/submissions.yaml":           "partially_accepted/some.py: {score: 10}\nwrong_answer: {score: [15, 30]}",
	})
	wantNotes(t, report.Errors, "submissions/partially_accepted/full.py: is filed under partially_accepted, but gets accepted",
		"submissions/wrong_answer/some.py: is filed under wrong_answer, but scores 10 on the whole")
}

func TestProgramsMayHaveSeveralFiles(t *testing.T) {
	program := files{"submissions/submissions.yaml": "accepted/entry: {entrypoint: z.py}"}
	for name, text := range (files{
		"c/a.c":     "#include <stdio.h>\n#include \"lib/b.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }",
		"c/lib/b.h": "int twice(int);", "c/lib/b.c": "int twice(int n) { return 2 * n; }", "c/README": "Notes.",
		"go/a.go": goSolver("Println(twice(n))"), "go/b.go": "package main; func twice(n int) int { return 2 * n }",
		"python/__main__.py": "import a; print(a.twice(int(input())))", "python/a.py": "def twice(n): return 2 * n",
		"entry/a.py": "factor = 2", "entry/z.py": "import a; print(a.factor * int(input()))",
		"java/Run.java": "public class Run { public static void main(String[] a) { System.out.println(B.F * new java.util.Scanner(System.in).nextInt()); } }",
		"java/B.java":   "public class B { static int F = 2; }",
		"js/main.js":    `console.log(require("./a.js") * require("fs").readFileSync(0, "utf8"))`, "js/a.js": "module.exports = 2",
	}) {
		program["submissions/accepted/"+name] = text
	}
	if _, report := check(t, testenv.Slot(t, testenv.Engine(t, "")), program); !report.Sound || len(report.Solutions) != 6 {
		t.Errorf("judged %d of 6, with faults %v and warnings %v", len(report.Solutions), report.Errors, report.Warnings)
	}
}

func TestTheTimeLimitIsDerivedFromTheSlowestAcceptedSolution(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	burns := func(seconds string) string {
		return "import time\nn = int(input())\nwhile n == 2 and time.process_time() < " + seconds + ": pass\nprint(2 * n)"
	}
	metadata := files{"problem.yaml": currentFormat + "limits: {time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 3}}"}
	_, report := check(t, slot, metadata, files{
		"submissions/accepted/fast.py": doubles, "submissions/accepted/slow.py": burns("0.1"), "submissions/time_limit_exceeded/endless.py": burns("99"),
	})
	slowest := max(report.Solutions[0].Slowest(), report.Solutions[1].Slowest())
	if want := (3*slowest + 99) / 100 * 100; !report.Sound || slowest < 100 || report.TimeLimitMS != want {
		t.Errorf("got %d ms from a run of %d ms, want %d; faults %v", report.TimeLimitMS, slowest, want, report.Errors)
	}
	_, report = check(t, slot, metadata, files{"submissions/accepted/wrong.py": "print(2)"})
	wantNotes(t, report.Errors, "submissions/accepted/wrong.py: is meant to be right, but gets wrong_answer on test secret/2")
	_, report = check(t, slot, metadata)
	wantNotes(t, report.Errors, "problem.yaml: there is no limits.time_limit, and none can be derived")
}

func TestAWrongAnswerFileIsOneFault(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	wrongAnswer := files{solver: goSolver("Println(2 * n)"), "data/secret/2.ans": "5"}
	for _, limits := range []string{"", "limits: {time_limit: 5}"} {
		_, report := check(t, slot, wrongAnswer, files{"problem.yaml": currentFormat + limits})
		if len(report.Errors) != 1 || !strings.Contains(report.Errors[0].Message.String(), "data/secret/2.ans") {
			t.Errorf("with %q, got the faults %v, want one that names the answer file", limits, report.Errors)
		}
	}
}

func TestABrokenCheckerIsBlamedOnce(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	solutions := files{"submissions/accepted/a.py": doubles, "submissions/accepted/b.py": doubles, "submissions/wrong_answer/c.py": "print(2)"}
	for want, checker := range map[string]files{
		"output_validator: does not compile":                          {"output_validator/v.c": "oops"},
		"output_validator: cannot be run":                             {"output_validator/v.hs": "main = return ()"},
		"output_validator: on test secret/1 it exited with status 0,": {"output_validator/v.py": "pass", solver: goSolver("Println(2 * n)")},
		"output_validator: on test secret/1 it exited with status 1,": {"output_validator/v.py": "exit(1)"},
	} {
		_, report := check(t, slot, solutions, checker)
		wantNotes(t, report.Errors, want)
	}
}

func TestMutantsThatNoTestCatchesAreListedByLine(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	pkg := testenv.Must(problem.Load(testenv.Files(doubling(files{solver: goSolver("Println(\n\t\tmin(n+n,\n\t\t\t9))")}))))(t)
	p, _, err := verify.Package(t.Context(), slot, pkg, quietly)
	testenv.Check(t, err)
	m := testenv.Must(verify.Mutate(t.Context(), slot, pkg, p, quietly))(t)
	got := fmt.Sprint(m.Caught, " of ", m.Tried)
	for _, s := range m.Survivors {
		got += fmt.Sprintf("; %d: %s", s.Line, s.Change)
	}
	if want := "4 of 6; 8: 9 becomes 10; 8: 9 becomes 8"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
