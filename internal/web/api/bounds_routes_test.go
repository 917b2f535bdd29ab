package api_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/site/live"
	"quarry/internal/testenv"
)

// bound says what keeps one request cheap. See audit for the things that it names.
//
// With only a route, it says that the request costs the same on a site five times as large, and that repeating it
// adds no rows. TestEveryRouteOfAContestantHasABoundedCost holds each route to all that its bound says.
type bound struct {
	route  string
	body   any
	as     string // "" for ann
	status int    // where the request is refused
	// growsWith excuses a request by naming what it has to go through. Its cost may grow as fast as that, and no faster.
	growsWith string
	// keeps is how many repeats may each add rows, where that is more than one.
	keeps int
	// limit uses up one of what the request needs. Once it fails, the request must be refused.
	limit func(context.Context, *audit) error
}

func submitting(ctx context.Context, a *audit) error     { return a.Limiter.Submit(ctx, a.ann.id, 0) }
func trying(ctx context.Context, a *audit) error         { return a.Limiter.Trial(ctx, a.ann.id) }
func askingLine(ctx context.Context, a *audit) error     { return a.Limiter.FailingLine(ctx, a.ann.id) }
func joining(ctx context.Context, a *audit) error        { return a.Limiter.JoinClass(ctx, a.ann.id) }
func guessing(ctx context.Context, a *audit) error       { return a.Limiter.Guess(ctx, "bob") }
func registering(ctx context.Context, a *audit) error    { return a.Limiter.Register(ctx) }
func mailing(ctx context.Context, a *audit) error        { return a.Limiter.AskForMail(ctx) }
func askingProvider(ctx context.Context, a *audit) error { return a.Limiter.AskProvider(ctx) }
func measuring(ctx context.Context, a *audit) error {
	return a.Limiter.Measure(ctx, a.ann.id, unit.KiB)
}

func watching(ctx context.Context, a *audit) error {
	_, err := a.Watching.Watch(ctx, a.annsRound, live.Interest{})
	return err
}

// reads are the bounds of some paths that say nothing more.
func reads(prefix, paths string) (bounds []bound) {
	for path := range strings.FieldsSeq(paths) {
		bounds = append(bounds, bound{route: "GET " + prefix + path})
	}
	return bounds
}

// pathsOfBoth are the same in the pages and the API.
const pathsOfBoth = `
	/problems /problems?search=p1&tag=dp&sort=easiest /problems?solved=false /problems/sum /problems/hush?contest=r
	/problems/riddle /problems/sum/versions/1/files/img/a.png /problems/sum/solution /problems/sum/solution/img/a.png
	/lists /lists/week
	/submissions /submissions?problem=sum /submissions?contest=r /submissions?verdict=compile_error
	/submissions?language=python /submissions?verdict=pending /submissions/1 /submissions/1/source
	/contests /contests/r /contests/hw /contests/r/leaderboard /contests/r/leaderboard?cursor=100
	/contests/r/leaderboard?search=u1 /contests/over/leaderboard?virtual=true /contests/r/messages
	/contests/r/printouts /contests/r/printouts/1
	/classes /classes/cs /classes/cs/grades /classes/cs/grades/ann /classes/cs/grades.csv /classes/cs/grades.xlsx`

func allBounds() []bound {
	const practice = "/leaderboard /leaderboard?cursor=100 /users/ann"
	var bounds []bound
	for _, b := range append(reads("", practice), reads("/api/v1", practice)...) {
		bounds = append(bounds, bound{route: b.route, growsWith: "the public contests, whose times it reads"})
	}
	return slices.Concat(
		bounds, reads("", pathsOfBoth), reads("/api/v1", pathsOfBoth), pageBounds(), apiBounds(), contestAPIBounds())
}

