package api_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/problems"
)

func (s *site) addCampaign() {
	check(s.t, s.Backend.AddBundledProblems(s.ctx))
	check(s.t, s.Backend.AddCourse(s.ctx))
}

func (s *site) finishBuilds(slugs []string) {
	for _, slug := range slugs {
		s.finishBuild(slug)
	}
}

func TestTheCourseIsBuiltAfterTheSiteIsReadyAndBehindAllOtherWork(t *testing.T) {
	s := newSite(t)
	check(t, s.Backend.AddCourse(s.ctx)) // first in the queue, but for its priority
	check(t, s.Backend.AddBundledProblems(s.ctx))
	s.finishBuilds(problems.CoreSlugs())
	check(t, s.Backend.Ready(s.ctx))

	sam := s.account("sam", access.Setter)
	s.addVersion(sam, "mine")
	sam.get("/problems/mine/versions").has("items: status", "ready")

	builder := store.Ability{Queues: []string{store.BuildQueue}, Languages: []string{}}
	demand, err := s.worker.Demand(s.ctx, "w", builder)
	check(t, err)
	isPressing, err := s.worker.HasForeground(s.ctx, builder)
	check(t, err)
	if demand.Busy || isPressing {
		t.Errorf("the course delays a language's preparation (%t), or stops it (%t)", demand.Busy, isPressing)
	}
	builder.IsBusy = true
	if job, err := s.worker.Claim(s.ctx, builder, store.Claimant{Name: "w", Lease: time.Hour}); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("while a submission waits, a worker took %+v (error %v)", job, err)
	}

	s.finishBuild("arithmetic1")
	s.stranger.get("/campaign").has("items.1.puzzles: slug ready",
		"arithmetic1 true; arithmetic2 false; arithmetic3 false; arithmetic4 false; arithmetic5 false")
}

func TestAPuzzleThatIsNotBuiltYetSaysSo(t *testing.T) {
	s := newSite(t)
	check(t, s.Backend.AddCourse(s.ctx))
	ann := s.entrant("ann")
	ann.refused("409 being_built", "GET /problems/arithmetic1", nil)
	ann.refused("409 being_built", "POST /submissions", entry("", "arithmetic1"))
	if page := s.page(ann, "/problems/arithmetic1"); !strings.Contains(page, "Nearly ready") {
		t.Errorf("the puzzle's page does not say that it is coming:\n%s", page)
	}
	home := s.page(ann, "/")
	if strings.Count(home, "Being prepared") != len(problems.CourseSlugs()) || strings.Contains(home, "/problems/arithmetic1") {
		t.Errorf("the home page should show each puzzle as being prepared, with no link:\n%s", home)
	}

	// One whose build has failed is not coming.
	job, err := s.worker.ClaimJob(s.ctx, []string{store.BuildQueue}, "w", time.Hour)
	check(t, err)
	check(t, s.worker.FinishBuild(s.ctx, job, nil, result.NewVerification(nil, nil)))
	ann.refused("404 no_problem", "GET /problems/arithmetic1", nil)
	ann.get("/campaign").hides("arithmetic1")

	s.finishBuild("arithmetic2")
	if home := s.page(ann, "/"); !strings.Contains(home, `id="play" href="/problems/arithmetic2"`) {
		t.Errorf("the home page should lead to the first puzzle that is built:\n%s", home)
	}
}

func TestAnUpgradeAddsTheCourseAndKeepsStarsAndChoices(t *testing.T) {
	s := newSite(t)
	for _, slug := range problems.CoreSlugs() {
		older := fstest.MapFS{"problem.yaml": {Data: []byte("name: older " + slug)}}
		check(t, s.Backend.Setting.AddBundled(s.ctx, slug, older, store.PracticePriority))
		s.finishBuild(slug)
	}
	check(t, s.Backend.Ready(s.ctx))
	ann, sam := s.entrant("ann"), s.account("sam", access.Setter)
	s.judge(ann.submit("", "tutorial1"), stars(2))
	s.addVersion(sam, "loops1")
	s.addVersion(s.admin, "poyang1")
	s.admin.do("PATCH /problems", object{"problems": []string{"tutorial2"}, "visibility": "private"})
	demo := s.admin.get("/contests/demo").pick("sectors: name")

	s.addCampaign()
	check(t, s.Backend.Ready(s.ctx))
	s.addVersion(sam, "mine")
	sam.get("/problems/mine/versions").has("items: status", "ready")
	s.finishBuilds(slices.DeleteFunc(slices.Concat(problems.CoreSlugs(), problems.CourseSlugs()),
		func(slug string) bool { return slug == "loops1" || slug == "poyang1" }))
	s.addCampaign()
	if left := s.Query(t, `SELECT count(*) FROM jobs`); left != "0" {
		t.Errorf("%s builds are left, or were queued again", left)
	}

	ann.get("/problems/tutorial1").has("version", "2")
	ann.get("/problems/poyang1").has("version", "1")
	sam.get("/problems/loops1/versions").has("items: author", "sam")
	ann.get("/campaign").has("items.0.puzzles: slug stars", "tutorial1 2").hides("loops1", `"ready":false`).
		has("items: name", "Tutorial; Arithmetic; Conditions; Loops; Strings; Arrays; Grids; Recursion; Repairs; 00 TAIHU; 01 POYANG")
	s.admin.get("/contests/demo").has("sectors: name", demo)
}
