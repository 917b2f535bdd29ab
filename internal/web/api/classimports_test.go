package api_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
)

// accountOf is all that an import could change of one.
func (s *site) accountOf(t *testing.T, username string) string {
	return s.Query(t, `
		SELECT concat_ws('|', name, school, student_number, email, imported, (SELECT username FROM users WHERE id = u.creator_id))
		FROM users u WHERE username = '`+username+`'`)
}

func TestATeacherChangesOnlyTheAccountsThatTheyMade(t *testing.T) {
	s := newSite(t)
	teacher, colleague := s.account("teacher", access.Teacher), s.account("colleague", access.Teacher)
	teacher.do("POST /classes", object{"slug": "cs", "title": "CS"})
	s.homework(teacher, "hw", "cs", nil, "sum")
	s.entrant("self")
	s.account("setter", access.Setter)
	s.admin.imports(t, "/rosters", rosterOf("username,name", "admins,A Private Name"))
	colleague.imports(t, "/classes/import", rosterOf("username,name,class", "theirs,New,Other"))
	teacher.imports(t, "/classes/cs/import", rosterOf("username,name", "own,Old", "helper,Old", "judge,Old"))
	teacher.do("PUT /classes/cs/members/helper", object{"role": "assistant"})
	s.contest("r", "icpc", nil)
	s.admin.do("PUT /contests/r/staff/judge", object{"role": "judge"})

	lines := []string{"username,name,school,学号,邮箱"}
	for i, name := range strings.Fields("fresh own helper judge self admins theirs setter admin") {
		lines = append(lines, fmt.Sprintf("%s,New,North,%d,%s@example.edu", name, i, name))
	}
	path, preview := teacher.upload("/classes/cs/import", rosterOf(lines...))
	preview.has("plan.rows: action joins", "create true; update -; keep -; keep -; keep true; keep true; keep true; keep true; keep true").
		has("plan.classes: slug new joining staying", "cs false 6 3").has("plan.rows.6.doubts", "-").hides("A Private Name")
	for row, want := range map[int]string{4: "registered this account themselves", 5: "another name"} {
		if got := preview.pick(fmt.Sprint("plan.rows.", row, ".doubts")); !strings.Contains(got, want) {
			t.Errorf("row %d is doubted for %s, want %s", row, got, want)
		}
	}
	teacher.do("POST "+path+"/apply", nil)
	teacher.get("/secrets/"+teacher.outcome(t, path).pick("secret")).has("logins: username class", "fresh CS")
	for username, want := range map[string]string{
		"fresh": "New|North|0|fresh@example.edu|t|teacher", "own": "New|North|1|own@example.edu|t|teacher",
		"helper": "Old||||t|teacher", "judge": "Old||||t|teacher", "self": "||||f", "admins": "A Private Name||||t|admin",
		"theirs": "New||||t|colleague", "setter": "||||f", "admin": "||||f",
	} {
		if got := s.accountOf(t, username); got != want {
			t.Errorf("%s is %s, want %s", username, got, want)
		}
	}
	teacher.get("/classes/cs").has("students", "8")
	teacher.get("/contests/hw/entries").mentions(`"fresh"`, `"self"`)

	s.admin.do("POST /users/import", form{"file=a.csv": "username,name\nself,Sam\nown,Owen", "apply": "true"}).
		has("items: action", "take_over; update").mentions("A teacher made this account")
	if got := s.accountOf(t, "self") + " " + s.accountOf(t, "own"); got != "Sam||||t Owen|North|1|own@example.edu|t|teacher" {
		t.Errorf("after an admin's import they are %s", got)
	}
}

func TestATeachersRightsAreThoseAtTheEndOfTheImport(t *testing.T) {
	for name, change := range map[string]string{
		"an account becomes staff":     `UPDATE users SET role = 'setter' WHERE username = 'own'`,
		"an account becomes a judge":   `INSERT INTO contest_staff (contest_id, user_id, role) SELECT c.id, u.id, 'judge' FROM contests c, users u WHERE username = 'own'`,
		"the teacher is one no longer": `UPDATE users SET role = 'setter' WHERE username = 'teacher'`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.contest("r", "icpc", nil)
			teacher := s.account("teacher", access.Teacher)
			teacher.imports(t, "/classes/import", rosterOf("username,name,class", "own,Old,A"))
			await, release := s.holdImports(t)
			teacher.do("POST /classes/import", form{"file=a.csv": "username,name,class\nfresh,New,B\nown,New,B", "apply": "true"})
			await()
			s.Query(t, change)
			release()
			s.Backend.Enrolment.Wait()
			s.admin.get("/users").has("items: username name", "admin ; own Old; teacher ")
			s.admin.get("/classes").has("items: title", "A")
		})
	}
}

