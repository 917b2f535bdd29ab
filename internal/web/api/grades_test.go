package api_test

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"

	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

const (
	overrideReason = "Explained it at the board"
	commentText    = "Mind the overflow"
	studentsMark   = "/classes/cs/grades/student/hw/hush"
)

// markAndComment has the teacher override the student's mark, and comment on their submission.
func (s *classScene) markAndComment() (commentsPath, commentID string) {
	teacher := s.by["teacher"]
	teacher.do("PUT "+studentsMark, object{"points": 42.5, "reason": overrideReason})
	commentsPath = "/classes/cs/submissions/" + s.submission + "/comments"
	return commentsPath, teacher.do("POST "+commentsPath, object{"text": commentText}).pick("id")
}

func TestAMarkIsShownDownToItsSubmissions(t *testing.T) {
	s := newClassScene(t)
	teacher, student := s.by["teacher"], s.by["student"]
	teacher.do("PATCH /contests/hw", object{"ends_at": s.minute(10), "late_until": s.minute(20)})
	partial := s.play(student, "hw", "hush", 2, scored("40"))
	late := s.play(student, "hw", "hush", 12, right)
	tooLate := s.play(student, "hw", "hush", 22, right)
	ours := s.play(student, "hw", "hush", 3, failed)
	waiting := s.submitAt(student, "hw", "hush", 4)

	teacher.get("/classes/cs/grades").
		has("items: user total contests notes", "student 50 map[hw:50 next:0] map[hw:map[judge_errors:1 late:true pending:1]]; "+
			"classmate 0 map[hw:0 next:0] -").
		has("out_of students", "100 2").has("assignments: slug out_of started", "hw 100 true; next 100 false")
	student.get("/classes/cs/grades/student").
		has("assignments: slug out_of problems.0.submission", "hw 100 "+late+"; next - -").
		has("assignments.0.problems.0.submissions: id verdict points in_time late", strings.Join([]string{
			tooLate + " accepted 0 false -", late + " accepted 50 true true", waiting + " - 0 true -",
			ours + " judge_error 0 true -", partial + " wrong_answer 40 true -", s.submission + " wrong_answer 0 true -",
		}, "; "))

	teacher.do("PUT /contests/hw/entries/student", object{"extra_minutes": 5})
	teacher.do("PUT /contests/hw/entries/classmate", object{"disqualified": true})
	teacher.get("/classes/cs/grades?contest=hw").
		has("items: problems notes.hw.late notes.hw.extra_minutes notes.hw.disqualified", "map[hush:100] - 5 -; map[hush:0] - - true")

	// The teacher is told of these even on a page that has neither student.
	page := (&scene{t: t, cast: []user{teacher}}).pageDoors()[0].read("GET /classes/cs/grades?search=nobody", nil)
	for _, want := range []string{"need a rejudge: 1", "still being judged: 1", "who get 0: 1"} {
		if !strings.Contains(page, want) {
			t.Errorf("the gradebook does not say %q:\n%s", want, page)
		}
	}
}

