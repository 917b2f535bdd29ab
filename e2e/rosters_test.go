package e2e

import (
	"net/http"
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
)

// classRoster is in Windows-1252, and is valid as GBK too.
const classRoster = "Autumn term\r\nID,Student ID,Wer,Class,Password\r\n" +
	"1,2026001,J\xf6rg M\xfcller,CS 1,two  spaces\r\n2,2026002,Ada Stone,CS 1,\r\n3,2026003,Bob Ray,CS 2,\r\nTotal,3,,,\r\n"

func TestATeacherCorrectsARosterAndMakesClassesOfIt(t *testing.T) {
	p := testenv.NewPlatform(t)
	admin := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	testenv.Must(p.As("2026003"))(t)
	for _, s := range []setup{
		{name: "roster-desk", locale: i18n.English},
		{name: "roster-phone", locale: i18n.Chinese, phone: true},
	} {
		testenv.Must(p.As(s.name))(t)
		testenv.Check(t, admin.Call(http.MethodPatch, "/users/"+s.name, object{"role": "teacher"}, http.StatusOK, nil))
		s.site = p.Client.Site
		b := newBrowser(t, s)
		b.signIn(s.name, testenv.Password)
		// Each teacher has students of their own, and one who has registered.
		file := classRoster
		if s.phone {
			file = strings.NewReplacer("2026001", "2026011", "2026002", "2026012").Replace(file)
		}
		b.importClasses(file)
		if s.phone {
			b.surviveAnInterruption(p)
		}
	}
}

// surviveAnInterruption imports into the teacher's newest class, with a job that stops at its first account for as
// long as the table gate has a row.
func (b browser) surviveAnInterruption(p *testenv.Platform) {
	p.Query(b.t, `CREATE TABLE gate AS SELECT 1;
		CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN WHILE EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.02); END LOOP; RETURN NEW; END';
		CREATE TRIGGER gate BEFORE INSERT ON users FOR EACH ROW EXECUTE FUNCTION wait_at_gate()`)
	b.open("/classes/" + p.Query(b.t, `SELECT slug FROM classes ORDER BY id DESC LIMIT 1`) + "/import")
	b.attach("[name=file]", testenv.File(b.t, "名单.csv", "学号,姓名\n2026020,张三\n"))
	b.follow("#upload-roster button")
	b.want("#classes", "roster.unlisted", "Users", "2026003")
	b.follow("[name=apply]")
	b.want("#importing", "roster.progress", "Done", 1, "Total", 1)
	b.look("running")
	p.Query(b.t, `UPDATE rosters SET held_until = now() WHERE status = 'running'; DELETE FROM gate`)
	b.want("#failure", "error.import_interrupted")
	b.look("failed")
	b.follow("[name=apply]")
	b.want(".slips", "2026020")
}

func (b browser) importClasses(file string) {
	b.open("/classes/import")
	b.attach("[name=file]", testenv.File(b.t, "term.csv", file))
	b.look("form")
	b.follow("#upload-roster button")
	b.want("#ignored", "Wer (C)")
	b.want("#bad-rows", "error.total_of_people")
	b.want("#doubtful-rows", "error.self_registered")
	b.want("#encoding", "Jörg Müller")

	b.until("document.querySelector('#column-C').value = 'C=name'; return document.querySelector('[name=encoding]').value = 'windows-1252'")
	b.click("[name=leave_out]")
	b.follow("#reread")
	b.want("#bad-rows", "error.left_out_row")
	b.click("[name=leave_out]")
	b.follow("#reread")
	b.reload()
	b.want("#planned", "Jörg Müller")
	b.want("#classes", "cs-2-")
	b.look("preview")

	b.followTwice("[name=apply]")
	b.text("#imported")
	b.reload()
	b.until("return document.querySelector('.slips dd:last-child').innerText === 'two  spaces'")
	b.until("return (await fetch(document.querySelector('#passwords-xlsx').href)).ok")
	b.look("done")
	b.follow("#another")
	b.want("#uploads", "roster_status.done")
}
