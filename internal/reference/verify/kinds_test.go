package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/reference"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

// soundBeforeAndAfterExport wants each of a package's solutions to have been run, and to have kept its promise.
// It returns the package as it was uploaded, and what its export says to those who take it to another judge.
func soundBeforeAndAfterExport(t *testing.T, slot *judge.Slot, upload files) (in imported, notice string) {
	t.Helper()
	in = importTree(t, slot, testenv.Must(slot.Data.PutFS(testenv.Files(upload)))(t))
	if got, want := len(in.report.Solutions), len(in.pkg.Solutions); got != want || got == 0 {
		t.Fatalf("%d of %d solutions were run: %v", got, want, in.report.Warnings)
	}
	testenv.Check(t, in.draft.Export(in.Problem, "slug"))
	if got, want := importTree(t, slot, in.draft.Files).behaviour(t), in.behaviour(t); got != want {
		t.Errorf("after an export got\n%s\nwant\n%s", got, want)
	}
	if id := in.draft.Files["OTHER-JUDGES.txt"]; id != "" {
		notice = testenv.Must(slot.Data.Text(t.Context(), id))(t)
	}
	return in, notice
}

func judgeSource(t *testing.T, slot *judge.Slot, p *problem.Problem, language, source string) result.Report {
	t.Helper()
	return testenv.Must(slot.Judge(t.Context(), p, judge.Submission{Language: language, Source: []byte(source)}))(t)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in %q", part, text)
		}
	}
}

func TestTheSolverAndTheSolutionsUseAProblemsFiles(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	onFiles := files{
		"quarry.yaml": "files: {input: 加倍.in, output: twice.out}\nreference: " + right, "data/secret/3.ans": "",
		"include/default/factor.txt":       "2",
		right:                              "print(int(open('factor.txt').read()) * int(open('加倍.in').read()), file=open('twice.out', 'w'), flush=True)",
		"submissions/wrong_answer/w.py":    "print(2 * int(open('加倍.in').read()))",
		"submissions/run_time_error/in.py": doubles,
	}
	in, notice := soundBeforeAndAfterExport(t, slot, doubling(onFiles))
	if got := testenv.Must(slot.Data.Text(t.Context(), in.Tests[2].Answer))(t); got != "6\n" {
		t.Errorf("the solver wrote %q, want 6", got)
	}
	wantText(t, notice, "not the files that quarry.yaml names", "标准输入输出")
	_, report := check(t, slot, onFiles, files{right: "print(2)"})
	wantText(t, fmt.Sprint(report.Errors), right+": did not write twice.out on test secret/1")
}

func TestEachTestHasItsOwnLimits(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	in, notice := soundBeforeAndAfterExport(t, slot, files{
		"problem.yaml": currentFormat + "type: scoring\nlimits: {time_limit: 10, memory: 64}",
		"quarry.yaml":  "test_limits:\n  secret/a: {time_limit: 0.2}\n  secret/c: {memory: 128, time_limit: 9}\n  secret/c/1.x: {memory: 256}",
		// The tests are the same, so none may be taken for another that has been run.
		"data/secret/a/1.in": "1", "data/secret/a/1.ans": "2", "data/secret/a/test_group.yaml": "max_score: 10",
		"data/secret/b/1.in": "1", "data/secret/b/1.ans": "2", "data/secret/b/test_group.yaml": "max_score: 30",
		"data/secret/c/1.x.in": "1", "data/secret/c/1.x.ans": "2", "data/secret/c/test_group.yaml": "max_score: 60",
		"submissions/accepted/a.c": "#include <stdio.h>\nint main(void) { puts(\"2\"); }",
	})
	wantText(t, notice, "test_limits")
	want := problem.LimitRange{
		Least: problem.TestLimits{Time: 200 * time.Millisecond, Memory: 64 * unit.MiB},
		Most:  problem.TestLimits{Time: 10 * time.Second, Memory: 256 * unit.MiB},
	}
	if got := in.LimitRange(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := in.report.Solutions[0].Cells; got[0].TimeLimitMS != 200 || got[1].TimeLimitMS != 0 || got[2].TimeLimitMS != 9000 {
		t.Errorf("the grid has %+v", got)
	}
	const greedy = "x = b'x' * (150 << 20)\n" + doubles
	for _, c := range []struct{ language, source, want string }{
		{"python", "import time\nwhile time.process_time() < 0.5: pass\n" + doubles, "time_limit accepted accepted"},
		{"c", "#include <stdio.h>\nvolatile char m[150 << 20];\nint main(void) { for (int i = 0; i < 150 << 20; i += 4096) m[i] = 1; puts(\"2\"); }", "memory_limit accepted"},
		// A runtime that is told its memory must be told each test's.
		{"java", "class Main { public static void main(String[] a) { System.out.println(2 + (new byte[150 << 20])[0]); } }", "memory_limit accepted"},
	} {
		var verdicts []string
		for _, test := range judgeSource(t, slot, in.Problem, c.language, c.source).Tests {
			verdicts = append(verdicts, string(test.Verdict))
		}
		if got := strings.Join(verdicts, " "); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %s, want it to end with %s", c.language, got, c.want)
		}
	}
	own := &result.OwnTest{Input: "4\n", Expected: "8"}
	tried := testenv.Must(slot.TryOut(t.Context(), in.Problem, judge.Submission{Language: "python", Source: []byte(greedy)}, own))(t)
	if got := tried.Tests[0].Verdict; got != result.Accepted {
		t.Errorf("on its author's input, which has the widest limits, got %s", got)
	}
}

