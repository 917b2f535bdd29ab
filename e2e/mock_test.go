package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

// squarePackage gives 30 points for small numbers and 70 for negative ones.
var squarePackage = map[string]string{
	"problem.yaml":            "problem_format_version: 2025-09\nname: {en: Square, zh: 平方}\ntype: scoring\nlimits: {time_limit: 10}",
	"quarry.yaml":             "files: {input: square.in, output: square.out}",
	"statement/problem.en.md": "Write the square.", "statement/problem.zh.md": "输出平方。",
	"data/sample/1.in": "3\n", "data/sample/1.ans": "9\n",
	"data/secret/small/test_group.yaml": "max_score: 30", "data/secret/small/1.in": "4\n", "data/secret/small/1.ans": "16\n",
	"data/secret/signed/test_group.yaml": "max_score: 70", "data/secret/signed/1.in": "-5\n", "data/secret/signed/1.ans": "25\n",
}

func writesSquare(expression string) string {
	return "n = int(open('square.in').read())\nprint(" + expression + ", file=open('square.out', 'w'))\n"
}

func TestAnOIMockRunsFromTheRosterToTheExport(t *testing.T) {
	const mock = "/contests/mock"
	p := testenv.NewPlatform(t)
	p.AddPackage(t, "square", squarePackage)
	p.StartWorker(t, worker.Config{Slots: 1}, "python")
	api := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	testenv.Check(t, api.Call(http.MethodPost, "/problems/square/versions/1/publish", map[string]string{"visibility": "private"}, http.StatusOK, nil))

	admin := newBrowser(t, setup{name: "mock-en", site: p.Client.Site, locale: i18n.English})
	admin.signIn("admin", testenv.Password)
	testenv.Check(t, api.Call(http.MethodPost, "/contests", map[string]any{
		"slug": "mock", "title": "NOIP 模拟赛", "format": "oi", "window_minutes": 90, "upsolve": true,
		"starts_at": time.Now().Add(-time.Hour), "ends_at": time.Now().Add(3 * time.Hour),
		"sectors": []any{map[string]any{"problems": []any{map[string]string{"slug": "square"}}}},
	}, http.StatusCreated, nil))
	admin.open("/admin/import")
	admin.attach("[name=file]", testenv.File(t, "名单.csv", "考号,姓名,学校\nZJ-001,李雷,太湖中学\nZJ-002,韩梅梅,鄱阳中学\n"))
	admin.click("[value=mock]")
	admin.follow("main form button")
	admin.follow("[name=apply]")
	password := admin.text(".slips dd:last-child")

	b := newBrowser(t, setup{name: "mock-zh", site: p.Client.Site, locale: i18n.Chinese, phone: true})
	b.signIn("ZJ-001", password)
	b.open(mock)
	b.want("#start-window", "1:30:00")
	b.look("before-start")
	b.until("const e = document.querySelector('#start-window button'); return window.confirm = () => true, setTimeout(() => (e.click(), e.click())), window.left = true")
	b.text("#own-window")

	admin.open(mock + "/manage")
	admin.follow("#to-clocks")
	admin.fill(".entrant-times", "extra_minutes", "15")
	admin.follow(".entrant-times button")
	admin.want("#done", "clocks.extra_given", "Name", "ZJ-001", "N", 15)
	admin.look("clocks")
	b.want("#own-window", "clocks.with_extra", "N", 15)

	b.follow(".levels a")
	b.write("python", writesSquare("n * n"))
	b.send("#run")
	b.want("#ran", "run.passed")
	b.wantVerdict(b.submit("python", writesSquare("n * n")), "withheld")
	b.wantVerdict(b.submit("python", writesSquare("n * abs(n)")), "withheld")
	b.look("withheld")
	if noted := p.Query(t, `SELECT count(*) FROM submissions WHERE compiled`); strings.TrimSpace(noted) != "2" {
		t.Errorf("the worker noted %s as compiled ahead of their results, want 2", noted)
	}
	b.wantVerdict(b.submit("python", "def"), "compile_error")
	b.open(mock + "/leaderboard")
	b.want("#board [aria-current] .waiting", "?2")
	b.look("sealed")
	admin.open(mock + "/leaderboard")
	admin.want("#board .partial", "30")
	admin.look("true-board")

	testenv.Check(t, api.Call(http.MethodPut, mock+"/entries/ZJ-001", map[string]int{"extra_minutes": 0}, http.StatusNoContent, nil))
	admin.open(mock + "/edit")
	admin.schedule(map[string]time.Time{"ends_at": nextSecond()})
	b.want("#board [aria-current] .partial", "30")
	b.open(mock)
	b.text("#upsolving")
	b.follow(".levels a")
	b.want("#upsolving", "clocks.upsolve_here")
	b.wantVerdict(b.submit("python", writesSquare("n * n")), "accepted")
	b.look("upsolve")
	b.open(mock + "/leaderboard")
	b.want("#board [aria-current] .upsolve", "(100)")
	b.look("final")

	exported := admin.until("return (await fetch(%s)).text()", mock+"/download/leaderboard.csv")
	for _, row := range []string{"1,ZJ-001,李雷,太湖中学,ZJ-001,true,30,0,0,false,30,1", "2,ZJ-002,韩梅梅,鄱阳中学,ZJ-002,true,0,0,0,false,,0"} {
		if !strings.Contains(exported, row) {
			t.Errorf("want %s in the export:\n%s", row, exported)
		}
	}

	runVirtually(t, p, b, mock)
}

func runVirtually(t *testing.T, p *testenv.Platform, b browser, mock string) {
	d, _ := signedIn(t, p, "后来者")
	b.follow("#sign-out button")
	b.signIn("后来者", testenv.Password)
	b.open(mock)
	b.look("virtual-offer")
	b.follow("#start-virtual button")
	b.text("#in-virtual")
	d.run(0, "get", "square", "--contest", "mock", "--lang", "python")
	d.write("square/a.py", writesSquare("0"))
	d.run(0, "submit", "square/a.py").says("Submitted")
	d.run(0, "board", "mock").says("?1")
	b.follow("#in-virtual a")
	b.want("#board [aria-current]", "clocks.virtual")
	b.want("#board [aria-current] .waiting", "?1")
	b.look("virtual-board")
}
