package e2e

import (
	"strings"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"

	"quarry/internal/testenv"
)

const (
	sumSolver = "package main\n\nimport \"fmt\"\n\nfunc main() {\n\tvar a, b int\n\tfmt.Scan(&a, &b)\n\tfmt.Println(a + b)\n}\n"
	rightSum  = "print(sum(map(int, input().split())))"
	// weakSum is wrong only where a number is negative.
	weakSum      = "print(sum(abs(int(x)) for x in input().split()))"
	sumStatement = "Print $a + b$, where $\\sqrt{|a|} \\le 10^4$ and $\\vec{v} = \\left(\\frac{a}{b}\\right)$.\n\n<script>console.error('a statement ran')</script>\n"
)

func (b browser) slug() string { return "sum-" + b.name }

func setAProblem(admin, b browser) {
	admin.open("/admin/users?search=" + b.username())
	admin.fill("tbody", "role", "setter")
	admin.follow("tbody button")
	admin.look("users")

	file := func(name, content string) string { return testenv.File(b.t, name, content) }
	b.open("/setting")
	b.fill("#upload", "slug", b.slug(), "title", "A + B <i>", "time_limit", "2")
	b.attach("[name=package]", file("1.in", "1 2\r\n"), file("2.in", "30 40"), file("solve.go", sumSolver))
	b.attach("[name=statement]", file("sum.md", sumStatement))
	b.click("#upload summary")
	b.look("setting")
	b.follow("#upload button")
	if b.text("#status-ready"); !b.plain {
		b.text(".katex")
	}
	b.follow("#try-mutants button")
	b.text("#mutants")
	b.follow("#publish [value=private]")
	b.want("#published", "visibility.private")
	b.look("version")

	b.open("/problems/" + b.slug())
	b.wantVerdict(b.submit("python", weakSum), "accepted")
	b.open("/problems/" + b.slug() + "/manage")
	b.look("manage-problem")
	b.follow("#edit button")
	b.follow("#to-tests")
	b.attach("[name=tests]", file("3.in", "-5 1\n"), file("3.out", "-4\n"))
	b.follow("#send-tests button")
	b.checkDraft()
	b.follow("#publish [value=private]")

	b.open("/problems/" + b.slug() + "/manage")
	b.follow("button[name=problem]")
	b.want("tbody", "verdict.wrong_answer")
	b.look("rejudge")
	b.follow("[value=apply]")
	b.text("#state-applied")
	b.visit("/rejudges")
	b.open("/problems/" + b.slug())
	b.want("#verdict", "verdict.wrong_answer")
	b.follow("#sign-out button")
}

// schedule fills in times, in the zone that the form shows.
func (b browser) schedule(times map[string]time.Time) {
	zone := testenv.Must(time.LoadLocation(b.until("return document.querySelector('[name=zone]').value")))(b.t)
	if !b.plain && zone.String() != "Asia/Shanghai" {
		b.t.Errorf("the form is in %v, and not the reader's zone", zone)
	}
	for name, at := range times {
		b.fill("main", name, at.In(zone).Format("2006-01-02T15:04:05"))
	}
	b.follow("#save button")
}

// nextSecond waits for one, since the form has no finer times.
func nextSecond() time.Time {
	next := time.Now().Truncate(time.Second).Add(time.Second)
	time.Sleep(time.Until(next))
	return next
}

// wantLive reloads a page that has no scripts.
func (b browser) wantLive(selector, text string) {
	b.t.Helper()
	if b.plain {
		b.open(b.until("return location.pathname"))
	}
	b.want(selector, text)
}

func runAContest(admin, b browser) {
	round, number := "/contests/round-"+b.name, "00"+b.name
	admin.open("/admin/contest")
	admin.fill("main", "title", "校赛 <b>", "slug", "round-"+b.name, "format", "icpc", "entry", "invitation", "qualify", "1", "sectors", b.slug()+"\ncairn")
	admin.look("contest-form")
	admin.schedule(map[string]time.Time{"starts_at": time.Now().Add(-time.Hour), "ends_at": time.Now().Add(time.Hour)})

	roster := "报名表\r\n学号;姓名;学校\r\n" + number + ";李雷;太湖大学\r\n9" + number + ";韩梅梅;鄱阳学院\r\n;无号;某校\r\n"
	admin.open("/admin/import")
	admin.attach("[name=file]", testenv.File(b.t, "名单.csv", testenv.Must(simplifiedchinese.GBK.NewEncoder().String(roster))(b.t)))
	admin.click("[value=round-" + b.name + "]")
	admin.look("import")
	admin.follow("main form button")
	admin.want("#bad-rows", "无号")
	admin.look("import-preview")
	admin.follow("[name=apply]")
	admin.text("#imported")
	admin.look("import-done")
	b.signIn(number, admin.text(".slips dd:last-child"))

	b.open(round + "/messages")
	b.fill("#post", "text", "Can a be <0?")
	b.follow("#post button")
	admin.open(round + "/messages")
	admin.fill(".message", "text", "It can.")
	admin.follow(".message [name=public]")
	admin.look("messages-admin")
	b.wantLive("#messages", "It can.")
	b.look("messages")

	b.open("/problems/cairn")
	b.want("#only-practice", "校赛 <b>")
	admin.fill("#post", "text", "Lunch is here")
	admin.follow("#post button")
	admin.open(round + "/leaderboard")
	if b.open(round); !b.plain { // it was announced while they were away
		b.want("#notices", "Lunch is here")
	}
	b.look("contest")
	b.follow(".levels a")
	b.wantVerdict(b.submit("python", weakSum), "wrong_answer")
	admin.wantLive("#board .failed", "1")

	admin.open(round + "/edit")
	admin.schedule(map[string]time.Time{"freeze_at": nextSecond()})
	b.wantVerdict(b.submit("python", rightSum), "accepted")
	b.open(round + "/leaderboard")
	b.want("#board [aria-current] .waiting", "?1")
	b.look("board-frozen")

	admin.open(round + "/edit")
	admin.schedule(map[string]time.Time{"ends_at": nextSecond()})
	admin.look("manage-contest")
	admin.follow(`#deeds a[href$="reveal"]`)
	admin.follow("#next")
	admin.want(".shown", "contest.try", "N", 2)
	admin.look("reveal")
	admin.follow("#unfreeze")
	b.wantLive("#board .first", b.locale.Say("contest.first"))
	b.look("board")

	admin.open(round + "/manage")
	admin.follow("[value=finalise]")
	qualifiers := admin.until("return (await fetch(%s)).text()", round+"/download/qualifiers.csv")
	if !strings.Contains(qualifiers, "李雷") || strings.Contains(qualifiers, "韩梅梅") {
		b.t.Errorf("the qualifiers are %q", qualifiers)
	}
	admin.follow("[value=release]")
	b.open("/problems/" + b.slug())
	b.text("#submit")
	admin.visit("/admin", "/admin/audit", "/submissions?user=*")
}
