package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"log/slog"
	"quarry/internal/base/logs"
	"quarry/internal/base/settings"
	"quarry/internal/testenv"
)

// office is a site with a mail server, on which ann has an address.
type office struct {
	*testenv.Platform
	t     *testing.T
	box   *testenv.Mailbox
	admin testenv.Client
	ann   testenv.Client
}

func newOffice(t *testing.T) *office {
	o := &office{Platform: testenv.NewPlatform(t), t: t, box: testenv.StartMailbox(t)}
	o.Backend, o.Client = o.StartSiteWith(t, settings.SignIn{Mail: o.box.Settings})
	o.admin = testenv.Must(o.SignIn("admin", testenv.Password))(t)
	o.ann = testenv.Must(o.As("ann"))(t)
	o.change("ann", claims{"email": "Ann@example.org"})
	return o
}

func (o *office) want(status int, c testenv.Client, path string, body claims) {
	o.t.Helper()
	testenv.Check(o.t, c.Call("POST", path, body, status, nil))
}

func (o *office) change(username string, change claims) {
	testenv.Check(o.t, o.admin.Call("PATCH", "/users/"+username, change, http.StatusOK, nil))
}

func (o *office) nextToken() string {
	return testenv.Must(url.Parse(o.box.Next(o.t).Link()))(o.t).Query().Get("token")
}

func (o *office) resetToken(account string) string {
	o.want(http.StatusAccepted, o.Client, "/password-resets", claims{"account": account})
	return o.nextToken()
}

func TestALostPasswordIsResetByALinkThatWorksOnce(t *testing.T) {
	o := newOffice(t)
	const name = `太湖 "OJ" <b>`
	testenv.Check(t, o.admin.Call("PATCH", "/site/appearance", claims{"name": name}, http.StatusOK, nil))
	request := testenv.Must(http.NewRequest(http.MethodPost, o.Client.Site+"/api/v1/password-resets", strings.NewReader(`{"account": " ann@EXAMPLE.org "}`)))(t)
	request.Host = "other.example"
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept-Language": {"zh-CN"}, "X-Forwarded-Host": {"other.example"}}
	testenv.Must(http.DefaultClient.Do(request))(t).Body.Close() //nolint:bodyclose // it is closed here
	letter := o.box.Next(t)
	path, isOurs := strings.CutPrefix(letter.Link(), o.Client.Site)
	if !isOurs || letter.To != "Ann@example.org" || letter.From.Name != name || letter.Subject != "重置你在 "+name+" 的密码" {
		t.Fatalf("got %+v", letter)
	}
	_, token, _ := strings.Cut(path, "token=")
	wantCount(t, o.Platform, `mail_links WHERE hash = sha256('`+token+`')`, "1")

	newVisitor(t, o.Platform).get(path) // a mail scanner
	v := newVisitor(t, o.Platform)
	form := v.get(path)
	if form.path != "/reset" || form.field("token") != token || strings.Count(form.body, token) != 1 {
		t.Fatalf("the link led to %s, which has its token %d times", form.path, strings.Count(form.body, token))
	}
	if got := v.post("/reset", "token", token, "password", "short"); !got.isRefusedWith("bad_password") || got.field("token") != token {
		t.Errorf("a short password: got %q", got.refusal())
	}
	for range 2 { // a double click
		if got := v.send("/reset", form.filled("token", token, "password", "a new password")); got.path != "/login" {
			t.Errorf("got %q at %s", got.refusal(), got.path)
		}
	}
	testenv.Must(o.SignIn("ann", "a new password"))(t)
	testenv.Check(t, o.ann.Call("GET", "/me", nil, http.StatusUnauthorized, nil))
	if got := v.get(path); !got.isRefusedWith("dead_link") {
		t.Errorf("the used link: got %q", got.refusal())
	}

	token = o.resetToken("ANN")
	var racing sync.WaitGroup
	var winners atomic.Int32
	for range 4 {
		racing.Go(func() {
			if o.Call("POST", "/password-resets/finish", claims{"token": token, "password": "yet another"}, http.StatusNoContent, nil) == nil {
				winners.Add(1)
			}
		})
	}
	if racing.Wait(); winners.Load() != 1 {
		t.Errorf("one link reset the password %d times", winners.Load())
	}
}

func TestALinkDiesWithWhatItWasSentFor(t *testing.T) {
	o := newOffice(t)
	for name, event := range map[string]func(){
		"an hour":        func() { o.Query(t, `UPDATE mail_links SET expires_at = expires_at - interval '1 hour'`) },
		"a new password": func() { o.change("ann", claims{"password": testenv.Password}) },
		"an address changed": func() {
			o.change("ann", claims{"email": "b@example.org"})
			o.change("ann", claims{"email": "Ann@example.org"})
		},
		"being disabled": func() { o.change("ann", claims{"disabled": true}); o.change("ann", claims{"disabled": false}) },
	} {
		token := o.resetToken("ann")
		o.change("ann", claims{"name": name})
		testenv.Must(o.Backend.Mail.AccountToReset(t.Context(), token))(t)
		event()
		if err := o.Call("POST", "/password-resets/finish", claims{"token": token, "password": "long enough"}, http.StatusNotFound, nil); err != nil {
			t.Errorf("after %s: %v", name, err)
		}
	}
	o.resetToken("ann")
	o.Query(t, `UPDATE mail_links SET expires_at = now()`)
	testenv.Check(t, o.Backend.Tidy(t.Context()))
	wantCount(t, o.Platform, "mail_links", "0")
}

// countedLog is the only place where the end of a request for a reset shows.
type countedLog struct {
	sync.Mutex
	text strings.Builder
}

