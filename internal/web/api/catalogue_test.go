package api_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/catalogue"
	"quarry/internal/store"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

// newBank has the public problems a to d, beside sum.
func newBank(t *testing.T) *site {
	s := newSite(t)
	s.labels = map[string]problem.Labels{
		"a": {Tags: []string{"dp", "图论"}, Difficulty: 7, Source: "NOIP 2010 提高组"},
		"b": {Tags: []string{"dp"}, Difficulty: 2},
		"c": {Difficulty: 4},
	}
	for _, slug := range []string{"d", "c", "b", "a"} {
		s.addVersion(s.admin, slug)
	}
	s.admin.edit("a b c d", object{"visibility": "public"}).has("changed", "4")
	return s
}

func (u user) edit(slugs string, change object) reply {
	u.t.Helper()
	change["problems"] = strings.Fields(slugs)
	return u.do("PATCH /problems", change)
}

// finds checks the slugs that a query lists, over all its pages.
func (u user) finds(query, want string) {
	u.t.Helper()
	var got []string
	for cursor := ""; cursor != "-"; {
		page := u.get("/problems?limit=2&cursor=" + url.QueryEscape(cursor) + "&" + query)
		got = append(got, strings.Fields(strings.ReplaceAll(page.pick("items: slug"), ";", ""))...)
		cursor = page.pick("next")
	}
	if strings.Join(got, " ") != want {
		u.t.Errorf("%s, for %s: got %q, want %q", query, u.name, got, want)
	}
}

func (u user) solve(s *site, slug string) { s.judge(u.submit("", slug), right) }

func TestProblemsAreFoundByTheirLabelsAndSorted(t *testing.T) {
	s := newBank(t)
	kim, lee := s.entrant("kim"), s.entrant("lee")
	kim.solve(s, "c")
	kim.solve(s, "c")
	lee.solve(s, "c")
	kim.solve(s, "d")
	s.judge(lee.submit("", "d"), wrong)
	kim.get("/problems").has("items: slug difficulty solvers attempters", "a 7 0 0; b 2 0 0; c 4 2 2; d 0 1 2; sum 0 0 0")
	kim.get("/problems/a").has("tags.0 tags.1 source", "dp 图论 NOIP 2010 提高组")
	s.stranger.get("/tags").has("items.0 items.1", "dp 图论")
	for query, want := range map[string]string{
		"":       "a b c d sum",
		"tag=dp": "a b",
		"tag=dp&tag=" + url.QueryEscape("图论"): "a",
		"tag=none":       "",
		"difficulty=4":   "c",
		"difficulty=2-4": "b c",
		"search=" + url.QueryEscape("提高　ｎｏｉｐ"): "a",
		"search=TITLE+OF+SU":               "sum",
		"search=%00%FF":                    "",
		"solved=true":                      "c d",
		"solved=false&tag=dp&sort=easiest": "b a",
		"sort=easiest":                     "b c a d sum",
		"sort=hardest":                     "a c b d sum",
		"sort=most_solved":                 "c d a b sum",
		"sort=least_solved":                "a b sum d c",
		"sort=newest":                      "a b c d sum",
	} {
		kim.finds(query, want)
	}
	for _, bad := range []string{"0", "11", "5-3", "x", "3-"} {
		kim.refused("422 bad_difficulty", "GET /problems?difficulty="+bad, nil)
	}
	s.admin.do("PATCH /users/lee", object{"disabled": true})
	kim.get("/problems?difficulty=4").has("items: solvers attempters", "1 1")
}

func TestAHiddenTagIsNeitherShownNorFound(t *testing.T) {
	s := newBank(t)
	solver, quitter, other := s.entrant("solver"), s.entrant("quitter"), s.entrant("other")
	s.admin.edit("a", object{"hide_tags": true})
	solver.solve(s, "a")
	quitter.do("POST /problems/a/give-up", nil)
	for u, want := range map[*user]string{&solver: "a b", &quitter: "a b", &other: "b", &s.stranger: "b"} {
		u.finds("tag=dp", want)
		for _, path := range []string{"/problems", "/problems/a"} {
			if shown := strings.Contains(string(u.get(path).Body), "图论"); shown != (want == "a b") {
				t.Errorf("%s shows the tag to %s: %v", path, u.name, shown)
			}
		}
	}
}

func TestAFilterOffersNoTagOfAnotherSettersDraft(t *testing.T) {
	s := newBank(t)
	sam, sue := s.account("sam", access.Setter), s.account("sue", access.Setter)
	s.labels["his"] = problem.Labels{Tags: []string{"flow"}}
	s.labels["hers"] = problem.Labels{Tags: []string{"geometry"}}
	s.addVersion(sam, "his")
	s.addVersion(sue, "hers")
	for _, c := range []struct {
		actor access.Actor
		own   bool
		want  string
	}{
		{access.Actor{ID: sam.id, Role: access.Setter}, true, "flow"},
		{access.Actor{ID: sam.id, Role: access.Setter}, false, "dp 图论"},
		{access.Actor{ID: s.admin.id, Role: access.Admin}, true, "dp flow geometry 图论"},
	} {
		for _, search := range []string{"", "nothing has this"} {
			query := catalogue.Query{Own: c.own, Search: search}
			page, err := s.Backend.Catalogue.List(s.ctx, c.actor, catalogue.Request{Query: query})
			check(t, err)
			if got := strings.Join(page.Tags(), " "); got != c.want {
				t.Errorf("a %s, with own %v and search %q, is offered %q, want %q", c.actor.Role, c.own, search, got, c.want)
			}
		}
	}
}

