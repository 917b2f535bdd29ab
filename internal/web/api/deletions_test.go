package api_test

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"testing"

	"quarry/internal/site/access"
	"quarry/internal/store"
)

func TestADeletedProblemTakesItsWorkWithItAndFreesItsSlug(t *testing.T) {
	s := newBank(t)
	kim, lee := s.entrant("kim"), s.entrant("lee")
	kim.solve(s, "a")
	kim.solve(s, "b")
	lee.submit("", "a")
	s.claimAll()
	s.admin.do("POST /lists", object{"slug": "l", "title": "L", "sections": sectionsOf("a b")})
	s.contest("r", "icpc", nil, "a")
	s.admin.refused("409 problem_needed", "DELETE /problems/a", nil).mentions(": r.")
	s.admin.do("DELETE /contests/r", nil)
	s.stranger.get("/leaderboard").has("items: user solved", "kim 2")

	s.admin.get("/problems/a/deletion").has("versions submissions people listings obstacle", "1 2 2 1 -")
	s.admin.do("DELETE /problems/a", nil)
	s.admin.refused("404 no_problem", "DELETE /problems/a", nil)
	if err := s.finish(0, right); !errors.Is(err, store.ErrLeaseLost) {
		t.Errorf("the worker that was judging it got %v", err)
	}
	kim.finds("", "b c d sum")
	kim.get("/submissions").has("items: problem", "b")
	kim.get("/lists/l").has("solved total", "1 1")
	s.stranger.get("/leaderboard").has("items: user solved", "kim 1")
	s.addVersion(s.admin, "a")
	s.admin.get("/problems/a").has("version visibility", "1 draft")
}

func TestADeletedContestLeavesItsProblemsAndPractice(t *testing.T) {
	s := newBank(t)
	s.contest("heat", "icpc", nil, "a b")
	kim := s.entrant("kim", "heat")
	s.play(kim, "heat", "a", 5, right)
	kim.solve(s, "b")
	kim.do("POST /contests/heat/messages", object{"text": "?"})
	s.admin.refused("409 contest_under_way", "DELETE /contests/heat", nil)
	s.end("heat")
	s.contest("final", "icpc", object{"admits": []string{"heat"}}, "c")
	s.admin.refused("409 contest_needed", "DELETE /contests/heat", nil).mentions("final")
	s.admin.do("DELETE /contests/final", nil)
	s.admin.get("/contests/heat/deletion").has("submissions participants messages", "1 1 1")
	kim.finds("solved=true", "a b")
	s.admin.do("DELETE /contests/heat", nil)
	kim.finds("solved=true", "b")
	kim.get("/problems?tag=dp").has("items: slug solvers", "a 0; b 1")
	s.contest("heat", "icpc", nil, "a")
	kim.get("/contests/heat/leaderboard").hides("kim")
}

func TestADeletedAccountLeavesBoardsAndItsProblemsPassOn(t *testing.T) {
	s := newBank(t)
	s.contest("r", "icpc", nil, "a")
	ming, lee := s.entrant("小明", "r"), s.entrant("lee", "r")
	s.admin.do("PATCH /users/小明", object{"role": "setter", "name": "王小明", "student_number": "2024001"})
	s.addVersion(ming, "his")
	ming.edit("his", object{"visibility": "public"})
	ming.do("POST /lists", object{"slug": "l", "title": "L"})
	answered := ming.do("POST /contests/r/messages", object{"text": "For all"}).pick("id")
	s.admin.do("PUT /contests/r/messages/"+answered, object{"answer": "Yes", "public": true})
	ming.do("POST /contests/r/messages", object{"text": "Private"})
	s.play(ming, "r", "a", 1, right)
	s.play(lee, "r", "a", 2, right)
	s.end("r")
	lee.get("/contests/r/leaderboard").has("items: rank user", "1 小明; 2 lee")
	s.admin.do("POST /contests/r/finalise", nil)
	s.admin.refused("409 account_needed", "DELETE /users/小明", nil)
	s.admin.do("POST /contests/r/reopen", nil)
	s.admin.refused("409 own_account", "DELETE /users/admin", nil)

	s.admin.get("/users/小明/deletion").has("submissions entries messages owned_problems owned_lists", "1 1 1 1 1")
	s.admin.do("DELETE /users/小明", nil)
	ming.refused("401 bad_token", "GET /me", nil)
	lee.get("/contests/r/leaderboard").has("items: rank user", "1 lee")
	s.admin.get("/contests/r/messages").mentions("For all").hides("Private")
	s.admin.get("/problems/his/staff").has("items: username role", "admin owner")
	s.admin.get("/lists/l").has("owner", "admin")
	s.admin.get("/users").has("items: username", "admin; lee")
	gone := fmt.Sprint("小明#", ming.id)
	s.admin.get("/problems/his/versions/1").has("author", gone)
	s.admin.get("/audit").mentions(gone)
	s.admin.refused("404 no_user", "PATCH /users/"+url.PathEscape(gone), object{"disabled": false})
	s.account("小明", access.Contestant).get("/submissions").has("items: id", "")

	s.admin.do("DELETE /users/lee", nil)
	if got := s.Query(t, `SELECT string_agg(username || name || student_number, ' ' ORDER BY id) FROM users`); got != "admin "+gone+" 小明" {
		t.Errorf("the accounts that are left are %q", got)
	}
}

func TestTwoAdminsCannotDeleteEachOther(t *testing.T) {
	s := newBareSite(t)
	second := s.account("second", access.Admin)
	var both sync.WaitGroup
	both.Go(func() { s.admin.send("DELETE /users/second", nil) })
	both.Go(func() { second.send("DELETE /users/admin", nil) })
	both.Wait()
	if got := s.Query(t, `SELECT count(*) FROM users WHERE role = 'admin'`); got != "1" {
		t.Errorf("%s admins are left", got)
	}
}

func TestSubmittingToAProblemAsItIsDeletedIsRefusedOrDeletedWithIt(t *testing.T) {
	s := newSite(t)
	for round := range 10 {
		slug := fmt.Sprint("p", round)
		s.addVersion(s.admin, slug)
		s.admin.edit(slug, object{"visibility": "public"})
		var senders sync.WaitGroup
		for i := range 4 {
			u := s.entrant(fmt.Sprint(slug, "-", i))
			senders.Go(func() {
				for range 5 {
					if r := u.send("POST /submissions", entry("", slug)); !slices.Contains([]int{202, 404, 409}, r.Status) {
						t.Errorf("got %d %s", r.Status, r.Body)
					}
				}
			})
		}
		s.admin.do("DELETE /problems/"+slug, nil)
		senders.Wait()
	}
	if got := s.Query(t, `SELECT (SELECT count(*) FROM submissions) + (SELECT count(*) FROM jobs)`); got != "0" {
		t.Errorf("%s submissions and jobs are left", got)
	}
}
