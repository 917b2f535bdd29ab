package api_test

// clicsMatrix is for doors that send tokens. The contest over has ended by then.
func clicsMatrix(s *scene) []accessRow {
	const (
		//       stranger, outsider, entrant, tester, setter, co-setter, owner, admin
		anyone = "200 200 200 200 200 200 200 200"
		admins = "401 403 403 403 403 403 403 "
	)
	over := "GET /clics/resolver/contests/over"
	return []accessRow{
		{"GET /clics", nil, anyone},
		{"GET /clics/", nil, anyone},
		{"GET /clics/contests", nil, anyone},
		{"OPTIONS /clics/contests", nil, "204 204 204 204 204 204 204 204"},
		{"OPTIONS /clics/contests/r/teams", nil, "204 204 204 204 204 204 204 204"},
		{"GET /clics/contests/r", nil, anyone},
		{"GET /clics/contests/r/", nil, anyone},
		{"GET /clics/contests/r/event-feed", nil, anyone},
		{"GET /clics/contests/r/scoreboard", nil, anyone},
		{"GET /clics/contests/r/account", nil, "404 200 200 200 200 200 200 200"},
		{"GET /clics/contests/r/clarifications/q" + s.question, nil, "404 404 200 404 404 404 404 200"},
		{"GET /clics/contests/r/submissions/" + s.inContest, nil, anyone},
		{"GET /clics/contests/r/submissions/" + s.inContest + "/files", nil, "401 404 200 404 404 404 404 200"},
		{"GET /clics/contests/r/submissions/" + s.practice + "/files", nil, "401 404 404 404 404 404 404 404"},
		{"GET /clics/contests/r/package.zip", nil, admins + "200"},
		{"GET /clics/resolver", nil, anyone},
		{"GET /clics/resolver/", nil, anyone},
		{"GET /clics/resolver/contests", nil, anyone},
		{"GET /clics/resolver/contests/soon", nil, admins + "409"},
		{over, nil, admins + "200"},
		{over + "/", nil, admins + "200"},
		{over + "/event-feed", nil, admins + "200"},
		{over + "/state", nil, admins + "200"},
		{over + "/judgement-types/AC", nil, admins + "200"},
	}
}
