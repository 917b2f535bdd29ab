package chaos

import (
	"crypto/rand"
	"syscall"
	"testing"
	"time"

	"quarry/internal/testenv"
)

// killWhileSharing needs an empty queue, since only idle slots are lent.
func (r *run) killWhileSharing(t *testing.T) {
	for _, w := range r.workers {
		w.Stop(syscall.SIGTERM)
	}
	w := r.workers[0]
	restartWithSlots := func(slots string) {
		w.args[len(w.args)-1] = slots
		r.start(t, w)
	}
	restartWithSlots("2")
	long := r.probe("worker", slow)
	long.problem = manyTests
	practice := r.submit(t, long)
	testenv.Eventually(t, "the tests to be spread", func() bool { return programsRun(w.PID()) == 2 })
	spread := r.catch(t, w, "")
	w.Stop(syscall.SIGKILL)
	r.count("spreading workers killed")

	killed := time.Now()
	restartWithSlots("1")
	r.awaitTakeOver(t, spread, killed)
	urgent := entry{program: slow, user: r.players[0], problem: problems[1], contest: contests[0]}
	testenv.Eventually(t, "the practice submission to give way", func() bool {
		if ask[int](t, r.cluster, `SELECT count(*) FROM jobs`) == 1 {
			urgent.key = rand.Text()
			r.submit(t, urgent)
		}
		return ask[int](t, r.cluster, `SELECT count(*) FROM jobs WHERE worker = $1`, w.name()) == 2
	})
	w.Stop(syscall.SIGKILL)
	r.count("yielding workers killed")
	r.start(t, r.workers...)
	r.awaitVerdict(t, practice)
	r.await(t, "the contest's submission to be judged", `SELECT NOT EXISTS (SELECT FROM jobs)`)
}
