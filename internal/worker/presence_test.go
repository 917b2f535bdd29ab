package worker_test

import (
	"context"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

// livingClaimant holds its lock until die is called. Its leases never run out.
func livingClaimant(t *testing.T, p *testenv.Platform, key store.Presence) (_ store.Claimant, die func()) {
	ctx, die := context.WithCancel(t.Context())
	held := make(chan struct{})
	go func() { _ = p.Store.KeepPresence(ctx, key, time.Second, func() { close(held) }) }()
	<-held
	return store.Claimant{Name: "other", Presence: key, Lease: time.Hour}, die
}

func TestOnlyADeadWorkersJobIsTakenBeforeItsLeaseRunsOut(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, quick, "python")()
	python := store.Ability{Queues: []string{"python"}, Languages: []string{"python"}}
	claim := func(user string, by store.Claimant) string {
		id := testenv.Must(testenv.Must(p.As(user))(t).Submit("sum", "python", testenv.RightPython))(t)
		p.Query(t, `UPDATE jobs SET state = 'queued' WHERE state = 'waiting'`)
		testenv.Must(p.Store.Claim(t.Context(), python, by))(t)
		return id
	}
	doomed, die := livingClaimant(t, p, 1)
	paused, _ := livingClaimant(t, p, 2)
	lockless := store.Claimant{Name: "other", Presence: 3, Lease: time.Hour}
	lost := claim("ann", doomed)
	claim("bob", paused)
	claim("cat", lockless)

	p.StartWorker(t, quick, "python")
	die()
	wantDone(t, testenv.Must(p.SignIn("ann", testenv.Password))(t), lost, result.Accepted)
	if got := p.Query(t, `SELECT count(*) FROM jobs WHERE worker = 'other' AND generation = 1`); got != "2" {
		t.Errorf("the living workers have %s of their 2 jobs", got)
	}
}

func TestAWorkerWhoseConnectionIsCutTakesItsLockAgain(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 1}, "python")
	const holder = `FROM pg_locks WHERE classid = 'workers'::regclass AND mode = 'ExclusiveLock' AND granted`
	first := p.Query(t, `SELECT pid `+holder)
	testenv.Must(testenv.SQL(p.Worker.DatabaseURL, `SELECT pg_terminate_backend(`+first+`)`))(t)
	awaitQuery(t, p, `SELECT count(*) `+holder+` AND pid <> `+first, "1")
}
