package api_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/settings"
	backend "quarry/internal/site"
	"quarry/internal/site/access"
	"quarry/internal/testenv"
	"quarry/internal/web"
)

const (
	joinCode = "ABCDEFGH"
	loopback = "127.0.0.1"
)

// audit is a site with mail and a provider, in which ann has done something of all that a contestant can:
//
//	sum     a problem, to which she has sent the right submission 1, the wrong 2 with a search, the waiting 6 and run 2
//	riddle  a puzzle, at which she has made probe 1 and the wrong try 3
//	cs      her class, with the homework hw, to which she has sent 4
//	r       a running contest, to which she has sent 5, a question and printout 1
//	timed   a contest of windows
//	over    a contest that she runs virtually
//	week    a list
//
// Passwords are tried on bob, and cat makes tokens. Requests go straight to the handler, under a context of the test's.
type audit struct {
	*backend.Site
	t         *testing.T
	scene     *site
	handler   http.Handler
	ann       user
	annsRound access.Contest
	tokens    map[string]string
	pages     map[string]door
	state     string // of a stranger's visit to the provider, for STATE in a route
	size      int
}

func newAudit(t *testing.T) *audit {
	s := newSite(t)
	s.addRiddle()
	s.Query(t, `
		INSERT INTO languages VALUES ('go', 'Go', '', '', '.go', 'go', true, 9, 'infinity');
		UPDATE problem_versions SET facts = jsonb_set(facts, '{puzzle,probes}', 'true') WHERE facts ->> 'kind' = 'puzzle';
		UPDATE problem_versions SET facts = facts || '{"stress": true}' WHERE facts ->> 'kind' = 'classic'`)
	s.admin.do("POST /problems/riddle/versions/1/publish", nil)
	s.addVersion(s.admin, "hush")
	s.contest("r", "icpc", object{"printing": true}, "hush")
	s.contest("timed", "icpc", object{"window_minutes": 30}, "hush")
	s.contest("over", "icpc", object{"ends_at": s.minute(50)})
	s.admin.do("POST /lists", object{"slug": "week", "title": "Week", "sections": sectionsOf("sum riddle")})
	s.admin.do("POST /classes", object{"slug": "cs", "title": "Class"})
	s.Query(t, `UPDATE classes SET join_code = '`+joinCode+`'`)
	s.homework(s.admin, "hw", "cs", nil, "hush")

	a := &audit{t: t, scene: s, ann: s.entrant("ann", "r", "timed")}
	a.addAnnsWork()
	signIn := settings.SignIn{Provider: testenv.StartProvider(t).Settings("", ""), Mail: testenv.StartMailbox(t).Settings}
	a.Site, _ = s.StartSiteWith(t, signIn)
	a.handler = web.Handler(a.Site)
	a.annsRound = testenv.Must(a.Contests.Get(s.ctx, access.Actor{ID: a.ann.id}, "r"))(t)

	bob := user{Client: testenv.Must(s.stranger.As("bob"))(t), id: testenv.Must(s.Store.Login(s.ctx, "bob"))(t).ID}
	a.tokens = map[string]string{"ann": a.ann.Token, "bob": bob.Token}
	a.pages = map[string]door{"stranger": {t: t, base: s.Client.Site, header: http.Header{}}}
	for name, u := range map[string]user{"ann": a.ann, "bob": bob, "cat": s.entrant("cat")} {
		a.pages[name] = s.browse(t, u)
	}
	for name, d := range a.pages {
		d.readFormToken()
		a.pages[name] = d
	}
	a.send(s.ctx, bound{route: "POST /account/tokens"}) // which makes secret 1
	begun := a.send(s.ctx, bound{route: "GET /login/oidc", as: "stranger"})
	a.state = testenv.Must(url.Parse(begun.Header().Get("Location")))(t).Query().Get("state")
	return a
}

