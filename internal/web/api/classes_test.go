package api_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/testenv"
)

// newTeacher teaches some new classes, and has the private problem hush.
func (s *site) newTeacher(classes ...string) user {
	teacher := s.account("teacher", access.Teacher)
	s.addVersion(teacher, "hush")
	teacher.do("POST /problems/hush/versions/1/publish", object{"visibility": "private"})
	for _, slug := range classes {
		teacher.do("POST /classes", object{"slug": slug, "title": "Class " + slug})
	}
	return teacher
}

// enrol makes a new contestant a student of a class.
func (s *site) enrol(teacher user, class, name string) user {
	u := s.account(name, access.Contestant)
	teacher.do("PUT /classes/"+class+"/members/"+name, nil)
	return u
}

func TestAClassIsRefusedWithTheCause(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	s.account("ann", access.Contestant)
	teacher.refused("409 class_slug_taken", "POST /classes", object{"slug": "cs", "title": "Again"})
	teacher.refused("409 class_slug_taken", "POST /classes", object{"slug": "join", "title": "A page"})
	teacher.refused("422 missing_field", "POST /classes", object{"slug": "blank", "title": " "})
	teacher.refused("404 no_user", "PUT /classes/cs/members/nobody", nil)
	teacher.refused("422 not_a_teacher", "PUT /classes/cs/members/ann", object{"role": "teacher"})
	teacher.refused("409 last_teacher", "PUT /classes/cs/members/teacher", object{"role": "student"})
	teacher.refused("409 last_teacher", "DELETE /classes/cs/members/teacher", nil)

	s.homework(teacher, "hw", "cs", nil, "hush").has("board entry late_share", "staff invitation 0.5")
	for want, change := range map[string]object{
		"409 class_is_fixed":         {"class": ""},
		"422 bad_late_until":         {"late_until": s.minute(1)},
		"422 bad_late_share":         {"late_share": 1.5},
		"422 homework_has_no_freeze": {"freeze_at": s.minute(1)},
		"422 homework_only":          {"format": "ioi", "stars_count": true},
		"422 late_with_windows":      {"late_until": hoursFromNow(9), "window_minutes": 5},
		"422 class_has_no_heats":     {"admits": []string{"hw"}},
	} {
		teacher.refused(want, "PATCH /contests/hw", change)
	}
	teacher.refused("409 class_needed", "DELETE /classes/cs", nil).mentions("hw")
	teacher.do("DELETE /contests/hw", nil)
	teacher.do("DELETE /classes/cs", nil)
	teacher.get("/classes").has("items: slug", "")
}

func TestATeacherRunsTheirOwnContestsAndNobodyElses(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher()
	s.contest("theirs", "icpc", nil, "sum")
	teacher.do("POST /contests", contestBetween("own", 1, 2)).has("role board", "organiser public")
	teacher.do("PATCH /contests/own", object{"title": "Mine"})
	teacher.refused("403 admins_only", "PATCH /contests/theirs", object{"title": "Mine"})
	s.admin.do("POST /classes", object{"slug": "cs", "title": "Not theirs"})
	teacher.refused("404 no_class", "POST /contests", object{
		"slug": "hw", "title": "x", "format": "homework", "class": "cs", "starts_at": s.start, "ends_at": hoursFromNow(1),
	})
	s.account("setter", access.Setter).refused("403 admins_only", "POST /classes", object{"slug": "x", "title": "x"})
}

func TestTakingTheRoleOfTeacherAwayClosesTheirClasses(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	s.homework(teacher, "hw", "cs", nil, "hush")
	submission := s.play(s.enrol(teacher, "cs", "ann"), "hw", "hush", 1, right)
	s.admin.do("PATCH /users/teacher", object{"role": "setter"})
	teacher.refused("404 no_class", "GET /classes/cs", nil)
	teacher.refused("404 no_contest", "GET /contests/hw", nil)
	teacher.refused("404 no_submission", "GET /submissions/"+submission, nil)
	teacher.get("/classes").has("items: slug", "")
}

