package e2e

import (
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
	"quarry/internal/web/wire"
	"quarry/internal/worker"
)

func TestABankIsImportedFromTheClientAndThePages(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 1}, "python", "cpp")
	bank := fpsOf(fpsSum, "<title>&lt;b>空&lt;/b></title>", fpsSum+fpsCheckerWithoutHeader)

	d := newDesk(t)
	d.login(p.Client.Site, "admin")
	d.write("题库.xml", bank)
	d.write("testlib.h", testenv.Testlib)
	d.run(1, "import", "题库.xml", "--prefix", "cli-").warns("/imports/1").
		says("cli-1  求和", "has no tests", "Ready: 1. Refused: 2.", "Published: 0.", "Waiting for testlib.h: 1.")
	var again wire.Import
	d.run(1, "import", "题库.xml", "--prefix", "cli-", "--testlib", "testlib.h", "--publish", "--json").decode(&again)
	if want := (wire.ImportCounts{Total: 3, Warned: 2, Failed: 1, Published: 2}); again.Counts != want || !again.Problems[0].Repeated {
		t.Errorf("got %+v, want %+v with the first repeated", again, want)
	}
	d.with("LC_ALL=zh_CN.UTF-8").run(1, "import", "题库.xml", "--prefix", "cli-").says("此前已导入", "可用 2 道，未通过 1 道。")
	d.run(2, "import", "testlib.h").warns("holds no problem")
	d.run(2, "import", "题库.xml", "--visibility", "secret").warns("public, private")

	for _, s := range []setup{
		{name: "bank-en", site: p.Client.Site, locale: i18n.English},
		{name: "bank-zh", site: p.Client.Site, locale: i18n.Chinese, phone: true},
	} {
		p.Query(t, `UPDATE site SET testlib = NULL`)
		b := newBrowser(t, s)
		b.signIn("admin", testenv.Password)
		b.open("/setting")
		b.follow("#to-imports")
		b.fill("#import", "prefix", s.name+"-")
		b.attach("[name=package]", testenv.File(t, "题库.xml", bank))
		b.look("form")
		b.follow("#import button")
		b.want("#finished", "bank.done", "Ready", 1, "Failed", 2)
		if got := b.text("#imported"); !strings.Contains(got, "<b>空</b>") {
			t.Errorf("the table has %s", got)
		}
		b.look("table")
		b.attach("#testlib [name=testlib]", testenv.File(t, "testlib.h", testenv.Testlib))
		b.follow("#testlib button")
		b.want("#finished", "bank.done", "Ready", 2, "Failed", 1)
		b.follow("#publish [value=private]")
		b.want("#published", "bank.published", "N", 2)
		b.follow(".tabs [href$=warned]")
		b.look("warned")
	}

	d.write("round/problems.yaml", "[{id: zebra}, {id: apple}]")
	d.write("round/contest.yaml", "name: 校赛")
	for _, slug := range []string{"apple", "zebra"} {
		d.write("round/"+slug+"/problem.yaml", "limits: {time_limit: 1}")
		d.write("round/"+slug+"/data/secret/1.in", slug)
		d.write("round/"+slug+"/data/secret/1.ans", "1")
	}
	d.run(0, "import", "round", "--publish").says("(Private)", "校赛")
	b := newBrowser(t, setup{name: "bank-contest", site: p.Client.Site, locale: i18n.English, plain: true})
	b.signIn("admin", testenv.Password)
	b.open("/imports")
	b.follow("tbody a")
	b.look("contest")
	b.follow("#contest a")
	b.want(".contest-bar", "phase.draft")
	b.look("draft")
	b.follow("#deeds [href$=edit]")
	b.fill("main", "slug", "final")
	b.click("[name=draft]")
	b.follow("#save button")
	b.want(".contest-bar", "phase.coming")
	if got := p.Query(t, `SELECT c.title || string_agg(' ' || p.slug, '' ORDER BY position) FROM contests c
		JOIN contest_problems ON contest_id = c.id JOIN problems p ON p.id = problem_id GROUP BY c.title`); got != "校赛 zebra apple" {
		t.Errorf("the contest is %q", got)
	}
}
