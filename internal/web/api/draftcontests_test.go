package api_test

import (
	"testing"

	"quarry/internal/site/access"
	"quarry/internal/worker"
)

func TestADraftNeitherStartsNorShowsItselfWhateverItsTimes(t *testing.T) {
	s := newSite(t, "secret")
	s.contest("r", "icpc", object{"draft": true, "freeze_at": s.minute(1)}, "secret sum").has("frozen", "false")
	kim := s.entrant("kim", "r")
	kim.refused("404 no_contest", "GET /contests/r", nil)
	kim.refused("404 no_problem", "GET /problems/secret", nil)
	kim.get("/contests").has("items: slug", "")
	kim.do("POST /problems/sum/give-up", nil) // which a contest that is under way would refuse
	s.admin.do("POST /contests/r/entries", nil)
	s.admin.refused("403 not_started", "POST /submissions", entry("r", "secret"))

	s.admin.do("PATCH /contests/r", object{"draft": false})
	kim.submit("r", "secret")
	s.admin.refused("409 too_late_for_draft", "PATCH /contests/r", object{"draft": true})
}

func TestAContestPackageMakesOneDraftInItsOrder(t *testing.T) {
	s := newBareSite(t)
	sam := s.account("sam", access.Setter)
	s.contest("final", "icpc", nil)
	upload := form{"package=final/problems.yaml": "[{id: z}, {id: lost}, {id: broken}, {id: a}]", "package=final/contest.yaml": "name: 校赛决赛"}
	for _, slug := range []string{"a", "z", "broken"} {
		for name, content := range doubling(slug) {
			upload["package=final/"+slug+"/"+name] = content
		}
	}
	upload["package=final/broken/output_validator/check.py"] = "raise SystemExit(7)"
	upload["package=final/broken/submissions/accepted/a.py"] = "print(1)"
	upload["package=final/broken/problem.yaml"] += "\nvalidation: custom"
	path := startImport(sam, upload)
	sam.get(path).has("contest_slug contest_lacks.0 contest_lacks.1", "final-2 lost -")
	sam.refused("404 no_contest", "GET /contests/final-2", nil)
	s.admin.get("/contests/final-2/leaderboard")

	s.StartWorker(t, worker.Config{Slots: 1}, "python")
	imported(t, sam, path).has("problems: status", "ready; failed; failed; ready")
	s.admin.get("/contests/final-2").has("title draft", "校赛决赛 true").mentions(`\"broken\"`).
		has("sectors.0.problems.0.slug sectors.0.problems.1.slug sectors.0.problems.2.slug", "z broken a")
	s.admin.get("/problems/z?contest=final-2").has("title", "Title of z")
	s.admin.refused("422 unusable_problem", "PATCH /contests/final-2", object{"draft": false})

	s.admin.do("PATCH /contests/final-2", object{"slug": "cup", "draft": false, "sectors": sectors("a z")})
	sam.get(startImport(sam, upload)).has("contest_slug", "cup")
	s.admin.get("/contests").has("items: slug sectors.0.problems.0.slug", "cup a; final -")

	// What has been deleted can be imported again.
	s.admin.do("DELETE /contests/cup", nil)
	sam.do("DELETE /problems/z", nil)
	imported(t, sam, startImport(sam, upload)).has("contest_slug problems.0.repeated problems.3.repeated", "final-2 false true")
}