func TestAnOverrideStandsUntilItIsKnowinglyChanged(t *testing.T) {
	s := newClassScene(t)
	teacher, assistant, student := s.by["teacher"], s.by["assistant"], s.by["student"]
	const mark = "assignments.0.problems.0."
	teacher.get("/contests/hw/leaderboard").has("items: user points", "classmate 0; student 0")
	teacher.refused("422 points_out_of_range", "PUT "+studentsMark, object{"points": 100.5, "reason": "x"})
	teacher.refused("422 points_out_of_range", "PUT "+studentsMark, object{"points": -1, "reason": "x"})
	teacher.refused("422 missing_field", "PUT "+studentsMark, object{"points": 1, "reason": " "})
	teacher.refused("422 bad_text", "PUT "+studentsMark, object{"points": 1, "reason": strings.Repeat("长", 1001)})
	teacher.refused("409 nothing_to_mark", "PUT /classes/cs/grades/student/next/hush", object{"points": 1, "reason": "x"})
	teacher.refused("404 not_in_contest", "PUT /classes/cs/grades/student/hw/sum", object{"points": 1, "reason": "x"})
	teacher.refused("404 no_student", "PUT /classes/cs/grades/assistant/hw/hush", object{"points": 1, "reason": "x"})

	assistant.do("PUT "+studentsMark, object{"points": 70, "reason": "Nearly", "replaces": "0"})
	teacher.refused("409 override_changed", "PUT "+studentsMark, object{"points": 5, "reason": "Stale", "replaces": "0"}).
		mentions("assistant", "70", "Nearly")
	teacher.do("POST /contests/hw/rejudge", nil)
	s.judge(s.submission, scored("90"))
	seen := teacher.get("/classes/cs/grades/student").has(mark+"points "+mark+"computed", "70 90").pick(mark + "override.id")
	student.get("/classes/cs/grades/student").has("total "+mark+"override.reason "+mark+"computed", "70 Nearly -")
	teacher.get("/contests/hw/leaderboard").has("items: user points problems.0.overridden", "student 70 true; classmate 0 -")
	teacher.get("/contests/hw/leaderboard.csv").mentions("0012,true,70,")

	// Of those who saw the same override, one replaces it.
	statuses := make([]int, 4)
	var senders sync.WaitGroup
	for i := range statuses {
		senders.Go(func() {
			statuses[i] = teacher.send("PUT "+studentsMark, object{"points": 75, "reason": "Race", "replaces": seen}).Status
		})
	}
	senders.Wait()
	if slices.Sort(statuses); fmt.Sprint(statuses) != "[204 409 409 409]" {
		t.Errorf("four changes at once got %v, want one 204 and three 409", statuses)
	}
	assistant.refused("409 override_changed", "DELETE "+studentsMark+"?replaces="+seen, nil)
	assistant.do("DELETE "+studentsMark, nil)
	teacher.refused("409 override_removed", "PUT "+studentsMark, object{"points": 5, "reason": "Stale", "replaces": seen})
	teacher.get("/contests/hw/leaderboard").has("items: user points problems.0.overridden", "student 90 -; classmate 0 -")
	s.admin.get("/audit?limit=2").has("items: user action detail", "assistant remove override student hush; teacher override student hush")

	// A refused form comes back as it was typed, and overrules the colleague when it is sent again.
	assistant.do("PUT "+studentsMark, object{"points": 70, "reason": "Nearly"})
	current := teacher.get("/classes/cs/grades/student").pick(mark + "override.id")
	door := (&scene{t: t, cast: []user{teacher}}).pageDoors()[0]
	typed := values("contest", "hw", "problem", "hush", "points", "８０", "text", "<b>Mine", "replaces", "0")
	page := door.read("POST /classes/cs/grades/student", typed)
	for _, want := range []string{"Nothing was changed", `value="８０"`, "&lt;b&gt;Mine</textarea>", `name="replaces" value="` + current} {
		if !strings.Contains(page, want) {
			t.Errorf("the refused form has no %q:\n%s", want, page)
		}
	}
	mistyped := values("contest", "hw", "problem", "hush", "points", "eighty", "text", "Mine", "replaces", "0")
	if page := door.read("POST /classes/cs/grades/student", mistyped); strings.Contains(page, `name="replaces" value="`+current) {
		t.Errorf("a form that was refused for its number would now replace the override unawares:\n%s", page)
	}
	typed.Set("replaces", current)
	door.read("POST /classes/cs/grades/student", typed)
	student.get("/classes/cs/grades").has("items: total", "80")
}

