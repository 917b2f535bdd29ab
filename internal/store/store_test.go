package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// fixture has a built problem, with C online, and no worker: the tests play that part.
type fixture struct {
	*testenv.Platform
	t      *testing.T
	worker *store.Store
}

func newFixture(t *testing.T) fixture {
	f := fixture{Platform: testenv.NewPlatform(t), t: t}
	f.worker = testenv.Must(store.Open(t.Context(), f.Worker.DatabaseURL))(t)
	t.Cleanup(f.worker.Close)
	testenv.Check(t, f.worker.RegisterLanguages(t.Context(), []store.Language{{ID: "c"}, {ID: "rust"}}))
	f.Query(t, `UPDATE languages SET seen_at = 'infinity' WHERE id = 'c'`)
	build := testenv.Must(f.worker.ClaimJob(t.Context(), []string{store.BuildQueue}, "w", time.Hour))(t)
	testenv.Check(t, f.worker.FinishBuild(t.Context(), build, &problem.Problem{}, result.Verification{Sound: true}))
	return f
}

func (f fixture) user(name string) int64 {
	return testenv.Must(f.Store.CreateUser(f.t.Context(), store.User{Username: name, Role: access.Contestant}, ""))(f.t).ID
}

func (f fixture) submit(user int64, language string) int64 {
	id, _, err := f.Store.CreateSubmission(f.t.Context(), store.NewSubmission{
		Language: language, Source: []byte("x"), UserID: user, ProblemID: 1, VersionID: 1,
	})
	testenv.Check(f.t, err)
	return id
}

func (f fixture) claim(lease time.Duration) store.Job {
	f.t.Helper()
	return testenv.Must(f.worker.ClaimJob(f.t.Context(), []string{"c", "rust"}, "w", lease))(f.t)
}

func (f fixture) finish(job store.Job, stars int) error {
	report := result.Report{Verdict: result.WrongAnswer}
	if stars > 0 {
		report = result.Report{Verdict: result.Accepted, Rating: stars, Points: 7 * stars}
	}
	_, err := f.worker.FinishSubmission(f.t.Context(), job, report)
	return err
}

func TestALateWorkerCannotWrite(t *testing.T) {
	f := newFixture(t)
	id := f.submit(f.user("ann"), "c")
	f.submit(f.user("bob"), "c")
	late := f.claim(-time.Second)
	if n := testenv.Must(f.worker.RecoverJobs(t.Context(), time.Hour))(t); n != 0 {
		t.Fatalf("took back %d jobs before their workers had had time to reach a new Postgres", n)
	}
	testenv.Must(f.worker.RecoverJobs(t.Context(), 0))(t)
	heir := f.claim(time.Hour)
	if heir.SubmissionID != id || heir.Failures != 1 {
		t.Fatalf("got %+v, want submission %d again, ahead of the queue", heir, id)
	}
	for name, err := range map[string]error{
		"finish": f.finish(late, 3), "renew": f.worker.RenewLease(t.Context(), late, time.Hour),
		"retry": f.worker.RetryJob(t.Context(), late, "x", 0), "release": f.worker.ReleaseJob(t.Context(), late),
	} {
		if !errors.Is(err, store.ErrLeaseLost) {
			t.Errorf("the late worker's %s: got %v, want ErrLeaseLost", name, err)
		}
	}
	testenv.Check(t, f.finish(heir, 0))
	if err := f.finish(heir, 3); !errors.Is(err, store.ErrLeaseLost) {
		t.Errorf("finishing twice: got %v", err)
	}
	if got := f.Query(t, `SELECT string_agg(verdict, ','), (SELECT count(*) FROM bests) FROM results`); got != "wrong_answer|0" {
		t.Errorf("got results and bests %q", got)
	}
}