func TestAStudentWhoLeavesSeesNothingAndHasTheirMarksBackOnReturning(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	s.homework(teacher, "hw", "cs", nil, "hush")
	ann, bob := s.enrol(teacher, "cs", "ann"), s.enrol(teacher, "cs", "bob")
	s.play(ann, "hw", "hush", 1, right)
	s.play(bob, "hw", "hush", 1, right)
	teacher.do("PUT /contests/hw/entries/bob", object{"disqualified": true})
	for _, name := range []string{"ann", "bob"} {
		teacher.do("DELETE /classes/cs/members/"+name, nil)
	}
	ann.refused("404 no_contest", "GET /contests/hw", nil)
	ann.refused("404 no_problem", "GET /problems/hush", nil)
	ann.get("/me/due").has("items: contest", "")
	teacher.get("/contests/hw/leaderboard").has("items: user", "")
	teacher.refused("409 people_follow_class", "PUT /contests/hw/entries/ann", object{"disqualified": false})

	for _, name := range []string{"ann", "bob"} {
		teacher.do("PUT /classes/cs/members/"+name, nil)
	}
	teacher.get("/contests/hw/leaderboard").has("items: user points", "ann 100")
	teacher.do("PUT /classes/cs/members/ann", object{"role": "assistant"})
	teacher.get("/contests/hw/leaderboard").has("items: user", "")
	ann.get("/contests/hw").has("role", "judge")
}

func TestAJoinCodeWorksAsItIsTypedUntilItIsReplaced(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	ann, bob := s.account("ann", access.Contestant), s.account("bob", access.Contestant)
	ann.refused("404 bad_join_code", "POST /classes/join", object{"code": ""})
	code := teacher.do("POST /classes/cs/code", nil).pick("code")
	fullWidth := strings.Map(func(r rune) rune { return r - '0' + '０' }, code[5:])
	typed := " " + strings.ToLower(code[:5]) + "－" + fullWidth
	ann.do("POST /classes/join", object{"code": typed}).has("slug role join_code", "cs student -")
	ann.do("POST /classes/join", object{"code": code}).has("students", "1")
	teacher.do("POST /classes/join", object{"code": code}).has("role", "teacher")
	teacher.do("POST /classes/cs/code", nil)
	bob.refused("404 bad_join_code", "POST /classes/join", object{"code": code})
}

func TestStudentsWhoJoinWhileHomeworkIsSetAreAllEnteredInIt(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	code := teacher.do("POST /classes/cs/code", nil).pick("code")
	var requests sync.WaitGroup
	for name := range strings.FieldsSeq("a b c d e f g h") {
		student := s.account(name, access.Contestant)
		requests.Go(func() { student.send("POST /classes/join", object{"code": code}).has("role", "student") })
		requests.Go(func() { s.homework(teacher, "hw-"+name, "cs", nil, "hush") })
	}
	requests.Wait()
	if got := strings.TrimSpace(s.Query(t, `SELECT count(*) FROM participant_members`)); got != "64" {
		t.Errorf("8 students have %s entries in 8 assignments", got)
	}
}

