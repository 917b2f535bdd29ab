package judge_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"quarry/internal/judge"
	"quarry/internal/testenv"
)

var contractLanguages = []string{"go", "c", "cpp", "java", "csharp", "python", "javascript", "rust"}

func TestOrdinaryProgramsGetTheirVerdicts(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	filed(t, "testdata/ordinary", func(t *testing.T, path string, want judge.Verdict) {
		wantVerdict(t, judgeFile(t, slot, p, path), want)
	})
}

func comment(language, text string) string {
	if language == "python" {
		return "# " + text + "\n"
	}
	return "// " + text + "\n"
}

func TestSourcesAreJudgedAlikeHoweverSaved(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	for _, id := range contractLanguages {
		t.Run(id, func(t *testing.T) {
			language, _ := slot.Languages.Find(id)
			// In GBK the last character ends in a backslash, which would swallow the next line of C.
			clean := comment(id, "-*- coding: gbk -*- 两数之和 診") + language.SelfTest
			windows := strings.ReplaceAll(clean, "\n", "\r\n")
			want := judgeText(t, slot, p, id, clean)
			wantVerdict(t, want, judge.Accepted)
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
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	ourPaths := regexp.MustCompile(`/(program|tmp|opt|root|home|var)\b`)
	for _, id := range contractLanguages {
		t.Run(id, func(t *testing.T) {
			language, _ := slot.Languages.Find(id)
			source := language.SelfTest + strings.Repeat("\n", 36-strings.Count(language.SelfTest, "\n")) + "int ) ( oops\n"
			report := judgeText(t, slot, p, id, source)
			wantVerdict(t, report, judge.CompileError)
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
  syntax: python
  source: main.sh
  home: echo /usr/bin
  version: echo 1.0
  compile: sh -n main.sh && cp main.sh $OUT
  run: [/bin/sh, /program/main.sh]
  self_test: read a b; echo $((a + b))
- {id: broken, name: Broken, syntax: c, source: x, home: echo /usr/bin, version: echo 1, compile: "true", run: [/bin/true], self_test: x}
- {id: absent, name: Absent, syntax: c, source: x, home: "false", version: x, compile: x, run: [x], self_test: x}
`))
	for id, want := range map[string]string{"broken": `its self-test printed ""`, "absent": "not installed", "rust": "unknown language"} {
		if _, err := engine.SelfTest(t.Context(), id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", id, err, want)
		}
	}
	slot := testenv.Slot(t, engine)
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	wantVerdict(t, judgeText(t, slot, p, "shell", "echo 42"), judge.Accepted)
	wantVerdict(t, judgeText(t, slot, p, "shell", "if"), judge.CompileError)
	wantVerdict(t, judgeText(t, slot, p, "c", "#include <stdio.h>\nint main(void) { printf(\"%d\", ANSWER); }"), judge.Accepted)
}
