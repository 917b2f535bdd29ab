package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func start(t *testing.T, slots int) (*testenv.Platform, testenv.Client) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: slots}, "python")
	return p, testenv.Must(p.As("ann"))(t)
}

func draft(problem, language, source string) string {
	text, _ := json.Marshal(map[string]string{"problem": problem, "language": language, "source": source})
	return string(text)
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	p, ann := start(t, 0)
	for _, c := range []struct {
		client      testenv.Client
		route, body string
		status      int
		detail      string
	}{
		{ann, "POST /submissions", draft("sum", "cobol", "x"), 422, `language "cobol". The languages are go, python`},
		{ann, "POST /submissions", draft("sum", "python", " \r\n"), 422, "source is empty"},
		{ann, "POST /submissions", draft("sum", "python", strings.Repeat("x", 4097)), 413, "4097 bytes, and the limit is 4 KiB"},
		{ann, "POST /submissions", draft("sum", "python", strings.Repeat("x", 4<<20)), 413, "too large"},
		{ann, "POST /submissions", draft("no\x00ne", "python", "x"), 404, "no problem"},
		{ann, "POST /submissions", draft("sum", "", "x"), 422, "language is missing"},
		{ann, "POST /submissions", `{"problem": "sum",`, 400, "not valid JSON"},
		{ann, "POST /submissions", `{"source": 7}`, 400, "source cannot be this number"},
		{ann, "POST /submissions", `{"contets": "final"}`, 400, "contets"},
		{ann, "POST /submissions", `{"problem": "sum", "language": "go", "source": "x", "contest": "final"}`, 404, `no contest "final"`},
		{p.Client, "POST /submissions", draft("sum", "python", "x"), 401, "Bearer"},
		{p.Client, "POST /users", `{"username": "ＡNN", "password": "long enough"}`, 409, "is taken"},
		{p.Client, "POST /users", `{"username": "=cmd()", "password": "long enough"}`, 422, "A username has"},
		{p.Client, "POST /users", `{"username": "bob", "password": "short"}`, 422, "8 to 256"},
		{p.Client, "POST /users", `{"username": "bob"}`, 422, "password"},
		{p.Client, "POST /users", `{"username": "bob", "password": "long enough", "role": "admin"}`, 422, "role"},
		{p.Client, "POST /users", `{"username"`, 400, "not valid JSON"},
		{p.Client, "POST /tokens", `{"username": "ann", "password": "wrong password"}`, 401, "is wrong"},
		{p.Client, "POST /tokens", `{"username": "\u0000", "password": "wrong password"}`, 401, "is wrong"},
		{p.Client, "GET /leaderboard?cursor=x", "", 422, "cursor"},
		{p.Client, "GET /leaderboard?limit=-1", "", 422, "limit"},
		{p.Client, "GET /nothing", "", 404, "nothing at this address"},
		{p.Client, "PUT /leaderboard", "", 405, "method"},
		{ann, "GET /submissions/1%20OR%201=1", "", 404, "no such submission"},
		{ann, "PATCH /users/ann", `{"role": "admin"}`, 403, "Only an admin"},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		reply := testenv.Must(c.client.Do(method, path, []byte(c.body)))(t)
		var problem struct {
			Status int
			Detail string
		}
		if json.Unmarshal(reply.Body, &problem) != nil || reply.Status != c.status || problem.Status != c.status ||
			!strings.Contains(problem.Detail, c.detail) || reply.Header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("%s %.80s: got %d %s (%s), want %d and %q", c.route, c.body, reply.Status, reply.Body, reply.Header.Get("Content-Type"), c.status, c.detail)
		}
	}
	if got := p.Query(t, `SELECT count(*) FROM submissions`); got != "0" {
		t.Errorf("%s refused submissions were stored", got)
	}
	reply := testenv.Must(ann.Do("POST", "/submissions", []byte(draft("sum", "python", "")), "Accept-Language", "zh-CN"))(t)
	if !strings.Contains(string(reply.Body), "空") {
		t.Errorf("in Chinese, got %s", reply.Body)
	}
}

