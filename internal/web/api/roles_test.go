package api_test

import (
	"strings"
	"testing"

	"quarry/internal/testenv"
)

// TestEveryRouteAnswersEveryRoleAsItShould is the API's role matrix. See scene for the things that it names.
func TestEveryRouteAnswersEveryRoleAsItShould(t *testing.T) {
	s := newScene(t)
	doors := s.apiDoors()
	s.checkSightings(doors, apiSightings(s))
	s.checkEvents(doors)
	rows := append(draftRows(), apiMatrix(s)...)
	s.checkAccess(doors, rows)
	skip := func(path string) bool { return strings.HasPrefix(path, "/api/v1/openapi") || isClassRoute(path) }
	s.checkEveryRouteHasARow("/api/v1", skip, rows)
}

func apiSightings(s *scene) []sighting {
	return []sighting{
		// stranger, outsider, entrant, tester, setter, co-setter, owner, admin
		{"/problems", "Title of open", "y y y y y y y y"},
		{"/problems", "Title of own", "- - - - - - - -"},
		{"/problems?own=true", "Title of own", "- - - y - y y y"},
		{"/problems/riddle/rows", `"args":[4]`, "- - - y - - - -"},
		{"/problems?own=true&search=own", "Title of own", "- - - y - y y y"},
		{"/tags", hiddenTag, "- - - - - - - -"},
		{"/problems/hush", hiddenTag, "- - - y - y y y"},
		{"/problems/hush?contest=r", hiddenTag, "- - - - - - - -"},
		{"/lists", "Private list", "- - - - - - y y"},
		{"/lists/week", "Title of open", "y y y y y y y y"},
		{"/lists/week", "Title of own", "- - - y - y y y"},
		{"/contests", `"draft":true`, "- - - - - - - y"},
		{"/submissions", `"problem":"hush"`, "- - y - - - - -"},
		{"/submissions?user=*&problem=open", `"user":"entrant"`, "- - - - - y y y"},
		{"/submissions?user=*&problem=hush", `"user":"entrant"`, "- - - - - - - y"},
		{"/submissions/" + s.practice, hiddenInput, "- - - - - y y y"},
		{"/submissions/" + s.inContest, hiddenInput, "- - - - - - - y"},
		{"/submissions/" + s.inContest, `"tests":[{`, "- - - - - - - y"},
		{"/rejudges", `"problem":"own"`, "- - - - - y y y"},
		{"/imports", "secret-bank", "- - - - - - y y"},
		{"/contests/soon", "hush", "- - - - - - - y"},
		{"/contests/soon/leaderboard.csv", "hush", "- - - - - - - y"},
		{"/contests/r/messages", questionText, "- - y - - - - y"},
		{"/contests/r/messages", rivalsQuestionText, "- - - - - - - y"},
	}
}

