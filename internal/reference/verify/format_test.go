package verify_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

const (
	right    = "submissions/accepted/right.py"
	oneSec   = currentFormat + "limits: {time_limit: 1}\n"
	takesAll = "raise SystemExit(42)"
)

// wantWarning wants the package to be sound, with a warning that begins so.
func wantWarning(t *testing.T, report result.Verification, beginning string) {
	t.Helper()
	begins := func(n result.Finding) bool { return strings.HasPrefix(n.String(), beginning) }
	if !report.Sound || !slices.ContainsFunc(report.Warnings, begins) {
		t.Errorf("want a sound package with the warning %q, got faults %v and warnings:\n%v", beginning, report.Errors, report.Warnings.AsError())
	}
}

func TestWhatTheFormatAllowsIsSound(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	wantsArguments := func(list string) string { return "import sys; exit(42 if sys.argv[1:] == " + list + " else 43)" }
	const table = "\x96\xf6\r\n\xb9\x0e\x1a"
	for name, layer := range map[string]files{
		"an input validator gets its own arguments and then the test's": {
			"data/secret/test_group.yaml": "args: [hello]\ninput_validator_args: [first]", "input_validators/v.py": wantsArguments("['first', 'hello']"),
		},
		"legacy flags name an input validator": {
			"problem.yaml": "name: x", ".timelimit": "5", "data/testdata.yaml": "input_validator_flags: {name: v.py, flags: hello there}",
			"input_validators/v.py": wantsArguments("['hello', 'there']"), "input_validators/w.py": wantsArguments("[]"),
		},
		"legacy flags choose an output validator": {
			"problem.yaml": "validation: custom", ".timelimit": "5", "data/testdata.yaml": "output_validator_flags: {name: v, flags: hello}",
			"output_validators/v.py": "import sys; exit(42 if sys.argv[4:] == ['hello'] else 43)", "output_validators/w.py": "exit(43)",
		},
		"an included file keeps its bytes": {
			"include/default/table.bin": table, right: `assert open("table.bin", "rb").read() == b"\x96\xf6\r\n\xb9\x0e\x1a"` + "\n" + doubles,
		},
		"a validator's own data keeps its bytes": {
			"output_validator/table": table, "output_validator/v.py": `exit(42 + (len(open("table", "rb").read()) != 7))`,
		},
		"each run may write on fresh copies of the included files": {
			"problem.yaml":          currentFormat + "allow_file_writing: true\nlimits: {time_limit: 5, output: 1}",
			"include/default/a.txt": "x", "include/default/sub/b.txt": "y", "include/default/large.bin": strings.Repeat("\x00", 2<<20),
			right: "import os\nassert open('a.txt').read() == 'x' and not os.path.exists('new')\n" +
				"open('a.txt', 'a').write('x'); open('new', 'w'); os.remove('sub/b.txt')\n" + doubles,
			"submissions/run_time_error/too_much.py": "for name in 'ab': open(name, 'w').write(600000 * 'x')\n" + doubles,
		},
		"an editor's leavings are ignored": {
			"output_validator/v.py": takesAll, "output_validator/v.py~": "x", "data/secret/1 copy.in": "5", "data/secret/1 copy.ans": "0",
			"submissions/accepted/right.py~": "x",
		},
		"an included driver starts, whatever main the submission has": {
			"include/java/Main.java": "public class Main { public static void main(String[] a) { " +
				"System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }",
			"submissions/accepted/Twice.java": "public class Twice { static int of(int n) { return 2 * n; } " +
				"public static void main(String[] a) { System.out.println(of(21)); } }",
			"submissions/accepted/folder/A.java":     "public class A { public static void main(String[] a) {} }",
			"submissions/accepted/folder/Twice.java": "class Twice { static int of(int n) { return n + n; } }",
		},
		"right and wrong outputs are told apart": {
			"data/valid_output/a.in": "1", "data/valid_output/a.ans": "2", "data/valid_output/a.out": "2.01",
			"data/valid_output/test_group.yaml": "output_validator_args: [float_tolerance, '0.1']",
			"data/invalid_output/a.in":          "1", "data/invalid_output/a.ans": "2", "data/invalid_output/a.out": "2.01",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, report := check(t, slot, files{right: doubles}, layer); !report.Sound || len(report.Solutions) == 0 {
				t.Errorf("got faults %v, warnings %v", report.Errors, report.Warnings)
			}
		})
	}
}

func TestValidatorsAreHeldToTheirOwnTests(t *testing.T) {
	t.Parallel()
	_, report := check(t, testenv.Slot(t, testenv.Engine(t, "")), files{
		"input_validators/v.py": "exit(42 + (int(input()) > 5))", "output_validator/v.py": "exit(42 + (input() != '2'))",
		"data/invalid_input/sub/a.in": "1",
		"data/invalid_output/a.in":    "1", "data/invalid_output/a.ans": "2", "data/invalid_output/a.out": "2",
		"data/valid_output/a.in": "9", "data/valid_output/a.ans": "2", "data/valid_output/a.out": "3",
		"data/sample/1.in": "1", "data/sample/1.ans": "7",
	})
	wantNotes(t, report.Errors,
		"data/invalid_input/sub/a.in: is meant to be invalid",
		"data/invalid_output/a.out: is meant to be a wrong output",
		"data/valid_output/a.in: is refused by input_validators/v.py",
		"data/valid_output/a.out: is meant to be a right output")
	if !strings.Contains(report.Warnings.AsError().Error(), "data/sample/1.ans: is meant to be a right output") {
		t.Errorf("a sample's output that the checker refuses is not named: %v", report.Warnings)
	}
}

