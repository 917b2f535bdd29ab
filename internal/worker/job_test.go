package worker_test

import (
	"testing"
	"time"

	"quarry/internal/judge"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func TestJobsThatKeepDyingTogetherAreRunApart(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 0}, "python")()
	ann := testenv.Must(p.As("ann"))(t)
	const takesASecond = "import time\ntime.sleep(0.5)\n" + testenv.RightPython // over its two tests
	ids := []string{testenv.Must(ann.Submit("sum", "python", takesASecond))(t), testenv.Must(ann.Submit("sum", "python", takesASecond))(t)}
	p.Query(t, `UPDATE jobs SET state = 'running', worker = 'gone', lease_until = now(), failures = 1`)
	p.StartWorker(t, worker.Config{Slots: 2, Lease: time.Second}, "python")
	for _, id := range ids {
		wantDone(t, ann, id, judge.Accepted)
	}
	if got := p.Query(t, `SELECT max(created_at) - min(created_at) FROM results HAVING max(created_at) - min(created_at) < '0.9 s'`); got != "" {
		t.Errorf("the verdicts came %s apart, so the two ran at once", got)
	}
}
