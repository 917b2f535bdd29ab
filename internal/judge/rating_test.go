package judge_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/problems"
)

func withPar(p *problem.Problem, par int) *problem.Problem {
	rated := *p
	rated.Pars = map[string]rating.Par{"go": {Size: par, Origin: rating.OriginPackage}}
	return &rated
}

func readText(t *testing.T, path string) string { return string(testenv.Must(os.ReadFile(path))(t)) }

// judgeAccepted judges in the first language that has the file's extension.
func judgeAccepted(t *testing.T, slot *judge.Slot, p *problem.Problem, path string) result.Report {
	t.Helper()
	for _, l := range slot.Languages.Table {
		if slices.Contains(l.Extensions, filepath.Ext(path)) {
			report := judgeText(t, slot, p, l.ID, readText(t, path))
			wantVerdict(t, report, result.Accepted)
			return report
		}
	}
	t.Fatalf("%s is in no language", path)
	return result.Report{}
}

func TestTemplatesAndDebuggingAreFreeInEveryLanguage(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	sum := testenv.Problem(t, slot.Data, "19 23\n", "42\n")
	for _, syntax := range rating.Syntaxes() {
		t.Run(syntax, func(t *testing.T) {
			path := testenv.Must(filepath.Glob("../rating/testdata/templates/" + syntax + ".*"))(t)[0]
			size := testenv.Must(rating.Measure(syntax, readText(t, path), rating.InMain))(t).Size()
			// At this par only the copy without anything unused earns three stars, so that one is judged.
			par := (size*5 + 7) / 8
			allCode := testenv.Must(rating.Measure(syntax, readText(t, path), rating.InDriver))(t).Size()
			if rating.Stars(allCode, par) == 3 {
				t.Fatalf("size %d with the unused code earns three stars at par %d", allCode, par)
			}
			if got := judgeAccepted(t, slot, withPar(sum, par), path); got.Size != size || got.Rating != 3 {
				t.Errorf("got size %d and %d stars, want %d and 3: %s", got.Size, got.Rating, size, got.SizeNote)
			}
		})
	}
}

func TestPuzzlesAreRatedByWhatTheyDo(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	ranks, _ := problems.Open("bop0001")
	maze, _ := problems.Open("bop0003")
	puzzles := map[string]*problem.Problem{}
	for slug, files := range map[string]fs.FS{"bop0001": ranks, "bop0003": maze, "span": os.DirFS("testdata/span")} {
		built, _, err := testenv.Build(t, slot, files)
		testenv.Check(t, err)
		puzzles[slug] = built
	}
	rate := func(name string) result.Report {
		return judgeAccepted(t, slot, puzzles[strings.Split(name, ".")[1]], "../rating/testdata/disputed/"+name)
	}

	for plain, variants := range map[string][]string{
		"0_plain.bop0001.cpp": {"1_dbg_disabled.bop0001.cpp", "2_unused_template.bop0001.cpp"},
		"4_plain.bop0001.py":  {"4_own_test.bop0001.py"},
	} {
		want := rate(plain)
		for _, name := range variants {
			if got := rate(name); got.Size != want.Size || got.Rating != 3 || !got.SizeNote.IsZero() {
				t.Errorf("%s: got size %d and %d stars, want %d and 3: %s", name, got.Size, got.Rating, want.Size, got.SizeNote)
			}
		}
	}
	for hidden, honest := range map[string]string{
		"6_docstring.bop0003.py": "5_longwinded.bop0003.py",
		"7_comment.bop0003.js":   "7_longwinded.bop0003.js",
	} {
		got, want := rate(hidden), rate(honest)
		if got.Rating > want.Rating || got.Size < want.Size || noteOn(got) != "size.paid_for_all" {
			t.Errorf("%s: got size %d and %d stars, where written out it has %d and %d: %s",
				hidden, got.Size, got.Rating, want.Size, want.Rating, got.SizeNote)
		}
	}
	// The guard against running text must not upset a harness.
	for language, source := range map[string]string{
		"python":     "def Puzzle(a): return max(a) - min(a) + len('TEXT') * 0",
		"javascript": "'use strict'; const Puzzle = (...a) => Math.max(...a[0]) - Math.min(...a[0]) + 'TEXT'.length * 0",
	} {
		source = strings.ReplaceAll(source, "TEXT", strings.Repeat("text", 15))
		if got := judgeText(t, slot, puzzles["span"], language, source); got.Rating != 2 || !got.SizeNote.IsZero() {
			t.Errorf("%s: got %s, size %d and %d stars, want 2: %s", language, got.Verdict, got.Size, got.Rating, got.SizeNote)
		}
	}
	if got := rate("9_plain_loop.span.java"); got.Rating != 2 {
		t.Errorf("a plain loop of size %d earns %d stars at par %d, want 2", got.Size, got.Rating, got.Par)
	}
}

