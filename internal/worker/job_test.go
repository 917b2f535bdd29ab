package worker_test

import (
	"syscall"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func TestJobsThatKeepDyingTogetherAreRunApartAndHoldUpNoOther(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 0}, "python")()
	ann := testenv.Must(p.As("ann"))(t)
	const takesASecond = "import time\ntime.sleep(0.5)\n" + testenv.RightPython // over its two tests
	ids := []string{testenv.Must(ann.Submit("sum", "python", takesASecond))(t), testenv.Must(ann.Submit("sum", "python", takesASecond))(t)}
	p.Query(t, `UPDATE jobs SET state = 'running', worker = 'gone', lease_until = now(), failures = 1`)
	bob := testenv.Must(p.As("bob"))(t)
	behind := testenv.Must(bob.Submit("sum", "python", testenv.RightPython))(t)
	p.Query(t, `UPDATE jobs SET due_at = now() + '0.5 s' WHERE submission_id = `+behind) // by when the sweep has taken the others back
	p.StartWorker(t, worker.Config{Slots: 2, Lease: time.Second}, "python")
	for _, id := range ids {
		wantDone(t, ann, id, result.Accepted)
	}
	wantDone(t, bob, behind, result.Accepted)
	if got := p.Query(t, `SELECT submission_id FROM results ORDER BY id DESC LIMIT 1`); got == behind {
		t.Error("the job behind them was judged last")
	}
	if got := p.Query(t, `SELECT max(created_at) - min(created_at) FROM results WHERE submission_id <> `+behind+` HAVING max(created_at) - min(created_at) < '0.9 s'`); got != "" {
		t.Errorf("the verdicts came %s apart, so the two ran at once", got)
	}
}

func TestAJobKeepsItsPlaceTheFirstTimeThatADiskFails(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 0}, "python")()
	ann := testenv.Must(p.As("ann"))(t)
	testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t)
	p.Query(t, `UPDATE jobs SET state = 'queued', due_at = '2001-01-01', sent_at = '-infinity'`)

	engine, disk := engineWith(t, "", "python"), t.TempDir()
	testenv.Check(t, syscall.Mount("quarry", disk, "tmpfs", syscall.MS_RDONLY, ""))
	t.Cleanup(func() { testenv.Check(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	engine.Data = testenv.Must(blob.Open(disk, unit.MiB))(t)
	run(t, p, engine, worker.Config{Slots: 1})
	for _, want := range []string{"2|t|0", "3|f|0"} {
		awaitQuery(t, p, `SELECT generation, due_at = '2001-01-01', failures FROM jobs`, want)
	}
}

func TestAJobOfAnUnknownKindIsLeftForANewerWorkerAndHoldsUpNoOther(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 0}, "python")()
	ann := testenv.Must(p.As("ann"))(t)
	strange := testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t)
	p.Query(t, `UPDATE jobs SET kind = 'from_a_later_release'`)
	behind := testenv.Must(ann.Submit("sum", "python", testenv.RightPython))(t)
	p.StartWorker(t, worker.Config{Slots: 1, Lease: time.Second}, "python")
	wantDone(t, ann, behind, result.Accepted)
	awaitQuery(t, p, `SELECT generation > 2, failures FROM jobs`, "t|0")

	p.Query(t, `UPDATE jobs SET kind = 'judge'`)
	wantDone(t, ann, strange, result.Accepted)
}
