package api_test

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/settings"
	"quarry/internal/testenv"
	"quarry/internal/web"
)

var signInPaths = regexp.MustCompile(`^(/api/v1)?/(login/oidc|forgot|reset|mail/|logo/|admin/site|site/(logo|appearance)|password-resets|(account|me|users/:username)/(email|link|unlink|sign-in))`)

// isSignInRoute is true of the routes whose rows are in this file, since they need a provider or a mail server.
func isSignInRoute(route gin.RouteInfo) bool { return signInPaths.MatchString(route.Path) }

func TestEveryWayOfSigningInAnswersEveryRoleAsItShould(t *testing.T) {
	p := testenv.NewPlatform(t)
	provider, box := testenv.StartProvider(t), testenv.StartMailbox(t)
	backend, stranger := p.StartSiteWith(t, settings.SignIn{Provider: provider.Settings("", ""), Mail: box.Settings})
	routes := web.Handler(backend).(*gin.Engine).Routes()
	s := &scene{t: t, routes: slices.DeleteFunc(routes, func(r gin.RouteInfo) bool { return !isSignInRoute(r) })}
	s.addUsers(stranger)
	s.admin.do("PATCH /users/setter", object{"role": "teacher"})
	s.admin.do("PATCH /users/spare", object{"email": "spare@example.org"})

	s.admin.do("PATCH /site", json.RawMessage(s.admin.get("/site").Body)).has("provider sends_mail", "Taihu ID true")

	link := func() {
		p.Query(t, `INSERT INTO identities (issuer, subject, user_id, label)
			SELECT '`+provider.Issuer()+`', username, id, username FROM users WHERE username IN ('spare', 'entrant')`)
	}
	mailedToken := func(as user, route string, body object) string {
		for box.Unread() > 0 {
			box.Next(t)
		}
		as.do(route, body)
		return testenv.Must(url.Parse(box.Next(t).Link()))(t).Query().Get("token")
	}
	tokens := func() (reset, confirm string) {
		return mailedToken(s.cast[0], "POST /password-resets", object{"account": "spare"}),
			mailedToken(s.tester, "POST /me/email", object{"email": "tester@example.org", "password": testenv.Password})
	}
	const (
		//        stranger, outsider, entrant, tester, teacher, co-setter, owner, admin
		anyone      = "200 200 200 200 200 200 200 200"
		anyoneSends = "303 303 303 303 303 303 303 303"
		admins      = "401 403 403 403 403 403 403 "
	)
	logo := form{"logo=a.png": testenv.Picture(8)}

	link()
	reset, confirm := tokens()
	rows := []accessRow{
		{"GET /me/sign-in", nil, "401 200 200 200 200 200 200 200"},
		{"GET /users/spare/sign-in", nil, admins + "200"},
		{"POST /users/spare/unlink", nil, admins + "204"},
		{"POST /me/unlink", object{"password": "not the password"}, admins + "403"},
		{"POST /me/unlink", object{"password": testenv.Password}, "401 409 204 409 409 409 409 409"},
		{"POST /me/email/confirm", object{"token": reset}, "401 404 404 404 404 404 404 404"},
		{"POST /password-resets/finish", object{"token": confirm, "password": "long enough"}, "404 404 404 404 404 404 404 404"},
		{"POST /me/email/confirm", object{"token": confirm}, "401 403 403 204 404 404 404 404"},
		{"POST /me/email", object{"email": "", "password": "not the password"}, admins + "403"},
		{"POST /me/email", object{"email": "", "password": testenv.Password}, "401 202 202 202 202 202 202 202"},
		{"POST /password-resets", object{"account": "nobody"}, "202 202 202 202 202 202 202 202"},
		{"POST /password-resets/finish", object{"token": reset, "password": "long enough"}, "204 404 404 404 404 404 404 404"},
		{"GET /site/appearance", nil, anyone},
		{"PATCH /site/appearance", object{"name": "New"}, admins + "200"},
		{"DELETE /site/logo", nil, admins + "204"},
		{"POST /site/logo", logo, admins + "200"},
	}
	s.checkAccess(s.apiDoors(), rows)
	s.checkEveryRouteHasARow("/api/v1", func(string) bool { return false }, rows)

	link()
	reset, confirm = tokens()
	doors := s.pageDoors()
	for i := range doors {
		doors[i].header.Set("Cookie", doors[i].header.Get("Cookie")+"; quarry_reset="+reset+"; quarry_confirm="+confirm)
	}
	provider.QueueUser(testenv.Person{Subject: "entrant"})
	begun := doors[0].open("GET /login/oidc", nil)
	begun.Body.Close()
	answered := (&door{t: t, header: map[string][]string{}}).open("GET "+begun.Header.Get("Location"), nil)
	answered.Body.Close()
	callback := strings.TrimPrefix(answered.Header.Get("Location"), stranger.Site)
	rows = []accessRow{
		{"GET /login/oidc", nil, anyoneSends},
		{"GET " + callback, nil, "303 403 403 403 403 403 403 403"}, // the stranger began it
		{"POST /account/link", values("password", "not the password"), admins + "403"},
		{"POST /account/link", values("password", testenv.Password), "401 200 200 200 200 200 200 200"},
		{"POST /users/spare/unlink", nil, admins + "303"},
		{"POST /account/unlink", values("password", testenv.Password), "401 409 303 409 409 409 409 409"},
		{"GET /mail/confirm?token=" + confirm, nil, anyoneSends},
		{"GET /account/email/confirm", nil, "in? 403 403 200 403 403 403 403"},
		{"POST /account/email/confirm", values("token", confirm), "401 403 403 303 404 404 404 404"},
		{"POST /account/email", values("remove", "on", "password", testenv.Password), "401 303 303 303 303 303 303 303"},
		{"GET /forgot", nil, anyone},
		{"POST /forgot", values("account", "nobody"), anyoneSends},
		{"GET /mail/reset?token=" + reset, nil, anyoneSends},
		{"GET /reset", nil, anyone},
		{"POST /reset", values("token", reset, "password", "long enough"), "in? 404 404 404 404 404 404 404"},
		{"GET /logo/any", nil, anyone},
		{"GET /admin/site", nil, "in? 403 403 403 403 403 403 200"},
		{"POST /admin/site", logo, admins + "303"},
	}
	forger := doors[slices.Index(roleNames, "admin")]
	forger.formToken = doors[slices.Index(roleNames, "outsider")].formToken
	for _, row := range rows {
		if strings.HasPrefix(row.route, "POST ") && forger.outcome(row.route, row.body) != "403" {
			t.Errorf("%s does not refuse an admin's form that has another session's token", row.route)
		}
	}
	s.checkAccess(doors, rows)
	// A reset that succeeds leads to signing in, which the check would take for a refusal.
	s.checkEveryRouteHasARow("", func(path string) bool { return strings.HasPrefix(path, "/api/") || path == "/reset" }, rows)
}
