package worker_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"quarry/internal/judge"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

// longTests is how many the problem "long" has.
const longTests = 150

// busySite has the problem "long", and a program for it that is slow until the test says otherwise.
type busySite struct {
	*testenv.Platform
	t      *testing.T
	engine *judge.Engine
	shell  shell
	ann    testenv.Client
}

func longPackage() map[string]string {
	files := map[string]string{"problem.yaml": "name: Long\nlimits: {time_limit: 10}"}
	for i := range longTests {
		files[fmt.Sprintf("data/secret/%03d.in", i)] = fmt.Sprintln(i, 0)
		files[fmt.Sprintf("data/secret/%03d.ans", i)] = fmt.Sprintln(i)
	}
	return files
}

func newBusySite(t *testing.T, slots int) *busySite {
	s := &busySite{Platform: testenv.NewPlatform(t), t: t, shell: newShell(t, "shell", false)}
	s.shell.open()
	s.AddPackage(t, "long", longPackage())
	s.engine = engineWith(t, s.shell.entry, "go")
	run(t, s.Platform, s.engine, worker.Config{Slots: slots})
	awaitQuery(t, s.Platform, `SELECT count(*) FROM jobs`, "0")
	s.ann = testenv.Must(s.As("ann"))(t)
	return s
}

// slow sleeps on each test. Its shell's command line shows the test's first number.
func (s *busySite) slow(seconds float64) string {
	return fmt.Sprintf(`read a b; test -e /opt/shell/hurry || sh -c "sleep %v; :" "dozing %s $a"; echo $((a + b))`,
		seconds, s.shell.home)
}

func (s *busySite) hurry() { testenv.Check(s.t, os.WriteFile(s.shell.home+"/hurry", nil, 0o644)) }

// dozing lists the tests on which the slow program is running now.
func (s *busySite) dozing() map[string]bool {
	tests := map[string]bool{}
	for _, path := range testenv.Must(filepath.Glob("/proc/[0-9]*/cmdline"))(s.t) {
		command, _ := os.ReadFile(path) // it may have gone
		if _, test, found := bytes.Cut(command, []byte("dozing "+s.shell.home+" ")); found {
			tests[string(bytes.TrimRight(test, "\x00"))] = true
		}
	}
	return tests
}

func (s *busySite) awaitDozing(atOnce int) {
	testenv.Eventually(s.t, fmt.Sprint(atOnce, " tests to run at once"), func() bool { return len(s.dozing()) >= atOnce })
}

// enter makes a contest of a problem, and enters ann.
func (s *busySite) enter(problem string, testsInOrder bool) {
	admin := testenv.Must(s.SignIn("admin", testenv.Password))(s.t)
	testenv.Check(s.t, admin.Call(http.MethodPost, "/contests", map[string]any{
		"slug": "cup", "title": "Cup", "format": "icpc", "tests_in_order": testsInOrder,
		"starts_at": time.Now().Add(-time.Minute), "ends_at": time.Now().Add(time.Hour),
		"sectors": []any{map[string]any{"name": "All", "problems": []any{map[string]any{"slug": problem}}}},
	}, http.StatusCreated, nil))
	testenv.Check(s.t, admin.Call(http.MethodPut, "/contests/cup/entries/ann", struct{}{}, http.StatusNoContent, nil))
}

func (s *busySite) submitInContest(problem, source string) string {
	var receipt testenv.Submission
	draft := map[string]string{"contest": "cup", "problem": problem, "language": "shell", "source": source}
	testenv.Check(s.t, s.ann.Call(http.MethodPost, "/submissions", draft, http.StatusAccepted, &receipt))
	return receipt.ID
}

func (s *busySite) wantJobs(want string) {
	s.t.Helper()
	if got := s.Query(s.t, `SELECT kind, state, generation FROM jobs`); got != want {
		s.t.Fatalf("the jobs are %q, want %q", got, want)
	}
}