func TestSecretTestsAndOthersSourcesStayHidden(t *testing.T) {
	p, ann := start(t, 1)
	s := ann.Judged(t, "sum", "python", "import sys\nline = input()\nif line == '1 2': print(3)\nelse: print(line); print(line, file=sys.stderr); exit(77)")
	if s.Verdict != result.RuntimeError || len(s.Tests) != 2 || s.Tests[0].Name != "sample/1" {
		t.Fatalf("got %+v", s)
	}
	admin, setter := testenv.Must(p.SignIn("admin", testenv.Password))(t), testenv.Must(p.As("sam"))(t)
	testenv.Check(t, admin.Call("PATCH", "/users/sam", map[string]string{"role": "setter"}, http.StatusOK, nil))
	browser := signIn(t, p, "ann")
	for _, path := range []string{"/submissions/" + s.ID, "/submissions", "/problems/sum", "/problems"} {
		seen := string(testenv.Must(ann.Do("GET", path, nil))(t).Body) + browser.get(path).body
		for _, secret := range []string{"31337", "303165", "hush", "status 77"} {
			if strings.Contains(seen, secret) {
				t.Errorf("%s shows %q", path, secret)
			}
		}
	}
	if got := testenv.Must(admin.Await(s.ID, "done"))(t).Tests[1]; got.Name != "secret/hush" || !strings.Contains(got.Output, testenv.SecretInput) {
		t.Errorf("an admin sees %+v", got)
	}
	for _, path := range []string{"/submissions/" + s.ID, "/submissions/" + s.ID + "/source"} {
		testenv.Check(t, ann.Call("GET", path, nil, http.StatusOK, nil))
		testenv.Check(t, setter.Call("GET", path, nil, http.StatusNotFound, nil))
		testenv.Check(t, p.Call("GET", path, nil, http.StatusUnauthorized, nil))
	}
	for _, path := range []string{"/submissions/" + s.ID, "/submissions/" + s.ID + "/source", "/problems/sum?from=" + s.ID} {
		if page := signIn(t, p, "sam").get(path); page.status != http.StatusNotFound {
			t.Errorf("another user gets %d for the page %s", page.status, path)
		}
	}
	testenv.Check(t, admin.Call("PATCH", "/users/admin", map[string]string{"role": "setter"}, http.StatusConflict, nil))
}

func TestBytesThatPostgresRejectsStillGetAVerdict(t *testing.T) {
	_, ann := start(t, 1)
	s := ann.Judged(t, "sum", "python", `open(1, "wb").write(b"a\0\xff")`)
	if s.Verdict != result.WrongAnswer || s.Tests[0].Output != "a\ufffd\ufffd" {
		t.Errorf("got %+v", s)
	}
	if s := ann.Judged(t, "sum", "python", "print(\x00)"); s.Verdict != result.CompileError {
		t.Errorf("a source with a NUL got %+v", s)
	}
}

func TestTheBestRatingCountsAndTheBoardPages(t *testing.T) {
	p, ann := start(t, 1)
	long := testenv.RightPython + strings.Repeat("abs(1 + 2)\n", 20)
	bob, cy := testenv.Must(p.As("bob"))(t), testenv.Must(p.As("张三"))(t)
	if s := cy.Judged(t, "sum", "python", long); s.Rating != 1 || s.Points != 7 || s.Score != 100*unit.Point || s.NextStar >= s.Size || s.NextStar <= s.Par {
		t.Errorf("a long program got %+v", s)
	}
	bob.Judged(t, "sum", "python", testenv.RightPython)
	for _, source := range []string{long, testenv.RightPython, long, "print(0)"} {
		ann.Judged(t, "sum", "python", source)
	}
	var rows []string
	for query := "?limit=2"; query != ""; {
		var page struct {
			Items []map[string]any
			Next  *string
		}
		testenv.Check(t, p.Call("GET", "/leaderboard"+query, nil, http.StatusOK, &page))
		for _, row := range page.Items {
			rows = append(rows, fmt.Sprint(row["rank"], " ", row["user"], " ", row["points"], row["solved"]))
		}
		if query = ""; page.Next != nil {
			query = "?limit=2&cursor=" + *page.Next
		}
	}
	if want := []string{"1 bob 21 1", "2 ann 21 1", "3 张三 7 1"}; !slices.Equal(rows, want) {
		t.Errorf("got %q, want %q", rows, want)
	}
}

