package api_test

import "testing"

func TestEveryPageAnswersAClassAsItShould(t *testing.T) {
	s := newClassScene(t)
	submission := "/submissions/" + s.submission
	comments, comment := s.markAndComment()
	override := values("contest", "hw", "problem", "hush", "points", "1", "text", "Why", "replaces", "0")
	rows := []accessRow{
		{"GET /contests/hw", nil, inClass},
		{"GET /contests/draft", nil, "404 404 404 404 200 200"},
		{"GET /contests/hw/leaderboard", nil, classStaff},
		{"GET /contests/hw/download/leaderboard.xlsx", nil, classStaff},
		{"GET /contests/hw/manage", nil, homeworkStaff},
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

		{"GET /admin/contest", nil, "403 200 403 403 403 200"},
		{"GET /admin/users", nil, "403 403 403 403 403 403"},
	}
	checkMatrix(t, classRoles, (&scene{t: t, cast: s.cast}).pageDoors(), []sighting{
		{"/contests", `href="/contests/hw"`, "- - y y y y"},
		{submission, hiddenInput, "- - - - y y"},
		{submission, commentText, "- - - y y y"},
		{submission, `id="comment"`, "- - - - y y"},
		{"/classes/cs/grades", "0012", "- - - y y y"},
		{"/classes/cs/grades?contest=next", "hush", "- - - - y y"},
		{"/classes/cs/grades/student", overrideReason, "- - - y y y"},
		{"/classes/cs/grades/student", submission + "#comments", "- - - y y y"},
		{"/classes/cs/grades/student", `name="points"`, "- - - - y y"},
		{"/contests/hw", "42.5 · overridden", "- - - y - -"},
		{"/contests/hw/leaderboard", "42.5<small>overridden", "- - - - y y"},
		{"/contests/hw", "/contests/hw/progress", "- - - - y y"},
	}, rows)
}
