package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/testenv"
)

// obedient ends as the output tells it to, so that one build serves every way in which testlib can end.
// end(STATUS, TEXT) prints the text on standard error and exits.
const obedient = `import os, sys
def end(status, text):
    sys.stderr.write(text)
    sys.exit(status)
`

const (
	obedientChecker    = obedient + "exec(open(sys.argv[2]).read())\n"
	obedientInteractor = obedient + "log = open(sys.argv[2], 'w')\nexec(sys.stdin.readline())\n"
)

func ends(status int, stderr string) string { return fmt.Sprintf("end(%d, %q)", status, stderr) }

// These are what testlib 0.9.45 prints, and exits with.
var (
	quitOK = ends(0, "ok 1 number\n")
	quitWA = ends(1, "wrong answer differs\n")
	quitpi = ends(7, "points points_info=a=1 x\n")
)

func quitp(points string) string { return ends(7, "points "+points+" partly\n") }
func pc(n int) string            { return ends(n, fmt.Sprintf("partially correct (%d) partly\n", n)) }

func outcomeOf(t *testing.T, slot *judge.Slot, p *problem.Problem, orders string) string {
	t.Helper()
	source := fmt.Sprintf("print(%q, flush=True)", orders)
	r := testenv.Must(slot.Judge(t.Context(), p, judge.Submission{Language: "python", Source: []byte(source)}))(t)
	return fmt.Sprint(r.Verdict, " ", r.Score)
}

// wantOutcomes judges on the package, on its export, and on that as a judge that knows only the format would.
func wantOutcomes(t *testing.T, slot *judge.Slot, upload files, want map[string]string) {
	t.Helper()
	original := importTree(t, slot, testenv.Must(slot.Data.PutFS(testenv.Files(upload)))(t))
	testenv.Check(t, original.draft.Export(original.Problem, "slug"))
	exported := original.draft.Files
	again := importTree(t, slot, exported)
	delete(exported, "quarry.yaml")
	wrapped := importTree(t, slot, exported)
	if wrapped.Judges()[0].Protocol != problem.ICPC {
		t.Fatal("the export has no output validator")
	}
	for name, p := range map[string]*problem.Problem{"uploaded": original.Problem, "exported": again.Problem, "wrapped": wrapped.Problem} {
		for orders, want := range want {
			if got := outcomeOf(t, slot, p, orders); got != want {
				t.Errorf("%s, %.200s: got %s, want %s", name, orders, got, want)
			}
		}
	}
}

const (
	passes  = "accepted 100"
	refused = "wrong_answer 0"
	broken  = "judge_error 0"
)

func oneTest(layers ...files) files {
	others := files{"data/secret/2.in": "", "data/secret/2.ans": "", "data/secret/3.in": "", "data/secret/3.ans": ""}
	return doubling(append([]files{others}, layers...)...)
}

func withChecker(settings string) files {
	return files{"quarry.yaml": "checker: check.py\n" + settings, "check.py": obedientChecker}
}

// scoredOutOf50 makes the one test worth that.
var scoredOutOf50 = files{
	"problem.yaml": currentFormat + "type: scoring\nlimits: {time_limit: 5}", "data/secret/test_group.yaml": "max_score: 50",
}

func TestEveryEndOfATestlibCheckerInAPassFailProblem(t *testing.T) {
	t.Parallel()
	want := map[string]string{
		quitOK: passes,
		quitWA: refused,
		ends(2, "wrong output format Extra information\n"): refused,
		ends(4, "wrong output format Extra information\n"): refused,
		ends(8, "unexpected eof Unexpected end of file\n"): refused,
		ends(3, "FAIL the jury is wrong\n"):                broken,
		ends(3, "ok fine\nFAIL Opts: unused key\n"):        broken,

		quitp("0.0"): refused, quitp("0.99"): refused, quitp("30"): refused, quitpi: refused,
		quitp("1"): passes, quitp("100.0"): passes,

		// Builds for ejudge, Contester and TestSys.
		ends(5, "wrong answer x\n"): refused, ends(6, "FAIL x\n"): broken, ends(0xAC, "ok x\n"): passes,
		ends(50, "partially correct (0) x\n"): refused,

		// What the checker prints before its result, and a message of several lines, are no results.
		ends(1, "ok so far\nwrong answer x\n"):                            refused,
		ends(1, "wrong answer found:\nok \n"):                             refused,
		ends(0, "FAIL count: 0\nok x\n"):                                  passes,
		ends(0, "n=5partially correct (0) x\n"):                           refused,
		"end(0, 'x\\n' * 10**5 + 'partially correct (0) ' + 'y' * 32000)": refused,

		// Programs that only imitate testlib.
		ends(0, ""): passes, ends(1, "differs\n"): refused, ends(7, "half\n"): broken, ends(9, ""): broken,
		ends(0, "wrong answer x\n"): broken, "1 / 0": broken, "os.abort()": broken,
		ends(0, "See file to check exit message\n"): broken,
	}
	for _, n := range []int{0, 1, 2, 3, 7, 42, 50, 100} {
		want[pc(n)] = refused
	}
	wantOutcomes(t, testenv.Slot(t, testenv.Engine(t, "")), oneTest(withChecker("")), want)
}

