package verify_test

import (
	"fmt"
	"slices"
	"testing"

	"quarry/internal/importer"
	"quarry/internal/judge"
	"quarry/internal/rating"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

func TestAnImportedPackagesOldProgramsOnlyWarn(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	old := files{
		right: doubles, "submissions/accepted/short.py": "print(2)", "submissions/accepted/stale.go": goSolver("Println(n)"),
		"input_validators/strict.py": "exit(43)", "input_validators/broken.c": "oops",
	}
	if _, report := check(t, slot, old); len(report.Errors) < 4 {
		t.Errorf("unless it is imported, want each to be a fault; got %v", report.Errors)
	}
	p, report := check(t, slot, old, files{"quarry.yaml": "imported: true"})
	for _, want := range []string{"submissions/accepted/short.py: is filed", "submissions/accepted/stale.go: is filed", "data/secret/1.in: is refused", "input_validators/broken.c"} {
		wantWarning(t, report, want)
	}
	if got, want := p.Pars["python"].Size, testenv.Must(rating.Measure("python", doubles, rating.InMain))(t).Size(); got != want {
		t.Errorf("par is %d, want the %d of the solution that is right", got, want)
	}
	_, report = check(t, slot, old, files{"quarry.yaml": "imported: true\nchecker: c.py", "c.py": "1 / 0"})
	wantNotes(t, report.Errors, "c.py: on test secret/1")
}

func TestSamplesThatAreNotJudgedCanStillBeRun(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	in, notice := soundBeforeAndAfterExport(t, slot, doubling(files{
		"quarry.yaml": "judge_samples: false", right: doubles,
		"data/sample/1.in": "5", "data/sample/1.ans": "10", "data/sample/2.in": "6", "data/sample/2.ans": "a slip of the pen",
	}))
	wantText(t, notice, "judged on the samples too")
	tried := testenv.Must(slot.TryOut(t.Context(), in.Problem, judge.Submission{Language: "python", Source: []byte(doubles)}, nil))(t)
	if len(in.Samples) != 2 || len(tried.Tests) != 2 || tried.Tests[0].Verdict != result.Accepted || tried.Tests[1].Verdict != result.WrongAnswer {
		t.Errorf("got the samples %v, and on them %+v", in.Samples, tried.Tests)
	}
	if !slices.Contains(in.Blobs(), in.UnjudgedSamples[1].Answer) {
		t.Error("a sample's answer would not be stored with the problem")
	}
}

func TestAPolygonPackagesGeneratorsAndMainSolutionAreRun(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	upload := files{
		"problem.xml": `<problem><judging><testset name="tests"><time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test group="1" points="30"/><test group="2" points="70" cmd="gen 20"/></tests></testset></judging>
<files><resources><file path="files/testlib.h"/><file path="files/more.h"/></resources><executables><executable><source path="files/gen.cpp"/></executable></executables></files>
<assets><checker name="std::ncmp.cpp"/><solutions><solution tag="main"><source path="a.py"/></solution><solution tag="rejected"><source path="b.py"/></solution></solutions></assets></problem>`,
		"tests/01": "1\r\n", "files/more.h": "#define MORE 1", "a.py": doubles, "b.py": "print(2)",
		"files/gen.cpp": "#include \"testlib.h\"\n#include \"more.h\"\nint main(int, char **argv) { printf(\"%d\\n\", atoi(argv[1]) + MORE); }",
	}
	draft := testenv.Must(importer.Import(t.Context(), slot.Data, testenv.Must(slot.Data.PutFS(testenv.Files(upload)))(t)))(t)
	_, _, err := testenv.Build(t, slot, slot.Data.FS(t.Context(), draft.Files))
	wantText(t, fmt.Sprint(err), "generators/1-gen: needs testlib.h")

	upload["files/testlib.h"] = testenv.Testlib
	in, _ := soundBeforeAndAfterExport(t, slot, upload)
	answer := testenv.Must(slot.Data.Text(t.Context(), in.Tests[1].Answer))(t)
	if got := fmt.Sprint(answer, in.report.Solutions[0].Score, in.report.Solutions[1].Score); got != "42\n100 30" {
		t.Errorf("got the answer and the scores %q", got)
	}
}

func TestAStockCheckerThatIgnoresOrderNeedsNoHeader(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	upload := files{"config.yaml": "time: 5s\nchecker_type: testlib\nchecker: uncmp", "1.in": "x", "1.out": "1 2 2"}
	wantOutcomes(t, slot, upload, map[string]string{"2 1 2": passes, "1 1 2": refused, "1 2": refused})
}
