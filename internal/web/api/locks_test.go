package api_test

import (
	"encoding/json"
	"testing"

	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/testenv"
	"quarry/problems"
)

// shutOut tries every way to a problem of the contest r. why is the refusal for those that name the contest.
func shutOut(u user, slug, why string) {
	u.t.Helper()
	base := "/problems/" + slug
	u.refused(why, "GET "+base+"?contest=r", nil)
	u.refused(why, "GET "+base+"/rows?contest=r", nil)
	for _, path := range []string{"", "/rows", "/versions/1/files/img/a.png", "/solution/img/a.png"} {
		u.refused("404 no_problem", "GET "+base+path, nil)
	}
	for _, path := range []string{"/contests", "/contests/r", "/contests/r/leaderboard", "/contests/r/leaderboard.csv", "/problems", "/problems?own=true"} {
		u.get(path).hides("of " + slug)
	}
	if u.Token == "" {
		return
	}
	u.refused(why, "POST /submissions", entry("r", slug))
	u.refused(why, "POST /submissions", form{"contest": "r", "problem": slug, "language": "c", "source=a.c": "x"})
	u.refused(why, "POST "+base+"/probes?contest=r", object{"args": []int{1}})
	u.refused(why, "POST /runs", entry("r", slug))
	u.refused(why, "POST /sizes", entry("r", slug))
	u.refused("404 no_problem", "POST /sizes", entry("", slug))
	u.refused("404 no_problem", "POST /runs", entry("", slug))
	u.refused("404 no_problem", "POST /submissions", entry("", slug))
	for _, path := range []string{"/solution", "/versions", "/versions/1", "/versions/1/export", "/staff"} {
		u.refused("404 no_problem", "GET "+base+path, nil)
	}
	u.refused("404 no_problem", "POST "+base+"/give-up", nil)
}

func TestAPrivateProblemIsOutOfReachUntilTheStartAndForOutsiders(t *testing.T) {
	s := newSite(t, "draft", "hush")
	s.admin.do("POST /problems/hush/versions/1/publish", object{"visibility": "private"})
	s.contest("r", "icpc", object{"starts_at": s.minute(150)}, "draft hush")
	ann, outsider := s.entrant("ann", "r"), s.account("sam", access.Setter)
	for _, u := range []user{ann, outsider, s.stranger} {
		shutOut(u, "draft", "403 not_started")
		shutOut(u, "hush", "403 not_started")
		for _, path := range []string{"/contests", "/contests/r", "/contests/r/leaderboard", "/contests/r/leaderboard.csv"} {
			u.get(path).hides("hush")
		}
	}
	s.admin.do("POST /contests/r/entries", nil)
	s.admin.refused("403 not_started", "POST /submissions", entry("r", "hush"))

	s.admin.do("PATCH /contests/r", object{"starts_at": s.start})
	shutOut(outsider, "hush", "403 not_entered")
	shutOut(s.stranger, "hush", "401 sign_in")
	for _, slug := range []string{"draft", "hush"} {
		ann.get("/problems/"+slug).has("contest statement", "r statement of "+slug)
		ann.get("/problems/" + slug + "/versions/1/files/img/a.png").mentions("picture of the statement")
		ann.refused("403 contest_only", "POST /submissions", entry("", slug))
		ann.submit("r", slug)
	}
	ann.refused("404 not_in_contest", "POST /submissions", entry("r", "sum"))
}

func TestSectorsOpenInTurnAndARejudgeClosesNone(t *testing.T) {
	s := newSite(t, "a", "b", "c", "lone", "last")
	s.contest("r", "hunt", nil, "a b c", "lone", "last sum").has("warnings.0", "sum is public, so anyone can read and practise it before and during the contest.")
	ann := s.entrant("ann", "r")
	first := ann.submit("r", "a")
	s.judge(first, right)
	s.judge(ann.submit("r", "a"), right)
	s.judge(ann.submit("r", "b"), wrong)
	shutOut(ann, "lone", "403 sector_locked")
	second := ann.submit("r", "c")
	s.judge(second, stars(1))
	ann.get("/contests/r").has("open_sectors", "2")
	shutOut(ann, "last", "403 sector_locked")
	ann.refused("403 sector_locked", "POST /submissions", entry("r", "sum"))
	s.judge(ann.submit("", "sum"), right)

	s.admin.do("POST /submissions/"+second+"/rejudge", nil)
	s.judge(second, wrong)
	ann.get("/contests/r/leaderboard").has("own.solved", "1")
	s.judge(ann.submit("r", "lone"), right)
	ann.get("/contests/r").has("open_sectors", "3")
	ann.submit("r", "last")
}

