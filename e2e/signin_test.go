package e2e

import (
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"quarry/internal/base/i18n"
	"quarry/internal/base/settings"
	"quarry/internal/testenv"
)

// TestSigningInThroughTheUniversityAndByMail has an admin at a desk, and a student on a phone, in Chinese.
func TestSigningInThroughTheUniversityAndByMail(t *testing.T) {
	p := testenv.NewPlatform(t)
	provider, box := testenv.StartProvider(t), testenv.StartMailbox(t)
	_, stranger := p.StartSiteWith(t, settings.SignIn{Provider: provider.Settings("sid", settings.StudentNumber), Mail: box.Settings})
	comes := func(subject string, number any) {
		provider.QueueUser(testenv.Person{Subject: subject, Token: map[string]any{"sid": number}})
	}
	const name = "太湖大学程序设计在线评测 <b>"

	admin := newBrowser(t, setup{name: "signin-desk", site: stranger.Site, locale: i18n.English})
	admin.signIn("admin", testenv.Password)
	admin.open("/admin/site")
	admin.fill("#appearance", "name", name, "notice", "Exam on Friday.\nBring a pen.", "contact", "Ms Gao, room 301")
	admin.attach("[name=logo]", testenv.File(t, "logo.png", testenv.Picture(96)))
	admin.follow("#appearance button")
	admin.want("#done", "appearance.saved")
	admin.until("return document.querySelector('.brand img').naturalWidth == 96 && document.title.endsWith(%s)", name)
	admin.look("appearance")

	// The form leads to another site, which the content security policy would report.
	admin.open("/account")
	admin.fill("#provider", "password", testenv.Password)
	comes("gao", "T001")
	admin.follow("#provider button")
	admin.want("#provider", "provider.linked", "Name", "T001", "Provider", "Taihu ID")
	admin.look("account")

	api := testenv.Must(stranger.SignIn("admin", testenv.Password))(t)
	testenv.Must(stranger.As("lilei"))(t)
	p.Query(t, `UPDATE users SET imported = true, creator_id = 1 WHERE username = 'lilei'`)
	testenv.Check(t, api.Call(http.MethodPatch, "/users/lilei", map[string]string{"student_number": "2027001", "email": "li@example.org"}, http.StatusOK, nil))

	b := newBrowser(t, setup{name: "signin-phone", site: stranger.Site, locale: i18n.Chinese, phone: true})
	b.open("/")
	b.want("#site-notice", "Exam on Friday. Bring a pen.")
	b.look("home")
	b.open("/submissions")
	b.look("login")
	comes("unknown", 2027999)
	b.refusals.Add(1)
	b.follow("#with-provider")
	b.want("#refusal", "error.no_match", "Name", `"2027999"`, "Provider", "Taihu ID")
	b.want("#whom-to-ask", "Ms Gao, room 301")
	b.look("no-account")
	comes("li", 2027001)
	b.follow("#again")
	b.until("return location.pathname == '/submissions' && document.body.dataset.user == 'lilei'")

	b.open("/account")
	b.follow("#issue button")
	token := b.text("#secret")
	b.look("token")
	config := "QUARRY_CONFIG=" + t.TempDir() + "/config.json"
	for range 2 { // The second must not revoke the token that it replaces.
		login := exec.CommandContext(t.Context(), binary(t, "quarry"), "login", stranger.Site, "--with-token")
		login.Env = []string{config}
		login.Stdin = strings.NewReader(token + "\r\n")
		if out, err := login.CombinedOutput(); err != nil || !strings.Contains(string(out), "as lilei") {
			t.Errorf("quarry login: %v: %s", err, out)
		}
	}
	testenv.Check(t, testenv.Client{Site: stranger.Site, Token: token}.Call(http.MethodGet, "/me", nil, http.StatusOK, nil))

	b.follow("#sign-out button")
	b.open("/login")
	b.follow("#to-forgot")
	b.fill("#forgot", "account", "li@example.org")
	b.follow("#forgot button")
	b.want("#done", "recovery.requested", "Minutes", 60)
	b.look("forgot")
	b.leave(chromedp.Navigate(box.Next(t).Link()))
	b.reload()
	b.look("reset")
	b.fill("#reset", "password", "a new password")
	b.follow("#reset button")
	b.want("#done", "recovery.done", "Name", "lilei")
	b.enter("lilei", "a new password")

	b.open("/account")
	b.fill("#address", "email", "lilei@example.org", "password", "a new password")
	b.follow("#address button")
	b.want("#done", "address.sent", "Address", "lilei@example.org")
	b.leave(chromedp.Navigate(box.Next(t).Link()))
	b.look("confirm")
	b.follow("#confirm-address button")
	b.want("#address", "address.current", "Address", "lilei@example.org")
	b.look("account")

	admin.open("/users/lilei/edit")
	admin.look("person")
	admin.follow("#provider button")
	admin.want("#done", "provider.was_unlinked", "Name", "lilei", "Provider", "Taihu ID")
	admin.visit("/admin/audit")
}