func TestEachJobIsClaimedOnce(t *testing.T) {
	f := newFixture(t)
	for i := range 20 {
		user := f.user(fmt.Sprint("u", i))
		for range 5 {
			f.submit(user, "c")
		}
	}
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for {
				job, err := f.worker.ClaimJob(t.Context(), []string{"c"}, "w", time.Hour)
				if err == nil {
					err = f.finish(job, 1+int(job.JobID%3))
				}
				if errors.Is(err, store.ErrNotFound) {
					return
				} else if err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	wg.Wait()
	if got := f.Query(t, `SELECT count(*), count(DISTINCT submission_id), (SELECT sum(rating) FROM bests) FROM results`); got != "100|100|60" {
		t.Errorf("got results, submissions and stars %s, want 100|100|60", got)
	}
}

func TestAFloodDoesNotDelayOthers(t *testing.T) {
	f := newFixture(t)
	flooder, other := f.user("flooder"), f.user("other")
	for range 6 {
		f.submit(flooder, "c")
	}
	f.submit(other, "c")
	var order []int64
	for range 7 {
		job := f.claim(time.Hour)
		order = append(order, job.SubmissionID)
		testenv.Check(t, f.finish(job, 0))
	}
	if want := []int64{1, 2, 7, 3, 4, 5, 6}; !slices.Equal(order, want) {
		t.Errorf("judged in the order %v, want %v", order, want)
	}
}

func TestWorkForAnAbsentLanguageWaitsWithoutBlockingItsAuthor(t *testing.T) {
	f := newFixture(t)
	user := f.user("ann")
	first := f.submit(user, "rust")
	f.submit(user, "rust")
	if id := f.submit(user, "c"); f.claim(time.Hour).SubmissionID != id {
		t.Fatal("the C submission is not the one to be judged")
	}
	testenv.Check(t, f.worker.MarkOnline(t.Context(), []string{"rust"}))
	if tickets := testenv.Must(f.worker.AdmitWaiting(t.Context()))(t); len(tickets) != 1 || f.claim(time.Hour).SubmissionID != first {
		t.Errorf("once Rust is back, got the tickets %v", tickets)
	}
}

func TestTheOrderOfVerdictsDoesNotChangeTheBoard(t *testing.T) {
	f := newFixture(t)
	for i, stars := range [][2]int{{2, 2}, {3, 1}, {1, 3}, {2, 0}} {
		for _, reversed := range []bool{false, true} {
			user := f.user(fmt.Sprint(i, reversed))
			ids := [2]int64{f.submit(user, "c"), f.submit(user, "c")}
			jobs, order := [2]store.Job{f.claim(time.Hour), f.claim(time.Hour)}, []int{0, 1}
			if reversed {
				slices.Reverse(order)
			}
			for _, n := range order {
				testenv.Check(t, f.finish(jobs[n], stars[n]))
			}
			best := max(stars[0], stars[1])
			got := f.Query(t, fmt.Sprintf(`SELECT points, s.id FROM bests b JOIN submissions s ON created_at = submitted_at WHERE b.user_id = %d`, user))
			if want := fmt.Sprintf("%d|%d", 7*best, ids[slices.Index(stars[:], best)]); got != want {
				t.Errorf("stars %v, reversed %v: got points and submission %s, want %s", stars, reversed, got, want)
			}
		}
	}
}

func TestBlobsComeBackWhole(t *testing.T) {
	f := newFixture(t)
	for _, size := range []int{0, 1, 1 << 20, 5<<19 + 1} {
		content := make([]byte, size)
		testenv.Must(rand.NewChaCha8([32]byte{}).Read(content[:size/2]))(t)
		var got bytes.Buffer
		for range 2 {
			testenv.Check(t, f.worker.PutBlob(t.Context(), blob.Sum(content), bytes.NewReader(content)))
		}
		testenv.Check(t, f.worker.FetchBlob(t.Context(), blob.Sum(content), &got))
		if !bytes.Equal(got.Bytes(), content) {
			t.Errorf("stored %d bytes, and got %d other ones", size, got.Len())
		}
	}
}

func TestWorkersCannotReadAccountsOrRewriteHistory(t *testing.T) {
	p := testenv.NewPlatform(t)
	for _, statement := range []string{
		`SELECT password FROM users`, `SELECT hash FROM tokens`, `UPDATE users SET role = 'admin'`,
		`UPDATE submissions SET source = ''`, `DELETE FROM results`, `DELETE FROM blobs`,
	} {
		if out, _ := testenv.SQL(p.Worker.DatabaseURL, statement); !strings.Contains(out, "permission denied") {
			t.Errorf("%s: got %q", statement, out)
		}
	}
}

func TestMigratingAtOnceIsSafeAndANewerSchemaIsRefused(t *testing.T) {
	url := testenv.Services(t).Site.DatabaseURL
	s := testenv.Must(store.Open(t.Context(), url))(t)
	defer s.Close()
	if err := s.CheckSchema(t.Context()); !errors.Is(err, store.ErrSchemaBehind) {
		t.Errorf("on an empty database, got %v", err)
	}
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			if err := s.Migrate(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	testenv.Must(testenv.SQL(url, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`))(t)
	if err := s.Migrate(t.Context()); err == nil || !strings.Contains(err.Error(), "upgrade this binary") {
		t.Errorf("on a newer schema, got %v", err)
	}
}