func TestAContestSubmissionGoesBetweenTheTestsOfOtherWork(t *testing.T) {
	s := newBusySite(t, 1)
	s.enter("sum", false)
	practice := testenv.Must(s.ann.Submit("long", "shell", s.slow(0.3)))(t)
	s.awaitDozing(1)
	wantDone(t, s.ann, s.submitInContest("sum", rightShell), result.Accepted)
	s.wantJobs("judge|running|1")

	// Other practice is no more urgent, and waits its turn.
	second := testenv.Must(s.ann.Submit("sum", "shell", rightShell))(t)
	wantDone(t, s.ann, s.submitInContest("sum", "echo 0"), result.WrongAnswer)
	if got := s.Query(t, `SELECT state FROM jobs WHERE submission_id = `+second); got != "queued" {
		t.Errorf("the second practice submission is %q", got)
	}
	s.hurry()
	if done := wantDone(t, s.ann, practice, result.Accepted); len(done.Tests) != longTests {
		t.Errorf("the submission that gave way has %d tests", len(done.Tests))
	}
	wantDone(t, s.ann, second, result.Accepted)
}

func TestARecoveredJobStillGivesWay(t *testing.T) {
	s := newBusySite(t, 1)
	s.enter("sum", false)
	testenv.Must(s.ann.Submit("long", "shell", s.slow(0.3)))(t)
	s.awaitDozing(1)
	s.Query(t, `UPDATE jobs SET presence = 0`) // which nobody holds
	testenv.Must(s.Store.RecoverJobs(t.Context(), 0, 0))(t)
	awaitQuery(t, s.Platform, `SELECT state, generation, priority FROM jobs`, "running|2|0")
	wantDone(t, s.ann, s.submitInContest("sum", rightShell), result.Accepted)
	s.wantJobs("judge|running|2")
}

func TestABuildGivesTheOnlyCoreToAContestSubmission(t *testing.T) {
	s := newBusySite(t, 1)
	s.enter("sum", false)
	for range runtime.NumCPU() - 1 {
		testenv.Slot(t, s.engine)
	}
	last := testenv.Must(s.engine.Acquire(t.Context()))(t)
	files := longPackage()
	files["submissions/accepted/slow.sh"] = s.slow(0.3)
	s.AddPackage(t, "longer", files)
	// The solutions of a bundled package would not be tried.
	s.Query(t, `UPDATE problem_versions SET author_id = (SELECT min(id) FROM users) WHERE status = 'building'`)
	last.Release()
	s.awaitDozing(1)
	wantDone(t, s.ann, s.submitInContest("sum", rightShell), result.Accepted)
	s.wantJobs("build|running|1")
	s.hurry()
	awaitQuery(t, s.Platform, `SELECT string_agg(DISTINCT status, ' ') FROM problem_versions`, "ready")
}

func TestAnIdleSlotRunsTestsUntilSomeoneWantsIt(t *testing.T) {
	s := newBusySite(t, 2)
	long := testenv.Must(s.ann.Submit("long", "shell", s.slow(0.3)))(t)
	s.awaitDozing(2)
	// It is no more urgent, so only the slot that was lent can take it.
	wantDone(t, s.ann, testenv.Must(s.ann.Submit("sum", "shell", rightShell))(t), result.Accepted)
	s.wantJobs("judge|running|1")
	s.awaitDozing(2)

	// So does whoever else on the host wants a core.
	for range runtime.NumCPU() - 1 {
		testenv.Slot(t, s.engine)
	}
	s.wantJobs("judge|running|1")
	s.hurry()
	if done := wantDone(t, s.ann, long, result.Accepted); len(done.Tests) != longTests {
		t.Errorf("the spread submission has %d tests", len(done.Tests))
	}
}

func TestAContestCanHaveItsTestsRunInOrder(t *testing.T) {
	s := newBusySite(t, 2)
	s.enter("long", true)
	id := s.submitInContest("long", s.slow(0.2))
	// Spread, the first few tests would run in pairs. A look can catch one that ends and the next that begins.
	seen, looks, pairs := map[string]bool{}, 0, 0
	testenv.Eventually(t, "six tests to have run", func() bool {
		now := s.dozing()
		for test := range now {
			seen[test] = true
		}
		looks += min(len(now), 1)
		pairs += len(now) / 2
		return len(seen) >= 6
	})
	if pairs > looks/2 {
		t.Errorf("two tests were running at %d of %d looks", pairs, looks)
	}
	s.hurry()
	wantDone(t, s.ann, id, result.Accepted)
}
