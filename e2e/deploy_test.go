package e2e

import (
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"quarry/internal/testenv"
)

func TestAlertsAndTheDashboardUseMetricsThatTheSiteServes(t *testing.T) {
	p := testenv.NewPlatform(t)
	request := testenv.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, p.Client.Site+"/metrics", nil))(t)
	request.Header.Set("Authorization", "Bearer "+testenv.Must(p.SignIn("admin", testenv.Password))(t).Token)
	response, err := http.DefaultClient.Do(request)
	testenv.Check(t, err)
	defer response.Body.Close()
	served := testenv.Must(io.ReadAll(response.Body))(t)

	paths := slices.Concat(testenv.Must(filepath.Glob("../deploy/prometheus/*.yml"))(t), testenv.Must(filepath.Glob("../deploy/grafana/*.json"))(t))
	used := map[string]string{}
	for _, path := range paths {
		for _, name := range regexp.MustCompile(`\b(quarry|process|go)_\w+`).FindAllString(read(t, path), -1) {
			used[name] = path
		}
	}
	if len(used) == 0 {
		t.Errorf("%v name no metric", paths)
	}
	for name, path := range used {
		if !regexp.MustCompile(`(?m)^` + name + `[ {]`).Match(served) {
			t.Errorf("%s names %s, which the site does not serve (status %d)", path, name, response.StatusCode)
		}
	}
}

func TestUpNamesAGoThatIsTooOld(t *testing.T) {
	env := []string{"QUARRY_LANGUAGES=" + testenv.File(t, "languages.yaml", `[{id: go, min_version: "9.1"}]`)}
	p := start(t, env, "quarry", "up", "--data", t.TempDir(), "--addr", "127.0.0.1:0")
	const refusal = `it is go1\.\S+, and Quarry needs 9\.1 or later`
	if first := testenv.Must(p.Await(`Quarry is at|` + refusal))(t); first == "Quarry is at" || p.Wait() != 2 {
		t.Errorf("got:\n%s", p.Output())
	}
}

func TestUpRefusesAHostWithNoGo(t *testing.T) {
	env := []string{"QUARRY_LANGUAGES=" + testenv.File(t, "languages.yaml", `[{id: go, home: "false"}]`)}
	p := start(t, env, "quarry", "up", "--data", t.TempDir(), "--addr", "127.0.0.1:0")
	if first := testenv.Must(p.Await(`Quarry is at|Fix: install Go`))(t); first != "Fix: install Go" || p.Wait() != 2 {
		t.Errorf("got:\n%s", p.Output())
	}
}
