package api_test

import (
	"io"
	"net/url"
	"slices"
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/testenv"
)

// staffRoles are the columns of the matrices of a contest's staff. None is a setter or an admin. The neighbour
// organises only the contest "other".
var staffRoles = []string{"neighbour", "runner", "judge", "organiser"}

// staffScene has the admin's private problem hush, in these contests of the same staff:
//
//	r      is running, with a board for entrants, and has the entrant's submission and question
//	over   has ended, and is frozen
//	draft  is a draft
type staffScene struct {
	*site
	cast                                        []user
	inContest, practice, question, held, others string
	announcement, pair                          string
}

func newStaffScene(t *testing.T) *staffScene {
	s := &staffScene{site: newSite(t, "hush", "spare")}
	s.contest("r", "icpc", object{"board": "entrants", "entry": "invitation"}, "hush")
	s.contest("over", "icpc", object{"ends_at": s.minute(50), "freeze_at": s.minute(40)}, "hush")
	s.contest("draft", "icpc", object{"draft": true}, "hush")
	s.contest("other", "icpc", nil, "sum")
	for _, name := range staffRoles {
		s.cast = append(s.cast, user{Client: testenv.Must(s.stranger.As(name))(t), t: t, name: name})
	}
	s.admin.do("PUT /contests/other/staff/neighbour", object{"role": "organiser"})
	for _, slug := range []string{"r", "over", "draft"} {
		for _, role := range staffRoles[1:] {
			s.admin.do("PUT /contests/"+slug+"/staff/"+role, object{"role": role})
		}
	}
	s.account("spare", access.Contestant)
	entrant := s.entrant("entrant", "r")
	leak := result.Report{Verdict: result.WrongAnswer, Tests: []result.TestResult{
		{File: "secret/1", Verdict: result.WrongAnswer, Outcome: i18n.Say("compare.unknown_flag", "flag", "x"), Output: hiddenInput},
	}}
	s.inContest = s.play(entrant, "r", "hush", 1, leak)
	s.practice = entrant.submit("", "sum")
	s.pair = s.plantPair("r", s.inContest, s.play(s.entrant("copycat", "r"), "r", "hush", 2, wrong))
	s.question = entrant.do("POST /contests/r/messages", object{"text": questionText}).pick("id")
	s.announcement = s.admin.do("POST /contests/r/messages", object{"text": "Welcome"}).pick("id")
	s.held = s.admin.do("POST /contests/r/rejudge", object{"preview": true}).pick("id")
	s.others = s.admin.do("POST /problems/hush/rejudge", object{"preview": true}).pick("id")
	return s
}

// checkMatrix takes a door for each of some roles.
func checkMatrix(t *testing.T, roles []string, doors []door, sightings []sighting, rows []accessRow) {
	t.Helper()
	for _, row := range sightings {
		var marks []string
		for _, d := range doors {
			mark := "-"
			if strings.Contains(d.read("GET "+row.path, nil), row.text) {
				mark = "y"
			}
			marks = append(marks, mark)
		}
		if got := strings.Join(marks, " "); got != row.want {
			t.Errorf("%q in %s, for %s:\n got %s\nwant %s", row.text, row.path, roles, got, row.want)
		}
	}
	for _, row := range rows {
		var outcomes []string
		for i, d := range doors {
			body := row.body
			if bodyOf, differs := body.(perRole); differs {
				body = bodyOf(roles[i])
			}
			outcomes = append(outcomes, d.outcome(row.route, body))
		}
		if got := strings.Join(outcomes, " "); got != row.want {
			t.Errorf("%s with %v, for %s:\n got %s\nwant %s", row.route, row.body, roles, got, row.want)
		}
	}
}

// The outcomes for the neighbour, the runner, the judge and the organiser.
const (
	noStaff       = "403 403 403 403"
	staffRead     = "403 403 200 200"
	onlyOrganiser = "403 403 403 "
)