func TestWhatABuildCannotHonourIsNamed(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	for want, layer := range map[string]files{
		`problem.yaml: Quarry has no language "haskell"`: {"problem.yaml": oneSec + "languages: [haskell, cpp]"},
		"problem.yaml: nobody can submit":                {"problem.yaml": oneSec + "languages: [haskell]"},
		`quarry.yaml: Quarry has no language "python3"`:  {"quarry.yaml": "time_factors: {python3: 2}"},
		"include/c: is for a language that the problem":  {"problem.yaml": oneSec + "languages: [cpp]", "include/c/a.h": "x"},
		"data/sample/1.in: is not shown": {
			"problem.yaml": oneSec + "type: interactive", "output_validator/v.py": takesAll, "data/sample/1.in": "1",
		},
		right + ": is larger than the 1 KiB": {
			"problem.yaml": currentFormat + "limits: {time_limit: 5, code: 1}", right: doubles + strings.Repeat("#", 1024),
		},
		right + ": scores 3 on data, which is outside": {
			"problem.yaml": "type: scoring", ".timelimit": "5", "data/testdata.yaml": "range: 0 2", right: doubles,
		},
	} {
		_, report := check(t, slot, layer)
		wantWarning(t, report, want)
	}
}

func TestSamplesAreShownAsThePackageSays(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	samples := files{
		"data/sample/1.in": "1\n", "data/sample/1.ans": "2\n", "data/sample/1.interaction": "<1\n>2\n",
		"data/sample/2.in": "2\n", "data/sample/2.ans": "4\n", "data/sample/2.in.statement": "two\n", "data/sample/2.ans.statement": "four\n",
	}
	want := []problem.Sample{{Name: "sample/2", Input: "two\n", Output: "four\n"}, {Name: "sample/1", Interaction: "<1\n>2\n"}}
	for _, kind := range []string{"pass-fail", "interactive"} {
		p, _ := check(t, slot, samples, files{"problem.yaml": oneSec + "type: " + kind, "output_validator/v.py": takesAll})
		if !slices.Equal(p.Samples, want) {
			t.Errorf("%s: got %q, want %q", kind, p.Samples, want)
		}
	}
}

func TestTestDataIsReadAsSourcesAre(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	gbk := func(text string) string { return testenv.Must(simplifiedchinese.GBK.NewEncoder().String(text))(t) }
	answers := func(one, two, three string) files {
		return files{"data/secret/1.ans": one, "data/secret/2.ans": two, "data/secret/3.ans": three}
	}
	says := func(words string) files { return files{right: "print('" + words + "'.split()[int(input()) - 1])"} }
	for _, c := range []struct {
		warning string
		layers  []files
	}{
		// In GBK 女 is valid UTF-8 too, and 谁是 in UTF-8 is valid GBK.
		{"data/secret/1.ans: converted from GBK to UTF-8", []files{answers(gbk("男\r\n"), gbk("女\r\n"), "谁是\n"), says("男 女 谁是")}},
		{"data/secret/1.ans: converted from GBK to UTF-8", []files{answers(gbk("女\n"), "a\n", "a\n"), says("女 a a"), {"quarry.yaml": "data_encoding: gb2312"}}},
		{"data/secret/1.ans: Ctrl-Z at the end removed", []files{answers("2\r\n\x1a", "4\n", "6\n"), {right: doubles}}},
		{"data/secret/1.ans: converted from windows-1252", []files{answers("caf\xe9\n", "café\n", "J\xf6rg\n"), says("café café Jörg"), {"quarry.yaml": "data_encoding: windows-1252"}}},
		// One file that is no GBK shows that the other is so by chance.
		{"data/secret/1.in: is not UTF-8, and its bytes are kept", []files{
			{"data/secret/1.in": "\xff\n", "data/secret/2.in": "\xc4\xd0\xc4\xd0\n", "data/secret/2.ans": "5\n", "data/secret/3.ans": "2\n"},
			{right: "print(len(open(0, 'rb').read()))"},
		}},
		{"statement", []files{
			{"quarry.yaml": "data_encoding: raw", "data/secret/1.in": "\xc4\xd0", "data/secret/2.in": "a\r\n\x1a", "data/secret/3.ans": "2\n"},
			{right: "print(len(open(0, 'rb').read()))"},
		}},
	} {
		_, report := check(t, slot, c.layers...)
		wantWarning(t, report, c.warning)
	}
}

func TestLegacyScoresThatAreAllOrNothingAreExportedSo(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	upload := doubling(files{"problem.yaml": "type: scoring", ".timelimit": "5", "data/testdata.yaml": "accept_score: 50"})
	in := importTree(t, slot, testenv.Must(slot.Data.PutFS(testenv.Files(upload)))(t))
	wantWarning(t, in.report, "data/secret: in the legacy format a submission that is rejected as a whole scores 0")
	testenv.Check(t, in.draft.Export(in.Problem, "slug"))
	for _, p := range []*problem.Problem{in.Problem, importTree(t, slot, in.draft.Files).Problem} {
		for source, want := range map[string]string{doubles: "150", "print(2)": "0"} {
			r := testenv.Must(slot.Judge(t.Context(), p, judge.Submission{Language: "python", Source: []byte(source)}))(t)
			if r.Score.String() != want {
				t.Errorf("%s: got %v, want %s", source, r.Score, want)
			}
		}
	}
}
