package worker_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/store"
	"quarry/internal/testenv"
	"quarry/internal/web/wire"
)

const (
	rightGo = `package main; import "fmt"; func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }`
	// agreeableC is a validator of any kind that accepts everything.
	agreeableC = "int main(void) { return 42; }"
	format     = "problem_format_version: 2025-09\nname: Sum\n"
)

// upload is a setter's version of a package with a Go solver, to which files are added.
type upload struct {
	t     *testing.T
	admin testenv.Client
	path  string
}

func newUpload(t *testing.T, p *testenv.Platform, slug string, more map[string]string) upload {
	files := map[string]string{
		"problem.yaml":                      format + "limits: {time_limit: 5}",
		"statement/problem.en.md":           "Add.",
		"data/secret/1.in":                  "1 2\n",
		"submissions/accepted/reference.go": rightGo,
	}
	maps.Copy(files, more)
	tree := blob.Tree{}
	for name, content := range files {
		tree[name] = blob.Sum([]byte(content))
		testenv.Check(t, p.Store.PutBlob(t.Context(), tree[name], strings.NewReader(content)))
	}
	_, _, err := p.Store.AddVersion(t.Context(), store.NewVersion{Slug: slug, Files: tree, AuthorID: 1, IsNew: true})
	testenv.Check(t, err)
	return upload{t, testenv.Must(p.SignIn("admin", testenv.Password))(t), "/problems/" + slug + "/versions/1"}
}

type version struct {
	Status     string
	Busy       bool
	WaitingFor []string `json:"waiting_for"`
	wire.Verification
}

func (u upload) await(what string, holds func(version) bool) (v version) {
	u.t.Helper()
	testenv.Eventually(u.t, u.path+" "+what, func() bool {
		v = version{}
		testenv.Check(u.t, u.admin.Call(http.MethodGet, u.path, nil, http.StatusOK, &v))
		return holds(v)
	})
	return v
}

func (u upload) wantWaitingFor(languages ...string) {
	u.t.Helper()
	v := u.await("to wait or end", func(v version) bool { return v.WaitingFor != nil || !v.Busy })
	if !slices.Equal(v.WaitingFor, languages) {
		u.t.Fatalf("%s: got %+v, want it to wait for %v", u.path, v, languages)
	}
}

// wantReady takes the paths of the programs that it must have skipped.
func (u upload) wantReady(skipped ...string) version {
	u.t.Helper()
	v := u.await("to end", func(v version) bool { return !v.Busy })
	var got []string
	for _, warning := range v.Warnings {
		if strings.HasPrefix(fmt.Sprint(warning.Message), "skipped") {
			got = append(got, warning.File)
		}
	}
	if v.Status != "ready" || !slices.Equal(got, skipped) {
		u.t.Fatalf("%s: got %+v, want it ready and to have skipped %v", u.path, v, skipped)
	}
	return v
}

func TestABuildWaitsForAWorkerThatCanRunItsChecker(t *testing.T) {
	p := testenv.NewPlatform(t)
	// C is not installed, and C++ is turned off.
	run(t, p, engineWith(t, "- {id: c, disabled: false, home: 'false'}", "go"), quick)
	checked := newUpload(t, p, "checked", map[string]string{"output_validator/check.c": agreeableC})
	interactive := newUpload(t, p, "interactive", map[string]string{
		"problem.yaml":              format + "type: interactive\nlimits: {time_limit: 5}",
		"data/secret/1.ans":         "3\n",
		"output_validator/talk.cpp": agreeableC,
	})
	checked.wantWaitingFor("go", "c")
	interactive.wantWaitingFor("go", "cpp")
	var overview struct{ Queue []wire.Backlog }
	testenv.Check(t, checked.admin.Call(http.MethodGet, "/overview", nil, http.StatusOK, &overview))
	if len(overview.Queue) != 1 || overview.Queue[0].Stuck != 2 {
		t.Errorf("the overview has %+v, want two builds with no worker", overview.Queue)
	}

	stop := run(t, p, engineWith(t, "", "go", "c"), quick)
	checked.wantReady()
	stop()
	testenv.Check(t, checked.admin.Call(http.MethodPost, checked.path+"/mutants", nil, http.StatusAccepted, nil))
	checked.wantWaitingFor("go", "c")
	run(t, p, engineWith(t, "", "go", "c", "cpp"), quick)
	interactive.wantReady()
	if m := checked.wantReady().Mutants; m == nil || fmt.Sprint(m.Error) != "" || m.Tried == 0 {
		t.Errorf("got the mutants %+v", m)
	}
}

func TestABuildSkipsOnlyWhatNoWorkerHasLatelyHad(t *testing.T) {
	p := testenv.NewPlatform(t)
	shell := newShell(t, "shell", false)
	shell.open()
	startAble := func() func() { return run(t, p, engineWith(t, shell.entry, "go", "c", "python"), quick) }
	stop := startAble()
	awaitQuery(t, p, `SELECT count(*) FROM builders`, "1")
	stop()
	run(t, p, engineWith(t, "", "go"), quick)
	const rust = "submissions/accepted/sum.rs"
	files := map[string]string{
		"problem.yaml":                format, // with no time limit
		"input_validators/valid.c":    agreeableC,
		"submissions/accepted/sum.py": testenv.RightPython,
		"submissions/accepted/sum.sh": rightShell,
		rust:                          "fn main() {}",
	}
	thorough := newUpload(t, p, "thorough", files)
	thorough.wantWaitingFor("go", "c", "python", "shell")
	stop = startAble()
	thorough.wantReady(rust)
	stop()

	partial := newUpload(t, p, "partial", files)
	partial.wantWaitingFor("go", "c", "python", "shell")
	p.Query(t, `UPDATE builders SET expires_at = now() WHERE 'c' = ANY (languages)`) // an hour has passed
	partial.wantReady("input_validators/valid.c", "submissions/accepted/sum.py", rust, "submissions/accepted/sum.sh")
}

func TestABuildDoesNotWaitForLanguagesThatNoOneWorkerHasTogether(t *testing.T) {
	p := testenv.NewPlatform(t)
	for i, language := range []string{"python", "c"} {
		run(t, p, engineWith(t, "", "go", language), quick)
		awaitQuery(t, p, `SELECT count(*) FROM builders`, fmt.Sprint(i+1))
	}
	newUpload(t, p, "split", map[string]string{
		"output_validator/check.c":    agreeableC,
		"submissions/accepted/sum.py": testenv.RightPython,
	}).wantReady("submissions/accepted/sum.py")
}