func TestAfterTheEndOnlyARepeatOfATimelySubmissionIsTaken(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann := s.entrant("ann", "r")
	body := testenv.Must(json.Marshal(entry("r", "a")))(t)
	send := func(key string) testenv.Reply {
		return testenv.Must(ann.Do("POST", "/submissions", body, "Idempotency-Key", key))(t)
	}
	timely := send("k")
	s.end("r")
	if again, late := send("k"), send("other"); again.Status != 202 || string(again.Body) != string(timely.Body) || late.Status != 403 {
		t.Errorf("after %s, the repeat got %s and a new one %s", timely.Body, again.Body, late.Body)
	}
	ann.refused("403 ended", "POST /submissions", entry("r", "a"))
	s.entrant("bob").refused("403 ended", "POST /contests/r/entries", nil)
}

func TestEntryIsOpenOrByInvitation(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"entry": "invitation"}, "a")
	ann, bob := s.entrant("ann"), s.entrant("bob")
	ann.refused("403 invitation_only", "POST /contests/r/entries", nil)
	s.admin.refused("404 no_user", "PUT /contests/r/entries/nobody", nil)
	s.admin.do("PUT /contests/r/entries/ANN", nil)
	ann.do("POST /contests/r/entries", nil).has("user official", "ann true")
	s.admin.do("PATCH /contests/r", object{"entry": "open"})
	bob.do("POST /contests/r/entries", nil)
	bob.get("/contests/r").has("own_entry.official", "true")
	s.stranger.get("/contests/r/leaderboard").has("items: rank user", "1 ann; 1 bob")
}

func TestWhoeverHasSeenAProblemIsUnofficial(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", nil, "a")
	s.entrant("before")
	s.admin.do("PUT /problems/a/staff/before", object{"role": "tester"})
	for _, name := range []string{"after", "added", "clean"} {
		s.entrant(name, "r")
	}
	s.admin.do("PUT /contests/r/entries/before", nil)
	s.admin.do("PUT /problems/a/staff/after", object{"role": "tester"})
	s.admin.do("PUT /problems/b/staff/added", object{"role": "tester"})
	s.stranger.get("/contests/r/leaderboard").has("items: user official", "added true; clean true; after false; before false")
	s.admin.do("PUT /contests/r/entries/before", object{"official": true})
	s.admin.do("PATCH /contests/r", object{"sectors": sectors("a b")})
	s.end("r")
	s.admin.do("PUT /problems/a/staff/clean", object{"role": "tester"})
	s.stranger.get("/contests/r/leaderboard").has("items: user official", "before true; clean true; added false; after false")
}

func TestAContestChoosesLanguagesTimeFactorsAndFeedback(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"languages": []string{"python"}}, "a")
	ann := s.entrant("ann", "r")
	ann.refused("422 language_not_allowed", "POST /submissions", entry("r", "a")).mentions("The languages are python")
	ann.get("/problems/a").has("time_factors.python", "3")
	s.admin.do("PATCH /contests/r", object{"languages": []string{}, "time_factors": false})
	ann.get("/problems/a").has("time_factors", "-")
	id, report := ann.submit("r", "a"), wrong
	report.Tests = []result.TestResult{{Name: "sample/1", Sample: true, TimeMS: 1}, {Name: "secret/hush", TimeMS: 77, Output: "hush"}}
	if source := testenv.Must(s.worker.Source(s.ctx, s.judge(id, report).SubmissionID))(t); source.TimeFactors {
		t.Error("the worker would give slow languages more time")
	}
	ann.get("/submissions/"+id).has("tests: time_ms", "1")
	s.admin.do("PATCH /contests/r", object{"full_feedback": true})
	ann.get("/submissions/"+id).has("tests: time_ms", "1; 77").hides("hush")
}

func TestTheDemonstrationIsAnOpenHuntThatRestrictsNoPractice(t *testing.T) {
	s := newSite(t)
	check(t, s.Backend.AddBundledProblems(s.ctx))
	for _, slug := range problems.CoreSlugs() {
		s.stranger.get("/contests").has("items: slug", "")
		if s.Backend.Ready(s.ctx) == nil {
			t.Fatalf("ready before %s is built", slug)
		}
		s.finishBuild(slug)
	}
	for range 2 {
		check(t, s.Backend.Ready(s.ctx))
	}
	s.stranger.get("/contests").has("items: slug format entry sectors.0.name", "demo hunt open "+problems.Sectors[0].Name)
	ann, locked := s.entrant("ann"), problems.Sectors[1].Slugs[0]
	ann.do("POST /contests/demo/entries", nil)
	ann.refused("403 sector_locked", "POST /submissions", entry("demo", locked))
	s.judge(ann.submit("", locked), right)
	ann.get("/problems/" + locked + "/solution").mentions("write-up of " + locked)
	s.stranger.get("/leaderboard").has("items: user solved", "ann 1")
}
