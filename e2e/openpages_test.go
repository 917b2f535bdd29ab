package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

// hall is a running round r, with a judge at a desk and the entrant ann on a phone.
type hall struct {
	t          *testing.T
	admin, bob testenv.Client
	desk       browser
	phone      browser
}

type fields = map[string]any

func (h hall) call(c testenv.Client, method, path string, body any, status int) {
	h.t.Helper()
	testenv.Check(h.t, c.Call(method, path, body, status, nil))
}

func (h hall) ask(text string) {
	h.t.Helper()
	h.call(h.bob, "POST", "/contests/r/messages", fields{"problem": "sum", "text": text}, http.StatusCreated)
}

func (h hall) announce(text string) {
	h.t.Helper()
	h.call(h.admin, "POST", "/contests/r/messages", fields{"text": text}, http.StatusCreated)
}

func (b browser) wantGone(selector string) {
	b.t.Helper()
	b.until("return !document.querySelector(%s)?.checkVisibility()", selector)
}

func TestOpenPagesFollowMessagesAndRights(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{}, "python")
	h := hall{
		t:     t,
		admin: testenv.Must(p.SignIn("admin", testenv.Password))(t),
		bob:   testenv.Must(p.As("bob"))(t),
		desk:  newBrowser(t, setup{name: "desk", site: p.Client.Site, locale: i18n.English}),
		phone: newBrowser(t, setup{name: "phone", site: p.Client.Site, locale: i18n.Chinese, phone: true}),
	}
	testenv.Must(p.As("ann"))(t)
	h.call(h.admin, "POST", "/contests", fields{
		"slug": "r", "title": "Round", "format": "icpc", "starts_at": time.Now().Add(-time.Hour), "ends_at": time.Now().Add(time.Hour),
		"sectors": []fields{{"problems": []fields{{"slug": "sum"}}}},
	}, http.StatusCreated)
	h.call(h.bob, "POST", "/contests/r/entries", nil, http.StatusCreated)
	h.desk.signIn("admin", testenv.Password)
	h.phone.signIn("ann", testenv.Password)

	h.answerWhileQuestionsArrive()
	h.enterAndDisqualify()
	h.announceAndWithdraw()
	h.correctAndReset()
	h.importAndComeBack()
	h.project()
}

func (h hall) answerWhileQuestionsArrive() {
	b := h.desk
	b.open("/contests/r/messages")
	h.ask("First?")
	b.want("#message-1", "message.about", "Label", "A")
	b.do(chromedp.Focus("#answer-1 textarea"), chromedp.KeyEvent("Half"))
	h.ask("Second?")
	b.want("#messages", "Second?")
	b.want("#unanswered", "2")
	b.do(chromedp.KeyEvent(" an answer")) // It still has the focus.
	b.look("messages")

	b.fill("#answer-2", "text", "No.")
	b.follow("#answer-2 button")
	b.want("#done", "message.sent_to_asker")
	b.want("#unanswered", "1")
	b.until("return document.querySelector('#answer-1 textarea').value == 'Half an answer'")
}

func (h hall) enterAndDisqualify() {
	b := h.phone
	b.open("/contests/r/messages")
	h.call(h.admin, "PUT", "/contests/r/entries/ann", fields{}, http.StatusNoContent)
	b.text("#post")

	b.open("/problems/sum?contest=r")
	b.write("python", "unsent")
	b.refusals.Add(10) // The page asks for itself while it is refused.
	h.call(h.admin, "PUT", "/contests/r/entries/ann", fields{"disqualified": true}, http.StatusNoContent)
	b.want("#cut-off", "error.disqualified")
	b.wantGone(".clock")
	h.call(h.admin, "PUT", "/contests/r/entries/ann", fields{"disqualified": false}, http.StatusNoContent)
	b.wantGone("#cut-off")
	b.text(".clock")
	b.want(".cm-content", "unsent")
}

