package api_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/testenv"
	"quarry/internal/web"
	"quarry/internal/worker"
)

// The two role matrices, of the API and of the pages, play on the scene that this file sets. It is
// made through the API, with a real worker, so that the matrices know nothing of what is behind HTTP.

// A row of a matrix has a column for each of these, and they take their turns from left to right.
// The outsider is a contestant who has entered nothing, and the setter sets none of the problems.
var roleNames = []string{"stranger", "outsider", "entrant", "tester", "setter", "co", "owner", "admin"}

// scene has these things:
//
//	sum     the admin's public problem, with a write-up
//	open    the owner's public problem, which can be stressed
//	own     the owner's draft
//	hush    the owner's draft with no samples, in the contests r and soon
//	riddle  the owner's draft of a puzzle that answers probes, and has a hint
//	r       a running contest, which the entrant has joined
//	soon    a contest that has not started, and is by invitation
//	over    a contest that has ended, and is frozen
//	draft   a draft of a contest, whose times have come
//	week    the owner's list of open and own
//	private the owner's private list
//	spare   a user to whom things are done
//
// Each of the owner's problems has the co-setter and the tester as its staff.
type scene struct {
	t      *testing.T
	routes gin.RoutesInfo
	cast   []user // in the order of roleNames

	entrant, tester, owner, admin user

	// The entrant's submissions, all wrong: one to hush in r, and two to open.
	inContest, practice, secondPractice string
	// The entrant's run on open, search for an input that fails practice, and question in r.
	run, stress, question string
	// The question of another entrant in r, who has no column.
	rivalsQuestion string
	// The path of the rival's team in soon.
	team string
	// The paths of the rival's balloon and the entrant's printout, in r.
	balloon, printout string
	// The path of the pair that the rival makes with a copycat, in r.
	pair string
	// The tester's probe of riddle, and wrong try at it.
	probe, try string
	// The owner's held rejudges of own.
	rejudge, secondRejudge string
	// The owner's import, whose one problem is refused.
	bank string
}

const (
	// hiddenInput is a secret test of every problem but the puzzle.
	hiddenInput = "271828"
	// hiddenTag is only hush's.
	hiddenTag = "two pointers"
	// sourceMark is in the source of each program that the entrant has sent.
	sourceMark = "written by the entrant"

	questionText       = "Is the input sorted"
	rivalsQuestionText = "Can it be negative"
)

// doubling is a package with a picture in its statement, and another in its write-up.
func doubling(slug string) map[string]string {
	return map[string]string{
		"problem.yaml":            "name: Title of " + slug + "\nlimits: {time_limit: 10}",
		"statement/problem.en.md": "Statement of " + slug + " ![](img/a.png)",
		"statement/img/a.png":     "a picture",
		"solution/solution.en.md": "Write-up of " + slug + " ![](img/a.png)",
		"solution/img/a.png":      "another picture",
		"data/sample/1.in":        "0",
		"data/sample/1.ans":       "0",
		"data/secret/1.in":        hiddenInput,
		"data/secret/1.ans":       "543656",
	}
}

func scenePackages() map[string]map[string]string {
	hush := doubling("hush")
	hush["problem.yaml"] += "\nkeywords: [" + hiddenTag + "]"
	delete(hush, "data/sample/1.in")
	delete(hush, "data/sample/1.ans")

	const goHeader = "package main\nimport \"fmt\"\n"
	open := doubling("open")
	open["quarry.yaml"] = "stress: generators/small.go"
	open["generators/small.go"] = goHeader + "func main() { fmt.Println(1) }"
	open["submissions/accepted/reference.go"] = goHeader + "func main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }"

	riddle := map[string]string{
		"problem.yaml": "name: Title of riddle\nlimits: {time_limit: 10}",
		"quarry.yaml":  "puzzle: {params: [{name: n, type: int, range: [1, 9]}], returns: int, probes: true, hints: [Twice.]}",

		"submissions/accepted/reference.go": "package main\nfunc Puzzle(n int) int { return 2 * n }",
	}
	return map[string]map[string]string{"own": doubling("own"), "hush": hush, "open": open, "riddle": riddle}
}

