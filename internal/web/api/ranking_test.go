package api_test

import (
	"testing"

	"quarry/internal/site/access"
)

func TestNobodyIsRankedOnAProblemThatTheySet(t *testing.T) {
	s := newSite(t)
	owner, co := s.setterOf("owner", "a"), s.coSetterOf("co", "a")
	late, tess := s.account("late", access.Setter), s.entrant("tess")
	for _, u := range []user{owner, co, late, tess, s.admin} {
		s.judge(u.submit("", "a"), right)
	}
	wantRanked := func(users, counts string) {
		t.Helper()
		s.stranger.get("/leaderboard").has("items: user", users)
		s.stranger.get("/problems?search=of+a&limit=1").has("items: slug solvers attempters", "a "+counts)
	}
	wantRanked("late; tess; admin", "3 3")
	s.stranger.get("/users/owner").hides("Title of a")
	owner.get("/problems?solved=true").has("items: slug", "a")

	// A tester had no help before they were one, and cannot change the weight.
	owner.do("PUT /problems/a/staff/tess", object{"role": "tester"})
	owner.do("PUT /problems/a/staff/late", object{"role": "setter"})
	wantRanked("tess; admin", "2 2")
	s.addVersion(s.admin, "a")
	wantRanked("tess", "1 1")

	// Only what was solved before the role comes back, and not for someone who has uploaded a version.
	owner.do("DELETE /problems/a/staff/late", nil)
	owner.do("DELETE /problems/a/staff/co", nil)
	s.judge(co.submit("", "a"), right)
	wantRanked("late; tess", "2 2")
	owner.do("PUT /problems/a/staff/late", object{"role": "setter"})
	s.addVersion(late, "a")
	owner.do("DELETE /problems/a/staff/late", nil)
	wantRanked("tess", "1 1")

	// Release 0.1 stored a setter's solves as ranked.
	s.Query(t, `UPDATE bests SET ranked = true WHERE user_id = (SELECT id FROM users WHERE username = 'owner');
		UPDATE practice_board SET revision = revision + 1;
		UPDATE practice_changes SET revision = (SELECT revision FROM practice_board)`)
	wantRanked("tess", "1 1")

	s.admin.do("DELETE /users/co", nil)
	owner.do("DELETE /problems/a", nil)
}
