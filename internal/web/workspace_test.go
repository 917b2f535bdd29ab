package web_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/settings"
	"quarry/internal/result"
	"quarry/internal/site/trials"
	"quarry/internal/testenv"
	"quarry/internal/web/wire"
	"quarry/internal/worker"
)

// follow opens a submission's stream. Each call of the result waits for the first step that is wanted,
// and returns all the steps up to it.
func follow(t *testing.T, c testenv.Client, id string) func(wanted func(wire.Step) bool) []wire.Step {
	request := testenv.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, c.Site+"/api/v1/submissions/"+id+"/events", nil))(t)
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := (&http.Client{Timeout: 3 * time.Minute}).Do(request)
	testenv.Check(t, err)
	t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(wanted func(wire.Step) bool) (steps []wire.Step) {
		t.Helper()
		for lines.Scan() {
			var step wire.Step
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && json.Unmarshal([]byte(data), &step) == nil && step.Status != "" {
				if steps = append(steps, step); wanted(step) {
					return steps
				}
			}
		}
		t.Fatalf("the stream ended after %+v (%v)", steps, lines.Err())
		return nil
	}
}

func isDone(s wire.Step) bool { return s.Status == wire.Done }

const dawdler = "import time\ntime.sleep(.4)\n" + testenv.RightPython

func TestAnySiteStreamsTheQueueAndTheTestsAndCatchesUp(t *testing.T) {
	p, ann := start(t, 0)
	testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t)
	id := testenv.Must(ann.Submit("sum", "python", dawdler))(t)
	_, other := p.StartSite(t)
	other.Token = ann.Token
	until := follow(t, other, id)
	until(func(s wire.Step) bool { return s.Place == 2 && s.Text == "Queued: number 2 in line" })
	p.StartWorker(t, worker.Config{Slots: 1}, "python")
	until(func(s wire.Step) bool { return s.Done == 1 && s.Total == 2 })
	until(isDone)
	if steps := follow(t, ann, id)(isDone); len(steps) != 1 {
		t.Errorf("after the end, got %+v", steps)
	}
	testenv.Check(t, testenv.Must(p.As("bob"))(t).Call(http.MethodGet, "/submissions/"+id+"/events", nil, http.StatusNotFound, nil))
}

func TestAStreamEndsWithNoWordFromRedis(t *testing.T) {
	p, ann := start(t, 0)
	until := follow(t, ann, testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t))
	p.StartWorker(t, worker.Config{Slots: 1, Services: settings.Services{DatabaseURL: p.Worker.DatabaseURL, RedisURL: "unix://" + t.TempDir() + "/none"}}, "python")
	if steps := until(isDone); slices.ContainsFunc(steps, func(s wire.Step) bool { return s.Stage != "" }) {
		t.Errorf("the worker was heard: %+v", steps)
	}
}

func TestInAContestAStreamDoesNotCountSecretTests(t *testing.T) {
	p, ann := start(t, 1)
	testenv.Check(t, testenv.Must(p.SignIn("admin", testenv.Password))(t).Call(http.MethodPost, "/contests", map[string]any{
		"slug": "c", "title": "C", "format": "icpc", "starts_at": time.Now().Add(-time.Hour), "ends_at": time.Now().Add(time.Hour),
		"sectors": []any{map[string]any{"problems": []any{map[string]string{"slug": "sum"}}}},
	}, http.StatusCreated, nil))
	testenv.Check(t, ann.Call(http.MethodPost, "/contests/c/entries", nil, http.StatusCreated, nil))
	var receipt testenv.Submission
	body := map[string]string{"problem": "sum", "contest": "c", "language": "python", "source": dawdler}
	testenv.Check(t, ann.Call(http.MethodPost, "/submissions", body, http.StatusAccepted, &receipt))
	steps := follow(t, ann, receipt.ID)(isDone)
	if slices.ContainsFunc(steps, func(s wire.Step) bool { return s.Done+s.Total > 0 }) || !slices.ContainsFunc(steps, func(s wire.Step) bool { return s.Stage == "testing" }) {
		t.Errorf("got %+v", steps)
	}
}

func run(t *testing.T, c testenv.Client, language, source string, own *wire.OwnTest) wire.Tryout {
	return runOn(t, c, "sum", language, source, own)
}

func runOn(t *testing.T, c testenv.Client, slug, language, source string, own *wire.OwnTest) wire.Tryout {
	var r struct {
		ID     string
		Result *wire.Tryout
	}
	testenv.Check(t, c.Call(http.MethodPost, "/runs", map[string]any{"problem": slug, "language": language, "source": source, "test": own}, http.StatusAccepted, &r))
	testenv.Eventually(t, "a run", func() bool {
		testenv.Check(t, c.Call(http.MethodGet, "/runs/"+r.ID, nil, http.StatusOK, &r))
		return r.Result != nil
	})
	return *r.Result
}