func apiMatrix(s *scene) []accessRow {
	const (
		//           stranger, outsider, entrant, tester, setter, co-setter, owner, admin
		anyone   = "200 200 200 200 200 200 200 200"
		signedIn = "401 200 200 200 200 200 200 200"
		admins   = "401 403 403 403 403 403 403 "
		editors  = "401 404 404 403 404 "
	)
	inContest, practice := "/submissions/"+s.inContest, "/submissions/"+s.practice
	rejudge := "/rejudges/" + s.rejudge
	// A token that the test does not use again.
	token := s.owner.do("POST /tokens", login("owner", testenv.Password)).pick("id")
	newcomer := perRole(func(name string) any { return login("friend-of-"+name, "long enough") })
	ownLogin := perRole(func(name string) any { return login(name, testenv.Password) })

	return []accessRow{
		{"POST /users", login("spare", "long enough"), "409 409 409 409 409 409 409 409"},
		{"POST /users", newcomer, "201 201 201 201 201 201 201 201"},
		{"POST /tokens", login("nobody", "long enough"), "401 401 401 401 401 401 401 401"},
		{"POST /tokens", login("spare", "not the password"), "401 401 401 401 401 401 401 401"},
		{"POST /tokens", ownLogin, "401 201 201 201 201 201 201 201"},
		{"GET /tokens", nil, signedIn},
		{"DELETE /tokens/" + token, nil, "401 404 404 404 404 404 204 404"},
		{"GET /me", nil, signedIn},
		{"GET /me/due", nil, signedIn},
		{"PUT /me/password", object{"old_password": "any", "password": "short"}, "401 422 422 422 422 422 422 422"},
		{"PUT /me/password", object{"old_password": "not the password", "password": "long enough"}, admins + "403"},
		{"GET /users/spare", nil, anyone},
		{"GET /users", nil, admins + "200"},
		{"PATCH /users/spare", object{"name": "x"}, admins + "200"},
		{"POST /users/import", form{"file=a.csv": "username\nnew"}, admins + "200"},
		{"POST /users/import", form{"file=a.csv": "username\nimported", "apply": "true"}, admins + "200"},
		{"GET /secrets", nil, signedIn},
		{"GET /secrets/1", nil, "401 404 404 404 404 404 404 200"},
		{"GET /secrets/1/passwords.csv", nil, "401 404 404 404 404 404 404 200"},
		{"GET /secrets/1/passwords.xlsx", nil, "401 404 404 404 404 404 404 200"},
		{"POST /rosters", form{"file=a.csv": "username\nnew"}, admins + "201"},
		{"GET /rosters", nil, signedIn},
		{"GET /rosters/1", nil, "401 404 404 404 404 404 404 200"},
		{"PATCH /rosters/1", object{"fill_down": true}, "401 404 404 404 404 404 404 200"},
		{"POST /rosters/1/apply", object{"digest": "of another plan"}, "401 404 404 404 404 404 404 409"},
		{"DELETE /rosters/1", nil, "401 404 404 404 404 404 404 204"},
		{"GET /site", nil, anyone},
		{"PATCH /site", object{"registration_open": true}, admins + "200"},
		{"PATCH /site", object{"registration_open": false}, admins + "200"},
		{"POST /users", login("late", "long enough"), "403 403 403 403 403 403 403 201"},
		{"GET /overview", nil, admins + "200"},
		{"GET /audit", nil, admins + "200"},
		{"GET /languages", nil, anyone},
		{"GET /campaign", nil, anyone},
		{"GET /leaderboard", nil, anyone},

		{"GET /problems", nil, anyone},
		{"GET /problems/sum", nil, anyone},
		{"GET /problems/own", nil, "404 404 404 200 404 200 200 200"},
		{"GET /problems/hush", nil, "404 404 200 200 404 200 200 200"},
		{"GET /problems/hush?contest=r", nil, "401 403 200 403 403 403 403 200"},
		{"GET /problems/hush?contest=soon", nil, "403 403 403 403 403 403 403 200"},
		{"GET /problems/hush/versions/1/files/img/a.png", nil, "404 404 200 200 404 200 200 200"},
		{"GET /problems/hush/solution", nil, "401 404 403 403 404 200 200 200"},
		{"GET /problems/sum/solution/img/a.png", nil, admins + "200"},
		{"POST /problems/own/give-up", nil, "401 404 404 204 404 204 204 204"},
		{"GET /problems/riddle/rows", nil, "404 404 404 200 404 200 200 200"},
		{"POST /problems/own/probes", object{"args": []int{1}}, "401 404 404 403 404 403 403 403"},
		{"POST /problems/riddle/probes", object{"args": []int{1}}, "401 404 404 202 404 202 202 202"},
		{"GET /probes/" + s.probe, nil, "401 404 404 200 404 404 404 404"},
		{"GET /problems/riddle/hints", nil, "401 404 404 200 404 200 200 200"},
		{"POST /problems/riddle/hints", object{"number": 1}, "401 404 404 200 404 200 200 200"},
		{"POST /submissions/" + s.try + "/failing-line", nil, "401 404 404 202 404 403 403 403"},
		{"GET /submissions/" + s.try + "/failing-line", nil, "401 404 404 200 404 403 403 403"},
		{"POST /problems", form{"slug": "own", "title": "New"}, "401 403 403 403 403 202 202 202"},
		{"POST /problems", form{"slug": "sum", "title": "New"}, admins + "202"},
		{"GET /problems/hush/versions", nil, editors + "200 200 200"},
		{"GET /problems/hush/versions/1", nil, editors + "200 200 200"},
		{"GET /problems/sum/versions/1", nil, admins + "200"},
		{"GET /problems/sum/versions/1/export", nil, admins + "200"},
		{"GET /problems/hush/versions/1/export", nil, editors + "200 200 200"},
		{"POST /problems/own/versions/1/publish", object{"visibility": "private"}, editors + "200 200 200"},
		{"POST /problems/own/versions/1/mutants", nil, editors + "202 202 202"},
		{"GET /problems/own/staff", nil, editors + "200 200 200"},
		{"PUT /problems/own/staff/spare", object{"role": "tester"}, editors + "403 204 204"},
		{"DELETE /problems/own/staff/spare", nil, editors + "403 204 204"},
		{"GET /tags", nil, anyone},
		{"PATCH /problems", object{"problems": []string{"own"}, "difficulty": 3}, "401 403 403 403 200 200 200 200"},
		{"GET /lists", nil, anyone},
		{"GET /lists/week", nil, anyone},
		{"GET /lists/private", nil, "404 404 404 404 404 404 200 200"},
		{"POST /lists", perRole(func(name string) any { return object{"slug": name, "title": "New"} }), "401 403 403 403 201 201 201 201"},
		{"POST /lists", object{"slug": "more", "title": "New", "sections": sectionsOf("own")}, "401 403 403 403 422 201 409 201"},
		{"PATCH /lists/week", object{"title": "New"}, "401 403 403 403 403 403 200 200"},
		{"PATCH /lists/private", object{"title": "New"}, "401 404 404 404 404 404 200 200"},
		{"DELETE /lists/private", nil, "401 404 404 404 404 404 204 404"},
		{"POST /imports", form{"package=a.xml": fpsOf("")}, "401 403 403 403 202 202 202 202"},
		{"GET /imports", nil, "401 403 403 403 200 200 200 200"},
		{"GET " + s.bank, nil, "401 403 403 403 404 404 200 200"},
		{"POST " + s.bank + "/publish", nil, "401 403 403 403 404 404 200 200"},
		{"GET /site/testlib", nil, anyone},
		{"POST /site/testlib", form{"testlib=testlib.h": testenv.Testlib}, admins + "200"},

		{"POST /submissions", entry("r", "hush"), "401 403 202 403 403 403 403 403"},
		{"POST /submissions", entry("", "hush"), "401 404 403 202 404 202 202 202"},
		{"GET /submissions", nil, signedIn},
		{"GET /submissions?user=entrant", nil, "401 403 200 403 403 403 403 200"},
		{"GET /submissions?user=*&problem=open", nil, "401 403 403 403 403 200 200 200"},
		{"GET " + inContest, nil, "401 404 200 404 404 404 404 200"},
		{"GET " + inContest + "/source", nil, "401 404 200 404 404 404 404 200"},
		{"GET " + inContest + "/events", nil, "401 404 200 404 404 404 404 200"},
		{"GET " + practice, nil, "401 404 200 404 404 200 200 200"},
		{"GET " + practice + "/source", nil, "401 404 200 404 404 200 200 200"},
		{"POST /runs", entry("r", "hush"), "401 403 409 403 403 403 403 403"}, // it has no samples
		{"POST /runs", entry("", "own"), "401 404 404 202 404 202 202 202"},
		{"POST /sizes", entry("r", "hush"), "401 403 200 403 403 403 403 200"},
		{"POST /sizes", entry("", "own"), "401 404 404 200 404 200 200 200"},
		{"GET /runs/" + s.run, nil, "401 404 200 404 404 404 404 404"},
		{"POST " + inContest + "/stress", nil, "401 404 403 404 404 404 404 403"},
		{"GET " + inContest + "/stress", nil, "401 404 403 404 404 404 404 403"},
		{"POST " + practice + "/stress", nil, "401 404 202 404 404 202 202 202"},
		{"GET " + practice + "/stress", nil, "401 404 200 404 404 200 200 200"},

		{"POST " + inContest + "/rejudge", nil, "401 404 404 404 404 404 404 202"},
		{"POST " + practice + "/rejudge", nil, "401 404 403 404 404 202 202 202"},
		{"POST /problems/own/rejudge", nil, editors + "202 202 202"},
		{"POST /problems/hush/rejudge", nil, editors + "403 403 202"},
		{"POST /contests/r/rejudge", nil, admins + "202"},
		{"POST /rejudges/errors", nil, admins + "202"},
		{"GET /rejudges", nil, "401 403 403 403 200 200 200 200"},
		{"GET " + rejudge, nil, "401 403 403 403 404 200 200 200"},
		{"GET " + rejudge + "/changes", nil, "401 403 403 403 404 200 200 200"},
		{"POST " + rejudge + "/drop", nil, "401 403 403 403 404 200 409 409"},
		{"POST " + rejudge + "/apply", nil, "401 403 403 403 404 409 409 409"},
		{"POST /rejudges/" + s.secondRejudge + "/apply", nil, "401 403 403 403 404 200 409 409"},

		{"GET /contests", nil, anyone},
		{"POST /contests", contestBetween("new", -2, -1), admins + "201"},
		{"GET /contests/r", nil, anyone},
		{"GET /contests/draft", nil, "404 404 404 404 404 404 404 200"},
		{"POST /contests/draft/entries", nil, "401 404 404 404 404 404 404 201"},
		{"PATCH /contests/r", object{"title": "New"}, admins + "200"},
		{"GET /contests/r/events", nil, anyone}, // checkEvents looks into it
		{"GET /contests/r/leaderboard", nil, anyone},
		{"GET /contests/r/leaderboard.csv", nil, anyone},
		{"GET /contests/r/leaderboard.xlsx", nil, anyone},
		{"GET /contests/r/statistics", nil, admins + "200"},
		{"GET /contests/r/progress", nil, admins + "200"},
		{"GET /contests/r/sources.zip", nil, admins + "200"},
		{"GET /contests/r/similarity", nil, admins + "200"},
		{"GET /contests/r/similarity/groups", nil, admins + "200"},
		{"GET " + s.pair, nil, admins + "200"},
		{"POST /contests/r/similarity", nil, admins + "202"},
		{"GET /contests/r/clics.zip", nil, admins + "200"},
		{"GET /contests/r/messages", nil, signedIn},
		{"POST /contests/r/messages", object{"text": "?"}, "401 403 201 403 403 403 403 201"},
		{"PUT /contests/r/messages/" + s.question, object{"answer": "No"}, admins + "204"},
		{"DELETE /contests/r/messages/" + s.announcement(), nil, admins + "204"},
		{"GET /contests/r/entries", nil, admins + "200"},
		{"PUT /contests/r/entries/spare", nil, admins + "204"},
		{"DELETE /contests/r/entries/spare", nil, admins + "204"},
		{"GET /contests/r/staff", nil, admins + "200"},
		{"PUT /contests/r/staff/rival", object{"role": "runner"}, admins + "204"},
		{"DELETE /contests/r/staff/spare", nil, admins + "204"},
		{"POST /contests/r/copy", object{"slug": "copy", "entrants": true}, admins + "201"},
		{"POST /contests/soon/teams", object{"name": "Second", "members": []string{"spare"}}, admins + "201"},
		{"GET /contests/soon/teams", nil, admins + "200"},
		{"POST /contests/soon/teams/rosters", form{"file=a.csv": "team,members\nNobody,"}, admins + "202"},
		{"POST /rosters/2/apply", nil, "401 404 404 404 404 404 404 202"},
		{"POST /contests/soon/teams/import", form{"file=a.csv": "team,members\nThird,new"}, admins + "200"},
		{"GET /contests/r/balloons", nil, admins + "200"},
		{"PATCH " + s.balloon, object{"state": "taken"}, admins + "200"},
		{"POST /contests/r/printouts", object{"source": "x"}, "401 403 201 403 403 403 403 403"},
		{"GET /contests/r/printouts", nil, "401 403 200 403 403 403 403 200"},
		{"GET " + s.printout, nil, "401 404 200 404 404 404 404 200"},
		{"PATCH " + s.printout, object{"state": "taken"}, admins + "200"},
		{"GET " + s.team, nil, admins + "200"},
		{"PATCH " + s.team, object{"seat": "A1"}, admins + "200"},
		{"DELETE " + s.team, nil, admins + "204"},
		{"POST /contests/timed/start", nil, "401 403 200 403 403 403 403 403"},
		{"POST /contests/over/entries", object{"virtual": true}, "401 201 201 201 201 201 201 201"},
		{"POST /contests/r/entries", object{"virtual": true}, "401 409 409 409 409 409 409 409"},
		{"POST /contests/soon/entries", nil, admins + "201"},
		{"POST /contests/r/entries", nil, "401 201 201 201 201 201 201 201"},
		{"GET /contests/over/reveal", nil, admins + "200"},
		{"POST /contests/over/unfreeze", nil, admins + "200"},
		{"POST /contests/over/finalise", nil, admins + "200"},
		{"GET /contests/over/qualifiers.csv", nil, admins + "200"},
		{"GET /contests/over/qualifiers.xlsx", nil, admins + "200"},
		{"POST /contests/over/reopen", nil, admins + "200"},
		{"POST /contests/over/release", nil, admins + "200"},
		{"POST /rehearsals", object{"problem": "sum", "contestants": 2}, admins + "201"},
		{"DELETE /rehearsals", nil, admins + "204"},

		// By now every table has rows that refer to these.
		{"GET /problems/own/deletion", nil, editors + "403 200 200"},
		{"DELETE /problems/hush", nil, "401 404 404 403 404 403 409 409"},
		{"DELETE /problems/own", nil, editors + "403 204 404"},
		{"DELETE /problems/riddle", nil, editors + "403 204 404"},
		{"DELETE /problems/open", nil, "401 403 403 403 403 403 204 404"},
		{"GET /users/spare/deletion", nil, admins + "200"},
		{"DELETE /users/spare", nil, admins + "204"},
		{"DELETE /users/rival", nil, admins + "204"},
		{"GET /contests/r/deletion", nil, admins + "200"},
		{"DELETE /contests/r", nil, admins + "409"},
		{"PATCH /contests/r", object{"ends_at": hoursFromNow(0)}, admins + "200"},
		{"DELETE /contests/r", nil, admins + "204"},

		// This signs everyone out.
		{"PUT /me/password", object{"old_password": testenv.Password, "password": "long enough"}, "401 204 204 204 204 204 204 204"},
	}
}
