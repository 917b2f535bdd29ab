package e2e

import (
	"fmt"
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

// writeBank has more problems than a page does. The odd ones have the tag 图论.
func writeBank(d *desk) {
	for i := 1; i <= 60; i++ {
		dir := fmt.Sprintf("bank/%02d/", i)
		tags := []string{"[贪心, <b>]", "[图论, two pointers]"}[i%2]
		d.write(dir+"problem.yaml", fmt.Sprintf("name: 第%d题\nlimits: {time_limit: 5}\nkeywords: %s\nsource: NOIP %d 提高组", i, tags, 2000+i))
		d.write(dir+"quarry.yaml", fmt.Sprint("difficulty: ", 1+i%10))
		d.write(dir+"statement/problem.zh.md", "求两个整数的和。")
		d.write(dir+"data/secret/1.in", fmt.Sprintln(i, 1))
		d.write(dir+"data/secret/1.ans", fmt.Sprintln(i+1))
	}
}

func TestABankIsPublishedTaggedListedAndDeletedInThePages(t *testing.T) {
	for _, s := range []setup{
		{name: "catalogue-en", locale: i18n.English},
		{name: "catalogue-zh", locale: i18n.Chinese, phone: true},
	} {
		t.Run(s.name, func(t *testing.T) {
			p := testenv.NewPlatform(t)
			p.StartWorker(t, worker.Config{Slots: 1}, "python")
			s.site = p.Client.Site
			d := newDesk(t)
			d.login(s.site, "admin")
			writeBank(d)
			d.run(0, "import", "bank", "--prefix", "p")

			admin, student := newBrowser(t, s), newBrowser(t, s)
			admin.signIn("admin", testenv.Password)
			student.open("/register")
			student.enter("小明", testenv.Password)
			admin.editBank()
			d.run(0, "problems", "--tag", "图论", "--difficulty", "10", "--sort", "newest").says("p59", "p09")
			admin.makeList()
			student.practise()
			admin.deleteThings(student)
		})
	}
}

func (b browser) editBank() {
	b.open("/setting?visibility=draft")
	b.fill("#bulk", "visibility", "public")
	b.look("setting")
	b.follow("#edit-all")
	b.want("#changed", "bulk.changed", "N", 60)

	b.open("/setting?tag=图论")
	b.click("[data-ticks]")
	b.click("[value=p03]")
	b.fill("#bulk", "add_tags", "最短路，入门", "hide_tags", "true")
	b.follow("#edit-ticked")
	b.want("#changed", "bulk.changed", "N", 29)

	b.open("/problems/p01/manage")
	b.click("[name=remove_tags][value=入门]")
	b.fill("#labels", "difficulty", "9")
	b.follow("#labels button")
	b.want("#changed", "bulk.changed", "N", 1)
	b.look("manage")
}

func (b browser) makeList() {
	b.open("/lists")
	b.follow("#new-list")
	b.fill("main", "title", "图论入门", "slug", "graphs", "description", "按顺序做。\n<i>先易后难</i>", "text", "# 第一周\np01，P03\n# 第二周\np02 p99")
	b.refusals.Add(1)
	b.follow("#save")
	b.want("#refusal", "p99")
	b.look("list-form")
	b.until(`return document.querySelector("[name=text]").value = document.querySelector("[name=text]").value.replace(" p99", "")`)
	b.follow("#save")
	b.want(".description", "<i>先易后难</i>")
}

func (b browser) practise() {
	b.open("/problems")
	b.follow("#pages [rel=next]")
	b.want("tbody", "第60题")
	b.fill("#filters", "tag", "图论")
	b.follow("#filters button")
	b.want("#total", "problems.total", "N", 1) // The others hide their tags.

	b.open("/lists")
	b.follow("tbody a")
	b.follow("#next")
	b.wantVerdict(b.submit("python", testenv.RightPython), "accepted")
	b.want("#facts", "最短路")
	b.look("solved")
	b.visit("/lists", "/lists/graphs")
	b.want("#progress", "list.solved", "Solved", 1, "Total", 3)
	b.want("#next", "第3题")

	b.open("/problems?sort=most_solved")
	b.want("tbody tr", "1 / 1")
	b.look("problems")
	b.follow("#spoilers")
	if got := b.text("tbody"); strings.Contains(got, "贪心") || !strings.Contains(got, "最短路") {
		b.t.Errorf("with no spoilers, the list has %s", got)
	}
}

func (b browser) deleteThings(student browser) {
	b.open("/problems/p01/manage")
	b.follow("#to-delete")
	b.want("#losses", "loss.submissions", "N", 1)
	b.look("delete-problem")
	student.open("/problems/p01")
	student.submit("python", "print(0)")
	b.refusals.Add(1)
	b.follow("#delete")
	b.want("#refusal", "error.losses_changed")
	b.want("#losses", "loss.submissions", "N", 2)
	b.follow("#delete")
	b.want("#done", "delete.done")
	student.open("/lists/graphs")
	student.want("#progress", "list.solved", "Solved", 0, "Total", 2)

	b.open("/admin/users?search=小明")
	b.follow("tbody [href$=delete]")
	b.look("delete-account")
	b.follow("#delete")
	b.want("#done", "delete.done")
	student.open("/account")
	student.want("h1", "page.login")
}
