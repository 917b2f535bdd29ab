package api_test

import (
	"fmt"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/site/access"
)

// staff is a new contestant with a role in some contests.
func (s *site) staff(name, role string, contests ...string) user {
	u := s.account(name, access.Contestant)
	for _, slug := range contests {
		s.admin.do("PUT /contests/"+slug+"/staff/"+name, object{"role": role})
	}
	return u
}

func TestARoleIsGivenChangedAndTakenAway(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	org, ann := s.staff("org", "organiser", "r"), s.entrant("ann")
	org.refused("422 bad_request", "PUT /contests/r/staff/ann", object{"role": "admin"}).mentions("organiser, judge, runner")
	org.refused("404 no_user", "PUT /contests/r/staff/nobody", object{"role": "judge"})
	org.do("PUT /contests/r/staff/ANN", object{"role": "runner"})
	org.do("PUT /contests/r/staff/ann", object{"role": "judge"})
	ann.get("/contests/r/staff").has("items: username role", "org organiser; ann judge")
	ann.get("/contests/r").has("role", "judge")
	ann.refused("403 admins_only", "PATCH /contests/r", object{"title": "Mine"}).mentions("organisers")

	rejudge := org.do("POST /contests/r/rejudge", nil).pick("id")
	s.admin.do("PATCH /users/org", object{"role": "setter"})
	org.do("DELETE /contests/r/staff/org", nil)
	org.refused("403 admins_only", "GET /contests/r/staff", nil)
	org.refused("404 no_rejudge", "GET /rejudges/"+rejudge, nil)
	org.get("/rejudges").has("items: id", "")

	ann.do("POST /contests/r/messages", object{"text": "So that the audit log names her."})
	s.admin.do("DELETE /users/ann", nil)
	s.admin.get("/contests/r/staff").has("items: username", "")
	s.staff("last", "runner", "r")
	s.admin.do("DELETE /contests/r", nil)
}

func TestAContestsStaffAreBounded(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	for i := range 200 {
		u := s.account(fmt.Sprint("runner", i), access.Contestant)
		check(t, s.Store.SetContestStaff(s.ctx, s.contestID("r"), u.id, access.Runner, 200))
	}
	s.entrant("more")
	s.admin.refused("409 too_many_staff", "PUT /contests/r/staff/more", object{"role": "runner"})
	s.admin.do("PUT /contests/r/staff/runner0", object{"role": "judge"})
}

func (s *site) contestID(slug string) int64 {
	c, err := s.Store.Contest(s.ctx, 0, slug)
	check(s.t, err)
	return c.ID
}

func TestStaffWhoEnterAreNotRankedOfficially(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", object{"qualify": 1}, "sum")
	judge := s.staff("judge", "judge", "r")
	judge.do("POST /contests/r/entries", nil).has("official", "false")
	s.judge(judge.submit("r", "sum"), right)
	s.play(s.entrant("ann", "r"), "r", "sum", 2, right)
	s.play(s.entrant("bob", "r"), "r", "sum", 3, right)
	s.admin.do("PUT /contests/r/staff/ann", object{"role": "runner"})
	s.admin.refused("409 staff_unofficial", "PUT /contests/r/entries/ann", object{"official": true})
	s.stranger.get("/contests/r/leaderboard").has("items: user official qualified", "bob true true; ann false false; judge false false")

	s.end("r")
	s.admin.do("POST /contests/r/finalise", nil)
	s.admin.refused("409 ranked_in_final_results", "PUT /contests/r/staff/bob", object{"role": "judge"})
	s.admin.get("/contests/r/staff").has("items: username", "judge; ann")
	s.stranger.get("/leaderboard").has("items: user", "ann; bob")
}

func TestAnOrganiserGainsAndPublishesNoPrivateProblem(t *testing.T) {
	s := newSite(t, "given", "hidden", "tested")
	s.contest("r", "icpc", nil, "given")
	s.contest("also", "icpc", object{"draft": true}, "sum")
	s.contest("theirs", "icpc", nil, "sum")
	s.contest("unknown", "icpc", object{"draft": true}, "sum")
	org := s.staff("org", "organiser", "r", "also")
	s.admin.do("PATCH /users/org", object{"role": "setter"})
	s.admin.do("PUT /problems/tested/staff/org", object{"role": "tester"})
	s.addVersion(org, "own")

	for _, slug := range []string{"hidden", "tested", "given", "absent"} {
		org.refused("422 problem_not_offered", "PATCH /contests/also", object{"sectors": sectors(slug)})
	}
	org.do("PATCH /contests/r", object{"sectors": sectors("own given sum")})
	org.refused("403 not_yours_to_publish", "PATCH /contests/r", object{"upsolve": true}).mentions(": given.")
	for _, field := range []string{"excludes", "admits"} {
		org.refused("403 not_your_round", "PATCH /contests/r", object{field: []string{"theirs"}})
		org.refused("422 no_contest", "PATCH /contests/r", object{field: []string{"unknown"}})
	}
	s.admin.do("PATCH /contests/also", object{"admits": []string{"theirs"}})
	org.do("PATCH /contests/also", object{"excludes": []string{"r"}}).has("admits excludes", "[theirs] [r]")

	s.end("r")
	org.refused("403 not_yours_to_publish", "POST /contests/r/release", nil).mentions(": given.")
	s.stranger.get("/problems").has("items: slug", "sum")
	org.do("PATCH /contests/r", object{"sectors": sectors("own sum")})
	org.do("POST /contests/r/release", nil)
	s.stranger.get("/problems").has("items: slug", "own; sum")
}

