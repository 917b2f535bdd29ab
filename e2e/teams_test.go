package e2e

import (
	"encoding/csv"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

const teamRoster = `校赛报名表
队名,学校,座位,队长姓名,队长学号,队员2姓名,队员2学号,教练
猫头鹰 <b>,太湖大学,A07,李雷,001,韩梅梅,002,高老师
Larks,鄱阳学院,B12,Ann Lee,003,,,
No number,鄱阳学院,B13,Bob Ray,,,,
`

// TestATeamRoundFromTheRosterToTheExport has an admin at a desk, and a team and a runner on phones, in Chinese.
func TestATeamRoundFromTheRosterToTheExport(t *testing.T) {
	const round = "/contests/cup"
	p := testenv.NewPlatform(t)
	p.AddPackage(t, "sum", map[string]string{
		"problem.yaml":            "name: Sum\nlimits: {time_limit: 10}",
		"statement/problem.en.md": "Add two numbers.",
		"data/secret/1.in":        "-1 2",
		"data/secret/1.ans":       "1",
	})
	p.StartWorker(t, worker.Config{Slots: 1}, "python")
	api := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	call := func(method, path string, body any, status int) {
		testenv.Check(t, api.Call(method, path, body, status, nil))
	}
	testenv.Eventually(t, "the problem", func() bool { return api.Call(http.MethodGet, "/problems/sum", nil, http.StatusOK, nil) == nil })
	type object = map[string]any
	call(http.MethodPost, "/contests", object{
		"slug": "cup", "title": "Cup", "format": "icpc", "entry": "invitation", "printing": true,
		"starts_at": time.Now().Add(-time.Hour), "ends_at": time.Now().Add(time.Hour), "medals": object{"gold": 1, "silver": 1},
		"sectors": []object{{"problems": []object{{"slug": "sum", "colour": "#e02020"}}}},
	}, http.StatusCreated)
	testenv.Must(p.As("ray"))(t)
	call(http.MethodPut, round+"/staff/ray", object{"role": "runner"}, http.StatusNoContent)
	now := func() time.Time {
		var c struct{ Now time.Time }
		testenv.Check(t, api.Call(http.MethodGet, round, nil, http.StatusOK, &c))
		return c.Now
	}

	admin := newBrowser(t, setup{name: "teams-desk", site: p.Client.Site, locale: i18n.English})
	phone := newBrowser(t, setup{name: "teams-phone", site: p.Client.Site, locale: i18n.Chinese, phone: true})
	admin.signIn("admin", testenv.Password)
	passwords := importTeams(admin, round)

	// One member is wrong, and the other finds that try in the editor and mends it.
	first := testenv.Must(p.SignIn("001", passwords["001"]))(t)
	submit := func(as testenv.Client, source string) {
		var receipt testenv.Submission
		draft := object{"contest": "cup", "problem": "sum", "language": "python", "source": source}
		testenv.Check(t, as.Call(http.MethodPost, "/submissions", draft, http.StatusAccepted, &receipt))
		testenv.Must(as.Await(receipt.ID, "done"))(t)
	}
	submit(first, weakSum)
	admin.open(round + "/balloons")
	admin.want("#errands-open", "errands.none")
	phone.signIn("002", passwords["002"])
	phone.open(round)
	phone.want("#own-team", "猫头鹰 <b>")
	phone.text(`.node:has([fill="#e02020"])`)
	phone.look("map")
	phone.follow(".levels a")
	phone.want(".cm-content", weakSum)
	phone.want("#attempts", "001")
	longSource := rightSum + "\n# " + strings.Repeat("很长的注释，", 20) + "\n# " + strings.Repeat("0123456789", 20) + strings.Repeat("\nif 0:\n\tpass", 60)
	phone.wantVerdict(phone.submit("python", longSource), "accepted")
	admin.want("#errands-open", "A07 猫头鹰 <b> First solve")
	phone.send("#print")
	phone.want("#printed", "errands.queued", "ID", 1, "N", 3)
	phone.look("workspace")
	phone.visit(round + "/printouts")

	desk := newDesk(t).with("QUARRY_URL="+first.Site, "QUARRY_TOKEN="+first.Token)
	desk.write("notes.txt", "a note")
	desk.run(0, "print", "notes.txt").says("Printout 2 is in the queue")

	call(http.MethodPatch, round, object{"freeze_at": now()}, http.StatusOK)
	submit(testenv.Must(p.SignIn("003", passwords["003"]))(t), rightSum)
	phone.open(round + "/leaderboard")
	phone.want("#board [aria-current]", "李雷, 韩梅梅 · 太湖大学")
	phone.want("#board .waiting", "?1")
	phone.look("board-frozen")
	phone.follow("#sign-out button")
	phone.signIn("ray", testenv.Password)
	runErrands(admin, phone, round)

	call(http.MethodPatch, round, object{"ends_at": now()}, http.StatusOK)
	admin.open(round + "/reveal")
	if shown := admin.text("tbody"); strings.Contains(shown, "Gold") {
		t.Errorf("the reveal gives a medal before its row is settled: %s", shown)
	}
	admin.follow("#next")
	admin.want("tbody tr:first-child", "Larks Gold")
	admin.look("reveal")
	admin.follow("#unfreeze")
	admin.want("#board tbody tr:last-child", "猫头鹰 <b> Silver")
	admin.look("board")
	export := admin.until("return (await fetch(%s)).text()", round+"/download/leaderboard.csv")
	var rows []string
	for _, row := range testenv.Must(csv.NewReader(strings.NewReader(export)).ReadAll())(t) {
		rows = append(rows, strings.Join([]string{row[0], row[1], row[3], row[10], row[12]}, "|"))
	}
	if got, want := strings.Join(rows, "; "), "rank|user|school|members|medal; 1|Larks|鄱阳学院|003|gold; 2|猫头鹰 <b>|太湖大学|001, 002|silver"; got != want {
		t.Errorf("the export has %s, want %s", got, want)
	}
	out := desk.run(0, "board", "cup").stdout
	if !regexp.MustCompile(`> +2 +猫头鹰 <b> \(001, 002\) +Silver`).MatchString(out) {
		t.Errorf("quarry board prints\n%s", out)
	}
}

// importTeams returns the passwords by username.
func importTeams(admin browser, round string) map[string]string {
	admin.open(round + "/manage")
	admin.follow("#to-teams")
	admin.attach("[name=file]", testenv.File(admin.t, "名单.csv", teamRoster))
	admin.follow("#import-teams button")
	admin.want("#bad-rows", "Bob Ray")
	admin.want("#ignored", "教练")
	admin.look("import-preview")
	admin.follow("[name=apply]")
	admin.want(".slips", "A07 猫头鹰 <b>")
	admin.look("import-done")
	file := admin.until("return (await fetch(document.querySelector('#passwords').href)).text()")
	passwords := map[string]string{}
	for _, row := range testenv.Must(csv.NewReader(strings.NewReader(file)).ReadAll())(admin.t) {
		passwords[row[0]] = row[1]
	}

	admin.follow("#to-teams")
	admin.fill("#new-team", "name", "Wrens", "members", "003")
	admin.refusals.Add(1)
	admin.follow("#new-team button")
	admin.want("#refusal", "Larks")
	admin.look("teams")
	admin.follow("#teams tbody a")
	admin.fill("#team", "seat", "B14")
	admin.look("team")
	admin.follow("#team button")
	admin.want("#done", "teams.saved", "Name", "Larks")
	admin.want("#teams", "B14")
	return passwords
}

// runErrands takes the admin at the queue of balloons.
func runErrands(admin, runner browser, round string) {
	runner.open(round + "/balloons")
	runner.want("#held", "errands.frozen")
	if queue := runner.text("#queue"); strings.Contains(queue, "Larks") {
		runner.t.Errorf("a frozen solve has a balloon: %s", queue)
	}
	runner.look("balloons")
	runner.follow("[value=taken]")
	admin.want("#errands-open", "errands.by", "Runner", "ray")
	admin.look("balloons")
	runner.follow("#errands-own [value=delivered]")
	runner.want("#errands-delivered", "A07")

	runner.follow(`.contest-bar a[href$="/printouts"]`)
	runner.look("printouts")
	runner.follow("[value=taken]")
	runner.want(".sheet:last-child .slip", "A07 猫头鹰 <b>")
	runner.want("[data-print]", "errands.print")
	runner.look("paper")
	// A4 is narrower than Letter, and Letter is shorter.
	pdf := testenv.Must(chromedp.Run(runner.ctx, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperSize{Width: 8.27, Height: 11}))))(runner.t)
	if dir := os.Getenv("QUARRY_TEST_SCREENSHOTS"); dir != "" {
		testenv.Check(runner.t, os.WriteFile(filepath.Join(dir, "printout.pdf"), pdf, 0o644))
	}
	if pages := len(regexp.MustCompile(`/Type /Page\b`).FindAll(pdf, -1)); pages != 3 {
		runner.t.Errorf("the printout takes %d pages, and the queue says 3", pages)
	}
	runner.follow("[value=delivered]")
	runner.want("#errands-delivered", "#1")
}
