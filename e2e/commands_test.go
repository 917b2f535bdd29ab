package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"quarry/internal/testenv"
)

func TestJudgeExitsByVerdictAndPrintsOneJSONValue(t *testing.T) {
	right := solution("robbery", "accepted/sweep.c")
	for _, c := range []struct {
		args            []string
		status          int
		verdict, stderr string
	}{
		{[]string{"robbery", right}, 0, "accepted", ""},
		{[]string{"../problems/robbery", testenv.File(t, "x.txt", read(t, right)), "--lang", "c"}, 0, "accepted", ""},
		{[]string{"ring", right}, 1, "wrong_answer", ""},
		{[]string{"ring", testenv.File(t, "x.go", "oops")}, 1, "compile_error", ""},
		{[]string{"rang", right}, 2, "judge_error", "nor a bundled problem"},
		{[]string{t.TempDir(), right}, 2, "judge_error", "there are no files"},
		{[]string{right, right}, 2, "judge_error", "problem.yaml: missing"},
		{[]string{"ring", "missing.c"}, 2, "judge_error", "no such file"},
		{[]string{"ring", testenv.File(t, "x.c", "")}, 2, "judge_error", "is empty"},
		{[]string{"ring", testenv.File(t, "x.txt", "x")}, 2, "judge_error", "give --lang"},
		{[]string{"ring", right, "--lang", "cobol"}, 2, "judge_error", `unknown language "cobol"`},
	} {
		status, stdout, stderr := quarry(t, nil, append([]string{"judge", "--json"}, c.args...)...)
		var report map[string]any
		if json.Unmarshal([]byte(stdout), &report) != nil || status != c.status || report["verdict"] != c.verdict || !strings.Contains(stderr, c.stderr) {
			t.Errorf("%v: got status %d, %s and %q", c.args, status, stdout, stderr)
		}
		for _, field := range []string{"compile_log", "tests", "score", "size", "par", "rating", "points"} {
			if report[field] == nil {
				t.Errorf("%v: the report has no %s", c.args, field)
			}
		}
	}
	if _, stdout, _ := quarry(t, nil, "judge", "robbery", right); !strings.Contains(stdout, "accepted ★★★  15 points") {
		t.Errorf("for people, got:\n%s", stdout)
	}
}

func TestDoctorPassesAllEightLanguagesAndGivesFixes(t *testing.T) {
	if status, stdout, _ := quarry(t, nil, "doctor"); status != 0 || strings.Count("\n"+stdout, "\nok ") != 11 {
		t.Errorf("got status %d:\n%s", status, stdout)
	}
	settings := testenv.File(t, "languages.yaml", `[{id: java, home: "false"}, {id: c, flags: -no-such-flag}]`)
	status, stdout, _ := quarry(t, []string{"QUARRY_LANGUAGES=" + settings}, "doctor")
	for _, want := range []string{"absent  Java", "Fix: sudo apt-get install default-jdk-headless", "FAILED  C ", "-no-such-flag"} {
		if status != 1 || !strings.Contains(stdout, want) {
			t.Errorf("got status %d, or no %q:\n%s", status, want, stdout)
		}
	}
}
