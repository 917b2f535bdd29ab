package judge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

var contractLanguages = []string{
	"go", "c", "cpp", "cpp17", "cpp14", "java", "csharp", "dotnet", "python", "pypy", "javascript", "rust",
	"pascal", "kotlin",
}

// inEachDialect judges a file in every language that has its extension, or in the one that its name
// gives, as NAME.ID.EXT does.
func inEachDialect(t *testing.T, slot *judge.Slot, p *problem.Problem, path string, want result.Verdict) {
	source := string(testenv.Must(os.ReadFile(path))(t))
	parts := strings.Split(filepath.Base(path), ".")
	judged := false
	for _, l := range slot.Languages.Table {
		if slices.Contains(l.Extensions, filepath.Ext(path)) && (len(parts) == 2 || parts[1] == l.ID) {
			judged = true
			t.Run(l.ID, func(t *testing.T) { wantVerdict(t, judgeText(t, slot, p, l.ID, source), want) })
		}
	}
	if !judged {
		t.Errorf("%s is in no language", path)
	}
}

func TestOrdinaryProgramsGetTheirVerdicts(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	filed(t, "testdata/ordinary", func(t *testing.T, path string, want result.Verdict) {
		inEachDialect(t, slot, p, path, want)
	})
}

// Each program packs in many habits of its language, and fails if one gives a wrong result.
func TestEverydayIdiomsAreAccepted(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n你好 世界\n", "42\n你好 世界 再见\n3.14 1000000007\n")
	for _, file := range testenv.Must(os.ReadDir("testdata/idioms"))(t) {
		t.Run(file.Name(), func(t *testing.T) {
			inEachDialect(t, slot, p, "testdata/idioms/"+file.Name(), result.Accepted)
		})
	}
}

func TestAMendedSourceKeepsItsLines(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	const csharp = "class P {\nstatic void Main() {\nint i = 1_0; var a = new int[1_1];\n" +
		"(a[0],\na[1]) = (a[1],\na[0]);\n"
	for _, c := range []struct{ language, source, want string }{
		{"csharp", csharp + "oops();\n}}", "Main.cs(7,1): error CS0103"},
		{"csharp", csharp + "for (;; (i, a[i]) = (0, 1));\n}}", "Main.cs(7,1): error: Mono's compiler would find a[i]"},
		{"c", "int main() {\nprintf(\"%I64d\", 1LL);\nreturn oops;\n}", "main.c:3:8: error"},
		{"javascript", "for await (const c of process.stdin);\n\n)", "main.js:3"},
		{"javascript", "with (Math) abs(1);\n\n)", "main.js:3"},
	} {
		report := judgeText(t, slot, p, c.language, c.source)
		if report.Verdict != result.CompileError || !strings.Contains(report.CompileLog, c.want) {
			t.Errorf("%s: got %s, want a compile error with %q:\n%s",
				c.source, report.Verdict, c.want, report.CompileLog)
		}
	}
}

func comment(syntax, text string) string {
	if syntax == "python" {
		return "# " + text + "\n"
	}
	return "// " + text + "\n"
}

func TestSourcesAreJudgedAlikeHoweverSaved(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	for _, id := range contractLanguages {
		t.Run(id, func(t *testing.T) {
			language, _ := slot.Languages.Find(id)
			// In GBK the last character ends in a backslash, which would swallow the next line of C.
			clean := comment(language.Syntax, "-*- coding: gbk -*- 两数之和 診") + language.SelfTest
			windows := strings.ReplaceAll(clean, "\n", "\r\n")
			want := judgeText(t, slot, p, id, clean)
			wantVerdict(t, want, result.Accepted)
			for name, source := range map[string]string{
				"GBK":    testenv.Must(simplifiedchinese.GBK.NewEncoder().String(windows))(t),
				"BOM":    "\ufeff" + windows,
				"UTF-16": testenv.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows))(t),
			} {
				if got := judgeText(t, slot, p, id, source); got.Verdict != want.Verdict || got.Size != want.Size || got.Size == 0 {
					t.Errorf("%s: got %s of size %d, want %s of size %d\n%s", name, got.Verdict, got.Size, want.Verdict, want.Size, got.CompileLog)
				}
			}
		})
	}
}

