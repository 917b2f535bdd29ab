package api_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// page is what a user's browser gets at a path.
func (s *site) page(u user, path string) string {
	s.t.Helper()
	session, err := s.Backend.Accounts.IssueToken(s.ctx, access.Actor{ID: u.id}, store.SessionToken)
	check(s.t, err)
	request, err := http.NewRequestWithContext(s.ctx, http.MethodGet, u.Site+path, nil)
	check(s.t, err)
	request.AddCookie(&http.Cookie{Name: "quarry_session", Value: session.Secret})
	response, err := http.DefaultClient.Do(request)
	check(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(s.t, err)
	return string(body)
}

// preview starts one, and returns its path.
func (u user) preview(path string) string {
	u.t.Helper()
	return "/rejudges/" + u.do("POST "+path+"/rejudge", object{"preview": true}).pick("id")
}

// setterOf is a new setter, who has published a problem.
func (s *site) setterOf(name, slug string) user {
	u := s.account(name, access.Setter)
	s.addVersion(u, slug)
	u.do("POST /problems/"+slug+"/versions/1/publish", nil)
	return u
}

// coSetterOf is a new setter, whom the admin has given a part in a problem.
func (s *site) coSetterOf(name, slug string) user {
	u := s.account(name, access.Setter)
	s.admin.do("PUT /problems/"+slug+"/staff/"+name, object{"role": "setter"})
	return u
}

func worth(points int) result.Report {
	report := right
	report.Points = points
	return report
}

func TestAPreviewListsWhatANewWeightDoesToPoints(t *testing.T) {
	s := newSite(t)
	s.contest("follows", "hunt", object{"base": 1}, "sum")
	s.contest("fixed", "hunt", object{"sectors": []object{{"problems": []object{{"slug": "sum", "weight": 10}}}}})
	s.contest("starless", "icpc", nil, "sum")
	ann := s.entrant("ann", "follows", "fixed", "starless")
	var solves []string
	for _, contest := range []string{"", "follows", "fixed", "starless"} {
		solves = append(solves, ann.submit(contest, "sum"))
		s.judge(solves[len(solves)-1], right)
	}
	miss := ann.submit("", "sum")
	s.judge(miss, wrong)
	s.nextVersion("sum")
	s.Query(t, `UPDATE problem_versions SET weight = 5 WHERE number = 2`)

	rejudge := s.admin.preview("/problems/sum")
	for _, id := range solves {
		s.judge(id, worth(15))
	}
	s.judge(miss, wrong)
	const columns = "items: old.practice_points new.practice_points old.contest_points new.contest_points"
	const changes = "6 15 - -; 6 15 30 30; 6 15 8 20; 6 15 - -"
	s.admin.get(rejudge).has("done changed", "5 4")
	s.admin.get(rejudge+"/changes").has(columns, changes)
	s.stranger.get("/contests/follows/leaderboard").has("items: points", "8")

	s.admin.do("POST "+rejudge+"/apply", nil).has("changed", "4")
	s.admin.get(rejudge+"/changes").has(columns, changes)
	s.stranger.get("/contests/follows/leaderboard").has("items: points", "20")
	s.stranger.get("/contests/fixed/leaderboard").has("items: points", "30")
	s.stranger.get("/leaderboard").has("items: points", "15")
}

func TestAPreviewListsAScoreThatMovesBetweenGroups(t *testing.T) {
	s := newSite(t)
	s.contest("r", "ioi", nil, "sum")
	ann := s.entrant("ann", "r")
	first, second := s.play(ann, "r", "sum", 1, scored("30", "0")), s.play(ann, "r", "sum", 2, scored("30", "0"))
	rejudge := s.admin.preview("/contests/r")
	s.judge(first, scored("0", "30"))
	s.judge(second, scored("30", "0", "0"))
	s.admin.get(rejudge+"/changes").has("items: submission old.group_scores.0.score new.group_scores.0.score", first+" 30 0")
	if page := s.page(s.admin, rejudge); !strings.Contains(page, "<small>0: 30</small><small>1: 0</small>") ||
		!strings.Contains(page, "<small>0: 0</small><small>1: 30</small>") {
		t.Errorf("the page lacks the groups' scores:\n%s", page)
	}
	s.admin.do("POST "+rejudge+"/apply", nil).has("changed", "1")
	s.stranger.get("/contests/r/leaderboard").has("items: points", "60")
}

func TestAPreviewIsComparedWithWhatCountsNow(t *testing.T) {
	s := newSite(t)
	id := s.entrant("ann").submit("", "sum")
	s.judge(id, right)
	var previews []string
	for _, report := range []result.Report{stars(1), wrong, wrong} {
		previews = append(previews, s.admin.preview("/problems/sum"))
		s.judge(id, report)
	}
	s.admin.do("POST "+previews[1]+"/apply", nil).has("changed", "1")
	// The first has been overtaken, and the last says what is so already.
	for _, rejudge := range []string{previews[0], previews[2]} {
		s.admin.get(rejudge).has("changed", "0")
		s.admin.do("POST "+rejudge+"/apply", nil).has("changed", "0")
	}
	s.admin.get(previews[1]+"/changes").has("items: old.verdict new.verdict", "accepted wrong_answer")
}

func TestAPreviewOnAnotherVersionCannotBeApplied(t *testing.T) {
	s := newSite(t)
	ann := s.entrant("ann")
	id := ann.submit("", "sum")
	s.judge(id, right)
	judged := s.admin.preview("/problems/sum")
	s.judge(id, wrong)
	waiting := s.admin.preview("/submissions/" + id)
	s.addVersion(s.admin, "sum")
	s.admin.get("/rejudges").has("items: stale", "false; false")

	s.admin.do("POST /problems/sum/versions/2/publish", nil)
	for _, rejudge := range []string{judged, waiting} {
		s.admin.refused("409 stale_preview", "POST "+rejudge+"/apply", nil)
		s.admin.get(rejudge).has("state stale", "held true")
	}
	ann.get("/submissions/"+id).has("verdict", "accepted")
	s.admin.do("POST "+waiting+"/drop", nil).has("state stale", "dropped false")

	s.admin.do("POST /problems/sum/versions/1/publish", nil)
	s.admin.do("POST "+judged+"/apply", nil).has("done pending changed", "1 0 1")
}

func TestAPreviewOfOneSubmissionGoesStaleOnlyIfItsContestMoves(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	id := s.play(s.entrant("ann", "r"), "r", "sum", 1, right)
	rejudge := s.admin.preview("/submissions/" + id)
	s.judge(id, wrong)
	s.nextVersion("sum")
	s.admin.get(rejudge).has("stale", "false")
	s.admin.do("POST /contests/r/rejudge", nil)
	s.admin.refused("409 stale_preview", "POST "+rejudge+"/apply", nil)
}

func TestASubmissionThatARejudgeJudgesTwiceIsListedOnce(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	id := s.play(s.entrant("ann", "r"), "r", "sum", 1, right)
	s.nextVersion("sum")
	rejudge := s.admin.preview("/contests/r")
	s.judge(id, wrong)
	// This overtakes the preview, on the contest's old version.
	s.admin.do("POST /submissions/"+id+"/rejudge", nil)
	s.judge(id, right)
	s.admin.get(rejudge).has("changed", "1")
	s.admin.do("POST "+rejudge+"/apply", nil).has("pending", "1")
	s.judge(id, wrong)
	s.admin.get(rejudge).has("done changed", "1 1")
	s.admin.get(rejudge+"/changes").has("items: old.verdict new.verdict", "accepted wrong_answer")
}