func TestAnIdempotencyKeyMakesOneSubmission(t *testing.T) {
	p, ann := start(t, 0)
	send := func(c testenv.Client, source string) string {
		reply, err := c.Do("POST", "/submissions", []byte(draft("sum", "python", source)), "Idempotency-Key", "k")
		return fmt.Sprint(reply.Status, " ", reply.Header.Get("Location"), err)
	}
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if got := send(ann, "x"); got != "202 /api/v1/submissions/1<nil>" {
				t.Errorf("got %s", got)
			}
		})
	}
	wg.Wait()
	if other, bobs := send(ann, "y"), send(testenv.Must(p.As("bob"))(t), "x"); other != "409 <nil>" || bobs != "202 /api/v1/submissions/2<nil>" {
		t.Errorf("with another source got %s; from another user %s", other, bobs)
	}
}

func TestPendingSubmissionsAreLimited(t *testing.T) {
	p, ann := start(t, 0)
	for range 100 {
		testenv.Check(t, testenv.EmptyRedis(t.Context(), p.Worker.RedisURL)) // or the limit on the rate comes first
		testenv.Must(ann.Submit("sum", "python", "x"))(t)
	}
	if reply := testenv.Must(ann.Do("POST", "/submissions", []byte(draft("sum", "python", "x"))))(t); reply.Status != 429 ||
		reply.Header.Get("Retry-After") == "" || !strings.Contains(string(reply.Body), "too_many_pending") {
		t.Errorf("got %d %s", reply.Status, reply.Body)
	}
}

func TestSecretsAreHashedAndTokensCanBeRevoked(t *testing.T) {
	p := testenv.NewPlatform(t)
	ann := testenv.Must(p.As("ann"))(t)
	other := testenv.Must(p.SignIn("ANN", testenv.Password))(t)
	stored := p.Query(t, `SELECT password FROM users UNION ALL SELECT encode(hash, 'escape') FROM tokens`)
	if strings.Contains(stored, ann.Token) || strings.Contains(stored, testenv.Password) || !strings.HasPrefix(stored, "$argon2id$") {
		t.Errorf("the database holds %s", stored)
	}
	testenv.Check(t, testenv.Must(p.As("bob"))(t).Call("DELETE", "/tokens/1", nil, http.StatusNotFound, nil))
	testenv.Check(t, ann.Call("DELETE", "/tokens/current", nil, http.StatusNoContent, nil))
	testenv.Check(t, ann.Call("GET", "/me", nil, http.StatusUnauthorized, nil))
	testenv.Check(t, other.Call("GET", "/me", nil, http.StatusOK, nil))
}

func TestTheOpenAPIDocumentHasTheRoutes(t *testing.T) {
	var doc struct{ Paths map[string]map[string]any }
	testenv.Check(t, testenv.NewPlatform(t).Call("GET", "/openapi.json", nil, http.StatusOK, &doc))
	for _, route := range []string{"post /users", "post /tokens", "get /problems", "get /problems/{slug}", "post /submissions", "get /submissions/{id}", "get /leaderboard"} {
		if method, path, _ := strings.Cut(route, " "); doc.Paths[path][method] == nil {
			t.Errorf("%s is missing", route)
		}
	}
}
