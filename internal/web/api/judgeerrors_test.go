package api_test

import "testing"

func TestAJudgeErrorInARejudgeIsOpenUntilARetrySucceeds(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"qualify": 1}, "a")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	anns, bobs := s.play(ann, "r", "a", 5, right), s.play(bob, "r", "a", 9, right)
	s.end("r")
	const board, columns = "/contests/r/leaderboard", "items: user solved penalty problems.0.tries"

	rejudge := "/rejudges/" + s.admin.do("POST /contests/r/rejudge", nil).pick("id")
	s.judge(anns, failed)
	s.judge(bobs, right)
	s.stranger.get(board).has(columns, "bob 1 9 1; ann 0 0 0")
	ann.get("/submissions/"+anns).has("verdict error", "judge_error -")
	s.admin.get("/submissions?user=*&verdict=judge_error").has("items: id", anns)
	s.admin.get(rejudge).has("changed judge_errors open_judge_errors", "1 1 1")
	s.admin.get(rejudge+"/changes").
		has("items: old.verdict new.verdict error", "accepted judge_error the checker crashed")
	s.admin.refused("409 unsettled", "POST /contests/r/finalise", nil).mentions("Judge errors: 1.", "#"+anns+" (ann, a)")

	// A retry that fails again has changed nothing, and still shows its error.
	retry := "/rejudges/" + s.admin.do("POST /rejudges/errors", nil).has("pending", "1").pick("id")
	s.judge(anns, failed)
	s.admin.get(retry).has("changed open_judge_errors", "0 1")
	s.admin.get(retry+"/changes").has("items: submission", anns)

	s.admin.do("POST /rejudges/errors", nil).has("pending", "1")
	s.judge(anns, right)
	s.stranger.get(board).has(columns, "ann 1 5 1; bob 1 9 1")
	s.admin.get(rejudge).has("judge_errors open_judge_errors", "1 0")
	s.admin.do("POST /contests/r/finalise", nil)

	s.admin.do("POST /submissions/"+anns+"/rejudge", nil)
	s.judge(anns, failed)
	s.stranger.get(board).has("items: user qualified", "bob false; ann true")
	s.admin.do("POST /contests/r/reopen", nil)
	s.admin.refused("409 unsettled", "POST /contests/r/finalise", nil).mentions("Judge errors: 1.")
}

func TestAPreviewsJudgeErrorCountsOnceItIsApplied(t *testing.T) {
	s := newSite(t)
	ann := s.entrant("ann")
	id := ann.submit("", "sum")
	s.judge(id, right)
	for _, c := range []struct{ verb, open, verdict, ranked string }{
		{"drop", "0", "accepted", "ann"},
		{"apply", "1", "judge_error", ""},
	} {
		rejudge := "/rejudges/" + s.admin.do("POST /problems/sum/rejudge", object{"preview": true}).pick("id")
		s.judge(id, failed)
		s.admin.get(rejudge).has("judge_errors open_judge_errors", "1 0")
		ann.get("/submissions/"+id).has("verdict", "accepted")
		s.admin.do("POST "+rejudge+"/"+c.verb, nil).has("open_judge_errors", c.open)
		ann.get("/submissions/"+id).has("verdict", c.verdict)
		s.stranger.get("/leaderboard").has("items: user", c.ranked)
	}
}

func TestAJudgeErrorStandsAndClosesNoSectorInEitherOrderOfArrival(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "hunt", nil, "a", "b")
	for name, errorComesFirst := range map[string]bool{"ann": false, "bob": true} {
		u := s.entrant(name, "r")
		id := u.submit("r", "a")
		s.admin.do("POST /submissions/"+id+"/rejudge", nil)
		s.claimAll()
		if errorComesFirst {
			check(t, s.finish(1, failed))
			check(t, s.finish(0, right))
		} else {
			check(t, s.finish(0, right))
			check(t, s.finish(0, failed))
		}
		u.get("/submissions/"+id).has("verdict", "judge_error")
		u.get("/contests/r").has("open_sectors", "2")
	}
}

func TestAVerdictOnTheOldVersionDoesNotOutliveAnAppliedPreview(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann := s.entrant("ann", "r")
	id := s.play(ann, "r", "a", 5, right)
	s.nextVersion("a")
	preview := s.admin.do("POST /contests/r/rejudge", object{"preview": true}).pick("id")
	s.judge(id, failed)
	s.admin.do("POST /submissions/"+id+"/rejudge", nil) // later than the preview, and on version 1
	s.judge(id, right)
	s.admin.do("POST /rejudges/"+preview+"/apply", nil).has("pending", "1")
	s.judge(id, failed)
	ann.get("/submissions/"+id).has("verdict problem_version", "judge_error 2")
}