func TestARunShowsOutputOnSamplesOrOwnInputAndCountsForNothing(t *testing.T) {
	p, ann := start(t, 1)
	const chatty = "import sys\nprint('hm', file=sys.stderr)\n" + testenv.RightPython
	for _, c := range []struct {
		source string
		own    *wire.OwnTest
		want   string
	}{
		{chatty, nil, `accepted "1 2\n" "3\n" "3\n" "hm\n"`},
		{"print(4)", nil, `wrong_answer "1 2\n" "3\n" "4\n" ""`},
		{chatty, &wire.OwnTest{Input: "5 6\r\n"}, ` "5 6\n" "" "11\n" "hm\n"`},
		{chatty, &wire.OwnTest{Input: "5 6", Expected: " 11"}, `accepted "5 6\n" " 11\n" "11\n" "hm\n"`},
		{chatty, &wire.OwnTest{Input: "5 6", Expected: "12"}, `wrong_answer "5 6\n" "12\n" "11\n" "hm\n"`},
		{"print(chr(0)); exit(3)", &wire.OwnTest{Input: "\x00"}, `runtime_error "�\n" "" "�\n" ""`},
	} {
		tests := run(t, ann, "python", c.source, c.own).Tests
		if got := tests[0]; len(tests) != 1 || fmt.Sprintf("%s %q %q %q %q", got.Verdict, got.Input, got.Expected, got.Output, got.Stderr) != c.want {
			t.Errorf("%q on %+v: got %+v, want %s", c.source, c.own, tests, c.want)
		}
	}
	if got := run(t, ann, "python", "def", nil); got.Compiled || !strings.Contains(got.CompileLog, "SyntaxError") {
		t.Errorf("got %+v", got)
	}
	if got := p.Query(t, `SELECT (SELECT count(*) FROM submissions), count(*), max(id) FROM trials`); got != "0|5|7" {
		t.Errorf("submissions, kept runs and the last run are %s", got)
	}
	testenv.Check(t, testenv.Must(p.As("bob"))(t).Call(http.MethodGet, "/runs/7", nil, http.StatusNotFound, nil))
	huge := map[string]any{"problem": "sum", "language": "python", "source": "0", "test": wire.OwnTest{Input: strings.Repeat("1", int(trials.MaxOwnTest)+1)}}
	testenv.Check(t, ann.Call(http.MethodPost, "/runs", huge, http.StatusRequestEntityTooLarge, nil))
}

func TestEveryStarterRuns(t *testing.T) {
	p := testenv.NewPlatform(t)
	languages := []string{"go", "c", "cpp", "java", "csharp", "python", "javascript", "rust", "pascal", "kotlin"}
	p.AddPackage(t, "files", map[string]string{
		"problem.yaml": "limits: {time_limit: 10}", "quarry.yaml": "files: {input: 数.in, output: n.out}", "data/secret/1.in": "1", "data/secret/1.ans": "1",
	})
	p.StartWorker(t, worker.Config{Slots: 1}, languages...)
	testenv.Eventually(t, "the rarer languages to be ready", func() bool {
		return p.Query(t, `SELECT count(*) FROM languages WHERE id <> '_answers'`) == fmt.Sprint(len(languages))
	})
	ann := testenv.Must(p.As("ann"))(t)
	for _, slug := range []string{"sum", "files"} {
		var problem struct{ Starters map[string]string }
		testenv.Check(t, ann.Call(http.MethodGet, "/problems/"+slug, nil, http.StatusOK, &problem))
		for _, id := range languages {
			got := runOn(t, ann, slug, id, problem.Starters[id], &wire.OwnTest{Input: "41 2", Expected: "41"})
			if got.CompileLog != "" || got.Tests[0].Verdict != result.Accepted {
				t.Errorf("%s in %s: got %+v", slug, id, got)
			}
		}
	}
}

func TestProblemsAreFilteredAndAProfileShowsWhatTheBoardCounts(t *testing.T) {
	p, ann := start(t, 1)
	bob := testenv.Must(p.As("bob"))(t)
	ann.Judged(t, "sum", "python", testenv.RightPython)
	for query, want := range map[string][2]int{
		"": {1, 1}, "search=SU": {1, 1}, "search=求": {1, 1}, "search=%25": {0, 0}, "search=zh": {0, 0}, "search=%00": {0, 0},
		"kind=classic": {1, 1}, "kind=puzzle": {0, 0}, "solved=true": {1, 0}, "solved=false": {0, 1},
	} {
		for i, c := range []testenv.Client{ann, bob} {
			var list struct{ Items []any }
			if testenv.Check(t, c.Call(http.MethodGet, "/problems?"+query, nil, http.StatusOK, &list)); len(list.Items) != want[i] {
				t.Errorf("%q for reader %d: got %d problems, want %d", query, i, len(list.Items), want[i])
			}
		}
	}
	profile := func(name string) string {
		var got struct {
			Rank, Points int
			Problems     []struct{ Slug string }
		}
		testenv.Check(t, p.Call(http.MethodGet, "/users/"+name, nil, http.StatusOK, &got))
		return fmt.Sprint(got)
	}
	if got := profile("ANN") + profile("bob"); got != "{1 21 [{sum}]}{0 0 []}" {
		t.Errorf("got %s", got)
	}
	p.Query(t, `UPDATE problems SET public = false; UPDATE catalogue SET revision = revision + 1`)
	if got := profile("ann"); got != "{0 0 []}" {
		t.Errorf("with the problem private, got %s", got)
	}
}

func TestChangingAPasswordNeedsTheOldAndRevokesTokens(t *testing.T) {
	ann := testenv.Must(testenv.NewPlatform(t).As("ann"))(t)
	for _, c := range []struct {
		old, password string
		status        int
	}{
		{"a guess", "long enough", http.StatusForbidden}, {testenv.Password, "short", http.StatusUnprocessableEntity},
		{testenv.Password, "long enough", http.StatusNoContent}, {"long enough", "longer still", http.StatusUnauthorized},
	} {
		testenv.Check(t, ann.Call(http.MethodPut, "/me/password", map[string]string{"old_password": c.old, "password": c.password}, c.status, nil))
	}
	testenv.Must(ann.SignIn("ann", "long enough"))(t)
}