func TestABorrowedProblemGivesAnOrganiserNoSecretsAndNoHoldOnPractice(t *testing.T) {
	s := newSite(t)
	owner := s.account("owner", access.Setter)
	s.addVersion(owner, "lent")
	owner.do("POST /problems/lent/versions/1/publish", nil)
	s.contest("r", "icpc", nil)
	org, ann, outsider := s.staff("org", "organiser", "r"), s.entrant("ann", "r"), s.entrant("outsider")
	org.do("PATCH /contests/r", object{"sectors": sectors("lent"), "upsolve": true})
	org.do("PUT /contests/r/entries/owner", nil)
	echoed := result.Report{Verdict: result.WrongAnswer, Tests: []result.TestResult{
		{File: "secret/1", Verdict: result.WrongAnswer, Output: hiddenInput},
	}}
	id := s.play(ann, "r", "lent", 1, echoed)
	s.admin.get("/submissions/" + id).mentions(hiddenInput)
	org.get("/submissions/"+id).has("tests: verdict", "wrong_answer").hides(hiddenInput)

	outsider.do("POST /problems/lent/give-up", nil)
	ann.refused("403 in_contest", "POST /problems/lent/give-up", nil)
	owner.do("POST /problems/lent/rejudge", nil)

	// Its owner hides it, and changes it for a round of their own.
	s.addVersion(owner, "lent")
	owner.do("POST /problems/lent/versions/2/publish", object{"visibility": "private"})
	preview := org.do("POST /contests/r/rejudge", object{"preview": true}).pick("id")
	s.judge(id, failed)
	org.get("/rejudges/"+preview+"/changes").has("items: new.verdict", "judge_error").hides("crashed")
	org.do("POST /rejudges/"+preview+"/apply", nil)
	org.get("/submissions/"+id).has("problem_version", "1")
	org.do("PATCH /contests/r", object{"starts_at": s.minute(150)}).mentions("has since been hidden")
	org.get("/problems/lent?contest=r").has("version", "1")
	s.admin.do("POST /contests/r/copy", object{"slug": "next"})
	org.get("/problems/lent?contest=next").has("version", "1")

	org.do("PATCH /contests/r", object{"starts_at": s.start, "ends_at": s.minute(50)})
	check(t, s.Store.ReleaseForUpsolving(s.ctx))
	org.refused("403 not_yours_to_publish", "POST /contests/r/release", nil)
	outsider.refused("404 no_problem", "GET /problems/lent", nil)

	org.do("PATCH /contests/r", object{"ends_at": s.minute(200)})
	owner.do("POST /problems/lent/versions/2/publish", object{"visibility": "public"})
	org.do("PATCH /contests/r", object{"sectors": sectors("sum")})
	org.do("POST /contests/r/rejudge", nil)
	s.judge(id, echoed)
	org.get("/submissions/" + id).hides(hiddenInput)
}

func TestAnOrganisersRejudgeMovesOnlyTheirContest(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	s.contest("other", "icpc", nil, "a")
	org, ann := s.staff("org", "organiser", "r"), s.entrant("ann", "r", "other")
	id := s.play(ann, "r", "a", 1, right)
	s.play(ann, "other", "a", 1, right)
	s.addVersion(s.admin, "a")
	rejudge := org.do("POST /contests/r/rejudge", nil).has("pending practice_only", "1 false").pick("id")
	s.judge(id, failed)
	org.get("/rejudges/" + rejudge + "/changes").mentions("crashed")
	ann.get("/problems/a?contest=r").has("version", "2")
	ann.get("/problems/a?contest=other").has("version", "1")
}

func TestACopyHasTheSettingsProblemsAndStaffAndNoWork(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{
		"entry": "invitation", "board": "entrants", "penalty_minutes": 7, "medals": object{"gold": 2},
		"freeze_at": s.minute(150), "sectors": []object{{"problems": []object{{"slug": "a", "weight": 9, "colour": "#ff8800"}}}},
	})
	judge := s.staff("judge", "judge", "r")
	ann := s.entrant("ann", "r")
	s.play(ann, "r", "a", 1, right)
	ann.do("POST /contests/r/messages", object{"text": "?"})
	s.entrant("cheat", "r")
	s.admin.do("PUT /contests/r/entries/cheat", object{"disqualified": true})
	s.team("r", "Owls", "bob cy")

	const settings = "title format entry board penalty_minutes medals.gold sectors"
	copied := s.admin.do("POST /contests/r/copy", object{"slug": "next"}).has(settings, s.admin.get("/contests/r").pick(settings))
	const week = 7 * 24 * 60
	copied.has("draft starts_at freeze_at ends_at", fmt.Sprint("true ", s.clock(week), " ", s.clock(week+150), " ", s.clock(week+200)))
	judge.get("/contests/next/entries").has("items: user", "")

	s.admin.refused("409 slug_taken", "POST /contests/r/copy", object{"slug": "r"})
	s.admin.refused("422 bad_slug", "POST /contests/r/copy", object{"slug": "No Good"})
	s.admin.do("POST /contests/r/copy", object{"slug": "full", "title": "Again", "entrants": true, "starts_at": s.minute(5)}).
		has("title ends_at", "Again "+s.clock(205))
	s.admin.do("PATCH /contests/full", object{"draft": false})
	ann.get("/contests/full/leaderboard").has("items: user solved", "Owls 0; ann 0")
	judge.get("/contests/full/messages").has("items: id", "")
	judge.get("/submissions?user=*&contest=full").has("items: id", "")
	judge.get("/contests/r/entries").has("items: user", "ann; cheat; Owls")
	judge.get("/contests/full/teams").has("items: name members", "Owls [bob cy]")
}

func (s *site) clock(minute float64) string { return s.minute(minute).UTC().Format(time.RFC3339) }
