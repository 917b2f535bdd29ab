package api_test

import (
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

func TestADraftIsForItsStaffAndItsTestersAreUnranked(t *testing.T) {
	s := newSite(t)
	owner, co, tess, ann := s.account("owner", access.Setter), s.account("co", access.Setter), s.entrant("tess"), s.entrant("ann")
	s.addVersion(owner, "a")
	for _, u := range []user{co, tess, s.stranger} {
		u.refused("404 no_problem", "GET /problems/a", nil)
		u.get("/problems?own=true").has("items: slug", "")
	}
	co.refused("403 slug_taken", "POST /problems", form{"slug": "a", "title": "Mine"})
	owner.refused("409 not_a_setter", "PUT /problems/a/staff/tess", object{"role": "setter"})
	owner.do("PUT /problems/a/staff/co", object{"role": "setter"})
	owner.do("PUT /problems/a/staff/tess", object{"role": "tester"})
	owner.do("DELETE /problems/a/staff/owner", nil)
	co.get("/problems/a/staff").has("items: username role", "owner owner; co setter; tess tester")
	for _, u := range []user{owner, co, tess} {
		u.get("/problems?own=true").has("items: slug visibility", "a draft")
		s.judge(u.submit("", "a"), right)
	}

	co.do("POST /problems/a/versions/1/publish", object{"visibility": "private"})
	s.addVersion(co, "a")
	tess.get("/problems/a").has("version", "1")
	co.do("POST /problems/a/versions/2/publish", nil).has("version visibility", "2 private")
	ann.refused("404 no_problem", "GET /problems/a", nil)
	owner.do("POST /problems/a/versions/1/publish", object{"visibility": "public"})
	ann.get("/problems").has("items: slug version", "a 1; sum 1")
	ann.refused("404 no_problem", "GET /problems/a/versions/2/files/img/a.png", nil)
	s.judge(tess.submit("", "a"), right)
	s.judge(ann.submit("", "a"), stars(1))
	s.stranger.get("/leaderboard").has("items: user points", "ann 2")

	owner.do("POST /problems/a/versions/1/publish", object{"visibility": "private"})
	s.stranger.get("/leaderboard").has("items: user", "")
	owner.do("DELETE /problems/a/staff/tess", nil)
	tess.refused("404 no_problem", "GET /problems/a", nil)
}

func TestAContestFollowsNewVersionsUntilItStarts(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"starts_at": s.minute(150)}, "a")
	ann := s.entrant("ann", "r")
	s.addVersion(s.admin, "a")
	s.admin.do("PATCH /contests/r", object{"starts_at": s.start})
	s.addVersion(s.admin, "a")
	s.admin.do("POST /problems/a/versions/3/publish", nil)
	s.admin.do("PATCH /contests/r", object{"sectors": sectors("sum a")})
	ann.get("/problems/a").has("version", "2")
	ann.get("/problems/a/versions/2/files/img/a.png")
	ann.refused("404 no_problem", "GET /problems/a/versions/3/files/img/a.png", nil)
}

func TestAWriteUpIsForThoseWhoSolvedOrGaveUpOutsideContests(t *testing.T) {
	s := newSite(t)
	ann, bob := s.entrant("ann"), s.entrant("bob")
	paths := []string{"/problems/sum/solution", "/problems/sum/solution/img/a.png"}
	ann.get("/problems/sum").hides("write-up")
	for _, path := range paths {
		ann.refused("403 unsolved", "GET "+path, nil)
	}
	s.judge(ann.submit("", "sum"), right)
	bob.do("POST /problems/sum/give-up", nil)
	s.judge(bob.submit("", "sum"), right)
	s.stranger.get("/leaderboard").has("items: user", "ann")

	s.contest("r", "icpc", object{"freeze_at": s.minute(50)}, "sum")
	s.end("r")
	s.entrant("cy").refused("403 in_contest", "POST /problems/sum/give-up", nil)
	for _, path := range paths {
		ann.refused("403 in_contest", "GET "+path, nil)
		bob.refused("403 in_contest", "GET "+path, nil)
	}
	s.admin.do("POST /contests/r/unfreeze", nil)
	for _, path := range paths {
		ann.get(path).mentions("write-up")
		bob.get(path).mentions("write-up")
	}
}

func TestASettersWaitingBuildsAreLimited(t *testing.T) {
	s := newSite(t, "a")
	for range 100 {
		_, _, err := s.Store.AddVersion(s.ctx, store.NewVersion{Slug: "a", Files: blob.Tree{}, AuthorID: s.admin.id})
		check(t, err)
	}
	s.admin.refused("409 not_ready", "POST /problems/a/versions/2/publish", nil)
	s.admin.refused("429 too_many_builds", "POST /problems", form{"slug": "a", "title": "More"})
	s.finishBuild("a")
	s.admin.do("POST /problems", form{"slug": "a", "title": "More"}).has("version status", "102 building")
}