func pageBounds() []bound {
	program := values("language", "c", "source", "int main() {}")
	password := values("password", testenv.Password, "remove", "on")
	return append(reads("", `
		/ /healthz /static/any/style.css /help /help/api /locale/en /theme/dark /spoilers/show
		/secrets/1 /login /register /account /forgot /mail/reset?token=x /mail/confirm?token=x
		/submissions/1/compare?with=2 /setting /setting/choices?search=p1 /classes/join
		/contests/r/entries /contests/r/staff /contests/over/download/leaderboard.csv`),
		bound{route: "GET /", as: "stranger"},
		bound{route: "GET /contests", as: "stranger"},
		bound{route: "GET /readyz", status: 503},
		bound{route: "GET /logo/any", status: 404},
		bound{route: "GET /reset", status: 404},
		bound{route: "GET /account/email/confirm", status: 404},
		bound{route: "GET /login/oidc", as: "stranger"},
		bound{route: "GET /login/oidc/callback?state=STATE&code=unknown", as: "stranger", status: 503, limit: askingProvider},
		bound{route: "GET /contests/r/download/leaderboard.csv", growsWith: "the entrants in its answer"},
		bound{route: "GET /contests/r/events", limit: watching},
		bound{route: "GET /submissions/6/events", limit: watching},
		bound{route: "GET /trials/probe/1/events", limit: watching},

		bound{route: "POST /decode", as: "stranger", body: form{"file=a.c": "int main() {}"}},
		bound{route: "POST /login", as: "stranger", body: values("username", "bob", "password", testenv.Password), limit: guessing},
		bound{route: "POST /register", as: "stranger", body: values("username", "bob", "password", "long enough"), status: 409, limit: registering},
		bound{route: "POST /logout", as: "stranger"},
		bound{route: "POST /forgot", as: "stranger", body: values("account", "nobody"), limit: mailing},
		bound{route: "POST /reset", as: "stranger", body: values("token", "x", "password", "long enough"), status: 404},
		bound{route: "POST /account/password", as: "bob", body: values("old", "wrong", "password", "long enough"), status: 403, limit: guessing},
		bound{route: "POST /account/email", as: "bob", body: password, limit: guessing},
		bound{route: "POST /account/email/confirm", body: values("token", "x"), status: 404},
		bound{route: "POST /account/link", as: "bob", body: password, limit: guessing},
		bound{route: "POST /account/unlink", as: "bob", body: password, status: 409, limit: guessing},
		bound{route: "POST /account/tokens", as: "cat", keeps: 100},
		bound{route: "POST /account/tokens/1/revoke", status: 404},
		bound{route: "POST /problems/sum", body: program, limit: submitting},
		bound{route: "POST /problems/sum", body: values("language", "c", "source", "x", "run", "own"), limit: trying},
		bound{route: "POST /problems/sum/size", body: program, limit: measuring},
		bound{route: "POST /problems/sum/give-up"},
		bound{route: "POST /problems/sum/delete", status: 403},
		bound{route: "POST /problems/riddle/probes", body: values("arg", "0"), limit: trying},
		bound{route: "POST /problems/riddle/hints", body: values("number", "1")},
		bound{route: "POST /submissions/2/stress", limit: trying},
		bound{route: "POST /submissions/3/failing-line", limit: askingLine},
		bound{route: "POST /lists/week/delete", status: 403},
		bound{route: "POST /contests/r/join"},
		bound{route: "POST /contests/timed/start"},
		bound{route: "POST /contests/over/virtual"},
		bound{route: "POST /contests/r/messages", body: values("text", "?"), keeps: 10},
		bound{route: "POST /contests/r/printouts", body: values("source", "x")},
		bound{route: "POST /classes/cs/delete", status: 403},
		bound{route: "POST /classes/join", body: values("code", joinCode), limit: joining},
	)
}