func TestOtherFormatsAreWorthTheirPointsAndKeepTheirSecrets(t *testing.T) {
	s := newClassScene(t)
	teacher, student := s.by["teacher"], s.by["student"]
	s.homework(teacher, "exam", "cs", object{"format": "oi"}, "hush sum")
	s.homework(teacher, "race", "cs", object{"format": "icpc", "freeze_at": s.minute(5), "board": "entrants"}, "hush sum")
	s.homework(teacher, "golf", "cs", object{"format": "hunt", "base": 1}, "sum")
	s.play(student, "race", "hush", 10, right)
	s.play(student, "golf", "sum", 10, stars(2))
	exam := s.submitAt(student, "exam", "hush", 1)
	crashed := s.submitAt(student, "exam", "sum", 1)
	views := func() (all string) {
		for _, path := range []string{"", ".csv", "?contest=exam", "/student"} {
			all += string(student.get("/classes/cs/grades" + path).Body)
		}
		return all
	}
	before := views()
	s.judge(exam, scored("60"))
	s.judge(crashed, failed)
	teacher.do("PUT /classes/cs/grades/student/exam/sum", object{"points": 30, "reason": "Half right"})
	if after := views(); after != before {
		t.Errorf("sealed results turned\n%s into\n%s", before, after)
	}
	student.get("/classes/cs/grades").has("items: total contests notes.exam.sealed", "7 map[exam:0 golf:6 hw:0 next:0 race:1] true")
	teacher.get("/classes/cs/grades").has("out_of items.0.total items.0.notes.exam.judge_errors", "310 97 1")

	// An override leaves such a contest's scoreboard to its rules.
	teacher.do("PUT /classes/cs/grades/student/race/sum", object{"points": 0.5, "reason": "Half right"})
	s.by["classmate"].get("/contests/race/leaderboard").has("items: points", "0; 0")
	teacher.get("/contests/race/leaderboard").has("items: points", "1; 0")
	s.end("exam")
	s.homework(teacher, "parts", "cs", object{"format": "ioi"}, "sum")
	s.play(student, "parts", "sum", 1, scored("30", "0"))
	s.play(student, "parts", "sum", 2, scored("0", "50"))
	student.get("/classes/cs/grades").has("items: contests.exam contests.race contests.parts", "90 1.5 80")
}

func TestExportedGradesKeepNumbersAndText(t *testing.T) {
	s := newClassScene(t)
	teacher := s.by["teacher"]
	const longNumber = "440301200501011234"
	s.admin.do("PATCH /users/classmate", object{"name": "=1+1", "student_number": longNumber})
	teacher.do("PATCH /contests/hw", object{"title": "@第一周"})
	s.markAndComment()
	want := "\ufeffUsername,Name,Student number,Total / 100,'@第一周 (hw) / 100,Title of next (next) / 100,Notes\r\n" +
		"student,王小明,0012,42.5,42.5,0,\"hw: overridden, comment\"\r\n" +
		"classmate,'=1+1," + longNumber + ",0,0,0,\r\n"
	if got := string(teacher.get("/classes/cs/grades.csv").Body); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	teacher.get("/classes/cs/grades.csv?contest=hw").mentions("A Title of hush (hush) / 100", "hush: overridden")

	reply := testenv.Must(teacher.Do("GET", "/classes/cs/grades.xlsx", nil, "Accept-Language", "zh"))(t)
	book := testenv.Must(excelize.OpenReader(bytes.NewReader(reply.Body)))(t)
	defer book.Close()
	for cell, want := range map[string]string{
		"C1": "text 学号", "B2": "text 王小明", "C2": "text 0012", "D2": "number 42.5", "G2": "text hw: 已调分, 有评语",
		"B3": "text =1+1", "C3": "text " + longNumber, "E3": "number 0",
	} {
		kind := "other"
		switch testenv.Must(book.GetCellType("Sheet1", cell))(t) {
		case excelize.CellTypeInlineString:
			kind = "text"
		case excelize.CellTypeUnset:
			kind = "number"
		}
		if got := kind + " " + testenv.Must(book.GetCellValue("Sheet1", cell))(t); got != want {
			t.Errorf("%s is %s, want %s", cell, got, want)
		}
	}
}