func packageForm(slug string, files map[string]string) form {
	fields := form{"slug": slug}
	for name, content := range files {
		fields["package="+slug+"/"+name] = content
	}
	return fields
}

// echo prints its input. So it passes the sample, and its output on the secret test gives that test away.
func echo(contest, slug string) object {
	draft := entry(contest, slug)
	draft["source"] = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n); } // " + sourceMark
	return draft
}

// newScene leaves no worker running, so nothing changes but by a request.
func newScene(t *testing.T) *scene {
	p := testenv.NewPlatform(t)
	stopWorker := p.StartWorker(t, worker.Config{Slots: 2}, "c")
	defer stopWorker()

	s := &scene{t: t, routes: slices.DeleteFunc(web.Handler(p.Backend).(*gin.Engine).Routes(), isSignInRoute)}
	s.addUsers(p.Client)
	s.addProblems()
	s.addContests()
	s.addWork()
	return s
}

func (s *scene) addUsers(stranger testenv.Client) {
	s.admin = user{Client: testenv.Must(stranger.SignIn("admin", testenv.Password))(s.t), t: s.t, name: "admin"}
	s.cast = []user{{Client: stranger, t: s.t, name: "stranger"}}
	for _, name := range roleNames[1 : len(roleNames)-1] {
		s.cast = append(s.cast, user{Client: testenv.Must(stranger.As(name))(s.t), t: s.t, name: name})
	}
	s.cast = append(s.cast, s.admin)
	s.entrant, s.tester, s.owner = s.role("entrant"), s.role("tester"), s.role("owner")
	for _, name := range []string{"setter", "co", "owner"} {
		s.admin.do("PATCH /users/"+name, object{"role": "setter"})
	}
	s.admin.do("POST /users", login("spare", testenv.Password))
}

func (s *scene) role(name string) user { return s.cast[slices.Index(roleNames, name)] }

func (s *scene) addProblems() {
	s.admin.do("POST /problems", packageForm("sum", doubling("sum")))
	for slug, files := range scenePackages() {
		s.owner.do("POST /problems", packageForm(slug, files))
	}
	for slug := range scenePackages() {
		s.await(s.owner, "/problems/"+slug+"/versions/1", "ready")
		s.owner.do("PUT /problems/"+slug+"/staff/co", object{"role": "setter"})
		s.owner.do("PUT /problems/"+slug+"/staff/tester", object{"role": "tester"})
	}
	s.await(s.admin, "/problems/sum/versions/2", "ready")
	s.admin.do("POST /problems/sum/versions/2/publish", nil)
	s.owner.do("POST /problems/open/versions/1/publish", nil)
	s.owner.do("POST /lists", object{"slug": "week", "title": "Week", "sections": sectionsOf("open own")})
	s.owner.do("POST /lists", object{"slug": "private", "title": "Private list", "public": false})
}

func hoursFromNow(n int) time.Time { return time.Now().Add(time.Duration(n) * time.Hour) }

// contestBetween takes hours from now.
func contestBetween(slug string, from, to int) object {
	return object{
		"slug": slug, "title": "Round", "format": "icpc", "starts_at": hoursFromNow(from), "ends_at": hoursFromNow(to),
	}
}

