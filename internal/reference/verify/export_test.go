package verify_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/importer"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/problems"
)

// imported is an upload that has been found sound.
type imported struct {
	*problem.Problem
	draft  *importer.Draft
	pkg    *problem.Package
	report result.Verification
}

func importTree(t *testing.T, slot *judge.Slot, tree blob.Tree) (in imported) {
	t.Helper()
	in.draft = testenv.Must(importer.Import(t.Context(), slot.Data, tree))(t)
	in.pkg = testenv.Must(problem.Load(slot.Data.FS(t.Context(), maps.Clone(in.draft.Files))))(t)
	var err error
	if in.Problem, in.report, err = verify.Package(t.Context(), slot, in.pkg, quietly); err != nil || !in.report.Sound {
		t.Fatalf("error %v, faults %v", err, in.report.Errors)
	}
	return in
}

// behaviour is what contestants meet: the tests and limits, and how each of the jury's programs fares.
func (in imported) behaviour(t *testing.T) string {
	text := string(testenv.Must(json.Marshal([]any{in.Tests, in.Samples, in.Limits, in.Pars, in.Weight, in.MaxScore, in.Interactive, in.WriteUp, in.Statement.Files}))(t))
	for _, s := range in.report.Solutions {
		text += fmt.Sprintln(s.Path, s.Verdict, s.Score)
	}
	return text
}

func TestAnExportImportsToTheSameProblem(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	solutions := files{"submissions/accepted/a.py": doubles, "submissions/wrong_answer/w.py": "print(2)"}
	testlib := files{"quarry.yaml": "checker: check.cpp", "testlib.h": testenv.Testlib, "check.cpp": `#include "testlib.h"
int main(int argc, char **argv) { registerTestlibCmd(argc, argv); quit(2 * inf.readInt() == ouf.readInt() ? _ok : _wa, "checked"); }`}
	uploads := map[string]fs.FS{
		"plain": testenv.Files(files{"1.in": "1", "10.in": "10\r\n", "sample.in": "4", "s.go": goSolver("Println(2 * n)")}),
		"legacy": testenv.Files(doubling(solutions, files{
			"problem.yaml": "author: A\nkeywords: a b\nvalidator_flags: float_tolerance 0.01", ".timelimit": "2.5",
			"data/secret/g/4.in": "4", "data/secret/g/4.ans": "8", "data/secret/g/testdata.yaml": "output_validator_flags: case_sensitive",
			"problem_statement/problem.tex": `\problemname{Twice}\includegraphics{a}`, "problem_statement/a.png": "png",
			"submissions/wrong_answer/mixed.py": "n = int(input()); assert n < 3; print(n + 1)",
		})),
		"legacy subtasks": testenv.Files(files{
			"problem.yaml": "type: scoring\nvalidation: custom", ".timelimit": "5", "output_validators/v.py": "import sys; exit(42 + (input() != open(sys.argv[2]).read().strip()))",
			"data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample", "data/sample/1.in": "2", "data/sample/1.ans": "4",
			"data/secret/a/testdata.yaml": "accept_score: 20\ngrader_flags: min", "data/secret/a/1.in": "1", "data/secret/a/1.ans": "2",
			"data/secret/b/testdata.yaml": "accept_score: 35\ngrader_flags: min", "data/secret/b/1.in": "1", "data/secret/b/1.ans": "2",
			"data/secret/b/2.in": "2", "data/secret/b/2.ans": "4", "data/secret/testdata.yaml": "grader_flags: always_accept",
			"submissions/accepted/a.py": doubles, "submissions/partially_accepted/p.py": "print(2)",
		}),
		"testlib": testenv.Files(doubling(solutions, testlib)),
	}
	for _, slug := range []string{"haul", "plumb"} {
		uploads[slug], _ = problems.Open(slug)
	}
	for name, upload := range uploads {
		t.Run(name, func(t *testing.T) {
			before := importTree(t, slot, testenv.Must(slot.Data.PutFS(upload))(t))
			testenv.Check(t, before.draft.Export(before.Problem, "slug"))
			exported := before.draft.Files
			after := importTree(t, slot, exported)
			if got, want := after.behaviour(t), before.behaviour(t); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if after.pkg.Legacy || len(after.report.Warnings) > 0 {
				t.Errorf("legacy %t, warnings %v", after.pkg.Legacy, after.report.Warnings)
			}
			for _, test := range after.pkg.Tests {
				if test.InputFile == "" || test.AnswerFile == "" {
					t.Errorf("%s is not written out", test.Name)
				}
			}
			if name == "testlib" { // as another judge meets it
				delete(exported, "quarry.yaml")
				if other := importTree(t, slot, exported); other.Secret.Checkers[0].Protocol != problem.ICPC || other.behaviour(t) != before.behaviour(t) {
					t.Errorf("with the wrapper, got\n%s", other.behaviour(t))
				}
			}
		})
	}
}

func TestScoringThatTheCurrentFormatCannotExpressIsNotExported(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	upload := doubling(files{"problem.yaml": "type: scoring", ".timelimit": "1", "data/secret/testdata.yaml": "grader_flags: max always_accept"})
	in := importTree(t, slot, testenv.Must(slot.Data.PutFS(testenv.Files(upload)))(t))
	if err := in.draft.Export(in.Problem, "slug"); err == nil || !strings.Contains(err.Error(), "data/secret: is scored in a way that only the legacy") {
		t.Errorf("got %v", err)
	}
}
