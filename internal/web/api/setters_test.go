package api_test

import (
	"strings"
	"testing"

	"quarry/internal/site/access"
)

func TestASettersRejudgeLeavesContestsAlone(t *testing.T) {
	s := newSite(t)
	sam := s.setterOf("sam", "a")
	s.contest("r", "icpc", nil, "a")
	ann := s.entrant("ann", "r")
	s.admin.do("PUT /contests/r/entries/sam", nil)
	s.play(ann, "r", "a", 1, right)
	own := s.play(sam, "r", "a", 2, failed)
	practice := ann.submit("", "a")
	s.judge(practice, right)
	s.end("r")
	s.addVersion(sam, "a")
	sam.do("POST /problems/a/versions/2/publish", nil)

	sam.refused("403 organisers_rejudge", "POST /submissions/"+own+"/rejudge", nil)
	sam.do("POST /problems/a/rejudge", object{"errors_only": true}).has("pending left_out", "0 1")
	sam.do("POST /problems/a/rejudge", nil).has("pending practice_only left_out", "1 true 2")
	s.judge(practice, wrong)
	sam.do("POST "+sam.preview("/problems/a")+"/apply", nil).has("pending left_out", "1 2")
	s.judge(practice, wrong)
	s.admin.do("POST "+sam.preview("/problems/a")+"/apply", nil).has("pending", "1")
	ann.get("/submissions").has("items: verdict problem_version", "wrong_answer 2; accepted 1")
	ann.get("/problems/a?contest=r").has("version", "1")

	s.admin.do("POST /problems/a/rejudge", nil).has("pending practice_only left_out", "3 false 0")
	ann.get("/problems/a?contest=r").has("version", "2")
}

func TestOnlyOrganisersApplyAStoredPreviewThatCoversAContest(t *testing.T) {
	s := newSite(t)
	sam := s.setterOf("sam", "a")
	s.contest("r", "icpc", nil, "a")
	id := s.play(s.entrant("ann", "r"), "r", "a", 1, right)
	s.end("r")
	rejudge := s.admin.preview("/problems/a")
	s.judge(id, wrong)
	s.Query(t, `UPDATE rejudges SET user_id = (SELECT id FROM users WHERE username = 'sam')`)
	sam.refused("403 organisers_rejudge", "POST "+rejudge+"/apply", nil)
	if page := s.page(sam, rejudge); !strings.Contains(page, "You cannot apply") || strings.Contains(page, `value="apply"`) {
		t.Errorf("the page should say why, and offer no Apply:\n%s", page)
	}
	s.admin.do("POST "+rejudge+"/apply", nil).has("changed", "1")
}

func TestAProblemsSettersShareItsRejudgesOfPractice(t *testing.T) {
	s := newSite(t)
	owner, co, tester := s.setterOf("owner", "a"), s.coSetterOf("co", "a"), s.account("tester", access.Setter)
	owner.do("PUT /problems/a/staff/tester", object{"role": "tester"})
	id := s.entrant("ann").submit("", "a")
	s.judge(id, right)
	rejudge := co.preview("/problems/a")
	s.judge(id, wrong)
	tester.refused("404 no_rejudge", "GET "+rejudge, nil)
	tester.get("/rejudges").has("items: id", "")
	owner.get(rejudge+"/changes").has("items: user", "ann")
	owner.do("POST "+rejudge+"/apply", nil).has("user state", "co applied")
	s.admin.preview("/problems/a")
	owner.get("/rejudges").has("items: user", "admin; co")

	s.contest("r", "hunt", object{"freeze_at": s.minute(50)}, "a")
	frozen := s.play(s.entrant("bob", "r"), "r", "a", 60, right)
	for _, path := range []string{"/problems/a", "/contests/r", "/submissions/" + frozen} {
		owner.refused("404 no_rejudge", "GET "+s.admin.preview(path), nil)
	}
	owner.get("/rejudges").has("items: user", "admin; co")
}

func TestAProblemsSettersListItsPracticeSubmissions(t *testing.T) {
	s := newSite(t)
	owner, co, other, tess := s.setterOf("owner", "a"), s.coSetterOf("co", "a"), s.setterOf("other", "b"), s.entrant("tess")
	owner.do("PUT /problems/a/staff/tess", object{"role": "tester"})
	s.contest("r", "hunt", object{"freeze_at": s.minute(50)}, "a")
	ann := s.entrant("ann", "r")
	s.judge(ann.submit("", "a"), wrong)
	s.judge(ann.submit("", "b"), wrong)
	s.play(ann, "r", "a", 60, right)
	s.judge(tess.submit("", "a"), right)

	for _, u := range []user{owner, co} {
		u.get("/submissions?problem=a&user=*").has("items: user verdict", "tess accepted; ann wrong_answer")
		u.get("/submissions?problem=a&user=ann&verdict=accepted").has("items: id", "")
		u.get("/submissions?problem=a").has("items: id", "")
		for _, query := range []string{"", "problem=b", "problem=absent", "problem=a&contest=r"} {
			u.refused("403 admins_only", "GET /submissions?user=*&"+query, nil)
		}
	}
	for _, u := range []user{other, tess, ann} {
		u.refused("403 admins_only", "GET /submissions?problem=a&user=*", nil)
	}
	s.admin.get("/submissions?problem=a&user=*").has("items: user contest", "tess -; ann r; ann -")
}
