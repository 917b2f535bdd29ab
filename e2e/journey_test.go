package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

type attempt struct {
	slug, language, path string
	verdict              result.Verdict
	shown                string
}

func attempts(t *testing.T) (all []attempt) {
	slow, broken := testenv.File(t, "slow.py", "while True: pass"), testenv.File(t, "broken.cpp", "int main() { oops }")
	for slug, right := range map[string]attempt{"ring": {language: "go", path: "reference.go"}, "robbery": {language: "python", path: "sweep.py"}} {
		all = append(all,
			attempt{slug, right.language, solution(slug, "accepted/"+right.path), result.Accepted, "Accepted"},
			attempt{slug, "c", solution(slug, "wrong_answer/lower_case.c"), result.WrongAnswer, "Wrong answer"},
			attempt{slug, "cpp", broken, result.CompileError, "Compile error"})
		if slug == "ring" { // where Python would be given 20 s
			all = append(all, attempt{slug, "c", testenv.File(t, "slow.c", "int main(void) { for (;;); }"), result.TimeLimit, "Time limit exceeded"})
		} else {
			all = append(all, attempt{slug, "python", slow, result.TimeLimit, "Time limit exceeded"})
		}
	}
	return all
}

func curl(t *testing.T, out any, args ...string) {
	t.Helper()
	body := testenv.Must(exec.Command("curl", append([]string{"--silent", "--fail", "--noproxy", "*"}, args...)...).Output())(t)
	testenv.Check(t, json.Unmarshal(body, out))
}

func children(pid int) (pids []string) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		pids = append(pids, strings.Fields(string(text))...)
	}
	return pids
}

func wantGone(t *testing.T, pids []string) {
	if len(pids) < 4 {
		t.Errorf("got the children %v, want Postgres, Redis, the site and a container", pids)
	}
	for _, pid := range pids {
		testenv.Eventually(t, "process "+pid+" to end", func() bool {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

func TestFromAFirstStartToTheLeaderboardAndThroughARestart(t *testing.T) {
	data := filepath.Join(t.TempDir(), strings.Repeat("a long 名字", 12))
	server, stranger := up(t, data, "--workers", "2")
	adminPassword := testenv.Must(server.Await(`with the password (\S+)`))(t)
	api := stranger.Site + "/api/v1"

	var token struct{ Token string }
	credentials := `{"username": "curly", "password": "` + testenv.Password + `"}`
	curl(t, new(any), api+"/users", "-d", credentials)
	curl(t, &token, api+"/tokens", "-d", credentials)
	verdicts := map[string]result.Verdict{}
	for _, a := range attempts(t) {
		var receipt testenv.Submission
		curl(t, &receipt, api+"/submissions", "-H", "Authorization: Bearer "+token.Token, "-F", "problem="+a.slug, "-F", "language="+a.language, "-F", "source=@"+a.path)
		verdicts[receipt.ID] = a.verdict
	}

	b := newBrowser(t, setup{site: stranger.Site, locale: i18n.English})
	b.open("/register")
	b.enter("张三", testenv.Password)
	for _, a := range attempts(t) {
		if b.open("/problems/" + a.slug); b.submit(a.language, read(t, a.path)) != a.shown {
			t.Errorf("%s in the browser: got %q, want %q", a.path, b.text("#verdict"), a.shown)
		} else if a.verdict == result.Accepted && b.text("#result .stars") != "★★★" {
			t.Errorf("%s has the stars %q", a.path, b.text("#result .stars"))
		}
	}

	check := func(site string) {
		for id, want := range verdicts {
			s := testenv.Must(testenv.Client{Site: site, Token: token.Token}.Await(id, "done"))(t)
			if s.Verdict != want || (s.Rating == 3 && s.Points > 0) != (want == result.Accepted) {
				t.Errorf("submission %s: got %+v, want %s", id, s, want)
			}
		}
		b.site = site
		b.open("/leaderboard")
		if got, want := b.text("tbody"), "1 curly 24 2 6 2 张三 24 2 6"; got != want || b.text("[aria-current] bdi") != "张三" {
			t.Errorf("the leaderboard reads %q, want %q", got, want)
		}
		testenv.Must(testenv.Client{Site: site}.SignIn("admin", adminPassword))(t)
	}
	check(stranger.Site)

	// One submission is in flight at Ctrl-C, and another when the process is killed outright.
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		curly := testenv.Client{Site: stranger.Site, Token: token.Token}
		id := testenv.Must(curly.Submit("robbery", "python", "import time\ntime.sleep(3)"))(t)
		verdicts[id] = result.WrongAnswer
		testenv.Must(curly.Await(id, "judging"))(t)
		pids := children(server.PID())
		if status := server.Stop(signal); signal == syscall.SIGINT && status != 0 {
			t.Errorf("after Ctrl-C the status is %d:\n%s", status, server.Output())
		}
		wantGone(t, pids)
		server, stranger = up(t, data)
		check(stranger.Site)
		if out := server.Output(); strings.Contains(out, "password") || strings.Contains(out, "building a problem") {
			t.Errorf("a second start repeats the first one's work:\n%s", out)
		}
	}
}