func (l *countedLog) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *countedLog) count(text string) int {
	l.Lock()
	defer l.Unlock()
	return strings.Count(l.text.String(), text)
}

func TestAskingForAResetRevealsNobodyAndFloodsNobody(t *testing.T) {
	log, usual := &countedLog{}, slog.Default()
	slog.SetDefault(logs.New(log, false))
	defer slog.SetDefault(usual)
	o := newOffice(t)
	for _, name := range []string{"bare", "off", "bob", "cy"} {
		testenv.Must(o.As(name))(t)
	}
	o.change("off", claims{"email": "off@example.org", "disabled": true})
	asked := 0
	v := newVisitor(t, o.Platform)
	v.get("/forgot")
	ask := func(accounts ...string) {
		for _, account := range accounts {
			if got := v.post("/forgot", "account", account); got.path != "/forgot" || !strings.HasPrefix(got.confirmation(), "If that names") {
				t.Errorf("%s: got %d %q", account, got.status, got.refusal())
			}
			asked++
		}
	}
	wantLetters := func(want int) {
		t.Helper()
		testenv.Eventually(t, "the requests to be answered", func() bool { return log.count("to reset a password") == asked })
		if got := o.box.Unread(); got != want {
			t.Errorf("got %d letters, want %d", got, want)
		}
	}
	ask("nobody", "bare", "off", "off@example.org", "%", "typed-password")
	wantLetters(0)
	ask("ann", "ann", "ann", "ann", "ann@example.org")
	wantLetters(3)
	o.change("bob", claims{"email": "ann@example.org"})
	o.change("cy", claims{"email": "ann@example.org"})
	ask("bob", "bob", "bob", "cy", "cy", "cy")
	wantLetters(6)
	if token := o.nextToken(); log.count(token) > 0 || log.count("typed-password") > 0 {
		t.Error("a token, or what was typed, is in the log")
	}

	from := func(address string) int {
		return testenv.Must(o.Do("POST", "/password-resets", []byte(`{"account": "nobody"}`), "X-Forwarded-For", address))(t).Status
	}
	allowed := 0
	for allowed < 900 && from("192.0.2.1") == http.StatusAccepted {
		allowed++
	}
	if allowed < 500 || allowed == 900 || from("192.0.2.2") != http.StatusAccepted {
		t.Errorf("one client could ask %d times, or another could not ask", allowed)
	}
}

func TestAnAddressCountsOnceItsOwnerHasConfirmedIt(t *testing.T) {
	o := newOffice(t)
	ask := func(status int, address string) {
		t.Helper()
		o.want(status, o.ann, "/me/email", claims{"email": address, "password": testenv.Password})
	}
	wantAddress := func(want string) {
		t.Helper()
		var got struct{ Email string }
		if testenv.Check(t, o.ann.Call("GET", "/me/sign-in", nil, http.StatusOK, &got)); got.Email != want {
			t.Errorf("got the address %q, want %q", got.Email, want)
		}
	}
	for _, address := range []string{"ann", "Ann <a@example.org>", "a@example.org, b@example.org", "a@example.org\r\nBcc: b@example.org", "安@example.org", strings.Repeat("a", 250) + "@example.org"} {
		ask(http.StatusUnprocessableEntity, address)
		testenv.Check(t, o.admin.Call("PATCH", "/users/ann", claims{"email": address}, http.StatusUnprocessableEntity, nil))
	}
	ask(http.StatusServiceUnavailable, testenv.UnknownRecipient)
	var tokens []string
	for i := range 3 {
		ask(http.StatusAccepted, fmt.Sprint("new", i, "@example.org"))
		tokens = append(tokens, o.nextToken())
	}
	ask(http.StatusTooManyRequests, "more@example.org")
	wantAddress("Ann@example.org")
	toOldAddress := o.resetToken("ann")

	o.want(http.StatusNoContent, o.ann, "/me/email/confirm", claims{"token": tokens[1]})
	wantAddress("new1@example.org")
	o.want(http.StatusNotFound, o.ann, "/me/email/confirm", claims{"token": tokens[0]})
	o.want(http.StatusNotFound, o.Client, "/password-resets/finish", claims{"token": toOldAddress, "password": "long enough"})
	ask(http.StatusAccepted, "")
	wantAddress("")
}

func TestMailIsNotSentInTheClearWhereTLSIsWanted(t *testing.T) {
	o := newOffice(t)
	server := *o.box.Settings
	server.Encryption = settings.StartTLS
	_, strict := o.StartSiteWith(t, settings.SignIn{Mail: &server})
	strict.Token = o.ann.Token
	o.want(http.StatusServiceUnavailable, strict, "/me/email", claims{"email": "a@example.org", "password": testenv.Password})
}

func TestWithoutMailThePageSaysWhomToAsk(t *testing.T) {
	p := testenv.NewPlatform(t)
	admin := testenv.Must(p.SignIn("admin", testenv.Password))(t)
	testenv.Check(t, admin.Call("PATCH", "/site/appearance", claims{"contact": "Room <301>"}, http.StatusOK, nil))
	got := newVisitor(t, p).get("/forgot").body
	if !strings.Contains(got, "Room &lt;301&gt;") || !strings.Contains(got, "teacher") || strings.Contains(got, `id="forgot"`) {
		t.Errorf("got %s", got)
	}
	testenv.Check(t, p.Call("POST", "/password-resets", claims{"account": "admin"}, http.StatusConflict, nil))
	if got := newVisitor(t, p).get("/login/oidc"); !got.isRefusedWith("no_provider") {
		t.Errorf("with no provider: got %q", got.refusal())
	}
}
