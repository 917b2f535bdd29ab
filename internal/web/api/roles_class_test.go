package api_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/i18n"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/testenv"
	"quarry/internal/web"
)

// classRoles are the columns of the matrices of a class. The colleague teaches only the class "other", of which the
// outsider is a student. The student has done the homework, and their classmate has not.
var classRoles = []string{"outsider", "colleague", "classmate", "student", "assistant", "teacher"}

// The outcomes for those six.
const (
	inClass       = "404 404 200 200 200 200"
	classStaff    = "404 404 403 403 200 200"
	classTeacher  = "404 404 403 403 403 "
	homeworkStaff = "403 403 403 403 200 200"
	homeworkOwner = "403 403 403 403 403 "
)

const classTitle = "计算机 1 班"

// classScene has the class cs, with these contests of the teacher's private problem hush:
//
//	hw     is running homework, and has the student's submission
//	next   is homework that is still to come
//	draft  is a draft
type classScene struct {
	*site
	cast       []user
	by         map[string]user
	submission string
}

func newClassScene(t *testing.T) *classScene {
	s := &classScene{site: newSite(t), by: map[string]user{}}
	for _, name := range classRoles {
		client := testenv.Must(s.stranger.As(name))(t)
		s.by[name] = user{Client: client, t: t, id: testenv.Must(s.Store.Login(s.ctx, name))(t).ID, name: name}
		s.cast = append(s.cast, s.by[name])
	}
	s.account("spare", access.Contestant)
	teacher, colleague := s.by["teacher"], s.by["colleague"]
	s.admin.do("PATCH /users/teacher", object{"role": "teacher"})
	s.admin.do("PATCH /users/colleague", object{"role": "teacher"})
	s.admin.do("PATCH /users/student", object{"name": "王小明", "student_number": "0012"})
	s.addVersion(teacher, "hush")

	colleague.do("POST /classes", object{"slug": "other", "title": "Other"})
	colleague.do("PUT /classes/other/members/outsider", nil)
	teacher.do("POST /classes", object{"slug": "cs", "title": classTitle})
	teacher.do("PUT /classes/cs/members/student", object{"role": "student"})
	teacher.do("PUT /classes/cs/members/assistant", object{"role": "assistant"})
	s.homework(teacher, "hw", "cs", nil, "hush")
	s.homework(teacher, "next", "cs", object{"starts_at": hoursFromNow(100), "ends_at": hoursFromNow(200)}, "hush")
	s.homework(teacher, "draft", "cs", object{"draft": true}, "hush")
	teacher.do("PUT /classes/cs/members/classmate", nil)

	leak := result.Report{Verdict: result.WrongAnswer, Tests: []result.TestResult{
		{File: "secret/1", Verdict: result.WrongAnswer, Outcome: i18n.Say("compare.unknown_flag", "flag", "x"), Output: hiddenInput},
	}}
	s.submission = s.play(s.by["student"], "hw", "hush", 1, leak)
	return s
}

// homework makes one for a class. Unless the settings say otherwise, it runs from minute 0 until an hour from now.
func (s *site) homework(teacher user, slug, class string, settings object, problems string) reply {
	body := object{
		"slug": slug, "title": "Title of " + slug, "format": "homework", "class": class,
		"starts_at": s.minute(0), "ends_at": hoursFromNow(1), "sectors": sectors(problems),
	}
	maps.Copy(body, settings)
	return teacher.do("POST /contests", body)
}

// isClassRoute picks the routes that have their rows in a class's matrices, and need none in the others.
func isClassRoute(path string) bool { return strings.Contains(path, "/classes") }

func (s *classScene) checkEveryClassRouteHasARow(t *testing.T, prefix string, rows []accessRow) {
	skip := func(path string) bool { return !isClassRoute(path) || prefix == "" && strings.HasPrefix(path, "/api/") }
	(&scene{t: t, routes: web.Handler(s.Backend).(*gin.Engine).Routes()}).checkEveryRouteHasARow(prefix, skip, rows)
}

