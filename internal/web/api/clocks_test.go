package api_test

import (
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

func (r reply) time(path string) time.Time {
	r.t.Helper()
	moment, err := time.Parse(time.RFC3339Nano, r.pick(path))
	check(r.t, err)
	return moment
}

func TestAPersonalWindowOpensTheProblemsAndEndsByItself(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"window_minutes": 30}, "a")
	_, team := s.team("r", "Owls", "ann cy")
	ann, cy, bob := team[0], team[1], s.entrant("bob", "r")
	ann.refused("403 window_not_started", "GET /problems/a?contest=r", nil)
	ann.refused("404 no_problem", "GET /problems/a", nil)
	ann.refused("403 window_not_started", "POST /submissions", entry("r", "a"))
	ann.get("/contests/r").has("own_entry.starts_at open_sectors", "- 0")
	s.entrant("outsider").refused("403 not_entered", "POST /contests/r/start", nil)

	started := ann.do("POST /contests/r/start", nil)
	if length := started.time("own_entry.ends_at").Sub(started.time("own_entry.starts_at")); length != 30*time.Minute {
		t.Errorf("the window lasts %v, want 30 minutes", length)
	}
	cy.do("POST /contests/r/start", nil).has("own_entry.starts_at", started.pick("own_entry.starts_at"))
	id := cy.submit("r", "a")
	report := right
	report.Tests = secretTest
	s.judge(id, report)
	bob.get("/contests/r/leaderboard").has("items: user solved penalty", "Owls 1 0; bob 0 0")
	bob.refused("403 window_not_started", "GET /problems/a?contest=r", nil)

	s.Query(t, `UPDATE participants SET own_start = own_start - interval '30 min'`)
	ann.refused("403 time_is_up", "POST /submissions", entry("r", "a"))
	ann.refused("403 time_is_up", "POST /contests/r/start", nil)
	ann.get("/submissions/"+id).has("tests: verdict", "") // which bob could still use
	s.admin.do("PUT /contests/r/entries/cy", object{"extra_minutes": 10})
	ann.submit("r", "a")
}

func TestWindowsCannotBeBroughtInUnderSubmissionsOrStartedOutOfTime(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	s.contest("later", "icpc", object{"window_minutes": 30, "starts_at": s.minute(150)}, "sum")
	s.contest("over", "icpc", object{"window_minutes": 30, "ends_at": s.minute(50)}, "sum")
	ann := s.entrant("ann", "r", "later", "over")
	ann.refused("409 no_windows", "POST /contests/r/start", nil)
	ann.refused("403 not_started", "POST /contests/later/start", nil)
	ann.refused("403 ended", "POST /contests/over/start", nil)
	ann.submit("r", "a")
	s.admin.refused("409 too_late_for_windows", "PATCH /contests/r", object{"window_minutes": 30})
}

func TestAllThatCouldHelpWaitsForTheLastExtraMinute(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"upsolve": true}, "a")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	report := right
	report.Tests = secretTest
	id := s.play(bob, "r", "a", 10, report)
	s.admin.refused("422 bad_number", "PUT /contests/r/entries/ann", object{"extra_minutes": -1})
	s.admin.do("PUT /contests/r/entries/ann", object{"extra_minutes": 30})
	s.end("r")

	s.judge(ann.submit("r", "a"), right)
	bob.get("/contests/r/leaderboard").has("items: user solved", "bob 1; ann 1")
	bob.refused("403 ended", "POST /submissions", entry("r", "a"))
	bob.refused("403 in_contest", "GET /problems/a/solution", nil)
	bob.refused("409 virtual_too_soon", "POST /contests/r/entries", object{"virtual": true})
	bob.get("/submissions/"+id).has("tests: verdict", "")
	s.admin.refused("409 not_over", "POST /contests/r/finalise", nil)
	s.admin.refused("409 not_over", "GET /contests/r/reveal", nil)
	check(t, s.Store.ReleaseForUpsolving(s.ctx))
	s.stranger.refused("404 no_problem", "GET /problems/a", nil)

	s.admin.do("PUT /contests/r/entries/ann", object{"extra_minutes": 0})
	bob.get("/contests/r/leaderboard").has("items: user solved", "bob 1; ann 0")
	bob.get("/submissions/"+id).has("tests: verdict", "accepted")
	s.admin.do("POST /contests/r/finalise", nil)
}