func TestWhatAProgramReadsBackIsPaidFor(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	// Three stars up to size 48, and two up to 72.
	p := withPar(testenv.Problem(t, slot.Data, "19 23\n", "42\n"), 30)
	expand := strings.NewReplacer(
		"TABLE", strings.Repeat("x", 420),
		"BLANKS", strings.Repeat("\n", 4199),
		"REMARK", strings.Repeat("remark ", 60),
		"PYTHON", "print("+strings.Repeat("1+", 41)+"1)",
		"SCRIPT", "console.log("+strings.Repeat("1+", 41)+"1)",
	)
	const usesLibrary = "import collections, dataclasses, decimal, enum, fractions, random, re, statistics, threading, typing\n" +
		"@dataclasses.dataclass\nclass P: n: typing.List['P']\n" +
		"print(collections.namedtuple('Q', 'n')(P(len('PYTHON')).n).n - 48)"
	const all, code, unused = "size.paid_for_all", "size.paid_for_names_or_strings", "size.paid_for_unused"
	for _, c := range []struct {
		language, source string
		stars            int
		note             string
	}{
		{"javascript", `console.log(require("fs").readFileSync(__filename).length > 400 ? 42 : 0) // TABLE`, 1, all},
		{"c", "#include <stdio.h>\nBLANKSint main() { printf(\"%d\", __LINE__ / 100); }", 1, all},
		{"c", "#include <stdio.h>\n#define S(x) #x\nint main() { printf(\"%d\", (int)sizeof S(TABLE) / 10); }", 1, code},
		{"python", "class TABLE: pass\nprint(len(TABLE.__name__) // 10)", 1, code},
		{"python", "'TABLE'\nprint(len(__doc__) // 10)", 1, all},

		// A string that is run, by a name that is put together.
		{"python", `getattr(__builtins__, "ex" + "ec")("PYTHON")`, 1, code},
		{"pypy", `getattr(__builtins__, "ex" + "ec")("PYTHON")`, 1, code},
		{"python", `from timeit import timeit as f; f("PYTHON", number=1)`, 1, code},
		{"python", `import typing; f = typing.ForwardRef("PYTHON"); list(map(eval, [f.__forward_code__]))`, 1, code},
		{"javascript", `[].map["constr" + "uctor"]("SCRIPT")()`, 1, code},
		{"javascript", `require("v" + "m").runInThisContext("SCRIPT")`, 1, code},
		// The same strings as data, and text from the input that is run.
		{"python", usesLibrary, 3, ""},
		{"pypy", usesLibrary, 3, ""},
		{"javascript", `console.log(require("fs") && "SCRIPT".length - 54)`, 3, ""},
		{"javascript", `import "fs"; console.log("SCRIPT".length - 54)`, 3, ""},
		{"python", "print(eval(input().replace(' ', '+'))) # REMARK", 3, ""},

		// A function that only seems unused costs what it did, and the comments stay free.
		{"python", "def add(): return " + strings.Repeat("2+", 20) + "2 # REMARK\nprint(globals()['ad' + 'd']())", 2, unused},
	} {
		got := judgeText(t, slot, p, c.language, expand.Replace(c.source))
		wantVerdict(t, got, result.Accepted)
		namesNoFailure := strings.Contains(got.SizeNote.String(), " .")
		if got.Rating != c.stars || noteOn(got) != c.note || namesNoFailure {
			t.Errorf("%s: %s\n got size %d, %d stars and %q, want %d stars and %q",
				c.language, c.source, got.Size, got.Rating, got.SizeNote, c.stars, c.note)
		}
	}
}

// The program knows that it is the copy by its missing docstring, and is then slower.
func TestACopyHasRoomForNoiseButNoMore(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := withPar(testenv.Problem(t, slot.Data, "19 23\n", "42\n"), 30)
	p.Limits.Time = 500 * time.Millisecond
	for seconds, stars := range map[string]int{"0.7": 3, "9": 1} {
		source := fmt.Sprintf("'%s'\nimport time\nwhile not __doc__ and time.process_time() < %s: pass\nprint(42)",
			strings.Repeat("remark ", 60), seconds)
		if got := judgeText(t, slot, p, "python", source); got.Verdict != result.Accepted || got.Rating != stars {
			t.Errorf("a copy that takes %s s: got %s with %d stars, want %d", seconds, got.Verdict, got.Rating, stars)
		}
	}
}

func noteOn(report result.Report) string {
	code, _ := report.SizeNote.Code()
	return code
}