func TestTestlibPointsFollowThePackagesScale(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	for scale, want := range map[string]map[string]string{
		"": {
			quitp("0.5"): "wrong_answer 25", quitp("1"): "accepted 50", quitp("2"): "wrong_answer 2", quitp("51"): broken,
			pc(0): refused, pc(3): "wrong_answer 1.5", pc(100): "accepted 50", pc(101): broken, quitpi: broken,
			ends(7, "checked points 1 to 5\npoints 0.0 worthless\n"):             refused,
			ends(7, "points 1 to 5\npoints 0.1 poor\n"):                          "wrong_answer 5",
			ends(7, "points 0.1 poor\nthe best has points 1\n"):                  "wrong_answer 5",
			quitp("message length exceeds 32000, the message is truncated: 0.3"): "wrong_answer 15",
			ends(7, "n=5points 0.2 x\n"):                                         "wrong_answer 10",
			ends(7, "checked points 1 to 5: points 0.2 x\n"):                     broken,
		},
		"share":            {quitp("0.5"): "wrong_answer 25", quitp("1"): "accepted 50", quitp("2"): broken},
		"percent":          {quitp("1"): "wrong_answer 0.5", quitp("2"): "wrong_answer 1", quitp("100"): "accepted 50"},
		"share-or-percent": {quitp("0.5"): "wrong_answer 25", quitp("1"): "accepted 50", quitp("2"): "wrong_answer 1", quitp("101"): broken},
		"points":           {quitp("1"): "wrong_answer 1", quitp("2"): "wrong_answer 2", pc(7): "wrong_answer 7", quitOK: "accepted 50"},
	} {
		t.Run(scale, func(t *testing.T) {
			wantOutcomes(t, slot, oneTest(scoredOutOf50, withChecker("points_scale: "+scale)), want)
		})
	}
	wantOutcomes(t, slot, oneTest(withChecker("points_scale: percent")), map[string]string{quitp("1"): refused, quitp("100"): passes})
}

func TestAPartialResultPassesNoAllOrNothingGroup(t *testing.T) {
	t.Parallel()
	groups := files{
		"problem.yaml": currentFormat + "type: scoring\nlimits: {time_limit: 5}", "data/secret/1.in": "", "data/secret/1.ans": "",
		"data/sample/1.in": "1", "data/sample/1.ans": "2",
		"data/secret/a/1.in": "1", "data/secret/a/1.ans": "2", "data/secret/a/test_group.yaml": "max_score: 40",
		"data/secret/b/1.in": "1", "data/secret/b/1.ans": "2", "data/secret/b/test_group.yaml": "max_score: 60\nscore_aggregation: min",
	}
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	wantOutcomes(t, slot, oneTest(groups, withChecker("")), map[string]string{
		quitOK: passes, quitp("0.5"): "wrong_answer 30", quitp("30"): "wrong_answer 30", pc(50): "wrong_answer 30", quitp("0"): refused,
	})
	p, _ := check(t, slot, oneTest(groups, withChecker("")), files{
		"data/secret/1.in": "", "data/secret/1.ans": "", "data/secret/2.in": "", "data/secret/2.ans": "", "data/secret/3.in": "", "data/secret/3.ans": "",
		"data/secret/a/test_group.yaml": "max_score: 40\nscore_aggregation: sum",
		"data/secret/b/test_group.yaml": "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a",
	})
	if got, want := outcomeOf(t, slot, p, quitp("0.5")), "wrong_answer 20"; got != want {
		t.Errorf("where a group needs one that is half right, got %s, want %s", got, want)
	}
}

func TestATestlibCheckerIsGivenItsOwnArgumentsAlone(t *testing.T) {
	t.Parallel()
	arguments := files{"data/secret/test_group.yaml": "output_validator_args: [case_sensitive, --group, easy, float_tolerance, '1e-6']"}
	wantOutcomes(t, testenv.Slot(t, testenv.Engine(t, "")), oneTest(arguments, withChecker("")), map[string]string{
		"end(int(sys.argv[4:] != ['--group', 'easy']), '')": passes,
	})
}