func TestCompileErrorsNameThePlayersLine(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	ourPaths := regexp.MustCompile(`/(program|tmp|opt|root|home|var)\b`)
	for _, id := range contractLanguages {
		t.Run(id, func(t *testing.T) {
			language, _ := slot.Languages.Find(id)
			start := strings.TrimSuffix(language.SelfTest, "end.\n") // Pascal reads no further
			source := start + strings.Repeat("\n", 36-strings.Count(start, "\n")) + "int ) ( oops\n"
			report := judgeText(t, slot, p, id, source)
			wantVerdict(t, report, result.CompileError)
			line := regexp.MustCompile(fmt.Sprintf(`%s(:|\(|", line )37\b`, language.Source))
			if !line.MatchString(report.CompileLog) || ourPaths.MatchString(report.CompileLog) {
				t.Errorf("want line 37 of %s and no path of ours, got:\n%s", language.Source, report.CompileLog)
			}
		})
	}
}

func TestAnOperatorAddsAndChangesLanguages(t *testing.T) {
	engine := testenv.Engine(t, testenv.File(t, "languages.yaml", `
- {id: c, flags: -O2 -DANSWER=42}
- {id: rust, disabled: true}
- id: shell
  name: Shell
  source: main.sh
  home: echo /usr/bin
  version: echo 1.0
  compile: sh -n main.sh && cp main.sh $OUT
  run: [/bin/sh, /program/main.sh]
  self_test: read a b; echo $((a + b))
- {id: broken, name: Broken, syntax: c, source: x, home: echo /usr/bin, version: echo 1, compile: "true", run: [/bin/true], self_test: x}
- {id: answer43, extends: c, flags: -DANSWER=43}
- {id: java, min_version: "999.1"}
- {id: absent, name: Absent, syntax: c, source: x, home: "false", version: x, compile: x, run: [x], self_test: x}
`))
	for id, want := range map[string]string{
		"broken": `its self-test printed ""`,
		"absent": "not installed",
		"rust":   "unknown language",
		"java":   "Quarry needs 999.1 or later",
	} {
		if _, err := engine.SelfTest(t.Context(), id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", id, err, want)
		}
	}
	slot := testenv.Slot(t, engine)
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	wantVerdict(t, judgeText(t, slot, p, "shell", "echo 42"), result.Accepted)
	wantVerdict(t, judgeText(t, slot, p, "shell", "if"), result.CompileError)
	const printsAnswer = "#include <stdio.h>\nint main(void) { printf(\"%d\", ANSWER); }"
	wantVerdict(t, judgeText(t, slot, p, "c", printsAnswer), result.Accepted)
	wantVerdict(t, judgeText(t, slot, p, "answer43", printsAnswer), result.WrongAnswer)

	p.Pars = map[string]rating.Par{"go": {Size: 2, Origin: rating.OriginMeasured}}
	for source, stars := range map[string]int{
		"echo 42 # the answer, in a few words":  3,
		strings.Repeat("true;", 50) + "echo 42": 1,
	} {
		if report := judgeText(t, slot, p, "shell", source); report.Rating != stars {
			t.Errorf("%s: got %d stars for size %d at par %d, want %d",
				source, report.Rating, report.Size, report.Par, stars)
		}
	}
}

func TestAnOperatorsOwnPyPyEntryStillJudges(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, testenv.File(t, "languages.yaml", `
- id: pypy
  name: PyPy
  syntax: python
  source: main.py
  home: test -x /usr/bin/pypy3 && echo /usr/bin
  version: $HOME_DIR/pypy3 --version
  compile: cp main.py $OUT
  run: ["{{.Home}}/pypy3", /program/main.py]
  self_test: print(sum(map(int, input().split())))
`)))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	deep := testenv.Must(os.ReadFile("testdata/ordinary/accepted/deep.pypy.py"))(t)
	wantVerdict(t, judgeText(t, slot, p, "pypy", string(deep)), result.Accepted)
}
