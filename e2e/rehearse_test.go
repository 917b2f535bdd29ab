package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"quarry/internal/ops/rehearse"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func TestARehearsalReportsWhatHappenedAndLeavesOnlyWhatWasThere(t *testing.T) {
	p := testenv.NewPlatform(t)
	stopWorker := p.StartWorker(t, worker.Config{Slots: 1}, "python")
	ann, admin := testenv.Must(p.As("ann"))(t), testenv.Must(p.SignIn("admin", testenv.Password))(t)
	ann.Judged(t, "sum", "python", testenv.RightPython)
	count := func() string {
		var counts []string
		for table := range strings.FieldsSeq("users tokens contests participants participant_members submissions results bests jobs rehearsals") {
			counts = append(counts, "(SELECT count(*) FROM "+table+")")
		}
		return p.Query(t, "SELECT "+strings.Join(counts, ", "))
	}
	before := count()
	run := func(as testenv.Client, want int, args ...string) (r rehearse.Report) {
		t.Helper()
		env := []string{"QUARRY_URL=" + as.Site, "QUARRY_TOKEN=" + as.Token, "QUARRY_CONFIG=" + t.TempDir() + "/none"}
		status, stdout, stderr := quarry(t, env, append([]string{"rehearse", "--json", "-n", "10", "-p", "sum", "--arrival", "0s", "--burst", "1s"}, args...)...)
		if testenv.Check(t, json.Unmarshal([]byte(stdout), &r)); status != want || count() != before {
			t.Fatalf("%v: got status %d and the rows %s, want %d and %s:\n%s%s", args, status, count(), want, before, stdout, stderr)
		}
		return r
	}

	r := run(admin, 0, "--late", "2", testenv.File(t, "right.py", testenv.RightPython), testenv.File(t, "wrong.py", "print(0)"))
	if r.Connected != 10 || r.Verdicts[result.Accepted] != 5 || r.Verdicts[result.WrongAnswer] != 5 || r.Slots != 1 || r.Waits[2].Kind != rehearse.Board {
		t.Errorf("got %+v", r)
	}
	if late, all := r.WaitFor(rehearse.LateSignIn).Count, r.WaitFor(rehearse.SignIn).Count; late != 2 || all != 10 {
		t.Errorf("%d of %d signed in late, want 2 of 10", late, all)
	}
	stopWorker()
	if r := run(admin, 1, "--lang", "python", "--patience", "0s", "--generated-passwords"); r.Unjudged != r.Acknowledged || r.Acknowledged == 0 || r.SlotsNeeded != 0 {
		t.Errorf("with no worker, got %+v", r)
	}
	run(ann, 2, "--lang", "python")
	testenv.Check(t, admin.Call(http.MethodPost, "/rehearsals", map[string]any{"problem": "sum", "contestants": 3}, http.StatusCreated, nil))
	run(admin, 0, "--clean")
}

func TestARehearsalThatMayOpenTooFewFilesSaysSoBeforeItCallsTheSite(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("it asked for %s", r.URL)
	}))
	defer site.Close()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -n 256 && exec "$0" rehearse -n 100`, binary(t, "quarry"))
	cmd.Env = []string{"QUARRY_URL=" + site.URL, "QUARRY_TOKEN=token", "QUARRY_CONFIG=" + t.TempDir() + "/none"}
	out, _ := cmd.CombinedOutput()
	if got := string(out); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(got, "only 256") || !strings.Contains(got, "ulimit -n 350") {
		t.Errorf("got %v: %s", cmd.ProcessState, out)
	}
}