func TestEveryRouteAnswersAClassAsItShould(t *testing.T) {
	s := newClassScene(t)
	submission := "/submissions/" + s.submission
	code := s.by["teacher"].do("POST /classes/cs/code", nil).pick("code")
	comments, comment := s.markAndComment()
	rows := slices.Concat([]accessRow{
		{"GET /classes", nil, "200 200 200 200 200 200"},
		{"POST /classes", perRole(func(name string) any { return object{"slug": name, "title": "New"} }), "403 201 403 403 403 201"},
		{"GET /classes/cs", nil, inClass},
		{"PATCH /classes/cs", object{"title": classTitle}, classTeacher + "200"},
		{"GET /classes/cs/contests", nil, inClass},
		{"GET /classes/cs/members", nil, classStaff},
		{"PUT /classes/cs/members/spare", nil, classTeacher + "204"},
		{"DELETE /classes/cs/members/spare", nil, classTeacher + "204"},
		{"POST /classes/cs/import", form{"file=a.csv": "username\nnew"}, classTeacher + "201"},
		{"GET /rosters/1", nil, "404 404 404 404 404 200"},
		{"POST /classes/import", form{"file=a.csv": "username,class\nnew,A"}, "403 201 403 403 403 201"},
		{"POST /rosters", form{"file=a.csv": "username\nnew"}, "403 403 403 403 403 403"},
		{"POST /users/import", form{"file=a.csv": "username\nnew"}, "403 403 403 403 403 403"},

		{"GET /classes/cs/grades", nil, inClass},
		{"GET /classes/cs/grades.csv", nil, inClass},
		{"GET /classes/cs/grades.xlsx", nil, inClass},
		{"GET /classes/cs/grades?contest=draft", nil, "404 404 404 404 404 404"},
		{"GET /classes/cs/grades/student", nil, "404 404 403 200 200 200"},
		{"GET /classes/other/grades/student", nil, "403 404 404 404 404 404"},
		{"PUT /classes/cs/grades/student/hw/hush", object{"points": 1, "reason": "Why"}, "404 404 403 403 204 204"},
		{"PUT /classes/other/grades/outsider/hw/hush", object{"points": 1, "reason": "Why"}, "403 404 404 404 404 404"},
		{"DELETE /classes/cs/grades/student/hw/hush", nil, "404 404 403 403 204 204"},
		{"GET " + comments, nil, "404 404 404 200 200 200"},
		{"POST " + comments, object{"text": "Good"}, "404 404 403 403 201 201"},
		{"POST /classes/other" + submission + "/comments", object{"text": "Good"}, "403 404 404 404 404 404"},
		{"DELETE " + comments + "/" + comment, nil, classTeacher + "204"},
		{"GET /contests/hw/progress", nil, homeworkStaff},

		{"GET /contests/hw", nil, inClass},
		{"GET /contests/draft", nil, "404 404 404 404 200 200"},
		{"GET /contests/hw/events", nil, inClass},
		{"GET /contests/hw/messages", nil, inClass},
		{"GET /contests/hw/leaderboard", nil, classStaff},
		{"GET /contests/hw/leaderboard.csv", nil, classStaff},
		{"GET /contests/hw/entries", nil, homeworkStaff},
		{"GET /contests/hw/sources.zip", nil, homeworkStaff},
		{"GET /contests/hw/similarity", nil, homeworkStaff},
		{"GET /contests/hw/similarity/groups", nil, homeworkStaff},
		{"POST /contests/hw/similarity", nil, "403 403 403 403 202 202"},
		{"GET /contests/hw/statistics", nil, homeworkStaff},
		{"GET /problems/hush", nil, inClass},
		{"GET /problems/hush?contest=next", nil, classStaff},
		{"POST /submissions", entry("hw", "hush"), "404 404 202 202 403 403"},
		{"GET " + submission, nil, "404 404 404 200 200 200"},
		{"GET /submissions?user=*&contest=hw", nil, homeworkStaff},
		{"GET /submissions?user=student", nil, "403 403 403 200 403 403"},
		{"POST /contests/hw/rejudge", nil, homeworkOwner + "202"},
		{"PATCH /contests/hw", object{"title": "New"}, homeworkOwner + "200"},
		{"PUT /contests/hw/entries/student", object{"extra_minutes": 5}, homeworkOwner + "204"},
		{"PUT /contests/hw/entries/spare", nil, homeworkOwner + "409"},
		{"DELETE /contests/hw/entries/classmate", nil, homeworkOwner + "409"},
		{"PUT /contests/hw/staff/spare", object{"role": "judge"}, homeworkOwner + "409"},
		{"POST /contests/hw/teams", teamOf("Owls", "spare"), homeworkOwner + "409"},
		{"POST /contests/next/entries", nil, "404 404 201 201 201 201"},
		{"POST /contests/hw/classes", object{"classes": []object{{"class": "teacher", "starts_at": hoursFromNow(1), "ends_at": hoursFromNow(2)}}}, homeworkOwner + "201"},
		{"POST /classes/cs/copy", object{"slug": "spring", "title": "Spring", "starts_at": hoursFromNow(1000)}, classTeacher + "201"},
		{"GET /classes/cs/deletion", nil, classTeacher + "200"},
		{"DELETE /classes/cs", nil, classTeacher + "409"},
		{"DELETE /classes/colleague", nil, "404 204 404 404 404 404"},
		{"DELETE /contests/draft", nil, homeworkOwner + "204"},

		{"GET /users", nil, "403 403 403 403 403 403"},
		{"PATCH /users/student", object{"password": "long enough"}, "403 403 403 403 403 403"},
		{"GET /audit", nil, "403 403 403 403 403 403"},
	}, []accessRow{
		// From here on everyone is in the class.
		{"POST /classes/join", object{"code": code}, "200 200 200 200 200 200"},
		{"POST /classes/cs/code", nil, "403 403 403 403 403 200"},
		{"DELETE /classes/cs/code", nil, "403 403 403 403 403 204"},
	})
	checkMatrix(t, classRoles, (&scene{t: t, cast: s.cast}).apiDoors(), []sighting{
		{"/classes", classTitle, "- - y y y y"},
		{"/classes/cs", code, "- - - - - y"},
		{"/classes/cs/contests", `"slug":"draft"`, "- - - - y y"},
		{"/classes/cs/members", "0012", "- - - - y y"},
		{"/contests", `"slug":"hw"`, "- - y y y y"},
		{"/contests", `"slug":"draft"`, "- - - - y y"},
		{"/me/due", `"contest":"hw"`, "- - y y - -"},
		{"/me/due", `"contest":"draft"`, "- - - - - -"},
		{"/contests/next", "hush", "- - - - y y"},
		{"/classes/cs/grades", "0012", "- - - y y y"},
		{"/classes/cs/grades.csv", "0012", "- - - y y y"},
		{"/classes/cs/grades?search=student", "0012", "- - - y y y"},
		{"/classes/cs/grades", `"user":"classmate"`, "- - y - y y"},
		{"/classes/cs/grades", "draft", "- - - - - -"},
		{"/classes/cs/grades?contest=next", "hush", "- - - - y y"},
		{"/classes/cs/grades.csv?contest=next", "hush", "- - - - y y"},
		{"/classes/cs/grades/student?contest=next", "hush", "- - - - y y"},
		{"/classes/cs/grades/student", overrideReason, "- - - y y y"},
		{"/classes/cs/grades/student", `"computed"`, "- - - - y y"},
		{comments, commentText, "- - - y y y"},
		{submission, hiddenInput, "- - - - y y"},
	}, rows)
	s.checkEveryClassRouteHasARow(t, "/api/v1", rows)
}