func TestAVirtualRunShowsOnlyProblemsThatItsRunnerCouldHaveHad(t *testing.T) {
	s := newSite(t, "a", "b")
	over := object{"ends_at": s.minute(60)}
	s.contest("r", "icpc", over, "a")
	s.contest("closed", "icpc", object{"ends_at": s.minute(60), "entry": "invitation"}, "b")
	s.contest("next", "icpc", object{"draft": true}, "a")
	ann, banned, vic := s.entrant("ann", "r", "closed"), s.entrant("banned", "r"), s.entrant("vic")
	s.admin.do("PUT /contests/r/entries/banned", object{"disqualified": true})
	s.play(ann, "r", "a", 10, right)
	virtual := object{"virtual": true}
	vic.refused("403 virtual_closed", "POST /contests/closed/entries", virtual)
	vic.refused("403 virtual_closed", "POST /contests/r/entries", virtual)
	banned.refused("403 disqualified", "POST /contests/r/entries", virtual)
	vic.refused("409 no_virtual_run", "GET /contests/r/leaderboard?virtual=true", nil)
	ann.do("POST /contests/closed/entries", virtual)

	s.admin.do("PATCH /contests/next", object{"sectors": sectors("sum")})
	run := vic.do("POST /contests/r/entries", virtual).has("user virtual", "vic true")
	vic.do("POST /contests/r/entries", virtual).has("starts_at", run.pick("starts_at"))
	id := vic.submit("r", "a")
	s.admin.do("POST /contests/r/finalise", nil) // which does not wait for it
	s.judge(id, right)
	vic.get("/submissions/"+id).has("verdict after_end", "accepted true")
	vic.get("/contests/r/leaderboard?virtual=true").has("items: rank user solved virtual", "1 vic 1 true; 2 ann 0 -")
	vic.get("/contests/r/leaderboard").has("items: user solved", "ann 1").has("own", "-")
	s.admin.get("/contests/r/entries").has("items: user", "ann; banned")
	if files := s.admin.get("/contests/r/sources.zip").unzip(); len(files) != 1 {
		t.Errorf("the contest's sources are %v, want only ann's", files)
	}

	s.Query(t, `UPDATE participants SET own_end = now() WHERE own_end > now()`)
	vic.refused("403 ended", "POST /submissions", entry("r", "a"))
	vic.refused("403 not_released", "POST /submissions", entry("", "a"))
	vic.refused("409 virtual_done", "POST /contests/r/entries", virtual)
	vic.get("/contests/r/leaderboard?virtual=true").has("items: user solved", "vic 1; ann 1")

	// If the contest runs again, those who are not in it lose its problems.
	s.admin.do("POST /contests/r/reopen", nil)
	s.admin.do("PATCH /contests/r", object{"ends_at": s.minute(200)})
	vic.refused("403 not_entered", "GET /problems/a?contest=r", nil)
}

func TestUpsolvesAreShownApartAndReleaseOnlyWhatNoOtherRoundNeeds(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "ioi", object{"upsolve": true, "freeze_at": s.minute(50)}, "a b")
	s.contest("next", "icpc", object{"starts_at": s.minute(150)}, "b")
	ann, bob, outsider := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("outsider")
	s.play(ann, "r", "a", 10, scored("30", "0"))
	s.play(bob, "r", "a", 10, scored("0", "57.9"))
	s.end("r")
	s.judge(ann.submit("r", "a"), scored("0", "70"))
	s.judge(ann.submit("r", "b"), right)
	const columns = "items: user points solved problems.0.upsolve_score problems.1.upsolved"
	bob.get("/contests/r/leaderboard").has(columns, "bob 57.9 0 - -; ann 30 0 - -")
	s.admin.get("/contests/r/reveal").has("done", "true")
	check(t, s.Store.ReleaseForUpsolving(s.ctx))
	outsider.refused("404 no_problem", "GET /problems/a", nil)

	s.admin.do("POST /contests/r/unfreeze", nil)
	isOpen := func(slug string) func() bool {
		return func() bool { return outsider.send("GET /problems/"+slug, nil).Status == 200 }
	}
	testenv.Eventually(t, "a to open by itself", isOpen("a"))
	outsider.refused("404 no_problem", "GET /problems/b", nil)
	outsider.refused("403 not_entered", "GET /problems/b?contest=r", nil)
	const upsolved = "bob 57.9 0 - -; ann 30 0 70 true"
	bob.get("/contests/r/leaderboard").has(columns, upsolved)
	bob.get("/contests/r/leaderboard.csv").mentions(",upsolved\r\n", "30,,1\r\n")

	s.admin.do("POST /problems/a/versions/1/publish", object{"visibility": "private"})
	s.admin.do("PATCH /contests/next", object{"starts_at": s.start, "ends_at": s.minute(50)})
	testenv.Eventually(t, "b to open once the other round is over", isOpen("b"))
	outsider.refused("404 no_problem", "GET /problems/a", nil)

	s.admin.do("PATCH /contests/r", object{"ends_at": s.minute(200)})
	s.admin.get("/contests/r/leaderboard").has(columns, upsolved)
}

func TestAHuntShowsOnlyTheStarsThatItHasGiven(t *testing.T) {
	s := newSite(t)
	s.contest("r", "hunt", nil, "sum")
	ann := s.entrant("ann", "r")
	s.judge(ann.submit("", "sum"), stars(3))
	ann.get("/problems/sum?contest=r").has("contest_rating", "-")
	s.judge(ann.submit("r", "sum"), stars(1))
	ann.get("/problems/sum?contest=r").has("contest_rating rating", "1 3")
}

var secretTest = []result.TestResult{{Verdict: result.Accepted}}

func TestJoiningStillTakesAnyBodyThatIsNotAboutAVirtualRun(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	ann := s.entrant("ann")
	ann.refused("400 bad_json", "POST /contests/r/entries", object{"virtual": "true"})
	ann.get("/contests/r").has("own_entry", "-")
	for _, body := range []any{nil, object(nil), object{}, object{"user": "ann"}, object{"virtual": false}} {
		ann.do("POST /contests/r/entries", body).has("user virtual", "ann -")
	}
}
