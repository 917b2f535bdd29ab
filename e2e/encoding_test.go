package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"quarry/internal/testenv"
)

// big5Source prints 求和. Its two characters are valid GBK too, where they mean something else.
const big5Source = "print('\xa8\x44\xa9\x4d')\n"

func TestSubmitSendsASourceInANamedEncodingAsUTF8(t *testing.T) {
	answers := map[string]string{
		"/languages":     `{"items": [{"id": "python", "extension": ".py", "online": true}]}`,
		"/problems/p":    `{"slug": "p"}`,
		"/submissions":   `{"id": "1"}`,
		"/submissions/1": `{"status": "done", "verdict": "accepted"}`,
	}
	sources := make(chan string, 10)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, _, err := r.FormFile("source"); err == nil {
			source, _ := io.ReadAll(file) // a failure shows as a wrong source
			sources <- string(source)
		}
		answer, known := answers[strings.TrimPrefix(r.URL.Path, "/api/v1")]
		if !known {
			answer = "{}"
		}
		fmt.Fprint(w, answer)
	}))
	defer site.Close()
	d := newDesk(t).with("QUARRY_URL="+site.URL, "QUARRY_TOKEN=t")
	d.write("p.py", big5Source)

	d.run(0, "submit", "p.py").warns("p.py is not Unicode, and was read as gbk", "--encoding")
	if got := <-sources; got != big5Source {
		t.Errorf("with no encoding named, the site got %q, want the file's bytes", got)
	}
	d.run(0, "submit", "p.py", "--encoding", "big5").warns("p.py was read as big5")
	if got := <-sources; got != "print('求和')\n" {
		t.Errorf("with big5 named, the site got %q, want UTF-8", got)
	}
	var failure struct{ Code string }
	d.run(2, "submit", "p.py", "--encoding", "klingon", "--json").warns("no such encoding").decode(&failure)
	if failure.Code != "usage" || len(sources) > 0 {
		t.Errorf("got the code %q after %d submissions, want usage after none", failure.Code, len(sources))
	}
}

func TestJudgeReadsASourceInANamedEncoding(t *testing.T) {
	dir := t.TempDir()
	testenv.Check(t, os.CopyFS(dir, testenv.Files(map[string]string{
		"problem.yaml":            "problem_format_version: 2025-09\nname: Say\nlimits: {time_limit: 10}",
		"statement/problem.en.md": "Say it.",
		"data/secret/1.in":        "1\n",
		"data/secret/1.ans":       "求和\n",
	})))
	source := testenv.File(t, "say.py", big5Source)
	if status, _, stderr := quarry(t, nil, "judge", dir, source); status != 1 || !strings.Contains(stderr, "gbk") {
		t.Errorf("with no encoding named, got status %d and %q; want a wrong answer in gbk", status, stderr)
	}
	if status, _, stderr := quarry(t, nil, "judge", dir, source, "--encoding", "big5"); status != 0 || !strings.Contains(stderr, "big5") {
		t.Errorf("with big5 named, got status %d and %q; want it accepted", status, stderr)
	}
}