func (s *scene) addContests() {
	running := contestBetween("r", -1, 1)
	running["sectors"] = sectors("hush")
	running["printing"] = true
	soon := contestBetween("soon", 2, 3)
	soon["sectors"] = sectors("hush")
	soon["entry"] = "invitation"
	over := contestBetween("over", -3, -1)
	over["freeze_at"] = hoursFromNow(-2)
	draft := contestBetween("draft", -1, 1)
	draft["draft"] = true
	timed := contestBetween("timed", -1, 1)
	timed["window_minutes"] = 30
	for _, c := range []object{running, soon, over, draft, timed} {
		s.admin.do("POST /contests", c)
	}
	s.entrant.do("POST /contests/timed/entries", nil)
	s.entrant.do("POST /contests/r/entries", nil)
	s.question = s.entrant.do("POST /contests/r/messages", object{"text": questionText}).pick("id")

	rival := user{Client: testenv.Must(s.role("stranger").As("rival"))(s.t), t: s.t, name: "rival"}
	rival.do("POST /contests/r/entries", nil)
	s.admin.do("PUT /contests/soon/entries/rival", nil) // a board with no rows has no columns either
	s.team = "/contests/soon/teams/" + s.admin.do("POST /contests/soon/teams", object{"name": "Rivals", "members": []string{"rival"}}).pick("id")
	s.rivalsQuestion = rival.do("POST /contests/r/messages", object{"text": rivalsQuestionText}).pick("id")
	s.printout = "/contests/r/printouts/" + s.entrant.do("POST /contests/r/printouts", object{"source": sourceMark}).pick("id")
	solve := entry("r", "hush")
	solve["source"] = `#include <stdio.h>
		int main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }`
	s.await(rival, "/submissions/"+rival.do("POST /submissions", solve).pick("id"), "done")
	s.balloon = "/contests/r/balloons/" + s.admin.get("/contests/r/balloons").pick("items.0.id")

	copycat := user{Client: testenv.Must(s.role("stranger").As("copycat"))(s.t), t: s.t, name: "copycat"}
	copycat.do("POST /contests/r/entries", nil)
	solve["source"] = primesC
	s.pair = "/contests/r/similarity"
	for _, u := range []user{rival, copycat} {
		id := u.do("POST /submissions", solve).pick("id")
		s.await(u, "/submissions/"+id, "done")
		s.pair += "/" + id
	}
	s.admin.do("POST /contests/r/similarity", nil)
	s.await(s.admin, "/contests/r/similarity", "done")
}

// announcement makes one in r, and returns its ID.
func (s *scene) announcement() string {
	return s.admin.do("POST /contests/r/messages", object{"text": "To be withdrawn"}).pick("id")
}

func (s *scene) addWork() {
	s.inContest = s.entrant.do("POST /submissions", echo("r", "hush")).pick("id")
	s.practice = s.entrant.do("POST /submissions", echo("", "open")).pick("id")
	s.secondPractice = s.entrant.do("POST /submissions", echo("", "open")).pick("id")
	s.run = s.entrant.do("POST /runs", echo("", "open")).pick("id")
	s.probe = s.tester.do("POST /problems/riddle/probes", object{"args": []int{4}}).pick("id")
	for _, id := range []string{s.inContest, s.practice, s.secondPractice} {
		s.await(s.entrant, "/submissions/"+id, "done").has("verdict", "wrong_answer")
	}
	s.stress = s.entrant.do("POST /submissions/"+s.practice+"/stress", nil).pick("id")
	s.await(s.entrant, "/submissions/"+s.practice+"/stress", "done")
	s.await(s.entrant, "/runs/"+s.run, "done")
	s.await(s.tester, "/probes/"+s.probe, "done")
	s.try = s.tester.Judged(s.t, "riddle", "go", "package main\nfunc Puzzle(n int) int { return n }").ID
	s.bank = startImport(s.owner, form{"package=secret-bank.xml": fpsOf("")})
	s.rejudge = s.owner.do("POST /problems/own/rejudge", object{"preview": true}).pick("id")
	s.secondRejudge = s.owner.do("POST /problems/own/rejudge", object{"preview": true}).pick("id")
}

// await reads something until a worker has finished with it.
func (s *scene) await(u user, path, status string) (r reply) {
	s.t.Helper()
	testenv.Eventually(s.t, path, func() bool {
		r = u.get(path)
		return slices.Contains([]string{"ready", "failed", "done"}, r.pick("status"))
	})
	if r.pick("status") != status {
		s.t.Fatalf("%s: got %s, want the status %s", path, r.Body, status)
	}
	return r
}

// door is how one role comes in: by the API with a token, or by the pages with a cookie.
type door struct {
	t         *testing.T
	base      string
	header    http.Header
	formToken string // "" in the API
}

