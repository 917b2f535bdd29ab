package worker_test

import (
	"net/http"
	"testing"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

func TestStressKeepsAContestsTimeFactorsOff(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.AddPackage(t, "stressed", map[string]string{
		"problem.yaml":                      "limits: {time_limit: 0.2}",
		"quarry.yaml":                       "stress: small.go\ntime_factors: {python: 10}",
		"small.go":                          `package main; import "fmt"; func main() { fmt.Println(1, 1) }`,
		"data/secret/1.in":                  "3 4\n",
		"submissions/accepted/reference.go": rightGo,
	})
	p.StartWorker(t, quick, "python")
	ann := testenv.Must(p.As("ann"))(t)
	const slow = "import time\nwhile time.process_time() < 0.6: pass\n" + testenv.RightPython
	id := ann.Judged(t, "stressed", "python", slow).ID
	wantDone(t, ann, id, result.Accepted)

	// The same program, as it stands in a past contest that gave Python no more time.
	p.Query(t, `
		INSERT INTO contests (slug, title, format, starts_at, ends_at, qualify, base, open, languages, time_factors,
			full_feedback, excludes, admits, demo)
		VALUES ('past', 'Past', 'icpc', now() - interval '1 day', now(), 0, 0, true, '{}', false,
			false, '{}', '{}', false);
		INSERT INTO participants (contest_id, official) VALUES (1, true);
		UPDATE submissions SET contest_id = 1, participant_id = 1`)
	admin := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	testenv.Check(t, admin.Call(http.MethodPost, "/submissions/"+id+"/rejudge", nil, http.StatusAccepted, nil))
	awaitQuery(t, p, `SELECT verdict FROM submissions`, string(result.TimeLimit))

	testenv.Check(t, ann.Call(http.MethodPost, "/submissions/"+id+"/stress", nil, http.StatusAccepted, nil))
	awaitQuery(t, p, `SELECT count(*) FROM trials WHERE result IS NOT NULL`, "1")
	if got := p.Query(t, `SELECT result -> 'stress' ->> 'verdict' FROM trials`); got != string(result.TimeLimit) {
		t.Errorf("stress found %q, want an input on which it is too slow", got)
	}
}
