package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quarry/internal/testenv"
	"quarry/internal/worker"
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

func TestDoctorPassesEveryLanguageAndGivesFixes(t *testing.T) {
	if status, stdout, _ := quarry(t, nil, "doctor"); status != 0 || strings.Count("\n"+stdout, "\nok ") != 17 {
		t.Errorf("got status %d:\n%s", status, stdout)
	}
	settings := testenv.File(t, "languages.yaml", `[{id: java, home: "false"}, {id: c, flags: -no-such-flag},
  {id: rust, min_version: "99"}, {id: kotlin, disabled: true}, {id: dotnet, disabled: true}]`)
	status, stdout, _ := quarry(t, []string{"QUARRY_LANGUAGES=" + settings}, "doctor")
	for _, want := range []string{
		"absent  Java", "Fix: sudo apt-get install default-jdk-headless", "FAILED  C ", "-no-such-flag",
		"too old Rust", "Fix: upgrade it to 99 or later",
	} {
		if status != 1 || !strings.Contains(stdout, want) {
			t.Errorf("got status %d, or no %q:\n%s", status, want, stdout)
		}
	}
}

func TestScaffoldsVerifyAsTheyStand(t *testing.T) {
	for _, flags := range [][]string{nil, {"--puzzle"}} {
		dir := filepath.Join(t.TempDir(), "fresh")
		if status, _, stderr := quarry(t, nil, append([]string{"new", dir}, flags...)...); status != 0 {
			t.Fatalf("new %v: got status %d: %s", flags, status, stderr)
		}
		if status, stdout, stderr := quarry(t, nil, "verify", dir); status != 0 || !strings.Contains(stdout, "✓ wrong_answer/") || strings.Contains(stdout, "warning") {
			t.Errorf("verify %v: got status %d:\n%s%s", flags, status, stdout, stderr)
		}
		if status, _, stderr := quarry(t, nil, "new", dir); status != 2 || !strings.Contains(stderr, "is not empty") {
			t.Errorf("new again: got status %d: %s", status, stderr)
		}
	}
}

func TestVerifyExitsBySoundnessAndPrintsOneJSONValue(t *testing.T) {
	plain := t.TempDir()
	testenv.Check(t, os.CopyFS(plain, testenv.Files(map[string]string{
		"1.in": "1", "1.out": "1.01", "echo.go": `package main; import "fmt"; func main() { var n int; fmt.Scan(&n); fmt.Println(min(n, 9)) }`,
	})))
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{plain}, 1, "disagrees with the answer of test secret/1"},
		{[]string{plain, "--float-tolerance", "0.1", "--mutants"}, 0, `"change":"9 becomes 10"`},
		{[]string{plain, "--time-limit", "soon"}, 1, "want a number from 0.01 to 60"},
		{[]string{plain, "--tests", testenv.File(t, "tests.zip", "PK\x03\x04")}, 1, "tests.zip is not a whole zip"},
		{[]string{testenv.File(t, "p.rar", "Rar!")}, 1, "send a zip or a tar.gz"},
		{[]string{"absent"}, 2, "nor a bundled problem"},
	} {
		status, stdout, _ := quarry(t, nil, append([]string{"verify", "--json"}, c.args...)...)
		var report struct{ Sound bool }
		if json.Unmarshal([]byte(stdout), &report) != nil || status != c.status || report.Sound != (status == 0) || !strings.Contains(stdout, c.want) {
			t.Errorf("%v: got status %d and %s", c.args, status, stdout)
		}
	}
}

func TestVerifyCannotCheckWithoutTheCheckersCompiler(t *testing.T) {
	dir := t.TempDir()
	testenv.Check(t, os.CopyFS(dir, testenv.Files(needsCPP)))
	settings := testenv.File(t, "languages.yaml", `[{id: cpp, home: "false"}]`)
	status, stdout, stderr := quarry(t, []string{"QUARRY_LANGUAGES=" + settings}, "verify", dir)
	if status != 2 || !strings.Contains(stderr, "output_validator") || !strings.Contains(stderr, "not installed") {
		t.Errorf("got status %d:\n%s%s", status, stdout, stderr)
	}
}

var needsCPP = map[string]string{
	"problem.yaml":               "problem_format_version: 2025-09\nname: Any\nlimits: {time_limit: 1}",
	"statement/problem.en.md":    "Print anything.",
	"data/secret/1.in":           "1\n",
	"data/secret/1.ans":          "1\n",
	"output_validator/check.cpp": "int main() { return 42; }",
}

func TestUploadSaysWhatItsBuildIsWaitingFor(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{})
	dir := t.TempDir()
	testenv.Check(t, os.CopyFS(dir, testenv.Files(needsCPP)))
	admin := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	env := []string{"QUARRY_URL=" + admin.Site, "QUARRY_TOKEN=" + admin.Token, "LC_ALL=C"}
	upload := start(t, env, "quarry", "upload", dir, "--slug", "any")
	testenv.Must(upload.Await(`Waiting for a worker that has .*: go, cpp\.`))(t)
	p.StartWorker(t, worker.Config{}, "cpp")
	if status := upload.Wait(); status != 0 {
		t.Errorf("got status %d:\n%s", status, upload.Output())
	}
}