func TestSomeoneWhoRegistersAfterThePreviewIsNotAddedUnseen(t *testing.T) {
	s := newSite(t)
	teacher := s.account("teacher", access.Teacher)
	path, preview := teacher.upload("/classes/import", rosterOf("学号,班级", "0012,一班", "0013,一班"))
	s.entrant("0012")
	teacher.refused("409 preview_outdated", "POST "+path+"/apply", object{"digest": preview.pick("plan.digest")})
	teacher.do("PATCH "+path, object{"leave_out": []string{"0012"}}).has("plan.rows: action", "skip; create")
	teacher.do("POST "+path+"/apply", nil)
	teacher.outcome(t, path).has("plan.classes: joining", "1")
}

func TestAColumnOfClassesMakesSeveralAndThenAddsWhoIsNew(t *testing.T) {
	s := newSite(t)
	teacher, colleague := s.account("teacher", access.Teacher), s.account("colleague", access.Teacher)
	first := rosterOf("学号,姓名,班级", "01,张三,计科2601", "02,李四,计科2601", "03,王五,Algorithms B", "01,张三,Algorithms B",
		"02,别人,Algorithms B", "04,赵六,", "03,王五,algorithms b", "合计,4人,")
	_, preview := teacher.upload("/classes/import", first)
	slugs := preview.pick("plan.classes: slug")
	if !regexp.MustCompile(`^class-2601-\w{4}; algorithms-b-\w{4}$`).MatchString(slugs) {
		t.Errorf("the slugs are %s", slugs)
	}
	teacher.get("/classes").has("items: slug", "")
	done := teacher.imports(t, "/classes/import", first).has("plan.classes: slug", slugs).
		has("plan.classes: title new joining", "计科2601 true 2; Algorithms B true 2").
		has("plan.rows: action", "create; create; create; keep; skip; skip; skip; skip").mentions("names no class", "looks like a total")
	teacher.get("/secrets/"+done.pick("secret")+"/passwords.csv").mentions("student_number,class", "03,Algorithms B")

	teacher.imports(t, "/classes/import", rosterOf("学号,姓名,班级", "01,张三,计科２６０１", "05,孙七,计科2601")).
		has("plan.classes: title new joining staying unlisted", "计科2601 false 1 1 [02]").has("plan.rows: action", "keep; create")
	teacher.get("/classes").has("items: title students", "Algorithms B 2; 计科2601 3")
	colleague.imports(t, "/classes/import", rosterOf("学号,班级", "01,计科2601")).has("plan.classes: new", "true")
	teacher.get("/classes").has("items: students", "2; 3")

	one := "/classes/" + preview.pick("plan.classes.0.slug") + "/import"
	teacher.do("POST "+one, first).mentions("all its people go into this one")
	teacher.refused("422 two_targets", "POST "+one, form{"file=a.csv": "学号\n1", "contest": "r"})
	teacher.refused("422 no_class_column", "POST /classes/import", form{"file=a.csv": "学号\n1", "apply": "true"})
}

func TestATeachersImportHasLimits(t *testing.T) {
	s := newSite(t)
	teacher := s.account("teacher", access.Teacher)
	teacher.do("POST /classes", object{"slug": "cs", "title": "CS"})
	s.Query(t, fmt.Sprintf(`
		INSERT INTO users (username_key, username, role, password, imported, creator_id)
		SELECT 'u' || n, 'u' || n, 'contestant', '', true, %d FROM generate_series(1, %d) n`, teacher.id, accounts.TeachersQuota-1))
	apply := func(header, row string, rows int) form {
		lines := []string{header}
		for i := range rows {
			lines = append(lines, fmt.Sprintf(row, i+1))
		}
		return form{"file=a.csv": strings.Join(lines, "\n"), "apply": "true"}
	}
	teacher.refused("409 too_many_accounts", "POST /classes/cs/import", apply("username", "new%d", 2)).mentions("You have made 4999")
	teacher.refused("409 class_overfull", "POST /classes/cs/import", apply("username", "u%d", 5000))
	teacher.refused("413 too_many_classes", "POST /classes/import", apply("username,class", "u1,%d", 201))
	teacher.imports(t, "/classes/cs/import", rosterOf("username", "last"))
	s.admin.imports(t, "/classes/cs/import", rosterOf("username", "beyond"))
	teacher.imports(t, "/classes/cs/import", rosterOf("username", "beyond", "u1"))
}
