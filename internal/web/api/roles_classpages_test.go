package api_test

import "testing"

func TestEveryPageAnswersAClassAsItShould(t *testing.T) {
	s := newClassScene(t)
	submission := "/submissions/" + s.submission
	code := s.by["teacher"].do("POST /classes/cs/code", nil).pick("code")
	doors := (&scene{t: t, cast: s.cast}).pageDoors()
	nextTerm := values("slug", "spring", "title", "Spring", "zone", "UTC", "starts_at", "2100-01-01T09:00")
	comments, comment := s.markAndComment()
	override := values("contest", "hw", "problem", "hush", "points", "1", "text", "Why", "replaces", "0")
	rows := []accessRow{
		{"GET /classes", nil, "200 200 200 200 200 200"},
		{"POST /classes", perRole(func(name string) any { return values("slug", name, "title", "New") }), "403 303 403 403 403 303"},
		{"GET /classes/cs", nil, inClass},
		{"GET /classes/cs/members", nil, classStaff},
		{"POST /classes/cs/members", values("username", "spare", "role", "student"), classTeacher + "303"},
		{"POST /classes/cs/members", values("username", "spare", "reset", "on"), classTeacher + "403"},
		{"POST /classes/cs/members", values("username", "spare", "remove", "on"), classTeacher + "303"},
		{"GET /classes/cs/homework", nil, classTeacher + "200"},
		{"POST /classes/cs/homework", contestFields("slug", "new", "format", "homework", "board", "staff", "also", "teacher"), classTeacher + "303"},
		{"POST /classes/cs/homework", contestFields("slug", "newer", "board", "staff", "also", "other"), classTeacher + "404"},
		{"GET /contests/hw/classes", nil, homeworkOwner + "200"},
		{"POST /contests/hw/classes", values("zone", "UTC", "also", "teacher"), homeworkOwner + "303"},
		{"GET /contests/hw/edit", nil, homeworkOwner + "200"},
		{"GET /contests/hw/clocks", nil, classStaff},
		{"POST /contests/hw/clocks", values("username", "student", "extra_minutes", "2", "unit", "days"), homeworkOwner + "303"},
		{"GET /classes/cs/settings", nil, classTeacher + "200"},
		{"POST /classes/cs/settings", values("title", classTitle), classTeacher + "303"},
		{"GET /classes/cs/copy", nil, classTeacher + "200"},
		{"POST /classes/cs/copy", nextTerm, classTeacher + "303"},
		{"GET /classes/cs/delete", nil, classTeacher + "200"},
		{"POST /classes/cs/delete", nil, "303 303 403 403 403 409"}, // To an outsider it is as if it had gone.

		{"GET /contests/hw", nil, inClass},
		{"GET /contests/draft", nil, "404 404 404 404 200 200"},
		{"GET /contests/hw/leaderboard", nil, classStaff},
		{"GET /contests/hw/download/leaderboard.xlsx", nil, classStaff},
		{"GET /contests/hw/manage", nil, homeworkStaff},
		{"GET /contests/hw/similarity", nil, homeworkStaff},
		{"POST /contests/hw/similarity", nil, "403 403 403 403 303 303"},
		{"GET /problems/hush", nil, inClass},
		{"GET " + submission, nil, "404 404 404 200 200 200"},

		{"GET /classes/cs/grades", nil, inClass},
		{"GET /classes/cs/grades?contest=next", nil, inClass},
		{"GET /classes/cs/grades.csv", nil, inClass},
		{"GET /classes/cs/grades.xlsx", nil, inClass},
		{"GET /classes/cs/grades/student", nil, "404 404 403 200 200 200"},
		{"POST /classes/cs/grades/classmate", override, "404 404 403 403 303 409"},
		{"POST " + comments, values("text", "Good"), "404 404 403 403 303 303"},
		{"POST " + comments + "/" + comment + "/delete", nil, classTeacher + "303"},
		{"GET /contests/hw/progress", nil, homeworkStaff},
		{"GET /classes/cs/import", nil, classTeacher + "200"},
		{"POST /classes/cs/import", form{"file=a.csv": "username\nnew"}, classTeacher + "303"},
		{"GET /rosters/1", nil, "404 404 404 404 404 200"},
		{"GET /classes/import", nil, "403 200 403 403 403 200"},
		{"POST /classes/import", form{"file=a.csv": "username,class\nnew,A"}, "403 303 403 403 403 303"},
		{"GET /admin/import", nil, "403 403 403 403 403 403"},

		{"GET /admin/contest", nil, "403 200 403 403 403 200"},
		{"GET /admin/users", nil, "403 403 403 403 403 403"},

		// From here on everyone is in the class.
		{"GET /classes/join", nil, "200 200 200 200 200 200"},
		{"POST /classes/join", values("code", code), "303 303 303 303 303 303"},
		{"POST /classes/cs/code", values("open", "false"), "403 403 403 403 403 303"},
	}
	checkMatrix(t, classRoles, doors, []sighting{
		{"/", classTitle, "- - y y y y"},
		{"/", `href="/contests/hw"`, "- - y y - -"},
		{"/contests", `href="/contests/hw"`, "- - y y y -"},
		{"/classes", classTitle, "- - y y y y"},
		{"/classes/cs", `href="/contests/draft"`, "- - - - y y"},
		{"/classes/cs/members", code, "- - - - - y"},
		{"/classes/cs/members", "王小明", "- - - - y y"},
		{"/contests/next", "hush", "- - - - y y"},
		{"/setting/choices?search=hush", "hush", "- - - - - y"},
		{submission, hiddenInput, "- - - - y y"},
		{submission, commentText, "- - - y y y"},
		{submission, `id="comment"`, "- - - - y y"},
		{"/classes/cs/grades", "0012", "- - - y y y"},
		{"/classes/cs/grades?contest=next", "hush", "- - - - y y"},
		{"/classes/cs/grades/student", overrideReason, "- - - y y y"},
		{"/classes/cs/grades/student", submission + "#comments", "- - - y y y"},
		{"/classes/cs/grades/student", `name="points"`, "- - - - y y"},
		{"/contests/hw", "42.5 / 100 · overridden", "- - - y - -"},
		{"/contests/hw/leaderboard", "42.5<small>overridden", "- - - - y y"},
		{"/contests/hw", "/contests/hw/progress", "- - - - y y"},
	}, rows)
	s.checkEveryClassRouteHasARow(t, "", rows)
}
