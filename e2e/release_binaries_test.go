//go:build release

package e2e

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"quarry/internal/testenv"
)

// The tests with the tag "release" run the release's own binaries, which `make test-release` builds.

var writeRelease = flag.Bool("write-release", false, "only write the files in "+filepath.Dir(releaseBackup))

// startRelease turns off the languages that neither the tests nor the bundled problems' builds need.
func startRelease(t *testing.T, env []string, name string, args ...string) *testenv.Process {
	var languages strings.Builder
	for _, id := range []string{"java", "csharp", "javascript", "rust"} {
		fmt.Fprintf(&languages, "- {id: %s, disabled: true}\n", id)
	}
	env = append(env,
		"QUARRY_LANGUAGES="+testenv.File(t, "languages.yaml", languages.String()),
		"QUARRY_ADMIN_PASSWORD="+testenv.Password,
		"QUARRY_ADDR=127.0.0.1:0")
	return start(t, env, "release/"+name, args...)
}

func newOldSite(t *testing.T, server *testenv.Process) oldSite {
	r := &record{Tokens: map[string]string{}, IDs: map[string]string{}}
	return oldSite{t: t, url: testenv.Must(server.Await(`Quarry is at (\S+)`))(t), record: r}
}

func stop(t *testing.T, p *testenv.Process) {
	if status := p.Stop(syscall.SIGTERM); status != 0 {
		t.Fatalf("after SIGTERM the status is %d:\n%s", status, p.Output())
	}
}

func TestTheReleasesDataFolderAndClientWork(t *testing.T) {
	if *writeRelease {
		writeReleaseFixture(t)
		return
	}
	data := t.TempDir()
	server := startRelease(t, nil, "quarry", "up", "--data", data, "--workers", "1")
	testenv.Must(server.Await(`Ready for submissions`))(t)
	s := newOldSite(t, server)
	s.playOnRelease()
	stop(t, server)

	server = startRelease(t, nil, "quarry", "up", "--data", data, "--workers", "0")
	s.url = testenv.Must(server.Await(`Quarry is at (\S+)`))(t)
	s.queueOnRelease()
	s.keepAnswers()
	s.queueBuildsOnRelease()
	stop(t, server)

	// With no slot the jobs stay queued, so the answers can be compared.
	server, site := up(t, data, "--workers", "0")
	s.url = site.Site
	s.checkAnswers()
	stop(t, server)

	_, site = up(t, data, "--workers", "1")
	s.url = site.Site
	s.checkQueuedJobs()
	s.checkThatWorkGoesOn()
	useTheReleasesClient(t, site.Site)
}

func useTheReleasesClient(t *testing.T, site string) {
	t.Setenv("QUARRY_TEST_BIN", filepath.Dir(binary(t, "release/quarry"))) // which is where a desk finds its client
	bob := newDesk(t)
	bob.login(site, "bob")
	bob.run(0, "problems").says("sum", "ring", "tutorial1")
	bob.run(0, "problems", "--contest", "live").says("vault")
	bob.run(0, "get", "sum", "--lang", "python")
	if got := bob.files(); len(got) < 3 {
		t.Errorf("`quarry get` wrote only %q", got)
	}
	bob.write("sum/sum.py", "print(3)")
	bob.run(0, "submit", "sum/sum.py", "--run")
	bob.run(1, "submit", "sum/sum.py").says("Wrong answer")
	bob.write("sum/sum.py", testenv.RightPython)
	bob.run(0, "submit", "sum/sum.py").says("Accepted")
	bob.run(0, "get", "twice", "--contest", "hunt", "--lang", "python")
	bob.write("twice/twice.py", "def Puzzle(n):\n    return n + 1\n")
	bob.run(1, "submit", "twice/twice.py").says("Wrong answer")
	bob.write("twice/twice.py", fixturePuzzleSolution)
	bob.run(0, "submit", "twice/twice.py").says("Accepted", "★★★")
	bob.run(0, "board").says("ann", "bob")
	bob.run(0, "board", "live").says("张安", "bob", "eve")
	bob.run(0, "board", "heat2").says("100", "30")
	bob.run(0, "board", "hunt").says("★★★")

	sam := newDesk(t)
	sam.login(site, "sam")
	for name, text := range stressableSum() {
		if strings.Contains(name, "/") {
			sam.write(name, text)
		}
	}
	sam.run(0, "upload", "sum", "--slug", "fresh", "--publish").says("accepted/sum.py", "licence")
	bob.run(0, "problems").says("fresh")
	sam.write("sum/submissions/accepted/three.py", "print(3)\n")
	sam.run(1, "upload", "sum", "--slug", "fresh").says("three.py")
	sam.run(0, "logout").says("Signed out")
}

// writeReleaseFixture has the release's site, worker and `quarry backup` make what the tests without the tag read.
func writeReleaseFixture(t *testing.T) {
	services := testenv.Services(t)
	s := newOldSite(t, startRelease(t, services.Site.Env(), "quarry-web"))
	s.do("stranger", "GET /site", nil) // it answers once it has added the bundled problems
	// This is the one change that the release does not make itself. Built, the bundled problems
	// would take megabytes, and unbuilt they would take a minute of every test.
	testenv.Must(testenv.SQL(services.Site.DatabaseURL,
		`DELETE FROM jobs; DELETE FROM problem_versions; DELETE FROM problems; DELETE FROM blobs`))(t)

	worker := startRelease(t, services.Worker.Env(), "quarry-worker")
	s.playOnRelease()
	stop(t, worker)
	s.queueOnRelease()
	s.queueBuildsOnRelease()
	s.keepAnswers()
	s.keep("en", "admin", "/overview", "/contests", "/problems?own=true")
	s.keep("en", "ann", "/problems")
	s.keep("zh", "sam", "/problems/late/versions/1", "/problems/parts/versions/1")
	// Some of those requests are audited, so the log is read after them here, and before them when they are repeated.
	s.Answers = slices.Insert(s.Answers, 0, s.ask("admin", "en", "/audit?limit=100"))

	testenv.Check(t, os.MkdirAll(filepath.Dir(releaseBackup), 0o755))
	backup := startRelease(t, services.Site.Env(), "quarry", "backup", releaseBackup)
	if backup.Wait() != 0 {
		t.Fatal(backup.Output())
	}
	testenv.Check(t, os.Chmod(releaseBackup, 0o644))
	testenv.Check(t, os.WriteFile(releaseRecord, s.encode(t), 0o644))
	var document bytes.Buffer
	testenv.Check(t, json.Indent(&document, testenv.Must(s.as("stranger").Do(http.MethodGet, "/openapi.json", nil))(t).Body, "", " "))
	testenv.Check(t, os.WriteFile(releaseOpenAPI, document.Bytes(), 0o644))
}

// encode gives each answer a line.
func (r *record) encode(t *testing.T) []byte {
	text := testenv.Must(json.Marshal(r))(t)
	return append(bytes.ReplaceAll(text, []byte(`{"reader":`), []byte("\n"+`{"reader":`)), '\n')
}
