package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"quarry/internal/base/logs"
	"quarry/internal/testenv"
)

// untilLimited repeats a request until it is refused as too frequent, and says how many went through.
func untilLimited(t *testing.T, send func(i int) (testenv.Reply, error)) int {
	t.Helper()
	const most = 100
	for i := range most {
		if reply := testenv.Must(send(i))(t); reply.Status == http.StatusTooManyRequests {
			if wait, _ := strconv.Atoi(reply.Header.Get("Retry-After")); wait < 1 || !bytes.Contains(reply.Body, []byte(`"too_fast"`)) {
				t.Errorf("got Retry-After %q with %s", reply.Header.Get("Retry-After"), reply.Body)
			}
			return i
		}
	}
	t.Fatalf("%d requests went through", most)
	return 0
}

func TestGuessingAtOneAccountLocksOutNeitherTheHallNorItsHolderElsewhere(t *testing.T) {
	p := testenv.NewPlatform(t)
	testenv.Must(p.As("ann"))(t)
	testenv.Must(p.As("bob"))(t)
	signIn := func(username, password, from string) (testenv.Reply, error) {
		return p.Do(http.MethodPost, "/tokens", fmt.Appendf(nil, `{"username": %q, "password": %q}`, username, password), "X-Forwarded-For", from)
	}
	// Neither a name's case, nor what a client puts before its proxy's entry, nor the host within an IPv6 network makes a new guesser.
	if n := untilLimited(t, func(i int) (testenv.Reply, error) {
		return signIn([]string{"ann", "ANN"}[i%2], "a guess", fmt.Sprintf("192.0.2.%d, 2001:db8::%d", i, i))
	}); n < 30 {
		t.Errorf("only %d tries were allowed", n)
	}
	for _, c := range [][2]string{{"bob", "2001:db8::1"}, {"ann", "192.0.2.1"}} {
		if reply := testenv.Must(signIn(c[0], testenv.Password, c[1]))(t); reply.Status != http.StatusCreated {
			t.Errorf("%s from %s: got %s", c[0], c[1], reply.Body)
		}
	}
}

func TestAGeneratedPasswordCannotBeLockedOut(t *testing.T) {
	p := testenv.NewPlatform(t)
	const form = "--b\r\nContent-Disposition: form-data; name=apply\r\n\r\ntrue\r\n" +
		"--b\r\nContent-Disposition: form-data; name=file; filename=a.csv\r\n\r\nusername\nann\r\n--b--"
	reply := testenv.Must(testenv.Must(p.SignIn("admin", testenv.Password))(t).Do(http.MethodPost, "/users/import", []byte(form), "Content-Type", "multipart/form-data; boundary=b"))(t)
	var imported struct{ Items [1]struct{ Password string } }
	testenv.Check(t, json.Unmarshal(reply.Body, &imported))
	untilLimited(t, func(int) (testenv.Reply, error) {
		return p.Do(http.MethodPost, "/tokens", []byte(`{"username": "ann", "password": "a guess"}`))
	})
	testenv.Must(p.SignIn("ann", imported.Items[0].Password))(t)
}

func TestAFloodOfSubmissionsIsRefusedButARepeatedKeyIsStillAnswered(t *testing.T) {
	p, ann := start(t, 0)
	submit := func(key int) (testenv.Reply, error) {
		return ann.Do(http.MethodPost, "/submissions", []byte(draft("sum", "python", "0")), "Idempotency-Key", fmt.Sprint(key))
	}
	if n := untilLimited(t, submit); n < 60 || p.Query(t, `SELECT count(*) FROM submissions`) != fmt.Sprint(n) {
		t.Errorf("%d were acknowledged", n)
	}
	if reply := testenv.Must(submit(0))(t); !bytes.Contains(reply.Body, []byte(`"id":"1"`)) {
		t.Errorf("the first key now gives %s", reply.Body)
	}
	testenv.Must(testenv.Must(p.As("bob"))(t).Submit("sum", "python", "0"))(t)
}

func TestMetricsNeedATokenAndTellOfTheQueue(t *testing.T) {
	t.Setenv("QUARRY_METRICS_TOKEN", "scraper")
	p, ann := start(t, 0)
	testenv.Must(ann.Submit("sum", "python", "0"))(t)
	admin := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	for token, want := range map[string]int{"": 401, "scrape": 401, ann.Token: 403, admin.Token: 200, "scraper": 200} {
		request := testenv.Must(http.NewRequest(http.MethodGet, ann.Site+"/metrics", nil))(t)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		testenv.Check(t, err)
		body := string(testenv.Must(io.ReadAll(response.Body))(t))
		response.Body.Close()
		for _, line := range []string{
			`quarry_queue_unservable{kind="practice"} 1`, "quarry_submissions_total 1", "quarry_redis_up 1",
			`quarry_http_requests_total{method="POST",route="/api/v1/submissions",status="202"} 1`,
		} {
			if response.StatusCode != want || strings.Contains(body, line+"\n") != (want == http.StatusOK) {
				t.Errorf("with the token %q: got %d, want %d and to be right about %s", token, response.StatusCode, want, line)
			}
		}
	}
}

func TestLogsTieARequestToItsSubmissionAndHoldNoSecret(t *testing.T) {
	var log testenv.Process // for its buffer, which is safe for concurrent use
	defer slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	slog.SetDefault(logs.New(&log, true))
	p, ann := start(t, 1)
	reply := testenv.Must(ann.Do(http.MethodPost, "/submissions", []byte(draft("sum", "python", testenv.RightPython))))(t)
	testenv.Eventually(t, "the worker's line", func() bool { return strings.Contains(log.Output(), `"msg":"judged","submission":1,`) })
	if want := `"submission":1,"user":"ann","problem":"sum","language":"python","request":"` + reply.Header.Get("X-Request-Id") + `"}`; !strings.Contains(log.Output(), want) {
		t.Errorf("the log lacks %s:\n%s", want, log.Output())
	}
	for _, secret := range []string{testenv.Password, ann.Token, testenv.SecretInput, "input()", p.Worker.DatabaseURL} {
		if strings.Contains(log.Output(), secret) {
			t.Errorf("the log has %q", secret)
		}
	}
}

func TestLongSourcesAreMeasuredLessOftenThanShortOnes(t *testing.T) {
	p, ann := start(t, 0)
	p.Query(t, `UPDATE problem_versions SET facts = jsonb_set(facts, '{limits,source}', '131072')`)
	measure := func(source string) (testenv.Reply, error) {
		return ann.Do(http.MethodPost, "/sizes", []byte(draft("sum", "python", source)))
	}
	long := strings.Repeat("#", 17<<10)
	if n := untilLimited(t, func(int) (testenv.Reply, error) { return measure(long) }); n < 30 {
		t.Errorf("only %d were measured", n)
	}
	if reply := testenv.Must(measure("0"))(t); reply.Status != http.StatusOK {
		t.Errorf("got %s for a short one", reply.Body)
	}
}