func TestLateWorkCountsForItsShareAndAnExtensionCoversIt(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	ann, bob := s.enrol(teacher, "cs", "ann"), s.enrol(teacher, "cs", "bob")
	s.homework(teacher, "hw", "cs", object{"ends_at": s.minute(50), "late_until": hoursFromNow(1), "late_share": 0.25}, "hush")
	late := ann.submit("hw", "hush")
	s.judge(late, right)
	ann.get("/submissions/"+late).has("late after_end", "true -")
	ann.get("/me/due").has("items: contest solved problems", "hw 1 1")
	teacher.get("/contests/hw/leaderboard").has("items: user points", "ann 25; bob 0")

	teacher.do("PATCH /contests/hw", object{"late_until": s.minute(60), "upsolve": false})
	bob.refused("403 ended", "POST /submissions", entry("hw", "hush"))
	bob.get("/me/due").has("items: contest", "")
	teacher.do("PATCH /contests/hw", object{"upsolve": true})
	practice := bob.submit("hw", "hush")
	s.judge(practice, right)
	bob.get("/submissions/"+practice).has("late after_end", "- true")
	teacher.get("/contests/hw/leaderboard").has("items: user points", "ann 0; bob 0")

	teacher.do("PUT /contests/hw/entries/bob", object{"extra_minutes": 600})
	bob.get("/submissions/"+practice).has("late after_end", "- -")
	bob.get("/me/due").has("items: due_at", s.minute(650).UTC().Format(time.RFC3339))
	teacher.get("/contests/hw/leaderboard").has("items: user points", "bob 100; ann 0")
	ann.submit("hw", "hush") // His extension does not hold her practice up.
	teacher.refused("409 too_late_for_homework", "PATCH /contests/hw", object{"format": "ioi", "late_until": nil})
}

func TestOneClassPractisesAProblemThatAnotherHasNotReached(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("early", "slow")
	ann, bob := s.enrol(teacher, "early", "ann"), s.enrol(teacher, "slow", "bob")
	s.homework(teacher, "early-loops", "early", object{"ends_at": s.minute(50)}, "hush")
	teacher.do("POST /contests/early-loops/classes", object{"classes": []object{
		{"class": "slow", "starts_at": hoursFromNow(24), "ends_at": hoursFromNow(48)},
	}}).has("items: slug class upsolve draft", "slow-loops slow true false")

	s.judge(ann.submit("", "hush"), right)
	bob.refused("404 no_problem", "GET /problems/hush", nil)
	bob.refused("403 not_started", "GET /problems/hush?contest=slow-loops", nil)
	bob.get("/me/due").has("items: contest problems", "slow-loops 0")

	teacher.do("PATCH /contests/slow-loops", object{"starts_at": s.minute(1), "ends_at": s.minute(2)})
	check(t, s.Store.ReleaseForUpsolving(s.ctx))
	s.stranger.refused("404 no_problem", "GET /problems/hush", nil)
}

func TestNothingOfAClassShowsOutsideIt(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	ann := s.enrol(teacher, "cs", "ann")
	owner := s.account("owner", access.Setter)
	s.addVersion(owner, "theirs")
	owner.do("POST /problems/theirs/versions/1/publish", object{"visibility": "public"})
	s.homework(s.admin, "cs-secret-name", "cs", object{"board": "public"}, "theirs")
	s.play(ann, "cs-secret-name", "theirs", 1, right)

	reader := s.account("reader", access.Contestant)
	reader.do("POST /problems/theirs/give-up", nil) // A running contest would refuse this.
	ann.refused("403 in_contest", "GET /problems/theirs/solution", nil)
	owner.get("/problems/theirs/deletion").hides("secret-name").mentions("…")
	owner.refused("409 problem_needed", "DELETE /problems/theirs", nil).hides("secret-name")
	s.admin.get("/problems/theirs/deletion").mentions("cs-secret-name")

	s.end("cs-secret-name")
	s.stranger.refused("404 no_contest", "GET /contests/cs-secret-name/leaderboard", nil)
	s.stranger.get("/contests").hides("secret-name")
	s.stranger.get("/leaderboard").hides("ann")
	s.stranger.get("/users/ann").hides("theirs")
	s.stranger.get("/problems?search=theirs").has("items: solvers attempters", "0 0")
}