func (h hall) announceAndWithdraw() {
	long := strings.Repeat("午餐已送到，请到大厅领取。", 40)
	h.announce("Early")
	h.announce(long)
	h.phone.want("#notices", long)
	covered := h.phone.until(`const button = document.querySelector('#submit');
		return 'at:' + ['end', 'center', 'start'].filter(block => {
			button.scrollIntoView({block});
			const box = button.getBoundingClientRect();
			return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) != button;
		})`)
	if covered != "at:" {
		h.t.Errorf("a message covers Submit when that is scrolled %s", covered)
	}
	h.phone.look("pop-up")

	h.desk.want("#messages", long)
	h.desk.follow("#message-4 .withdraw button")
	h.desk.want("#done", "message.withdrawn")
	h.phone.wantGone("#notice-4")
	h.phone.want("#notices", "Early")
}

func (h hall) correctAndReset() {
	b := h.desk
	name := strings.Repeat("Wolfeschlegelsteinhausen", 8)
	b.open("/admin/users?search=ann")
	b.follow(`#users a[href*="/edit"]`)
	b.fill("#person", "name", name, "school", name, "student_number", "0012")
	b.look("person")
	b.follow("#person button")
	b.want("#done", "users.corrected", "Name", "ann")
	for _, phone := range []bool{true, false} {
		b.resize(phone)
		if b.until("const card = document.querySelector('#users').parentElement; return 'by ' + (card.scrollWidth - card.clientWidth)") != "by 0" {
			h.t.Errorf("a long name pushes the buttons out of sight (on a phone: %t)", phone)
		}
		b.look(map[bool]string{true: "users-narrow", false: "users"}[phone])
	}

	b.follow("[name=reset]")
	password := b.text(".slips dd:last-child")
	b.reload()
	b.want(".slips", password)
	b.look("secret")
	h.phone.want("#cut-off", "live.signed_out")
	h.phone.wantGone(".clock")
	h.phone.look("signed-out")

	// Signing in elsewhere in the same browser brings the page back to life.
	testenv.Must(h.phone.script(`const login = new DOMParser().parseFromString(await (await fetch('/login')).text(), 'text/html');
		const csrf = login.querySelector('[name=csrf]').value;
		await fetch('/login', {method: 'POST', body: new URLSearchParams({csrf, username: 'ann', password: %s})});
		dispatchEvent(new Event('focus'))`, password))(h.t)
	h.phone.wantGone("#cut-off")
	h.announce("Welcome back")
	h.phone.want("#notices", "Welcome back")

	b.open("/admin/audit")
	b.want("#audit", "Student number none → 0012")
	b.look("audit")
}

func (h hall) importAndComeBack() {
	b := h.desk
	b.open("/admin/import")
	b.attach("[name=file]", testenv.File(h.t, "people.csv", "username\ncy\n"))
	b.follow("main form button")
	b.until("const e = document.querySelector('[name=apply]'); return e.click(), setTimeout(() => e.click()), window.left = true")
	password := b.text(".slips dd:last-child")
	// The page is not marked as left, since the browser may bring it back as it was.
	b.until("return setTimeout(() => location.assign('/admin/import')), true")
	b.want("#kept-secrets", "secret.import", "Subject", 1)
	b.look("import")
	b.until("return setTimeout(() => history.back()), true")
	b.want(".slips", password)
}

func (h hall) project() {
	b := h.desk
	b.open("/contests/r/leaderboard")
	b.want("#notices", "Welcome back")
	h.ask("In private")
	b.want("#unanswered", "2")
	if got := b.text("#notices"); strings.Contains(got, "In private") {
		h.t.Errorf("the scoreboard shows %q", got)
	}

	h.call(h.admin, "PATCH", "/contests/r", fields{"ends_at": time.Now().Add(-time.Minute)}, http.StatusOK)
	b.open("/contests/r/reveal")
	h.ask("Still in private")
	b.until("return document.querySelector('#unanswered').textContent == '3'")
	if got := b.until("return 'shows:' + document.querySelector('#notices').textContent"); got != "shows:" {
		h.t.Errorf("the reveal %s", got)
	}
}