func (s *scene) apiDoors() (doors []door) {
	for _, u := range s.cast {
		doors = append(doors, door{t: s.t, base: u.Site + "/api/v1", header: http.Header{"Authorization": {"Bearer " + u.Token}}})
	}
	return doors
}

func (s *scene) pageDoors() (doors []door) {
	for _, u := range s.cast {
		d := door{t: s.t, base: u.Site, header: http.Header{}}
		d.readFormToken()
		if u.Token != "" {
			d.keepCookie(d.open("POST /login", url.Values{"username": {u.name}, "password": {testenv.Password}})).Body.Close()
			d.readFormToken()
		}
		doors = append(doors, d)
	}
	return doors
}

func (d *door) keepCookie(response *http.Response) *http.Response {
	for _, cookie := range response.Cookies() {
		d.header.Set("Cookie", cookie.Name+"="+cookie.Value)
	}
	return response
}

func (d *door) readFormToken() {
	response := d.keepCookie(d.open("GET /login", nil))
	defer response.Body.Close()
	page := testenv.Must(io.ReadAll(response.Body))(d.t)
	d.formToken = string(regexp.MustCompile(`name="csrf" value="(\w+)"`).FindSubmatch(page)[1])
}

// open follows no redirect, and leaves the body unread, since a stream has no end.
func (d *door) open(route string, body any) *http.Response {
	d.t.Helper()
	ctx, cancel := context.WithTimeout(d.t.Context(), time.Minute)
	d.t.Cleanup(cancel)
	method, path, _ := strings.Cut(route, " ")
	if body == nil && method == http.MethodPost && d.formToken != "" {
		body = url.Values{}
	}
	kind, content := d.encode(body)
	request := testenv.Must(http.NewRequestWithContext(ctx, method, d.base+path, bytes.NewReader(content)))(d.t)
	request.Header = d.header.Clone()
	request.Header.Set("Content-Type", kind)
	return testenv.Must(http.DefaultTransport.RoundTrip(request))(d.t)
}

// encode puts the form token first, as the pages' forms do.
func (d *door) encode(body any) (kind string, content []byte) {
	switch body := body.(type) {
	case nil:
		return "application/json", nil
	case url.Values:
		return "application/x-www-form-urlencoded", []byte("csrf=" + d.formToken + "&" + body.Encode())
	case form:
		var buffer bytes.Buffer
		parts := multipart.NewWriter(&buffer)
		if d.formToken != "" {
			check(d.t, parts.WriteField("csrf", d.formToken))
		}
		for key, value := range body {
			if field, name, isFile := strings.Cut(key, "="); isFile {
				testenv.Must(io.WriteString(testenv.Must(parts.CreateFormFile(field, name))(d.t), value))(d.t)
			} else {
				check(d.t, parts.WriteField(key, value))
			}
		}
		check(d.t, parts.Close())
		return parts.FormDataContentType(), buffer.Bytes()
	default:
		return "application/json", testenv.Must(json.Marshal(body))(d.t)
	}
}

// outcome is the status of the answer, or "in?" for a redirect to the page for signing in.
func (d *door) outcome(route string, body any) string {
	d.t.Helper()
	response := d.open(route, body)
	response.Body.Close()
	if strings.HasPrefix(response.Header.Get("Location"), "/login") {
		return "in?"
	}
	return fmt.Sprint(response.StatusCode)
}

// accessRow is a row of a matrix: a request, and the outcome for each role.
type accessRow struct {
	route string
	body  any
	want  string
}

// perRole is the body of a request that each role must make in a way of its own.
type perRole func(name string) any

// sighting is a row that looks into the answers: y for each role whose answer has the text, and - for the others.
type sighting struct{ path, text, want string }

func (s *scene) checkSightings(doors []door, rows []sighting) {
	s.t.Helper()
	for _, row := range rows {
		var bodies []string
		for _, d := range doors {
			response := d.open("GET "+row.path, nil)
			bodies = append(bodies, string(testenv.Must(io.ReadAll(response.Body))(s.t)))
			response.Body.Close()
		}
		s.checkWhoSees(row, bodies)
	}
}