func (a *audit) addAnnsWork() {
	s, ann := a.scene, a.ann
	ann.do("POST /classes/join", object{"code": joinCode})
	s.judge(ann.submit("", "sum"), right)
	s.judge(ann.submit("", "sum"), wrong)
	try := entry("", "riddle")
	try["language"] = "go"
	id := ann.do("POST /submissions", try).pick("id")
	s.held = append(s.held, testenv.Must(s.worker.ClaimJob(s.ctx, []string{"go"}, "w", time.Hour))(a.t))
	s.judge(id, wrong)
	s.play(ann, "hw", "hush", 1, right)
	s.play(ann, "r", "hush", 1, right)
	ann.submit("", "sum")
	ann.do("POST /problems/riddle/probes", object{"args": []int{0}})
	run := entry("", "sum")
	run["test"] = object{"input": "1"}
	ann.do("POST /runs", run)
	s.Query(a.t, `UPDATE trials SET result = '{"error": "judge_error"}' WHERE id = 2; DELETE FROM jobs WHERE trial_id = 2`)
	ann.do("POST /submissions/2/stress", nil)
	ann.do("POST /submissions/3/failing-line", nil)
	ann.do("POST /contests/r/messages", object{"text": "?"})
	ann.do("POST /contests/r/printouts", object{"source": "x"})
	ann.do("POST /contests/over/entries", object{"virtual": true})
}

// growthSQL takes the numbers from %[1]d to %[2]d. For each it adds a user, a problem, a list, a class, a public
// contest and a class's. The user enters all that they can, asks a question in r, and solves a problem in each
// contest and in practice. With the first, ann fills a page with wrong programs.
const growthSQL = `
	CREATE TEMPORARY TABLE n AS SELECT i, 10000 + i AS id FROM generate_series(%[1]d, %[2]d) AS i;
	INSERT INTO users (id, username, username_key, role, password, school) OVERRIDING SYSTEM VALUE
	SELECT id, 'u' || id, 'u' || id, 'contestant', '', 'School ' || i %% 20 FROM n;
	INSERT INTO tokens (user_id, kind, hash) SELECT id, 'api', id::text::bytea FROM n;
	INSERT INTO problems (id, slug) OVERRIDING SYSTEM VALUE SELECT id, 'p' || id FROM n;
	INSERT INTO problem_versions (
		id, problem_id, number, files, status, report, problem, facts, titles, weight, max_score, kind, labels, html, author_id)
	OVERRIDING SYSTEM VALUE
	SELECT n.id, n.id, 1, '{}', 'ready', '{}', '{}', facts, titles, 1, max_score, kind, '{"tags": ["dp"]}', '{}', 1
	FROM n, problem_versions v WHERE v.id = 1;
	UPDATE problems SET latest_id = id, version_id = id, public = true WHERE id IN (SELECT id FROM n);
	INSERT INTO problem_staff SELECT id, 1, 'owner' FROM n;
	INSERT INTO problem_lists (id, slug, title, description, public, owner_id) OVERRIDING SYSTEM VALUE
	SELECT id, 'l' || id, 'List', '', true, 1 FROM n;
	INSERT INTO problem_list_items SELECT id, id, 0, 0, '' FROM n;
	INSERT INTO classes (id, slug, title) OVERRIDING SYSTEM VALUE SELECT id, 'k' || id, 'Class' FROM n;
	INSERT INTO class_members SELECT id, id, 'student' FROM n;
	INSERT INTO contests (
		id, class_id, slug, title, format, starts_at, ends_at,
		qualify, base, open, languages, time_factors, full_feedback, excludes, admits, demo)
	OVERRIDING SYSTEM VALUE
	SELECT id + shift, CASE WHEN shift > 0 THEN id END, 'c' || id + shift, 'Round', 'icpc',
		now() - interval '2 days', now() - interval '1 day', 0, 0, true, '{}', true, false, '{}', '{}', false
	FROM n, (VALUES (0), (10000)) AS kinds (shift);

	CREATE TEMPORARY TABLE entered AS
	SELECT id + 10000 * k AS id, id AS user_id, contest_id, problem_id
	FROM n, LATERAL (VALUES (0, id, id), (1, id + 10000, id), (2, 1, 3)) AS e (k, contest_id, problem_id);
	INSERT INTO contest_problems SELECT contest_id, problem_id, problem_id, 0, 0, '' FROM entered WHERE contest_id > 1;
	INSERT INTO participants (id, contest_id, official) OVERRIDING SYSTEM VALUE SELECT id, contest_id, true FROM entered;
	INSERT INTO participant_members SELECT id, contest_id, user_id FROM entered;
	INSERT INTO messages (contest_id, asker_id, problem, question, answer, public, revision)
	SELECT 1, id, '', 'Why?', 'No comment', false, 0 FROM n;

	CREATE TEMPORARY TABLE sent AS SELECT 10 * %[1]d + 10000 + row_number() OVER () AS id, * FROM (
		SELECT user_id, problem_id, contest_id, id AS participant_id, 'accepted' AS verdict FROM entered
		UNION ALL SELECT id, 1, NULL, NULL, 'accepted' FROM n
		UNION ALL SELECT %[3]d, problem_id, NULL, NULL, 'wrong_answer' FROM n, generate_series(1, 2) AS problem_id
		WHERE i <= 30) AS s;
	WITH added AS (
		INSERT INTO submissions (
			id, result_id, user_id, problem_id, contest_id, participant_id, language, source, ranked, verdict, ever_accepted)
		OVERRIDING SYSTEM VALUE
		SELECT id, id, user_id, problem_id, contest_id, participant_id, 'c', 'x', true, verdict, verdict = 'accepted' FROM sent
	)
	INSERT INTO results (id, submission_id, version_id, job_id, verdict, score, rating, points, report)
	OVERRIDING SYSTEM VALUE
	SELECT id, id, problem_id, -id, verdict, 0, (verdict = 'accepted')::int, 0, jsonb_build_object('verdict', verdict) FROM sent;
	INSERT INTO bests SELECT user_id, problem_id, contest_id, true, 1, 1, now() FROM sent WHERE verdict = 'accepted';

	UPDATE contests SET revision = revision + 1, rules_revision = rules_revision + 1 WHERE id = 1;
	UPDATE catalogue SET revision = revision + 1, open_revision = open_revision + 1;
	UPDATE practice_board SET revision = revision + 1`

