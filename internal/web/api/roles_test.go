package api_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"quarry/internal/store"
)

// TestEveryRouteAnswersEveryRoleAsItShould has a running contest r with the draft hush, the owner's
// other draft own, and submission 1 by the entrant to hush. The roles take their turns from left to right.
func TestEveryRouteAnswersEveryRoleAsItShould(t *testing.T) {
	s := newSite(t)
	outsider, entrant, tester := s.entrant("outsider"), s.entrant("entrant"), s.entrant("tester")
	setter, co, owner := s.account("setter", store.Setter), s.account("co", store.Setter), s.account("owner", store.Setter)
	for _, slug := range []string{"hush", "own"} {
		s.addVersion(owner, slug)
		owner.do("PUT /problems/"+slug+"/staff/co", object{"role": "setter"})
		owner.do("PUT /problems/"+slug+"/staff/tester", object{"role": "tester"})
	}
	s.contest("r", "icpc", nil, "hush")
	entrant.do("POST /contests/r/entries", nil)
	s.judge(entrant.submit("r", "hush"), wrong)
	entrant.do("POST /contests/r/messages", object{"text": "?"})
	owner.do("POST /problems/own/rejudge", object{"preview": true})
	s.entrant("spare")

	const (
		//           stranger, outsider, entrant, tester, setter, co-setter, owner, admin
		anyone   = "200 200 200 200 200 200 200 200"
		signedIn = "401 200 200 200 200 200 200 200"
		admins   = "401 403 403 403 403 403 403 "
		editors  = "401 404 404 403 404 "
	)
	rows := []struct {
		route, slug string
		body        any
		want        string
	}{
		{"POST /users", "", login("spare", "long enough"), "409 409 409 409 409 409 409 409"},
		{"POST /tokens", "", login("nobody", "long enough"), "401 401 401 401 401 401 401 401"},
		{"GET /tokens", "", nil, signedIn},
		{"GET /me", "", nil, signedIn},
		{"PUT /me/password", "", object{"old_password": "any", "password": "short"}, "401 422 422 422 422 422 422 422"},
		{"GET /users/{username}", "", nil, anyone},
		{"GET /users", "", nil, admins + "200"},
		{"PATCH /users/{username}", "", object{"name": "x"}, admins + "200"},
		{"POST /users/import", "", form{"file=a.csv": "username\nnew"}, admins + "200"},
		{"GET /site", "", nil, anyone},
		{"PATCH /site", "", object{"registration_open": true}, admins + "200"},
		{"GET /overview", "", nil, admins + "200"},
		{"GET /audit", "", nil, admins + "200"},
		{"GET /languages", "", nil, anyone},
		{"GET /leaderboard", "", nil, anyone},

		{"GET /problems", "", nil, anyone},
		{"GET /problems/{slug}", "sum", nil, anyone},
		{"GET /problems/{slug}", "own", nil, "404 404 404 200 404 200 200 200"},
		{"GET /problems/{slug}", "hush", nil, "404 404 200 200 404 200 200 200"},
		{"GET /problems/{slug}/versions/{n}/files/img/a.png", "hush", nil, "404 404 200 200 404 200 200 200"},
		{"GET /problems/{slug}/solution", "hush", nil, "401 404 403 403 404 200 200 200"},
		{"GET /problems/{slug}/solution/img/a.png", "sum", nil, admins + "200"},
		{"POST /problems/{slug}/give-up", "own", nil, "401 404 404 204 404 204 204 204"},
		{"GET /problems/{slug}/rows", "own", nil, "404 404 404 404 404 404 404 404"},
		{"POST /problems/{slug}/probes", "own", object{"args": []int{1}}, "401 404 404 403 404 403 403 403"},
		{"GET /probes/{id}", "", nil, "401 404 404 404 404 404 404 404"},
		{"POST /problems", "", form{"slug": "own", "title": "New"}, "401 403 403 403 403 202 202 202"},
		{"POST /problems", "", form{"slug": "sum", "title": "New"}, admins + "202"},
		{"GET /problems/{slug}/versions", "hush", nil, editors + "200 200 200"},
		{"GET /problems/{slug}/versions/{n}", "hush", nil, editors + "200 200 200"},
		{"GET /problems/{slug}/versions/{n}", "sum", nil, admins + "200"},
		{"GET /problems/{slug}/versions/{n}/export", "sum", nil, admins + "200"},
		{"POST /problems/{slug}/versions/{n}/publish", "own", object{"visibility": "private"}, editors + "200 200 200"},
		{"POST /problems/{slug}/versions/{n}/mutants", "own", nil, editors + "202 202 202"},
		{"GET /problems/{slug}/staff", "own", nil, editors + "200 200 200"},
		{"PUT /problems/{slug}/staff/{username}", "own", object{"role": "tester"}, editors + "403 204 204"},
		{"DELETE /problems/{slug}/staff/{username}", "own", nil, editors + "403 204 204"},

		{"POST /submissions", "", entry("r", "hush"), "401 403 202 403 403 403 403 403"},
		{"POST /submissions", "", entry("", "hush"), "401 404 403 202 404 202 202 202"},
		{"GET /submissions", "", nil, signedIn},
		{"GET /submissions?user=entrant", "", nil, "401 403 200 403 403 403 403 200"},
		{"GET /submissions/{id}", "", nil, "401 404 200 404 404 404 404 200"},
		{"GET /submissions/{id}/source", "", nil, "401 404 200 404 404 404 404 200"},
		{"GET /submissions/{id}/events", "", nil, "401 404 200 404 404 404 404 200"},
		{"POST /runs", "", entry("r", "hush"), "401 403 409 403 403 403 403 403"}, // it has no samples
		{"GET /runs/{id}", "", nil, "401 404 404 404 404 404 404 404"},
		{"POST /submissions/{id}/stress", "", nil, "401 404 403 404 404 404 404 403"},
		{"GET /submissions/{id}/stress", "", nil, "401 404 403 404 404 404 404 403"},

		{"POST /submissions/{id}/rejudge", "", nil, "401 404 404 404 404 404 404 202"},
		{"POST /problems/{slug}/rejudge", "own", nil, editors + "202 202 202"},
		{"POST /problems/{slug}/rejudge", "hush", nil, editors + "403 403 202"},
		{"POST /contests/{slug}/rejudge", "r", nil, admins + "202"},
		{"POST /rejudges/errors", "", nil, admins + "202"},
		{"GET /rejudges", "", nil, "401 403 403 403 200 200 200 200"},
		{"GET /rejudges/{id}", "", nil, "401 403 403 403 404 404 200 200"},
		{"GET /rejudges/{id}/changes", "", nil, "401 403 403 403 404 404 200 200"},
		{"POST /rejudges/{id}/drop", "", nil, "401 403 403 403 404 404 200 409"},
		{"POST /rejudges/{id}/apply", "", nil, "401 403 403 403 404 404 409 409"},

		{"GET /contests", "", nil, anyone},
		{"POST /contests", "", object{"slug": "new", "title": "New", "format": "ioi", "starts_at": s.start, "ends_at": s.minute(1)}, admins + "201"},
		{"GET /contests/{slug}", "r", nil, anyone},
		{"PATCH /contests/{slug}", "r", object{"title": "New"}, admins + "200"},
		{"GET /contests/{slug}/events", "none", nil, "404 404 404 404 404 404 404 404"}, // a stream would not end
		{"GET /contests/{slug}/leaderboard", "r", nil, anyone},
		{"GET /contests/{slug}/leaderboard.csv", "r", nil, anyone},
		{"GET /contests/{slug}/leaderboard.xlsx", "r", nil, anyone},
		{"GET /contests/{slug}/statistics", "r", nil, admins + "200"},
		{"GET /contests/{slug}/sources.zip", "r", nil, admins + "200"},
		{"GET /contests/{slug}/messages", "r", nil, signedIn},
		{"POST /contests/{slug}/messages", "r", object{"text": "?"}, "401 403 201 403 403 403 403 201"},
		{"PUT /contests/{slug}/messages/{id}", "r", object{"answer": "No"}, admins + "204"},
		{"GET /contests/{slug}/entries", "r", nil, admins + "200"},
		{"PUT /contests/{slug}/entries/{username}", "r", nil, admins + "204"},
		{"POST /contests/{slug}/entries", "r", nil, "401 201 201 201 201 201 201 201"},
		{"GET /contests/{slug}/reveal", "new", nil, admins + "200"},
		{"POST /contests/{slug}/unfreeze", "new", nil, admins + "200"},
		{"POST /contests/{slug}/finalise", "new", nil, admins + "200"},
		{"GET /contests/{slug}/qualifiers.csv", "new", nil, admins + "200"},
		{"GET /contests/{slug}/qualifiers.xlsx", "new", nil, admins + "200"},
		{"POST /contests/{slug}/reopen", "new", nil, admins + "200"},
		{"POST /contests/{slug}/release", "new", nil, admins + "200"},
		{"POST /rehearsals", "", object{"problem": "sum", "contestants": 2}, admins + "201"},
		{"DELETE /rehearsals", "", nil, admins + "204"},
		{"DELETE /tokens/{id}", "", nil, "401 404 404 404 404 404 404 204"},
	}
	covered := map[string]bool{}
	for _, row := range rows {
		covered[row.route] = true
		route := strings.NewReplacer("{slug}", row.slug, "{id}", "1", "{n}", "1", "{username}", "spare").Replace(row.route)
		var got []string
		for _, u := range []user{s.stranger, outsider, entrant, tester, setter, co, owner, s.admin} {
			got = append(got, fmt.Sprint(u.send(route, row.body).Status))
		}
		if strings.Join(got, " ") != row.want {
			t.Errorf("%s: got %s, want %s", route, got, row.want)
		}
	}

	var document struct{ Paths map[string]map[string]any }
	check(t, json.Unmarshal(s.stranger.get("/openapi.json").Body, &document))
	for path, methods := range document.Paths {
		for method := range methods {
			if route := strings.ToUpper(method) + " " + path; !covered[route] {
				t.Errorf("%s has no row in this table", route)
			}
		}
	}
}