// writes has the interactor write a text for the checker, and then end.
func writes(text, end string) string { return fmt.Sprintf("log.write(%q); log.close(); %s", text, end) }

func TestATestlibInteractorAndCheckerDecideTogether(t *testing.T) {
	t.Parallel()
	both := files{"quarry.yaml": "checker: check.py\ninteractor: talk.py", "check.py": obedientChecker, "talk.py": obedientInteractor}
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	wantOutcomes(t, slot, oneTest(scoredOutOf50, both), map[string]string{
		writes(quitOK, quitOK):                "accepted 50",
		writes(quitOK, quitp("0.25")):         "wrong_answer 12.5",
		writes(quitp("0.5"), quitOK):          "wrong_answer 25",
		writes(quitp("0.5"), quitp("0.25")):   "wrong_answer 12.5",
		writes(quitp("10"), pc(50)):           "wrong_answer 10",
		writes(quitWA, quitp("0.25")):         refused,
		writes(quitOK, quitWA):                refused,
		writes(quitOK, pc(0)):                 refused,
		writes(quitOK, ends(3, "FAIL x\n")):   broken,
		writes(ends(3, "FAIL x\n"), quitOK):   broken,
		writes(ends(3, "FAIL x\n"), quitWA):   refused,
		writes(quitOK, "print('unread' * 9)"): "accepted 50",
	})
	wantOutcomes(t, slot, oneTest(both), map[string]string{writes(quitOK, quitOK): passes, writes(quitOK, quitp("0.25")): refused})
}

func TestWithNoCheckerWhatAnInteractorWritesIsTheOutput(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	alone := func(settings string) files {
		return files{"quarry.yaml": "interactor: talk.py\n" + settings, "talk.py": obedientInteractor}
	}
	tolerant := files{"data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '0.1']"}
	right, wrong, silent := writes("2", quitOK), writes("3", quitOK), writes("", quitOK)
	wantOutcomes(t, slot, oneTest(alone(""), tolerant), map[string]string{
		right: passes, writes("2.01", quitOK): passes, wrong: refused, silent: passes,
	})
	wantOutcomes(t, slot, oneTest(alone("transcript: compare")), map[string]string{right: passes, wrong: refused, silent: refused})
	wantOutcomes(t, slot, oneTest(alone("transcript: ignore")), map[string]string{wrong: passes, writes("2", quitWA): refused})
	wantOutcomes(t, slot, oneTest(alone(""), files{"data/secret/1.ans": ""}), map[string]string{wrong: broken, silent: passes})

	// A version that was built without the setting may have meant either.
	p, _ := check(t, slot, alone(""))
	p.Tests, p.Secret.Transcript = p.Tests[:1], ""
	for orders, want := range map[string]string{right: passes, silent: passes, wrong: broken} {
		if got := outcomeOf(t, slot, p, orders); got != want {
			t.Errorf("%s: got %s, want %s", orders, got, want)
		}
	}
}

func TestAnExportedTestlibInputValidatorKeepsToTheFormat(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	in := importTree(t, slot, testenv.Must(slot.Data.PutFS(testenv.Files(doubling(files{
		"testlib.h": testenv.Testlib, "data/invalid_input/nine.in": "9\n",
		"input_validators/small.cpp": "#include <testlib.h>\nint main() { registerValidation(); if (inf.readInt() > 3) quit(_fail, \"FAIL\"); }",
	}))))(t))
	testenv.Check(t, in.draft.Export(in.Problem, "slug"))
	exported := in.draft.Files
	delete(exported, "testlib.h")
	// Under another name, nothing tells Quarry that an exit status of 0 may mean a valid input.
	const folder = "input_validators/small.cpp/"
	source := testenv.Must(slot.Data.Text(t.Context(), exported[folder+"small.cpp"]))(t)
	exported[folder+"small.cpp"] = testenv.Must(slot.Data.PutText(strings.ReplaceAll(source, "testlib.h", "other.h")))(t)
	exported[folder+"other.h"] = exported[folder+"testlib.h"]
	if again := importTree(t, slot, exported); len(again.pkg.InputValidators) != 1 || len(again.pkg.InvalidInputs) != 1 {
		t.Errorf("got validators %v and invalid inputs %v", again.pkg.InputValidators, again.pkg.InvalidInputs)
	}
}

func TestACheckerThatAcceptsOrFailsOnNonsenseIsNamed(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	for checker, want := range map[string]string{
		"print(0.0)": "check.py: accepts an output of nonsense",
		"import sys; int(open(sys.argv[2]).read())": "check.py: fails on an output of nonsense",
	} {
		_, report := check(t, slot, withChecker(""), files{"check.py": checker})
		wantWarning(t, report, want)
	}
}