func (a *audit) growTo(size int) {
	a.scene.Query(a.t, fmt.Sprintf(growthSQL, a.size+1, size, a.ann.id))
	a.scene.Query(a.t, `VACUUM ANALYZE`) // or the plans would depend on when Postgres does so by itself
	a.size = size
}

// recorder leaves a stream once it has begun.
type recorder struct {
	*httptest.ResponseRecorder
	leave context.CancelFunc
}

func (r recorder) Flush() {
	if kind := r.Header().Get("Content-Type"); kind == "text/event-stream" || kind == "application/x-ndjson" {
		r.leave()
	}
}

func (a *audit) send(ctx context.Context, b bound) *httptest.ResponseRecorder {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	method, path, _ := strings.Cut(strings.Replace(b.route, "STATE", url.QueryEscape(a.state), 1), " ")
	name := cmp.Or(b.as, "ann")
	d, body := a.pages[name], b.body
	if strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/clics") {
		d = door{t: a.t, header: http.Header{"Authorization": {"Bearer " + a.tokens[name]}}}
	} else if body == nil && method == http.MethodPost {
		body = url.Values{}
	}
	kind, content := d.encode(body)
	request := httptest.NewRequestWithContext(ctx, method, path, bytes.NewReader(content))
	request.RemoteAddr = loopback + ":1"
	request.Header = d.header.Clone()
	request.Header.Set("Content-Type", kind)
	answer := httptest.NewRecorder()
	a.handler.ServeHTTP(recorder{answer, leave}, request)
	return answer
}
