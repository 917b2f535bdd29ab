package api_test

import (
	"errors"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"quarry/internal/store"
)

// Submissions, verdicts, readers and an admin all contend for one contest's rows, and a lock taken
// out of order or a change that a board misses shows here.
func TestABusyRoundLosesNothing(t *testing.T) {
	const entrants, each = 8, 10
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", nil, "a b")
	call := func(u user, method, path string, body any, want int) {
		if err := u.Call(method, path, body, want, nil); err != nil {
			t.Error(err)
		}
	}
	var senders, workers sync.WaitGroup
	for i := range entrants {
		u := s.entrant(fmt.Sprint("u", i), "r")
		senders.Go(func() {
			for n := range each {
				call(u, "POST", "/submissions", entry("r", []string{"a", "b"}[n%2]), http.StatusAccepted)
				call(u, "GET", "/contests/r/leaderboard", nil, http.StatusOK)
			}
		})
	}
	s.addVersion(s.admin, "a")
	senders.Go(func() {
		call(s.admin, "POST", "/problems/a/versions/2/publish", nil, http.StatusOK)
		call(s.admin, "POST", "/contests/r/rejudge", object{"preview": true}, http.StatusAccepted)
		call(s.admin, "PATCH", "/users/u0", object{"school": "North"}, http.StatusOK)
		call(s.admin, "POST", "/rejudges/1/apply", nil, http.StatusOK)
	})
	sent := make(chan struct{})
	for range 3 {
		workers.Go(func() {
			for last := false; ; {
				job, err := s.worker.ClaimJob(s.ctx, []string{"c"}, "w", time.Hour)
				if err == nil {
					_, err = s.worker.FinishSubmission(s.ctx, job, right)
				}
				switch {
				case err == nil:
				case !errors.Is(err, store.ErrNotFound):
					t.Error(err)
					return
				case last:
					return
				default:
					select {
					case <-sent:
						last = true
					case <-time.After(10 * time.Millisecond):
					}
				}
			}
		})
	}
	senders.Wait()
	close(sent)
	workers.Wait()

	const current = `SELECT count(*) FROM submissions s JOIN results r ON r.id = s.result_id JOIN contest_problems USING (problem_id, version_id)`
	if got := s.Query(t, current); got != fmt.Sprint(entrants*each) {
		t.Errorf("%s of %d submissions have a verdict on the contest's version", got, entrants*each)
	}
	fresh := s.stranger
	_, fresh.Client = s.StartSite(t)
	warm, cold := s.stranger.get("/contests/r/leaderboard"), fresh.get("/contests/r/leaderboard")
	if string(warm.Body) != string(cold.Body) || sumOf(warm.pick("items: solved")) != 2*entrants {
		t.Errorf("the board is\n%s and built anew\n%s", warm.Body, cold.Body)
	}
}