func TestAContestGivesAwayNoTagAndNoFrozenVerdict(t *testing.T) {
	s := newBank(t)
	s.contest("r", "icpc", object{"freeze_at": s.minute(1)}, "a")
	kim := s.entrant("kim", "r")
	s.play(kim, "r", "a", 50, right)
	isHeldBack := func() {
		t.Helper()
		kim.finds("tag=dp", "b")
		kim.get("/problems/a").hides("图论")
		kim.get("/problems?difficulty=7").hides("图论").has("items: solvers attempters", "0 0")
	}
	isHeldBack()
	s.end("r")
	isHeldBack()
	s.admin.do("POST /contests/r/unfreeze", nil)
	kim.get("/problems?difficulty=7").mentions("图论").has("items: solvers attempters", "1 1")
	for _, u := range []user{kim, s.admin} {
		u.get("/problems/a?contest=r").hides("图论", "NOIP").has("difficulty", "0")
	}
}

func TestTheListFollowsAContestsClock(t *testing.T) {
	s := newBank(t)
	s.contest("r", "icpc", object{"starts_at": time.Now().Add(time.Second), "ends_at": time.Now().Add(3 * time.Second)}, "a")
	for _, want := range []string{"b", "a; b"} {
		testenv.Eventually(t, want, func() bool { return s.stranger.get("/problems?tag=dp").pick("items: slug") == want })
	}
}

func TestManyProblemsAreChangedTogetherAndTheRestAreNamed(t *testing.T) {
	s := newBank(t)
	sam := s.account("sam", access.Setter)
	for _, slug := range []string{"mine", "reserved"} {
		s.addVersion(sam, slug)
	}
	_, _, err := s.Store.AddVersion(s.ctx, store.NewVersion{Slug: "unbuilt", Files: blob.Tree{}, AuthorID: sam.id, IsNew: true})
	check(t, err)
	s.contest("r", "icpc", nil, "reserved")
	sam.finds("own=true&visibility=draft", "mine reserved unbuilt")
	sam.edit("mine mine reserved unbuilt a none NO\x00", object{"visibility": "public", "add_tags": []string{"贪心，dp", " two  words "}}).
		has("changed", "1").
		has("skipped: code", "not_your_problem; not_your_problem; not_your_problem; reserved; nothing_ready")
	s.stranger.finds("tag=two+words", "mine")
	sam.finds("own=true&tag=dp", "mine")
	s.admin.do("PUT /problems/a/staff/sam", object{"role": "tester"})
	sam.finds("own=true&tag=dp", "a mine")
	sam.edit("a", object{"visibility": "private"}).has("changed", "0")

	// A new version keeps what was said on the site, and brings what is new in its package.
	s.admin.edit("a b", object{"remove_tags": []string{"dp"}, "add_tags": []string{"tree"}, "difficulty": 9})
	s.labels["a"] = problem.Labels{Tags: []string{"dp", "new"}, Difficulty: 1}
	s.finishBuild("unbuilt")
	s.addVersion(s.admin, "a")
	s.admin.do("POST /problems/a/versions/2/publish", nil).has("tags.0 tags.1 tags.2 difficulty", "new tree - 9")
	s.admin.edit("a", object{"difficulty": 0, "visibility": "private"})
	s.admin.get("/problems/a").has("difficulty visibility", "1 private")
	s.stranger.finds("tag=tree", "b")

	one := []string{"b"}
	s.admin.refused("422 no_change", "PATCH /problems", object{"problems": one, "add_tags": []string{" ,"}})
	s.admin.refused("422 long_tag", "PATCH /problems", object{"problems": one, "add_tags": []string{strings.Repeat("长", 51)}})
	var many []string
	for i := range problem.MaxTags {
		many = append(many, fmt.Sprint(i))
	}
	s.admin.edit("b c", object{"add_tags": many}).has("changed skipped.0.code", "1 too_many_tags")
}

func TestAnExportHasTheLabelsThatTheSiteShows(t *testing.T) {
	s := newBareSite(t)
	s.StartWorker(t, worker.Config{Slots: 1}, "python")
	files := doubling("x")
	files["problem.yaml"] += "\nkeywords: 动态规划，贪心\nsource: {name: 校赛, url: https://example.org}"
	upload := func(slug string, files map[string]string) {
		s.admin.do("POST /problems", packageForm(slug, files))
		testenv.Eventually(t, slug, func() bool { return s.admin.get("/problems/"+slug+"/versions/1").pick("status") == "ready" })
	}
	upload("x", files)
	s.admin.edit("x", object{"remove_tags": []string{"贪心"}, "add_tags": []string{"two words"}, "difficulty": 6})
	upload("y", s.admin.get("/problems/x/versions/1/export").unzip())
	s.admin.get("/problems/y").has("tags.0 tags.1 tags.2 difficulty source", "动态规划 two words - 6 校赛")
}