func TestEveryRouteAnswersAContestsStaffAsItShould(t *testing.T) {
	s := newStaffScene(t)
	inContest, held := "/submissions/"+s.inContest, "/rejudges/"+s.held
	checkMatrix(t, staffRoles, (&scene{t: t, cast: s.cast}).apiDoors(), []sighting{
		{"/contests", `"slug":"draft"`, "- y y y"},
		{"/contests/draft", "hush", "- - y y"},
		{"/contests/r/messages", questionText, "- - y y"},
		{"/submissions?user=*&contest=r", `"user":"entrant"`, "- - y y"},
		{"/submissions?user=*&contest=r", `"problem":"sum"`, "- - - -"},
		{inContest, hiddenInput, "- - y y"},
		{"/rejudges", `"contest":"r"`, "- - y y"},
		{"/rejudges", `"problem":"hush"`, "- - - -"},
		{"/contests/over/leaderboard", `"frozen":true`, "y y - -"},
	}, []accessRow{
		{"GET /contests/draft", nil, "404 200 200 200"},
		{"GET /problems/hush?contest=draft", nil, "404 403 200 200"},
		{"GET /problems/hush/versions/1/files/img/a.png", nil, "404 404 200 200"},
		{"GET /problems/spare", nil, "404 404 404 404"},
		{"GET /problems/hush/versions/1/export", nil, "404 404 404 404"},
		{"POST /problems/hush/versions/1/publish", nil, "404 404 404 404"},
		{"GET /contests/r/leaderboard", nil, staffRead},
		{"GET /contests/r/leaderboard.csv", nil, staffRead},
		{"GET /contests/r/statistics", nil, staffRead},
		{"GET /contests/r/progress", nil, staffRead},
		{"GET /contests/r/sources.zip", nil, staffRead},
		{"GET /contests/r/similarity", nil, staffRead},
		{"GET /contests/r/similarity/groups", nil, staffRead},
		{"GET " + s.pair, nil, staffRead},
		{"POST /contests/r/similarity", nil, "403 403 202 202"},
		{"GET /contests/r/clics.zip", nil, staffRead},
		{"GET /contests/r/entries", nil, staffRead},
		{"GET /contests/r/staff", nil, staffRead},
		{"GET /contests/r/teams", nil, staffRead},
		{"GET /contests/r/balloons", nil, "403 200 200 200"},
		{"GET /contests/r/printouts", nil, "403 200 200 200"},
		{"GET /contests/over/reveal", nil, staffRead},
		{"GET /contests/other/entries", nil, "200 403 403 403"},
		{"GET /submissions?user=*", nil, noStaff},
		{"GET /submissions?user=entrant&contest=r", nil, staffRead},
		{"GET " + inContest + "/source", nil, "404 404 200 200"},
		{"GET /submissions/" + s.practice, nil, "404 404 404 404"},
		{"POST /contests/r/messages", object{"text": "Lunch"}, "403 403 201 201"},
		{"PUT /contests/r/messages/" + s.question, object{"answer": "No"}, "403 403 204 204"},
		{"DELETE /contests/r/messages/" + s.announcement, nil, "403 403 204 404"},
		{"PUT /contests/other/messages/" + s.question, object{"answer": "No"}, "404 403 403 403"},

		{"GET " + held, nil, "404 403 200 200"},
		{"GET " + held + "/changes", nil, "404 403 200 200"},
		{"GET /rejudges/" + s.others, nil, "404 403 404 404"},
		{"POST /rejudges/" + s.others + "/apply", nil, "404 403 404 404"},
		{"POST " + held + "/apply", nil, "404 403 403 200"},
		{"POST " + held + "/drop", nil, "404 403 403 409"},
		{"POST /contests/r/rejudge", nil, onlyOrganiser + "202"},
		{"POST " + inContest + "/rejudge", nil, "404 404 403 202"},
		{"POST /submissions/" + s.practice + "/rejudge", nil, "404 404 404 404"},
		{"POST /problems/hush/rejudge", nil, "404 404 404 404"},
		{"POST /problems/sum/rejudge", nil, noStaff},
		{"POST /rejudges/errors", nil, noStaff},

		{"PATCH /contests/r", object{"title": "New"}, onlyOrganiser + "200"},
		{"PATCH /contests/other", object{"title": "New"}, "200 403 403 403"},
		{"PUT /contests/r/entries/spare", nil, onlyOrganiser + "204"},
		{"PUT /contests/r/entries/spare", object{"disqualified": true}, onlyOrganiser + "204"},
		{"DELETE /contests/r/entries/spare", nil, onlyOrganiser + "204"},
		{"POST /contests/r/teams", teamOf("Owls", "spare"), onlyOrganiser + "201"},
		{"POST /contests/r/teams/import", form{"file=a.csv": "team,members\nOwls,spare"}, onlyOrganiser + "200"},
		{"POST /contests/r/teams/rosters", form{"file=a.csv": "team,members\nNobody,"}, onlyOrganiser + "202"},
		{"PUT /contests/r/staff/spare", object{"role": "organiser"}, onlyOrganiser + "204"},
		{"DELETE /contests/r/staff/spare", nil, onlyOrganiser + "204"},
		{"POST /contests/over/unfreeze", nil, onlyOrganiser + "200"},
		{"POST /contests/over/finalise", nil, onlyOrganiser + "200"},
		{"GET /contests/over/qualifiers.csv", nil, staffRead},
		{"GET /contests/over/qualifiers.csv?with=other", nil, noStaff},
		{"POST /contests/over/reopen", nil, onlyOrganiser + "200"},
		{"POST /contests/over/release", nil, noStaff}, // None of them sets hush.

		{"POST /contests", contestBetween("new", 1, 2), noStaff},
		{"POST /contests/r/copy", object{"slug": "new"}, noStaff},
		{"DELETE /contests/draft", nil, noStaff},
		{"GET /users", nil, noStaff},
		{"PATCH /users/entrant", object{"password": "long enough"}, noStaff},
		{"POST /users/import", form{"file=a.csv": "username\nnew", "contest": "r"}, noStaff},
		{"POST /rosters", form{"file=a.csv": "username\nnew", "contest": "r"}, noStaff},
		{"DELETE /users/entrant", nil, noStaff},
		{"GET /audit", nil, noStaff},
		{"GET /overview", nil, noStaff},
	})
}

