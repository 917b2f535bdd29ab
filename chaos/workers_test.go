package chaos

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

const (
	takeOverLimit = 20 * time.Second
	// deathsAllowed is how many workers one submission may take with it.
	deathsAllowed = 5
	// fenced is what a worker logs when its write is refused.
	fenced = "another worker has taken the job over"
)

// claim is one worker's hold on a submission.
type claim struct {
	Submission int64
	Generation int
}

// catch leaves a worker stopped by SIGSTOP while its container runs a program for a job that it
// holds. Unless source is "", it is that program, and it has been given a test.
func (r *run) catch(t *testing.T, w *node, source string) claim {
	t.Helper()
	// A job whose row is locked may be about to be finished.
	const holding = `
		SELECT submission_id, generation FROM jobs j JOIN submissions s ON s.id = submission_id
		WHERE worker = $1 AND $2 IN ('', convert_from(source, 'UTF8')) FOR UPDATE OF j SKIP LOCKED`
	var held []claim
	busy := func() bool { return programsRun(w.PID()) > 0 && (source == "" || hasOpen(w.PID(), w.cache+"/data/")) }
	testenv.Eventually(t, w.name()+" to be running a program", func() bool {
		if !busy() {
			return false
		}
		w.signal(t, syscall.SIGSTOP)
		testenv.Eventually(t, "the worker to stop", func() bool { return state(w.PID()) == "T" })
		if held = rows[claim](t, r.cluster, holding, w.name(), source); len(held) > 0 && busy() {
			return true
		}
		w.signal(t, syscall.SIGCONT)
		return false
	})
	return held[0]
}

// awaitTakeOver times how long after a fault another worker claims the submission.
func (r *run) awaitTakeOver(t *testing.T, lost claim, since time.Time) {
	t.Helper()
	const later = `FROM history WHERE submission_id = $1 AND generation > $2 AND state = 'running'`
	r.await(t, "another worker to take the job", `SELECT EXISTS (SELECT `+later+`)`, lost.Submission, lost.Generation)
	took := ask[time.Time](t, r.cluster, `SELECT min(at) `+later, lost.Submission, lost.Generation).Sub(since)
	if took > takeOverLimit {
		t.Errorf("submission %d was taken up after %s, want at most %s", lost.Submission, took, takeOverLimit)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.takeOvers = append(r.takeOvers, took)
}

func (r *run) killWorker(t *testing.T) {
	w := r.workers[0]
	lost, killed := r.catch(t, w, ""), time.Now()
	if len(cgroupsOf(t, w.PID())) == 0 {
		t.Error("a busy worker has no cgroup that the search for leftovers would find")
	}
	w.Stop(syscall.SIGKILL)
	r.count("workers killed")
	r.start(t, w)
	r.awaitTakeOver(t, lost, killed)
}

// pauseWorker resumes the worker as soon as its successor has the job, so that the two race.
func (r *run) pauseWorker(t *testing.T) {
	w := r.workers[1]
	refused := w.prints(fenced)
	r.awaitTakeOver(t, r.catch(t, w, ""), time.Now())
	w.signal(t, syscall.SIGCONT)
	testenv.Eventually(t, "the late worker to be refused", refused)
	r.count("workers paused")
	r.awaitClaim(t, w)
}

func (r *run) cutOffWorker(t *testing.T) {
	w := r.farWorker()
	refused, missedPostgres := w.prints(fenced), w.prints("the sweep failed")
	lost, cut := r.catch(t, w, ""), time.Now()
	command(t, "ip", "link", "set", "near", "down")
	w.signal(t, syscall.SIGCONT)
	r.awaitTakeOver(t, lost, cut)
	testenv.Eventually(t, "the worker to miss Postgres", missedPostgres)
	command(t, "ip", "link", "set", "near", "up")
	testenv.Eventually(t, "the late worker to be refused", refused)
	r.count("workers cut off")
	r.awaitClaim(t, w)
}

// submitKiller plays a program that crashes its host, which the sandbox lets no real one do, by
// killing each worker that claims it.
func (r *run) submitKiller(t *testing.T) {
	id := r.submit(t, r.probe("worker", program{"python", "import time\ntime.sleep(600)\n", result.JudgeError, 0}))
	for generation, deaths := 0, 0; deaths < deathsAllowed; deaths++ {
		const claimed = `FROM jobs WHERE submission_id = $1 AND generation > $2 AND state = 'running'`
		r.await(t, "a worker to claim the killer", `SELECT EXISTS (SELECT `+claimed+`)`, id, generation)
		name := ask[string](t, r.cluster, `SELECT worker `+claimed, id, generation)
		w := r.workers[slices.IndexFunc(r.workers, func(w *node) bool { return w.name() == name })]
		lost, killed := r.catch(t, w, ""), time.Now()
		w.Stop(syscall.SIGKILL)
		r.count("workers killed by a job")
		generation = lost.Generation
		r.start(t, w)
		if deaths == 0 { // while the killer is unjudged, not even its author is held up
			r.awaitVerdict(t, r.submit(t, r.probe("worker", quick)))
		}
		r.awaitTakeOver(t, lost, killed)
	}
	r.awaitVerdict(t, id)
	if cause := ask[string](t, r.cluster, `SELECT report ->> 'error' FROM results WHERE submission_id = $1`, id); !strings.Contains(cause, "stopped answering") {
		t.Errorf("the killer's report gives the cause %q", cause)
	}
}

func (r *run) drainWorker(t *testing.T) {
	w := r.workers[2]
	held := r.catch(t, w, slow.source)
	w.signal(t, syscall.SIGTERM)
	if status := w.Stop(syscall.SIGCONT); status != 0 {
		t.Errorf("after SIGTERM the worker's status is %d", status)
	}
	if !ask[bool](t, r.cluster, `
		SELECT EXISTS (SELECT FROM results WHERE submission_id = $1) AND (SELECT max(generation) FROM history WHERE submission_id = $1) = $2`,
		held.Submission, held.Generation) {
		t.Errorf("the worker did not finish submission %d before it left", held.Submission)
	}
	if left := ask[int](t, r.cluster, `SELECT count(*) FROM jobs WHERE worker = $1`, w.name()); left > 0 {
		t.Errorf("the worker left holding %d jobs", left)
	}
	r.count("workers drained")
	r.start(t, w)
}
