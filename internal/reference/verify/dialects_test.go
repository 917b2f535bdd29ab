package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

func languagesOf(report result.Verification) string {
	var languages []string
	for _, s := range report.Solutions {
		languages = append(languages, s.Language)
	}
	return strings.Join(languages, " ")
}

func TestPythonSolutionsAreJudgedAsTheirAuthorsRanThem(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	only := func(implementation string) string {
		return fmt.Sprintf("import sys\nassert sys.implementation.name == %q\n%s", implementation, doubles)
	}
	solutions := files{
		"submissions/accepted/a.py": doubles, "submissions/accepted/b.py": only("pypy"), "submissions/accepted/c.py": only("cpython"),
	}
	for name, c := range map[string]struct {
		layer     files
		languages string
		warning   string
	}{
		"of the format":  {nil, "pypy pypy python", "submissions/accepted/c.py: keeps its promise as Python, but not as PyPy"},
		"that says so":   {files{"quarry.yaml": "python: cpython"}, "python pypy python", "submissions/accepted/b.py: keeps its promise as PyPy"},
		"with factors":   {files{"quarry.yaml": "time_factors: {python: 2}"}, "python pypy python", "submissions/accepted/b.py: keeps"},
		"with a solver":  {files{solver: goSolver("Println(2 * n)")}, "python pypy python go", "submissions/accepted/b.py: keeps"},
		"only in Python": {files{"problem.yaml": oneSec + "languages: [python3]"}, "pypy pypy python", "submissions/accepted/c.py: keeps"},
	} {
		_, report := check(t, slot, solutions, c.layer)
		if got := languagesOf(report); got != c.languages {
			t.Errorf("a package %s: got %s, want %s", name, got, c.languages)
		}
		wantWarning(t, report, c.warning)
	}

	_, named := check(t, slot, files{
		"submissions/accepted/two/__main__.py": "import a\n" + doubles, "submissions/accepted/two/a.py": "pass",
		"submissions/submissions.yaml": "accepted/two: {language: pypy}", "quarry.yaml": "python: cpython",
	})
	if got := languagesOf(named); got != "pypy" || !named.Sound {
		t.Errorf("a solution that names its dialect: got %q and the faults %v", got, named.Errors)
	}

	slowOnCPython := "import sys, time\nwhile sys.implementation.name == 'cpython' and time.process_time() < 0.6: pass\n" + doubles
	derived := files{"problem.yaml": currentFormat, right: slowOnCPython}
	_, report := check(t, slot, derived)
	wantWarning(t, report, "problem.yaml: the time limit of 1s is derived from a run under PyPy")
	if _, report = check(t, slot, derived, files{"quarry.yaml": "python: cpython"}); report.TimeLimitMS != 2000 {
		t.Errorf("under CPython, got a limit of %d ms", report.TimeLimitMS)
	}

	withoutPyPy := testenv.Slot(t, testenv.Engine(t, testenv.File(t, "languages.yaml", `[{id: pypy, home: "false"}]`)))
	if _, report := check(t, withoutPyPy, files{right: doubles}); !report.Sound || languagesOf(report) != "python" {
		t.Errorf("on a host without PyPy, got %q and the faults %v", languagesOf(report), report.Errors)
	}
}

func TestOldCppIsCompiledInADialectThatTakesIt(t *testing.T) {
	const reads = "#include <iostream>\n#include <string>\nchar s[99];\nint main() { std::cin >> s + 1; "
	p, report := check(t, testenv.Slot(t, testenv.Engine(t, "")), files{
		"submissions/accepted/old.cpp": reads + "std::cout << 2 * std::stoi(s + 1); }",
		"output_validator/v.cpp":       reads + "return s[1] == '-' ? 43 : 42; }",
	})
	wantWarning(t, report, "submissions/accepted/old.cpp: keeps its promise as C++17, but not as C++, where it gets compile_error")
	if got := languagesOf(report) + " " + p.Secret.Checkers[0].Language; got != "cpp17 cpp17" {
		t.Errorf("the solution and the checker are in %s", got)
	}
}