func TestASlowSolutionIsHeldToTheLimitOfTheTestThatItFails(t *testing.T) {
	t.Parallel()
	_, report := check(t, testenv.Slot(t, testenv.Engine(t, "")), files{
		"quarry.yaml": "test_limits: {secret/3: {time_limit: 0.2}}",
		"submissions/time_limit_exceeded/slow.py": "import time\nn = int(input())\nwhile n == 3 and time.process_time() < 1: pass\nprint(2 * n)",
	})
	if !report.Sound || strings.Contains(fmt.Sprint(report.Warnings), "slow.py") {
		t.Errorf("got faults %v and warnings %v", report.Errors, report.Warnings)
	}
}

func TestTheSettersCodeIsJoinedRoundASubmission(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	const twice = "int twice(int n) { return 2 * n; } // with no newline"
	in, notice := soundBeforeAndAfterExport(t, slot, doubling(files{
		"quarry.yaml":                "wrap:\n  cpp: {before: wrap/head.cpp, after: wrap/tail.cpp}\n  python3: {after: wrap/tail.py}",
		"wrap/head.cpp":              "\ufeff#include <cstdio>\r\n// with no newline",
		"wrap/tail.cpp":              `int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }`,
		"wrap/tail.py":               "print(twice(int(input())))",
		"submissions/accepted/a.cpp": twice, right: "def twice(n): return n + n", solver: goSolver("Println(2 * n)"),
	}))
	wantText(t, notice, "wrap")
	if warnings := fmt.Sprint(in.report.Warnings); strings.Contains(warnings, "wrap") {
		t.Errorf("got %s", warnings)
	}
	report := judgeSource(t, slot, in.Problem, "cpp17", twice)
	if want := testenv.Must(rating.Measure("cpp", twice, rating.InDriver))(t).Size(); report.Verdict != result.Accepted || report.Size != want {
		t.Errorf("in a dialect got %s and size %d, want accepted and %d", report.Verdict, report.Size, want)
	}
	wantText(t, judgeSource(t, slot, in.Problem, "cpp", "oops").CompileLog, "main.cpp:3:", "your first line is line 3.")
}

func TestTheSolverAndGeneratorsMayBeInAnyLanguage(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	upload := doubling(files{
		"quarry.yaml": "reference: submissions/accepted/old.cpp\ngenerators:\n" +
			"- {name: p, run: generators/g.py, args: ['7'], seeds: 2}\n- {name: q, run: generators/g.cpp, args: ['9'], seedless: true}",
		"generators/g.py":  "import sys; print(''.join(sys.argv[1:]))",
		"generators/g.cpp": "#include \"testlib.h\"\nint main(int n, char **argv) { puts(argv[n - 1]); }", "testlib.h": testenv.Testlib,
		// C++20 has taken the variable's name.
		"submissions/accepted/old.cpp": "#include <cstdio>\nint main() { int concept; scanf(\"%d\", &concept); printf(\"%d\\n\", 2 * concept); }",
	})
	in, notice := soundBeforeAndAfterExport(t, slot, upload)
	var got []string
	for _, test := range in.Tests[3:] {
		got = append(got, test.Name, testenv.Must(slot.Data.Text(t.Context(), test.Answer))(t))
	}
	if want := []string{"secret/p-1", "142\n", "secret/p-2", "144\n", "secret/q", "18\n"}; !slices.Equal(got, want) || notice != "" {
		t.Errorf("got %q and the notice %q, want %q and none", got, notice, want)
	}
	needs := testenv.Must(reference.NeedsToBuild(slot.Languages.Table, in.pkg))(t)
	if want := []string{"cpp", "python"}; !slices.Equal(needs.Required, want) {
		t.Errorf("a worker needs %v, want %v", needs.Required, want)
	}
	_, report := check(t, slot, upload, files{"generators/g.cpp": "oops"})
	wantText(t, fmt.Sprint(report.Errors), "generators/g.cpp: does not compile")
}