func TestAnAssignmentGoesToAllItsClassesOrToNone(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("a", "b", "c")
	s.homework(teacher, "a-hw", "a", nil, "hush")
	s.admin.do("POST /classes", object{"slug": "foreign", "title": "Not theirs"})
	s.contest("b-hw", "icpc", nil, "sum")
	to := func(class string, hours int) object {
		return object{"class": class, "starts_at": hoursFromNow(1), "ends_at": hoursFromNow(hours)}
	}
	const assign = "POST /contests/a-hw/classes"
	teacher.refused("404 no_class", assign, object{"classes": []object{to("b", 2), to("foreign", 2)}})
	teacher.refused("422 bad_times", assign, object{"classes": []object{to("b", 2), to("c", 0)}}).mentions(`\"c\": `)
	teacher.get("/classes/b/contests").has("items: slug", "")
	teacher.do(assign, object{"classes": []object{to("b", 2), to("c", 3)}}).has("items: slug", "b-hw-2; c-hw")
}

func TestNextTermHasTheHomeworkAtTheSameHoursAndNobodysWork(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("autumn")
	s.enrol(teacher, "autumn", "ann")
	s.account("helper", access.Contestant)
	teacher.do("PUT /classes/autumn/members/helper", object{"role": "assistant"})
	s.homework(teacher, "autumn-hw1", "autumn", object{
		"starts_at": "2026-09-07T08:00:00+02:00", "ends_at": "2026-09-13T23:59:00+02:00", "stars_count": true,
	}, "hush sum")
	s.homework(teacher, "quiz", "autumn", object{
		"starts_at": "2026-11-02T08:00:00+01:00", "ends_at": "2026-11-08T23:59:00+01:00",
		"late_until": "2026-11-09T23:59:00+01:00", "draft": true,
	}, "hush")

	next := object{"slug": "spring", "title": "Spring", "starts_at": "2027-03-01T08:00:00+01:00", "zone": "Europe/Berlin"}
	teacher.do("POST /classes/autumn/copy", next).has("students", "0")
	teacher.refused("409 class_slug_taken", "POST /classes/autumn/copy", next)
	teacher.get("/classes/spring/members").has("items: user", "teacher")
	teacher.get("/classes/spring/contests").has("items: slug ends_at late_until stars_count draft sectors.0.problems.1.slug",
		"spring-hw1 2027-03-07T22:59:00Z - true false sum; spring-quiz 2027-05-02T21:59:00Z 2027-05-03T21:59:00Z false true -")
	teacher.get("/contests/spring-hw1/entries").has("items: user", "")
}

func TestATeacherResetsOnlyThePasswordsOfPlainAccountsThatTheyMade(t *testing.T) {
	s := newSite(t)
	teacher := s.newTeacher("cs")
	s.admin.do("POST /classes", object{"slug": "foreign", "title": "Not theirs"})
	s.contest("round", "icpc", nil, "sum")
	for name := range strings.FieldsSeq("own helper setter judge tester elsewhere") {
		s.enrol(teacher, "cs", name)
	}
	s.Query(t, `UPDATE users SET creator_id = (SELECT id FROM users WHERE username = 'teacher') WHERE role = 'contestant'`)
	s.enrol(teacher, "cs", "registered")
	teacher.do("PUT /classes/cs/members/helper", object{"role": "assistant"})
	s.admin.do("PATCH /users/setter", object{"role": "setter"})
	s.admin.do("PUT /contests/round/staff/judge", object{"role": "judge"})
	s.admin.do("PUT /problems/sum/staff/tester", object{"role": "tester"})
	s.admin.do("PUT /classes/foreign/members/elsewhere", object{"role": "assistant"})

	reset := object{"password": testenv.Password}
	for _, name := range []string{"own", "helper"} {
		teacher.do("PATCH /users/"+name, reset)
		s.stranger.do("POST /tokens", login(name, testenv.Password))
	}
	for name := range strings.FieldsSeq("setter judge tester elsewhere registered admin nobody") {
		teacher.refused("403 not_your_account", "PATCH /users/"+name, reset)
	}
	teacher.refused("403 admins_only", "PATCH /users/own", object{"password": testenv.Password, "role": "admin"})
	s.account("colleague", access.Teacher).refused("403 not_your_account", "PATCH /users/own", reset)
}