func apiBounds() []bound {
	password := object{"password": testenv.Password}
	ownInput := entry("", "sum")
	ownInput["test"] = object{"input": "1"}
	return append(reads("/api/v1", `
		/openapi.json /site /site/appearance /site/testlib /languages /campaign /tags /me /me/due /me/sign-in /tokens
		/secrets /rosters /problems?own=true /problems/riddle/rows /problems/riddle/hints /probes/1 /runs/2
		/submissions/2/stress /submissions/3/failing-line /classes/cs/contests /classes/cs/submissions/4/comments
		/contests/over/leaderboard.csv /contests/over/leaderboard.xlsx`),
		bound{route: "GET /api/v1/contests/r/leaderboard.csv", growsWith: "the entrants in its answer"},
		bound{route: "GET /api/v1/secrets/1", status: 404},
		bound{route: "GET /api/v1/contests/r/events", limit: watching},
		bound{route: "GET /api/v1/submissions/6/events", limit: watching},

		bound{route: "POST /api/v1/users", as: "stranger", body: login("bob", "long enough"), status: 409, limit: registering},
		bound{route: "POST /api/v1/tokens", as: "stranger", body: login("bob", testenv.Password), limit: guessing},
		bound{route: "DELETE /api/v1/tokens/1", status: 404},
		bound{route: "PUT /api/v1/me/password", as: "bob", body: object{"old_password": "wrong", "password": "long enough"}, status: 403, limit: guessing},
		bound{route: "POST /api/v1/me/email", as: "bob", body: object{"email": "", "password": testenv.Password}, limit: guessing},
		bound{route: "POST /api/v1/me/email/confirm", body: object{"token": "x"}, status: 404},
		bound{route: "POST /api/v1/me/unlink", as: "bob", body: password, status: 409, limit: guessing},
		bound{route: "POST /api/v1/password-resets", as: "stranger", body: object{"account": "nobody"}, limit: mailing},
		bound{route: "POST /api/v1/password-resets/finish", as: "stranger", body: object{"token": "x", "password": "long enough"}, status: 404},
		bound{route: "POST /api/v1/submissions", body: entry("r", "hush"), limit: submitting},
		bound{route: "POST /api/v1/runs", body: ownInput, limit: trying},
		bound{route: "POST /api/v1/sizes", body: entry("", "sum"), limit: measuring},
		bound{route: "POST /api/v1/problems/sum/give-up"},
		bound{route: "POST /api/v1/problems/riddle/probes", body: object{"args": []int{0}}, limit: trying},
		bound{route: "POST /api/v1/problems/riddle/hints", body: hint(1)},
		bound{route: "POST /api/v1/submissions/2/stress", limit: trying},
		bound{route: "POST /api/v1/submissions/3/failing-line", limit: askingLine},
		bound{route: "POST /api/v1/contests/r/entries"},
		bound{route: "POST /api/v1/contests/over/entries", body: object{"virtual": true}},
		bound{route: "POST /api/v1/contests/timed/start"},
		bound{route: "POST /api/v1/contests/r/messages", body: object{"text": "?"}, keeps: 10},
		bound{route: "POST /api/v1/contests/r/printouts", body: object{"source": "x"}},
		bound{route: "POST /api/v1/classes/join", body: object{"code": joinCode}, limit: joining},
	)
}

func contestAPIBounds() []bound {
	return append(reads("", `
		/clics /clics/ /clics/resolver /clics/resolver/ /clics/contests/r /clics/contests/r/ /clics/contests/r/state
		/clics/contests/over/scoreboard /clics/contests/r/submissions/5 /clics/contests/r/submissions/5/files`),
		bound{route: "OPTIONS /clics/contests"},
		bound{route: "OPTIONS /clics/contests/r/teams"},
		bound{route: "GET /clics/contests", growsWith: "the contests in its answer"},
		bound{route: "GET /clics/resolver/contests", growsWith: "the contests in its answer"},
		bound{route: "GET /clics/contests/r/scoreboard", growsWith: "the entrants in its answer"},
		bound{route: "GET /clics/contests/over/event-feed", limit: watching},
	)
}

// contestants are those columns of the role matrices that anyone could come to be in, or that a contestant's account
// is enough for without running anything.
var contestants = []string{"stranger", "outsider", "entrant", "tester", "classmate", "student"}

// checkContestantsRoutesHaveBounds takes the rows of a role matrix, which say who is let in to each route.
func (s *scene) checkContestantsRoutesHaveBounds(prefix string, roles []string, rows []accessRow) {
	s.t.Helper()
	twin := gin.New() // matches a path as the site's router does
	for _, route := range s.routes {
		twin.Handle(route.Method, route.Path, func(c *gin.Context) { c.String(http.StatusOK, route.Method+" "+route.Path) })
	}
	patternOf := func(prefix, route string) string {
		method, path, _ := strings.Cut(route, " ")
		matched := httptest.NewRecorder()
		twin.ServeHTTP(matched, httptest.NewRequest(method, prefix+path, nil))
		return matched.Body.String()
	}
	hasBound := map[string]bool{}
	for _, b := range allBounds() {
		hasBound[patternOf("", b.route)] = true
	}
	for _, row := range rows {
		pattern := patternOf(prefix, row.route)
		for i, outcome := range strings.Fields(row.want) {
			if slices.Contains(contestants, roles[i]) && letIn.MatchString(outcome) && !hasBound[pattern] {
				s.t.Errorf("the %s may call %s, which has no bound in bounds_routes_test.go", roles[i], pattern)
				break
			}
		}
	}
}
