package worker_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var quick = worker.Config{Slots: 1, Lease: time.Second}

const slowPython = "import time\ntime.sleep(1.5)\n" + testenv.RightPython

func wantDone(t *testing.T, c testenv.Client, id string, want result.Verdict) testenv.Submission {
	t.Helper()
	s := testenv.Must(c.Await(id, "done"))(t)
	if s.Verdict != want {
		t.Fatalf("got %+v, want %s", s, want)
	}
	return s
}

func TestAWorkerTakesOnlyWhatItCanJudge(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 0}, "python")()
	p.StartWorker(t, quick, "c")
	ann := testenv.Must(p.As("ann"))(t)
	python := testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t)
	testenv.Eventually(t, "C to be offered", func() bool { return p.Query(t, `SELECT count(*) FROM languages WHERE id = 'c'`) == "1" })
	wantDone(t, ann, testenv.Must(ann.Submit("sum", "c", testenv.RightC))(t), result.Accepted)
	if got := p.Query(t, `SELECT queue, failures FROM jobs`); got != "python|0" {
		t.Fatalf("with no Python worker, the jobs are %q", got)
	}
	p.StartWorker(t, quick, "python")
	wantDone(t, ann, python, result.Accepted)
}

func TestALeaseIsRenewedAndAStoppedWorkerHandsItsJobBack(t *testing.T) {
	p := testenv.NewPlatform(t)
	stop := p.StartWorker(t, quick, "python")
	ann := testenv.Must(p.As("ann"))(t)
	id := testenv.Must(ann.Submit("sum", "python", slowPython))(t)
	testenv.Must(ann.Await(id, "judging"))(t)
	stop()
	if got := p.Query(t, `SELECT state, failures FROM jobs`); got != "queued|0" {
		t.Fatalf("after a stop, the job is %q", got)
	}
	// The program runs for three leases. Were the lease not renewed, the sweep would take it away for ever.
	p.StartWorker(t, quick, "python")
	wantDone(t, ann, id, result.Accepted)
}

func TestADrainingWorkerFinishesItsJob(t *testing.T) {
	p := testenv.NewPlatform(t)
	stop := p.StartWorker(t, worker.Config{Slots: 1, Drain: time.Minute}, "python")
	ann := testenv.Must(p.As("ann"))(t)
	testenv.Must(ann.Await(testenv.Must(ann.Submit("sum", "python", slowPython))(t), "judging"))(t)
	stop()
	if got := p.Query(t, `SELECT verdict FROM results`); got != "accepted" {
		t.Errorf("after the drain, the results are %q", got)
	}
}

func TestADeadWorkersJobIsTakenUpAndOneThatKillsWorkersEnds(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 0}, "python")()
	ann := testenv.Must(p.As("ann"))(t)
	orphan, killer := testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t), testenv.Must(ann.Submit("sum", "python", "#"))(t)
	p.Query(t, `UPDATE jobs SET state = 'running', worker = 'gone', lease_until = now(), failures = CASE submission_id WHEN `+killer+` THEN 4 ELSE 0 END`)
	p.StartWorker(t, quick, "python")
	wantDone(t, ann, orphan, result.Accepted)
	if s := wantDone(t, ann, killer, result.JudgeError); fmt.Sprint(s.Error) != "" {
		t.Errorf("a contestant is shown the cause %q", s.Error)
	}
	admin := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	if s := wantDone(t, admin, killer, result.JudgeError); !strings.Contains(fmt.Sprint(s.Error), "worker gone stopped answering") {
		t.Errorf("an admin is shown the cause %q", s.Error)
	}
}

func TestLostTestDataIsOurFailure(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 0}, "python")()
	p.Query(t, `DELETE FROM blob_chunks`)
	p.StartWorker(t, quick, "python")
	ann := testenv.Must(p.As("ann"))(t)
	wantDone(t, ann, testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t), result.JudgeError)
}

func TestSubmissionsAreJudgedWhileRedisIsAway(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, quick, "python")
	ann := testenv.Must(p.As("ann"))(t)
	testenv.Check(t, syscall.Kill(p.Redis.PID(), syscall.SIGSTOP))
	defer func() { testenv.Check(t, syscall.Kill(p.Redis.PID(), syscall.SIGCONT)) }()
	wantDone(t, ann, testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t), result.Accepted)
}

func TestAVerdictOutlivesAPostgresCrash(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, quick, "python")
	ann := testenv.Must(p.As("ann"))(t)
	testenv.Must(ann.Await(testenv.Must(ann.Submit("sum", "python", slowPython))(t), "judging"))(t)
	testenv.Check(t, syscall.Kill(p.Postgres.PID(), syscall.SIGQUIT)) // its way of stopping with no checkpoint
	testenv.Eventually(t, "the one result", func() bool {
		got, _ := testenv.SQL(p.Worker.DatabaseURL, `SELECT verdict, (SELECT count(*) FROM jobs) FROM results`)
		return got == "accepted|0"
	})
}

func TestAFaultyPackageFailsOnceAndLeavesTheProblemAlone(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, quick)()
	p.AddPackage(t, "sum", map[string]string{"problem.yaml": "name: \"\\0\"", "data/secret/1.in": ""})
	p.StartWorker(t, quick)
	got := p.Query(t, `SELECT status, report -> 'errors' -> 0 ->> 'file', (SELECT version_id FROM problems) FROM problem_versions WHERE number = 2`)
	if got != "failed|data/secret/1.ans|1" {
		t.Errorf("got %q", got)
	}
}
