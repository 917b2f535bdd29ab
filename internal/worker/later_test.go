package worker_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

const rightShell = "read a b; echo $((a + b))"

// shell is a language whose preparation lasts until the test lets it end.
type shell struct {
	t           *testing.T
	home, entry string
}

func newShell(t *testing.T, id string, later bool) shell {
	home := t.TempDir()
	testenv.Check(t, os.Chmod(home, 0o755))
	return shell{t, home, fmt.Sprintf(`
- id: %s
  name: Shell
  syntax: python
  extensions: [.sh]
  source: main.sh
  prepare_later: %t
  home: echo %s
  version: echo 1
  prepare: "until test -e $HOME_DIR/open; do sleep 0.05; done # preparing %[3]s"
  compile: cp main.sh $OUT
  run: [/bin/sh, /program/main.sh]
  self_test: %s
`, id, later, home, rightShell)}
}

func (s shell) open() { testenv.Check(s.t, os.WriteFile(s.home+"/open", nil, 0o644)) }

func (s shell) isBeingPrepared() bool {
	for _, path := range testenv.Must(filepath.Glob("/proc/[0-9]*/cmdline"))(s.t) {
		if command, _ := os.ReadFile(path); bytes.Contains(command, []byte("preparing "+s.home)) { // it may have gone
			return true
		}
	}
	return false
}

func (s shell) awaitPreparation() {
	testenv.Eventually(s.t, "a preparation to begin", s.isBeingPrepared)
}

const registered = `SELECT string_agg(id, ' ' ORDER BY position) FROM languages WHERE id <> '_answers'`

func TestLaterLanguagesFollowTheFirstBuildsOneAtATime(t *testing.T) {
	p := testenv.NewPlatform(t)
	first, second := newShell(t, "shell", true), newShell(t, "shell2", true)
	absent := strings.Replace(newShell(t, "absent", true).entry, "home: echo", "home: false &&", 1)
	run(t, p, engineWith(t, absent+first.entry+second.entry, "go", "python"), quick)
	first.awaitPreparation()
	if got := p.Query(t, `SELECT status FROM problem_versions`); got != "ready" {
		t.Errorf("a preparation began while the first problem was %s", got)
	}
	ann := testenv.Must(p.As("ann"))(t)
	wantDone(t, ann, testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t), result.Accepted)
	if got := p.Query(t, registered); got != "go python" || second.isBeingPrepared() {
		t.Errorf("during the first preparation, %q are registered, or the second has begun", got)
	}

	// The queues grow under a running job.
	first.awaitPreparation()
	slow := testenv.Must(ann.Submit("sum", "python", slowPython))(t)
	testenv.Must(ann.Await(slow, "judging"))(t)
	first.open()
	awaitQuery(t, p, registered, "go python shell")
	wantDone(t, ann, testenv.Must(ann.Submit("sum", "shell", rightShell))(t), result.Accepted)
	wantDone(t, ann, slow, result.Accepted)
	second.open()
	awaitQuery(t, p, registered, "go python shell shell2")
}

func TestAPreparationGivesItsCoreToASubmission(t *testing.T) {
	p := testenv.NewPlatform(t)
	later := newShell(t, "shell", true)
	engine := engineWith(t, later.entry, "go", "python")
	run(t, p, engine, worker.Config{Slots: 1})
	later.awaitPreparation()
	for range runtime.NumCPU() - 1 {
		testenv.Slot(t, engine)
	}
	ann := testenv.Must(p.As("ann"))(t)
	wantDone(t, ann, testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t), result.Accepted)
	later.open()
	awaitQuery(t, p, registered, "go python shell")
}

func TestAWorkerWithOnlyLaterLanguagesJudgesWhatWaitedForThem(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, quick)()
	p.Query(t, `INSERT INTO languages VALUES ('shell', 'Shell', '1', '', '.sh', 'python', false, 9)`)
	ann := testenv.Must(p.As("ann"))(t)
	id := testenv.Must(ann.Submit("sum", "shell", rightShell))(t)
	unwanted, wanted := newShell(t, "shell2", true), newShell(t, "shell", true)
	run(t, p, engineWith(t, unwanted.entry+wanted.entry), quick)
	wanted.awaitPreparation()
	if got := p.Query(t, `SELECT state, failures FROM jobs`); got != "waiting|0" {
		t.Errorf("while its language is prepared, the job is %q", got)
	}
	wanted.open()
	wantDone(t, ann, id, result.Accepted)
}

func TestAPreparedLanguageComesBackWithoutWaitingForAQuietMoment(t *testing.T) {
	p := testenv.NewPlatform(t)
	later := newShell(t, "shell", true)
	later.open()
	stop := run(t, p, engineWith(t, later.entry, "go", "python"), quick)
	awaitQuery(t, p, registered, "go python shell")
	stop()
	testenv.Check(t, os.Remove(later.home+"/open")) // so that a second preparation would never end
	p.Query(t, `UPDATE languages SET seen_at = '-infinity'`)
	ann := testenv.Must(p.As("ann"))(t)
	testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t)
	p.Query(t, `UPDATE jobs SET state = 'queued', due_at = now() + '1 day'`) // the worker is never idle
	run(t, p, engineWith(t, later.entry, "go", "python"), worker.Config{Slots: 1})
	awaitQuery(t, p, `SELECT seen_at > '-infinity' FROM languages WHERE id = 'shell'`, "t")
}

func TestABuildHasALaterLanguagePreparedForIt(t *testing.T) {
	p := testenv.NewPlatform(t)
	later := newShell(t, "shell", true)
	u := newUpload(t, p, "early", map[string]string{"submissions/accepted/sum.sh": rightShell})
	run(t, p, engineWith(t, later.entry, "go"), quick)
	u.wantWaitingFor("go", "shell")
	later.open()
	u.wantReady()
}

func TestAWorkerWhoseLaterLanguagesAllFailSaysSo(t *testing.T) {
	p := testenv.NewPlatform(t)
	broken := newShell(t, "shell", true)
	broken.open()
	engine := engineWith(t, strings.Replace(broken.entry, "a + b", "a - b", 1))
	err := worker.Run(t.Context(), engine, worker.Config{Services: p.Worker, Slots: 1, Lease: time.Second})
	if err == nil || !strings.Contains(err.Error(), "no language works") {
		t.Errorf("got %v", err)
	}
}