func (s *scene) checkWhoSees(row sighting, bodies []string) {
	s.t.Helper()
	marks := slices.Repeat([]string{"-"}, len(bodies))
	for i, body := range bodies {
		if strings.Contains(body, row.text) {
			marks[i] = "y"
		}
	}
	if got := strings.Join(marks, " "); got != row.want {
		s.t.Errorf("%q in %s, for %s:\n got %s\nwant %s", row.text, row.path, roleNames, got, row.want)
	}
}

// checkEvents has everyone watch the contest r, whose stream is open to all, while its messages are not.
func (s *scene) checkEvents(doors []door) {
	const path = "/contests/r/events"
	streams := make([]*bufio.Scanner, len(doors))
	for i, d := range doors {
		response := d.open("GET "+path, nil)
		defer response.Body.Close()
		streams[i] = bufio.NewScanner(response.Body)
	}
	heard := make([]string, len(doors))
	listen := func(role int, until string) {
		for !strings.Contains(heard[role], until) {
			if !streams[role].Scan() {
				s.t.Fatalf("the %s's stream ended with no %q: %s", roleNames[role], until, heard[role])
			}
			heard[role] += streams[role].Text()
		}
	}

	s.admin.do("PUT /contests/r/messages/"+s.rivalsQuestion, object{"answer": "An answer for the rival"})
	s.admin.do("PUT /contests/r/messages/"+s.question, object{"answer": "An answer for the entrant"})
	s.admin.do("POST /contests/r/messages", object{"text": "An announcement"})
	listen(slices.Index(roleNames, "admin"), "An announcement")
	// Everyone hears of a change to the rules, so it marks the end of what they were going to be told.
	s.admin.do("PATCH /contests/r", object{"ends_at": hoursFromNow(2)})
	for role := range streams {
		listen(role, `"rules":true`)
	}
	s.checkWhoSees(sighting{path, "An answer for the rival", "- - - - - - - y"}, heard)
	s.checkWhoSees(sighting{path, "An answer for the entrant", "- - y - - - - y"}, heard)
	s.checkWhoSees(sighting{path, "An announcement", "- - y - - - - y"}, heard)
}

func (s *scene) checkAccess(doors []door, rows []accessRow) {
	s.t.Helper()
	for _, row := range rows {
		var outcomes []string
		for i, d := range doors {
			body := row.body
			if own, differs := body.(perRole); differs {
				body = own(roleNames[i])
			}
			outcomes = append(outcomes, d.outcome(row.route, body))
		}
		if got := strings.Join(outcomes, " "); got != row.want {
			s.t.Errorf("%s with %v, for %s:\n got %s\nwant %s", row.route, row.body, roleNames, got, row.want)
		}
	}
}

var letIn = regexp.MustCompile(`\b(20\d|303)\b`)

// checkEveryRouteHasARow looks at the router's routes beneath a prefix, but for those that skip names.
// A row counts only if some role is let in, since a refusal of what does not exist proves nothing.
func (s *scene) checkEveryRouteHasARow(prefix string, skip func(path string) bool, rows []accessRow) {
	s.t.Helper()
	missing := map[string]bool{}
	twin := gin.New() // matches a path as the site's router does
	for _, route := range s.routes {
		if !strings.HasPrefix(route.Path, prefix) || skip(route.Path) {
			continue
		}
		name := route.Method + " " + route.Path
		missing[name] = true
		twin.Handle(route.Method, route.Path, func(*gin.Context) { delete(missing, name) })
	}
	if len(missing) == 0 {
		s.t.Fatalf("the router has no route beneath %q", prefix)
	}
	for _, row := range rows {
		if method, path, _ := strings.Cut(row.route, " "); letIn.MatchString(row.want) {
			twin.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, prefix+path, nil))
		}
	}
	for name := range missing {
		s.t.Errorf("%s has no row in which someone is let in", name)
	}
	roles := roleNames
	if len(strings.Fields(rows[0].want)) == len(classRoles) {
		roles = classRoles
	}
	s.checkContestantsRoutesHaveBounds(prefix, roles, rows)
}