func TestEveryPageAnswersAContestsStaffAsItShould(t *testing.T) {
	s := newStaffScene(t)
	inContest, held := "/submissions/"+s.inContest, "/rejudges/"+s.held
	checkMatrix(t, staffRoles, (&scene{t: t, cast: s.cast}).pageDoors(), []sighting{
		{"/", `href="/contests/draft"`, "- y y y"},
		{"/contests", `href="/contests/draft"`, "- y y y"},
		{"/contests/r", "/contests/r/manage", "- - y y"},
		{"/contests/r", "/contests/r/leaderboard", "- - y y"},
		{"/contests/r/messages", questionText, "- - y y"},
		{"/contests/r/messages", `action="/contests/r/messages/` + s.question + `"`, "- - y y"},
		{"/contests/r/manage", "<bdi>entrant</bdi>", "- - y y"},
		{"/contests/r/manage", "/contests/r/edit", "- - - y"},
		{"/contests/r/manage", `action="/contests/r/entries"`, "- - - y"},
		{"/contests/r/manage", `action="/contests/r/staff"`, "- - - y"},
		{"/contests/r/manage", `action="/rejudges"`, "- - - y"},
		{"/contests/r/manage", "/admin/import", "- - - -"},
		{"/contests/r/teams", `id="new-team"`, "- - - y"},
		{"/contests/r", "/contests/r/balloons", "- y y y"},
		{"/contests/r", "/contests/r/similarity", "- - y y"},
		{"/contests/draft/manage", "/contests/draft/delete", "- - - -"},
		{"/contests/draft/manage", "/contests/draft/copy", "- - - -"},
		{"/contests/over/manage", `value="unfreeze"`, "- - - y"},
		{"/contests/over/reveal", `value="unfreeze"`, "- - - y"},
		{"/submissions?user=*&contest=r", "<bdi>entrant</bdi></td>", "- - y y"},
		{inContest, hiddenInput, "- - y y"},
		{inContest, `action="/rejudges"`, "- - - y"},
		{held, `value="drop"`, "- - - y"},
	}, []accessRow{
		{"GET /contests/draft", nil, "404 200 200 200"},
		{"GET /problems/hush?contest=r", nil, staffRead},
		{"GET /problems/hush/manage", nil, "404 404 404 404"},
		{"GET /contests/r/leaderboard", nil, staffRead},
		{"GET /contests/r/download/leaderboard.xlsx", nil, staffRead},
		{"GET /contests/r/download/sources.zip", nil, staffRead},
		{"GET /contests/r/similarity", nil, staffRead},
		{"GET " + s.pair, nil, staffRead},
		{"POST /contests/r/similarity", nil, "403 403 303 303"},
		{"GET /contests/r/download/clics.zip", nil, staffRead},
		{"GET /contests/r/manage", nil, staffRead},
		{"GET /contests/r/clocks", nil, staffRead},
		{"GET /contests/r/progress", nil, staffRead},
		{"GET /contests/r/teams", nil, staffRead},
		{"GET /contests/r/balloons", nil, "403 200 200 200"},
		{"GET /contests/r/printouts", nil, "403 200 200 200"},
		{"GET /contests/other/manage", nil, "200 403 403 403"},
		{"GET /contests/over/reveal", nil, staffRead},
		{"GET /rejudges", nil, "200 403 200 200"},
		{"GET " + held, nil, "404 403 200 200"},
		{"POST /contests/r/messages", values("text", "Lunch"), "403 403 303 303"},
		{"POST /contests/r/messages/" + s.question, values("text", "No"), "403 403 303 303"},
		{"POST " + held, values("do", "again"), "404 403 403 303"},
		{"POST /rejudges", values("contest", "r", "errors", "on"), onlyOrganiser + "303"},
		{"POST /rejudges", values("contest", "r", "problem", "spare"), onlyOrganiser + "404"},
		{"POST /rejudges", values("submission", s.inContest), "404 404 403 303"},
		{"POST /rejudges", values("errors", "on"), noStaff},
		{"GET /contests/r/edit", nil, onlyOrganiser + "200"},
		{"POST /contests/draft/edit", contestFields("slug", "draft", "sectors", "hush"), onlyOrganiser + "303"},
		{"POST /contests/r/entries", values("username", "spare"), onlyOrganiser + "303"},
		{"POST /contests/r/clocks", values("username", "spare", "extra_minutes", "5"), onlyOrganiser + "303"},
		{"POST /contests/r/entries", values("username", "spare", "remove", "on"), onlyOrganiser + "303"},
		{"POST /contests/r/staff", values("username", "spare", "role", "judge"), onlyOrganiser + "303"},
		{"POST /contests/r/staff", values("username", "spare", "remove", "on"), onlyOrganiser + "303"},
		{"POST /contests/over/manage", values("do", "unfreeze"), onlyOrganiser + "303"},
		{"POST /contests/over/manage", values("do", "finalise"), onlyOrganiser + "303"},
		{"GET /contests/over/download/qualifiers.csv", nil, staffRead},
		{"POST /contests/over/manage", values("do", "reopen"), onlyOrganiser + "303"},
		{"POST /contests/over/manage", values("do", "release"), noStaff},
		{"GET /contests/r/copy", nil, noStaff},
		{"POST /contests/r/copy", values("slug", "new"), noStaff},
		{"GET /contests/draft/delete", nil, noStaff},
		{"POST /contests/draft/delete", nil, noStaff},
		{"GET /admin/contest", nil, noStaff},
		{"POST /admin/contest", contestFields("slug", "new"), noStaff},
		{"GET /admin/users", nil, noStaff},
		{"GET /admin/import", nil, noStaff},
	})
}

// read is the body of the answer.
func (d *door) read(route string, body any) string {
	d.t.Helper()
	response := d.open(route, body)
	defer response.Body.Close()
	return string(testenv.Must(io.ReadAll(response.Body))(d.t))
}

// contestFields is the form of an open contest that is to come, with some fields in place of the usual ones.
func contestFields(pairs ...string) url.Values {
	fields := values("title", "New", "format", "icpc", "entry", "open", "zone", "UTC",
		"starts_at", "2100-01-01T09:00", "ends_at", "2100-01-01T12:00")
	for pair := range slices.Chunk(pairs, 2) {
		fields.Set(pair[0], pair[1])
	}
	return fields
}
