package api_test

import (
	"strconv"
	"strings"
	"testing"
	"time"
)

func sumOf(numbers string) (sum int) {
	for text := range strings.SplitSeq(numbers, "; ") {
		n, _ := strconv.Atoi(text) // what is not one counts for nothing
		sum += n
	}
	return sum
}

func TestTheOverviewShowsTheQueueAndWhatWorkersDo(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann := s.entrant("ann", "r")
	ann.submit("", "sum")
	running := ann.submit("r", "a")
	ann.submit("r", "a")
	ann.submit("r", "a")
	s.Query(t, `UPDATE jobs SET created_at = now() - interval '1 hour'`)
	_, err := s.worker.ClaimJob(s.ctx, []string{"c"}, "host:1", time.Hour)
	check(t, err)
	check(t, s.worker.MarkWorker(s.ctx, "host:1", 2, []string{"c"}))
	overview := s.admin.get("/overview").has("queue: kind depth without_worker", "contest 2 0; practice 1 0").
		has("workers: name slots jobs.0.kind jobs.0.problem jobs.0.submission", "host:1 2 contest a "+running)
	if wait, sent := sumOf(overview.pick("queue.0.oldest_wait_s")), sumOf(overview.pick("timeline: submissions")); wait < 3600 || sent != 4 {
		t.Errorf("got a wait of %d s and %d submissions, want an hour and 4", wait, sent)
	}
	s.Query(t, `UPDATE languages SET seen_at = '-infinity'`)
	s.admin.get("/overview").has("queue: without_worker", "2; 1")
}

func TestAnAdminCountsAndFiltersSubmissions(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "hunt", nil, "a b")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	s.play(ann, "r", "a", 0, stars(1))
	s.play(ann, "r", "a", 30, stars(3))
	s.play(bob, "r", "a", 60, stars(1))
	s.play(bob, "r", "b", 90, wrong)
	s.play(ann, "r", "b", 99, failed)
	bob.submit("", "sum")
	statistics := s.admin.get("/contests/r/statistics").has("problems: slug tried solved stars", "a 2 2 [1 0 1]; b 1 0 [0 0 0]").has("timeline.0.accepted", "1")
	if sent, accepted := sumOf(statistics.pick("timeline: submissions")), sumOf(statistics.pick("timeline: accepted")); sent != 5 || accepted != 3 {
		t.Errorf("the timeline has %d submissions and %d accepted, want 5 and 3", sent, accepted)
	}
	for query, want := range map[string]string{
		"user=*&verdict=judge_error": "5", "user=*&verdict=pending": "6", "user=BOB&contest=r": "4; 3", "user=*&problem=b": "5; 4", "user=*&language=python": "",
	} {
		s.admin.get("/submissions?"+query).has("items: id", want)
	}
}

func TestWhatStaffDoIsLogged(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"freeze_at": s.minute(50)}, "a")
	ann := s.entrant("ann")
	ann.do("POST /contests/r/entries", nil)
	question := ann.do("POST /contests/r/messages", object{"text": "?"}).pick("id")
	s.admin.refused("409 not_over", "POST /contests/r/finalise", nil)
	s.end("r")
	want := "contest r; contest r"
	for _, deed := range []struct {
		route  string
		body   any
		logged string
	}{
		{"PUT /contests/r/entries/ann", object{"disqualified": true}, "entry r"},
		{"POST /contests/r/messages", object{"text": "Hello"}, "announce r"},
		{"PUT /contests/r/messages/" + question, object{"answer": "No"}, "answer r"},
		{"POST /contests/r/rejudge", object{"preview": true}, "rejudge 1"},
		{"POST /rejudges/1/apply", nil, "rejudge applied 1"},
		{"POST /contests/r/unfreeze", nil, "unfreeze r"},
		{"POST /contests/r/finalise", nil, "finalise r"},
		{"GET /contests/r/qualifiers.xlsx", nil, "qualifiers r"},
		{"POST /contests/r/reopen", nil, "reopen r"},
		{"GET /contests/r/sources.zip", nil, "sources r"},
		{"POST /contests/r/release", nil, "release r"},
		{"POST /problems", form{"slug": "a", "title": "New"}, "upload a"},
		{"POST /problems/a/versions/1/publish", nil, "publish a"},
		{"PUT /problems/a/staff/ann", object{"role": "tester"}, "staff a"},
		{"PATCH /site", object{"registration_open": false}, "registration open=false"},
		{"POST /users/import", form{"file=a.csv": "username,password\nbob,not for the log", "apply": "true"}, "import 1 accounts"},
		{"PATCH /users/ann", object{"password": "not for the log"}, "account ann"},
	} {
		s.admin.do(deed.route, deed.body)
		want = deed.logged + "; " + want
	}
	s.admin.get("/audit").has("items: action subject", want).has("items.0.user items.0.detail", "admin password reset").
		mentions("ann disqualified=true").hides("not for the log")
}
