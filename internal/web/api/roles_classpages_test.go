package api_test

import "testing"

func TestEveryPageAnswersAClassAsItShould(t *testing.T) {
	s := newClassScene(t)
	submission := "/submissions/" + s.submission
	rows := []accessRow{
		{"GET /contests/hw", nil, inClass},
		{"GET /contests/draft", nil, "404 404 404 404 200 200"},
		{"GET /contests/hw/leaderboard", nil, classStaff},
		{"GET /contests/hw/download/leaderboard.xlsx", nil, classStaff},
		{"GET /contests/hw/manage", nil, homeworkStaff},
		{"GET /contests/hw/similarity", nil, homeworkStaff},
		{"POST /contests/hw/similarity", nil, "403 403 403 403 303 303"},
		{"GET /problems/hush", nil, inClass},
		{"GET " + submission, nil, "404 404 404 200 200 200"},

		{"GET /admin/contest", nil, "403 200 403 403 403 200"},
		{"GET /admin/users", nil, "403 403 403 403 403 403"},
	}
	checkMatrix(t, classRoles, (&scene{t: t, cast: s.cast}).pageDoors(), []sighting{
		{"/contests", `href="/contests/hw"`, "- - y y y y"},
		{submission, hiddenInput, "- - - - y y"},
	}, rows)
}
