package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

// upAgain does not wait for the bundled problems, as the folder has problems of its own.
func upAgain(t *testing.T, data string) (*testenv.Process, testenv.Client) {
	env := []string{"QUARRY_LANGUAGES=" + testenv.OnlyLanguages(t, "python"), "QUARRY_RATE_LIMITS=off"}
	p := start(t, env, "quarry", "up", "--data", data, "--addr", "127.0.0.1:0", "--workers", "1")
	return p, testenv.Client{Site: testenv.Must(p.Await(`Quarry is at (\S+)`))(t)}
}

// wantRun returns all that a command printed.
func wantRun(t *testing.T, env []string, wantStatus int, want string, args ...string) string {
	t.Helper()
	status, stdout, stderr := quarry(t, env, args...)
	if status != wantStatus || !strings.Contains(stdout+stderr, want) {
		t.Fatalf("%v: got status %d and %q, want %d and %q", args, status, stdout+stderr, wantStatus, want)
	}
	return stdout + stderr
}

// flow submits wrong answers, which move no board, until the function that it returns is called.
func flow(t *testing.T, c testenv.Client) (stop func()) {
	stopping, done := make(chan struct{}), make(chan error, 1)
	go func() {
		for {
			_, err := submitPython(c, "", "sum", "print(0)")
			select {
			case <-stopping:
			case <-t.Context().Done():
			case <-time.After(25 * time.Millisecond):
				if err == nil {
					continue
				}
			}
			done <- err
			return
		}
	}()
	return func() {
		close(stopping)
		testenv.Check(t, <-done)
	}
}

func TestABackupUnderLoadRestoresEveryAcknowledgedSubmission(t *testing.T) {
	origin, restored, file := t.TempDir(), filepath.Join(t.TempDir(), "new"), filepath.Join(t.TempDir(), "site.backup")
	wantRun(t, nil, 0, "Restored", "restore", backUpFixture(t, fixtures(t)[0]), "--data", origin)
	server, site := upAgain(t, origin)
	admin := testenv.Must(site.SignIn("admin", testenv.Password))(t)
	stopFlow := flow(t, testenv.Must(site.As("flood"))(t))
	openContest(t, admin, "final")

	verdicts := map[string]result.Verdict{}
	submit := func(c testenv.Client, contest, source string, verdict result.Verdict) string {
		id := testenv.Must(submitPython(c, contest, "sum", source))(t)
		verdicts[id] = verdict
		return id
	}
	for i := range 4 {
		player := testenv.Must(site.As(fmt.Sprint("player", i)))(t)
		submit(player, "", testenv.RightPython, result.Accepted)
		testenv.Check(t, player.Call(http.MethodPost, "/contests/final/entries", nil, http.StatusCreated, nil))
		submit(player, "final", "print(3)", result.WrongAnswer)
		if id := submit(player, "final", testenv.RightPython+strings.Repeat("x = 1 + 2\n", 2*i), result.Accepted); i == 1 {
			testenv.Must(admin.Await(id, "done"))(t)
		}
	}
	testenv.Must(admin.Await(submit(admin, "", "import time\ntime.sleep(1)", result.WrongAnswer), "judging"))(t)
	wantRun(t, nil, 0, "Saved", "backup", file, "--data", origin)
	stopFlow()
	if mode := testenv.Must(os.Stat(file))(t).Mode(); mode != 0o600 {
		t.Errorf("the backup has mode %v", mode)
	}
	wantRun(t, nil, 2, "a Quarry is running on", "restore", file, "--data", origin, "--force")

	// The token is from before the backup.
	settle := func(site string) (boards [][]string) {
		c := testenv.Client{Site: site, Token: admin.Token}
		for id, want := range verdicts {
			if got := testenv.Must(c.Await(id, "done"))(t); got.Verdict != want {
				t.Errorf("submission %s: got %+v, want %s", id, got, want)
			}
		}
		return [][]string{boardRows(t, c, "/leaderboard"), boardRows(t, c, "/contests/final/leaderboard")}
	}
	want := settle(site.Site)
	server.Stop(syscall.SIGTERM)
	wantRun(t, nil, 0, "Restored", "restore", file, "--data", restored)
	_, site = upAgain(t, restored)
	if got := settle(site.Site); !slices.EqualFunc(got, want, slices.Equal) || len(want[0]) < 4 || len(want[1]) != 4 {
		t.Errorf("got the boards %q, want %q", got, want)
	}
}

func TestResetPasswordLetsALockedOutAdminIn(t *testing.T) {
	p := testenv.NewPlatform(t)
	env := p.Services.Site.Env()
	old := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	p.Query(t, `UPDATE users SET disabled = true`)
	out := wantRun(t, env, 0, "Sign in as admin, with the password ", "reset-password")
	testenv.Must(p.SignIn("admin", strings.Fields(out)[7]))(t)
	testenv.Check(t, old.Call(http.MethodGet, "/me", nil, http.StatusUnauthorized, nil))
	if _, err := p.SignIn("admin", testenv.Password); err == nil {
		t.Error("the old password still works")
	}
	wantRun(t, env, 2, `there is no user "nobody"`, "reset-password", "nobody")
	wantRun(t, p.Worker.Env(), 2, "a worker's role", "reset-password")
	wantRun(t, env, 2, "holds no Quarry database", "reset-password", "--data", t.TempDir())
}

func TestPruneRemovesNothingOnADryRunOrFromANewerSchema(t *testing.T) {
	p := testenv.NewPlatform(t)
	env := p.Services.Site.Env()
	p.Query(t, `INSERT INTO blobs VALUES ('abandoned'); UPDATE blobs SET created_at = '2000-01-01'`)
	wantRun(t, env, 0, "Would remove unused files: 1 ", "prune", "--dry-run")
	p.Query(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	wantRun(t, env, 2, "from a newer Quarry", "prune")
	p.Query(t, `DELETE FROM goose_db_version WHERE version_id = 9999`)
	wantRun(t, env, 0, "Removed unused files: 1 ", "prune")
	wantRun(t, env, 0, "Removed unused files: 0 ", "prune")
}
