package api_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"quarry/internal/site/access"
	"quarry/internal/store"
)

// nextVersion publishes a second version of one of the admin's problems.
func (s *site) nextVersion(slug string) {
	s.addVersion(s.admin, slug)
	s.admin.do("POST /problems/"+slug+"/versions/2/publish", nil)
}

func TestARejudgeLeavesTheBoardAsIfItHadAlwaysBeenSo(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	ids := []string{s.play(ann, "r", "a", 5, wrong), s.play(bob, "r", "a", 10, right), s.play(ann, "r", "a", 30, right)}
	const columns, before = "items: user penalty problems.0.tries problems.0.first", "bob 10 1 true; ann 50 2 false"
	s.nextVersion("a")
	ann.get("/problems/a").has("version", "1")

	for _, verb := range []string{"drop", "apply"} {
		rejudge := "/rejudges/" + s.admin.do("POST /contests/r/rejudge", object{"preview": true}).has("state pending", "held 3").pick("id")
		for _, id := range ids {
			s.judge(id, right)
		}
		s.admin.get(rejudge).has("pending done changed", "0 3 1")
		s.admin.get(rejudge+"/changes").has("items: submission user old.verdict new.verdict new.score", ids[0]+" ann wrong_answer accepted 100")
		s.stranger.get("/contests/r/leaderboard").has(columns, before)
		ann.get("/submissions/"+ids[0]).has("verdict problem_version", "wrong_answer 1")
		ann.get("/problems/a").has("version", "1")
		s.admin.do("POST "+rejudge+"/"+verb, nil)
		s.admin.refused("409 not_held", "POST "+rejudge+"/apply", nil)
	}
	s.stranger.get("/contests/r/leaderboard").has(columns, "ann 5 1 true; bob 10 1 false")
	ann.get("/submissions/"+ids[0]).has("verdict problem_version", "accepted 2")
	ann.get("/problems/a").has("version", "2")
	s.admin.get("/rejudges").has("items: state contest", "applied r; dropped r")
}

func TestLiveWorkGoesAheadOfARejudge(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann := s.entrant("ann", "r")
	for range 3 {
		s.judge(ann.submit("r", "a"), wrong)
	}
	s.admin.do("POST /problems/a/rejudge", nil).has("state pending", "applied 3")
	ann.submit("", "sum")
	ann.submit("r", "a")
	s.claimAll()
	var order []int64
	for _, job := range s.held {
		order = append(order, job.SubmissionID)
	}
	if want := []int64{5, 4, 1, 2, 3}; !slices.Equal(order, want) {
		t.Errorf("claimed in the order %v, want %v", order, want)
	}
}

func TestEachRejudgeTakesItsOwnSubmissionsAndVersion(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "sum a")
	ann := s.entrant("ann", "r")
	s.judge(ann.submit("r", "sum"), wrong)
	s.judge(ann.submit("", "sum"), failed)
	s.judge(ann.submit("r", "a"), failed)
	s.nextVersion("sum")
	for _, c := range []struct {
		route string
		body  any
		want  string // each job's submission and version
	}{
		{"/submissions/1/rejudge", nil, "1|1"}, {"/submissions/2/rejudge", nil, "2|2"}, {"/rejudges/errors", nil, "2|2\n3|1"},
		{"/contests/r/rejudge", object{"errors_only": true}, "3|1"}, {"/contests/r/rejudge", object{"preview": true}, "1|2\n3|1"},
		{"/problems/sum/rejudge", nil, "1|2\n2|2"},
	} {
		ann.get("/problems/sum?contest=r").has("version", "1")
		s.admin.do("POST "+c.route, c.body)
		const taken = `WITH j AS (DELETE FROM jobs RETURNING *) SELECT submission_id, number FROM j JOIN problem_versions v ON v.id = version_id ORDER BY 1`
		if got := s.Query(t, taken); got != c.want {
			t.Errorf("%s %v queued %q, want %q", c.route, c.body, got, c.want)
		}
	}
	ann.get("/problems/sum?contest=r").has("version", "2")
}

func TestNoSubmissionIsLeftOnTheOldVersion(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann := s.entrant("ann", "r")
	old, err := s.Store.Contest(s.ctx, ann.id, "r")
	check(t, err)
	s.nextVersion("a")
	preview := s.admin.do("POST /problems/a/rejudge", object{"preview": true}).pick("id")
	judged, slow := ann.submit("r", "a"), ann.submit("r", "a")
	s.judge(judged, wrong)
	s.admin.do("POST /rejudges/"+preview+"/apply", nil).has("pending", "2")
	// This one was let in before the move, and is stored after it.
	racing, _, err := s.Store.CreateSubmission(s.ctx, store.NewSubmission{
		Language: "c", Source: []byte("x"), UserID: ann.id, ProblemID: old.Problems[0].ID, VersionID: old.Problems[0].VersionID,
		ContestID: old.ID, ParticipantID: old.Own.ID, Urgent: true,
	})
	check(t, err)
	s.judge(strconv.FormatInt(racing, 10), right)
	s.judge(judged, right)
	check(t, s.finish(len(s.held)-1, right)) // the slow one's rejudge overtakes its first job
	s.judge(slow, wrong)
	ann.get("/submissions").has("items: verdict problem_version", "accepted 2; accepted 2; accepted 2")
}

func TestWhatIsSubmittedWhileARejudgeIsBeingQueuedIsRejudgedToo(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	s.play(s.entrant("ann", "r"), "r", "a", 1, wrong)
	s.nextVersion("a")
	// The trigger stands for a submission that commits after the rejudge has listed the others.
	s.Query(t, `
		CREATE FUNCTION arrive() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO submissions (user_id, problem_id, contest_id, participant_id, language, source, ranked)
			SELECT user_id, problem_id, contest_id, participant_id, 'c', 'x', true FROM submissions;
			RETURN NULL;
		END $$;
		CREATE TRIGGER arrive AFTER INSERT ON jobs FOR EACH ROW WHEN (NEW.submission_id = 1) EXECUTE FUNCTION arrive()`)
	s.admin.do("POST /problems/a/rejudge", nil).has("pending", "2")
}

func TestASetterRejudgesOnlyWhileNoContestDependsOnIt(t *testing.T) {
	s := newSite(t)
	sam, other := s.account("sam", access.Setter), s.account("other", access.Setter)
	s.addVersion(sam, "a")
	sam.do("POST /problems/a/versions/1/publish", nil)
	id := s.entrant("ann").submit("", "a")
	s.judge(id, right)
	rejudge := "/rejudges/" + sam.do("POST /problems/a/rejudge", object{"preview": true}).pick("id")
	s.judge(id, wrong)
	other.refused("404 no_rejudge", "GET "+rejudge, nil)
	other.get("/rejudges").has("items: id", "")

	s.contest("r", "icpc", nil, "a")
	for _, route := range []string{"POST /problems/a/rejudge", fmt.Sprint("POST /submissions/", id, "/rejudge"), "POST " + rejudge + "/apply"} {
		sam.refused("403 in_contest", route, nil)
	}
	sam.get(rejudge+"/changes").has("items: user", "ann")
	s.end("r")
	s.stranger.get("/leaderboard").has("items: user", "ann")
	sam.do("POST "+rejudge+"/apply", nil)
	s.stranger.get("/leaderboard").has("items: user", "")
}
