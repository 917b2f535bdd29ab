package chaos

import (
	"strings"
	"testing"

	"quarry/internal/result"
)

func (r *run) checkVerdicts(t *testing.T) {
	type stored struct {
		ID      int64
		Key     string
		Verdict result.Verdict // the one that counts
		Results int
	}
	all := map[int64]stored{}
	for _, s := range rows[stored](t, r.cluster, `
		SELECT id, idempotency_key, coalesce(verdict, ''), (SELECT count(*) FROM results WHERE submission_id = s.id) FROM submissions s`) {
		all[s.ID] = s
	}
	ledger := r.acknowledged()
	for _, e := range ledger {
		if want := (stored{e.id, e.key, e.verdict, 1}); all[e.id] != want {
			t.Errorf("got %+v, want %+v, for\n%s", all[e.id], want, e.source)
		}
	}
	// Every try was repeated until it was acknowledged, so any other row is a duplicate.
	if len(all) != len(ledger) || len(ledger) < r.submissions {
		t.Errorf("%d are stored and %d were acknowledged, want the same number and at least %d", len(all), len(ledger), r.submissions)
	}
}

// checkFailures looks for outages and bad disks that brought a job closer to a judge error.
func (r *run) checkFailures(t *testing.T) {
	type failure struct {
		Submission int64
		Cause      string
	}
	failures := rows[failure](t, r.cluster, `SELECT DISTINCT submission_id, last_failure FROM history WHERE failures > 0`)
	if len(failures) == 0 {
		t.Error("the history has no lost worker")
	}
	for _, f := range failures {
		if !strings.HasSuffix(f.Cause, "stopped answering") {
			t.Errorf("submission %d was charged with: %s", f.Submission, f.Cause)
		}
	}
}

func (r *run) checkNewerSchema(t *testing.T) {
	r.exec(t, `INSERT INTO goose_db_version (version_id, is_applied) SELECT max(version_id) + 1, true FROM goose_db_version`)
	site := *r.sites[0]
	site.args = []string{site.args[0], "--addr", "127.0.0.1:0"}
	for _, n := range []*node{&site, r.workers[0]} {
		p := r.launch(t, n)
		if _, err := p.Await("from a newer Quarry"); err != nil || p.Wait() == 0 {
			t.Errorf("%s did not fail on a newer schema:\n%s", n.args[0], p.Output())
		}
	}
}
