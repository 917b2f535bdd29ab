package reference_test

import (
	"errors"
	"io"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

const solver = "submissions/accepted/reference.go"

type files = map[string]string

func program(body string) string {
	return "//go:build ignore\n\npackage main\n\nimport (\"fmt\"; \"os\"; \"time\")\n\nvar _, _ = os.Args, time.Now\n\nfunc main() { var a, b int; fmt.Scan(&a, &b); " + body + " }\n"
}

func build(t *testing.T, slot *judge.Slot, changes files) (*problem.Problem, result.Findings, error) {
	all := files{
		"problem.yaml":      "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 1}\n",
		"quarry.yaml":       "generators: [{name: g, run: gen.go, args: ['10'], seeds: 2}]",
		"gen.go":            program("fmt.Println(os.Args[1], os.Args[2])"),
		"data/sample/1.in":  "1 2\r\n",
		"data/sample/1.ans": "3",
		solver:              program("fmt.Println(a + b)"),
	}
	maps.Copy(all, changes)
	fsys := fstest.MapFS{}
	for name, content := range all {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return reference.Build(t.Context(), slot, testenv.Must(problem.Load(fsys))(t), reference.Quietly)
}

func read(t *testing.T, slot *judge.Slot, id blob.ID) string {
	f := testenv.Must(slot.Data.Open(t.Context(), id))(t)
	defer f.Close()
	return string(testenv.Must(io.ReadAll(f))(t))
}

func TestGeneratorsAndTheSolverWriteTheTests(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p, warnings, err := build(t, slot, files{"problem.yaml": "problem_format_version: 2025-09\n"})
	testenv.Check(t, err)
	var got string
	for _, test := range p.Tests {
		got += test.Name + ": " + read(t, slot, test.Input) + read(t, slot, test.Answer)
	}
	if want := "sample/1: 1 2\n3\nsecret/g-1: 10 1\n11\nsecret/g-2: 10 2\n12\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !strings.Contains(warnings.AsError().Error(), "data/sample/1.in") {
		t.Errorf("the setter is not told that line ends were changed: %v", warnings)
	}
	if p.Pars["go"].Size == 0 || p.Limits.Time != time.Second {
		t.Errorf("got pars %v and a derived limit of %v", p.Pars, p.Limits.Time)
	}
}

func TestOutputsAreCachedByContent(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	// This solver never prints the same twice, so an equal answer shows that it was not run.
	answer := func(remark string) blob.ID {
		p, _, err := build(t, slot, files{solver: program("if a == 1 { a = 3 } else { a = time.Now().Nanosecond() }; fmt.Println(a)") + remark})
		testenv.Check(t, err)
		return p.Tests[1].Answer
	}
	if first, again, edited := answer(""), answer(""), answer("// edited"); first != again || first == edited {
		t.Errorf("got answers %s, then %s, and after an edit %s", first, again, edited)
	}
}

func TestAFaultyProgramFailsTheBuildAndNamesTheTest(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	for want, changes := range map[string]files{
		solver + ": disagrees with the answer of test sample/1": {solver: program("fmt.Println(a * b)")},
		solver + ": exited with status 2 on test secret/g-2":    {solver: program("fmt.Println(a + b + 0/(a+b-12))")},
		solver + ": passed its output limit on test sample/1":   {solver: program(`for { fmt.Printf("%9999d", a) }`)},
		solver + ": does not compile":                           {solver: program("oops")},
		"gen.go: is not deterministic":                          {"gen.go": program("fmt.Println(time.Now().UnixNano())")},
	} {
		_, _, err := build(t, slot, changes)
		if _, ok := errors.AsType[*result.FaultError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a fault with %q", err, want)
		}
	}
}