// The program encodes a number as a word on the first pass, and decodes it on the second. The validator
// remembers the number in its feedback folder.
const (
	relayValidator = `import os, sys
test, _, feedback = sys.argv[1:4]
memory = feedback + 'kept/number'
if 'interactive' in '%s': print(open(test).read(), end='', flush=True)
said = sys.stdin.readline().strip()
open(feedback + 'judgemessage.txt', 'a').write('heard ' + said + '\n')
if os.path.exists(memory):
    assert open(test).read().startswith('decode') and not os.path.exists(feedback + 'nextpass.in')
    exit(42 + (said != open(memory).read()))
if not said.isalpha(): exit(43)
os.mkdir(feedback + 'kept')
open(memory, 'w').write(open(test).read().strip())
open(feedback + 'nextpass.in', 'w').write('decode ' + said + '\n')
exit(42)
`
	relays = "words = input().split()\nprint(len(words[1]) if words[0] == 'decode' else 'x' * int(words[0]))"
)

func TestAMultiPassProgramStartsAfreshOnWhatTheValidatorWrites(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	for _, kind := range []string{"[multi-pass]", "[multi-pass, interactive]"} {
		t.Run(kind, func(t *testing.T) {
			in, notice := soundBeforeAndAfterExport(t, slot, doubling(files{
				"problem.yaml": currentFormat + "limits: {time_limit: 5}\ntype: " + kind, "data/secret/3.ans": "",
				"output_validator/v.py": fmt.Sprintf(relayValidator, kind),
				"data/sample/1.in":      "2", "data/sample/1.interaction": "<2\n>xx\n---\n<decode xx\n>2\n",
				right:                                   relays,
				"submissions/wrong_answer/first.py":     "print(input())",
				"submissions/run_time_error/hoarder.py": "n = input()\nif n.isdigit(): open('n', 'w').write(n); print('x')\nelse: print(open('n').read())",
			}))
			if notice != "" || in.Limits.Passes != 2 {
				t.Errorf("got the notice %q and %d passes", notice, in.Limits.Passes)
			}
			greedyAtFirst := "import sys\nif sys.stdin.buffer.peek()[:1] != b'd': x = b'x' * (100 << 20)\n" + relays
			if got := judgeSource(t, slot, in.Problem, "python", greedyAtFirst); got.Verdict != result.Accepted || got.Tests[0].MemoryKB < 100<<10 {
				t.Errorf("got %s and %d KiB, want accepted and the memory of the first pass", got.Verdict, got.Tests[0].MemoryKB)
			}
			forgetful := judgeSource(t, slot, in.Problem, "python", "input(); print('x')").Tests[0]
			wantText(t, fmt.Sprint(forgetful.Verdict, forgetful.Message, forgetful.Advice), "wrong_answer", "heard x\nheard x", "pass 2")
		})
	}
}

func TestAValidatorThatBreaksTheRulesOfPassesGivesAJudgeError(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p, _ := check(t, slot, oneTest(files{
		"problem.yaml": currentFormat + "limits: {time_limit: 5, validation_passes: 3}\ntype: [multi-pass, scoring]", "data/secret/test_group.yaml": "max_score: 50",
		"output_validator/v.py": "import sys\nn = int(open(sys.argv[1]).read())\ndef write(name, text): open(sys.argv[3] + name, 'w').write(str(text))\nexec(input())",
	}), files{"data/secret/2.in": "", "data/secret/2.ans": "", "data/secret/3.in": "", "data/secret/3.ans": ""})
	for orders, want := range map[string]string{
		"n < 3 and write('nextpass.in', n + 1); exit(42)":                               "accepted 50",
		"n < 2 and [write('nextpass.in', 2), write('score.txt', 20)]; exit(42)":         "wrong_answer 20",
		"n < 4 and write('nextpass.in', n + 1); exit(42)":                               broken,
		"write('nextpass.in', 2); exit(43)":                                             broken,
		"[write(f'f{i}', i) for i in range(1001)]; exit(42)":                            broken,
		"write(f'f{n}', 'x' * (40 << 20)); n < 2 and write('nextpass.in', 2); exit(42)": broken,
	} {
		if got := outcomeOf(t, slot, p, orders); got != want {
			t.Errorf("%s: got %s, want %s", orders, got, want)
		}
	}
}