func TestEveryStudentOfALargeClassHasOneRow(t *testing.T) {
	s := newClassScene(t)
	teacher := s.by["teacher"]
	var ids []int64
	for i := range 120 {
		ids = append(ids, testenv.Must(s.Store.CreateUser(s.ctx, store.User{Username: fmt.Sprintf("s%03d", i), Role: access.Contestant}, ""))(t).ID)
	}
	check(t, s.Store.AddStudents(s.ctx, testenv.Must(s.Store.Class(s.ctx, 0, "cs"))(t).ID, ids))
	teacher.do("PUT /classes/cs/grades/s119/hw/hush", object{"points": 7, "reason": "x"})

	var paged []string
	for cursor := ""; cursor != "-"; {
		page := teacher.get("/classes/cs/grades?cursor=" + url.QueryEscape(cursor))
		paged = append(paged, strings.Split(page.pick("items: user total"), "; ")...)
		cursor = page.pick("next")
	}
	var exported []string
	for _, line := range strings.Split(strings.TrimSpace(string(teacher.get("/classes/cs/grades.csv").Body)), "\r\n")[1:] {
		cells := strings.Split(line, ",")
		exported = append(exported, cells[0]+" "+cells[3])
	}
	if len(paged) != 122 || paged[121] != "s119 7" || !slices.Equal(paged, exported) {
		t.Errorf("the pages have %v, and the export %v", paged, exported)
	}
	teacher.get("/classes/cs/grades?search=小明").has("items: user", "student")
}

func TestCommentsAreTextWithinLimits(t *testing.T) {
	s := newClassScene(t)
	teacher, assistant, student := s.by["teacher"], s.by["assistant"], s.by["student"]
	comments := "/classes/cs/submissions/" + s.submission + "/comments"
	teacher.refused("422 no_such_line", "POST "+comments, object{"text": "x", "line": 2})
	teacher.refused("422 missing_field", "POST "+comments, object{"text": "\n"})
	teacher.refused("422 bad_text", "POST "+comments, object{"text": strings.Repeat("长", 4001)})
	s.admin.refused("404 no_submission", "POST /classes/other/submissions/"+s.submission+"/comments", object{"text": "x"})

	own := assistant.do("POST "+comments, object{"text": "<script>a</script>", "line": 1}).pick("id")
	teacher.do("POST "+comments, object{"text": "好"})
	student.get(comments).has("items: author line text", "teacher - 好; assistant 1 <script>a</script>")
	student.get("/classes/cs/grades").has("items: notes.hw.comments", "2")
	page := (&scene{t: t, cast: []user{student}}).pageDoors()[0].read("GET /submissions/"+s.submission, nil)
	if !strings.Contains(page, "<p>&lt;script&gt;a&lt;/script&gt;</p>") || !strings.Contains(page, `href="#L1"`) {
		t.Errorf("the comment is not text beside its line:\n%s", page)
	}
	assistant.do("DELETE "+comments+"/"+own, nil)
	assistant.refused("404 no_comment", "DELETE "+comments+"/"+own, nil)
	for range store.MaxComments - 1 {
		teacher.do("POST "+comments, object{"text": "More"})
	}
	teacher.refused("409 too_many_comments", "POST "+comments, object{"text": "More"})
}

func TestOverridesAndCommentsGoWithTheWorkAndOutliveTheirAuthor(t *testing.T) {
	s := newClassScene(t)
	assistant := s.by["assistant"]
	others := s.play(s.by["classmate"], "hw", "hush", 1, wrong)
	for name, submission := range map[string]string{"student": s.submission, "classmate": others} {
		assistant.do("PUT /classes/cs/grades/"+name+"/hw/hush", object{"points": 9, "reason": "x"})
		assistant.do("POST /classes/cs/submissions/"+submission+"/comments", object{"text": "x"})
	}
	wantLeft := func(want string) {
		t.Helper()
		if got := s.Query(t, `SELECT (SELECT count(*) FROM overrides) || ' ' || (SELECT count(*) FROM comments)`); got != want {
			t.Errorf("got %s overrides and comments, want %s", got, want)
		}
	}
	s.end("hw")
	s.admin.do("DELETE /users/assistant", nil)
	s.admin.do("DELETE /users/classmate", nil)
	s.admin.get("/classes/cs/grades").has("items: user total notes.hw.comments", "student 9 1")
	wantLeft("1 1")
	s.admin.do("DELETE /contests/hw", nil)
	wantLeft("0 0")
}
