package api_test

import (
	"testing"

	"quarry/internal/problem"
	"quarry/internal/result"
)

func TestAProblemThatIsKeptForALaterHeatGivesNoHelp(t *testing.T) {
	s := newSite(t)
	s.labels = map[string]problem.Labels{"a": {Tags: []string{"greedy"}}}
	s.addVersion(s.admin, "a")
	s.Query(t, `UPDATE problem_versions SET facts = facts || '{"stress": true}'`)
	s.contest("heat1", "icpc", nil, "a sum")
	s.contest("heat2", "icpc", object{"starts_at": s.minute(300), "ends_at": s.minute(400)}, "a sum")
	ann, bob, tess := s.entrant("ann", "heat1"), s.entrant("bob", "heat1"), s.entrant("tess")
	s.admin.do("PUT /problems/a/staff/tess", object{"role": "tester"})
	report := wrong
	report.Tests = []result.TestResult{{Name: "sample/1", Sample: true, TimeMS: 1}, {Name: "secret/1", TimeMS: 77}}
	miss := s.play(ann, "heat1", "a", 1, report)
	s.play(bob, "heat1", "a", 2, right)
	s.end("heat1")

	for _, u := range []user{ann, bob} {
		for _, route := range []string{"POST /problems/a/give-up", "GET /problems/a/solution", "GET /problems/a/solution/img/a.png"} {
			u.refused("403 in_contest", route, nil)
		}
		u.get("/problems/a").hides("greedy", "solvers")
		u.get("/problems").has("items: slug", "sum")
		u.get("/tags").hides("greedy")
	}
	ann.refused("403 in_contest", "POST /submissions/"+miss+"/stress", nil)
	ann.get("/submissions/"+miss).has("tests: time_ms", "1")

	// Its testers go on, and a refusal on a public problem would tell everyone what the next heat has.
	tess.do("POST /problems/a/give-up", nil)
	ann.do("POST /problems/sum/give-up", nil)

	s.admin.do("PATCH /contests/heat2", object{"sectors": sectors("sum")})
	bob.get("/problems/a/solution").mentions("write-up of a")
	ann.get("/submissions/"+miss).has("tests: time_ms", "1; 77")
	ann.refused("403 unsolved", "GET /problems/a/solution", nil)
}
