package web_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"quarry/internal/base/i18n"
	"quarry/internal/base/settings"
	"quarry/internal/testenv"
)

type claims = map[string]any

// campus is a site with a provider.
type campus struct {
	*testenv.Platform
	t        *testing.T
	provider testenv.Provider
	admin    testenv.Client
}

func newCampus(t *testing.T, match settings.AccountField) *campus {
	c := &campus{Platform: testenv.NewPlatform(t), t: t, provider: testenv.StartProvider(t)}
	c.use(c.provider.Settings("uid", match))
	c.admin = testenv.Must(c.SignIn("admin", testenv.Password))(t)
	return c
}

func (c *campus) use(provider *settings.Provider) {
	c.Backend, c.Client = c.StartSiteWith(c.t, settings.SignIn{Provider: provider})
}

// imported gives a roster to the admin's import. Each person is a username, a student number and an address.
func (c *campus) imported(people ...string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	testenv.Check(c.t, form.WriteField("apply", "true"))
	roster := testenv.Must(form.CreateFormFile("file", "roster.csv"))(c.t)
	fmt.Fprintln(roster, "password,username,student number,email")
	for _, person := range people {
		fmt.Fprintln(roster, testenv.Password+","+person)
	}
	testenv.Check(c.t, form.Close())
	reply := testenv.Must(c.admin.Do("POST", "/users/import", body.Bytes(), "Content-Type", form.FormDataContentType()))(c.t)
	if reply.Status != http.StatusOK || bytes.Contains(reply.Body, []byte(`"skip"`)) {
		c.t.Fatalf("importing: got %d %s", reply.Status, reply.Body)
	}
}

func (p page) user() string { return p.between(`data-user="`, `"`) }

func (p page) refusal() string { return p.between(`id="refusal" role="alert">`, "<") }

// isRefusedWith takes the code of a refusal, whose blanks may be anything.
func (p page) isRefusedWith(code string) bool {
	for part := range strings.SplitSeq(i18n.English.Say("error."+code), "<no value>") {
		if !strings.Contains(p.refusal(), part) {
			return false
		}
	}
	return true
}

// comes wants the username that a person is signed in as, or the code of their refusal.
func (c *campus) comes(person testenv.Person, want string) *visitor {
	c.t.Helper()
	c.provider.QueueUser(person)
	v := newVisitor(c.t, c.Platform)
	got := v.get("/login/oidc")
	if got.user() != want && (got.user() != "" || !got.isRefusedWith(want)) {
		c.t.Errorf("%+v: got the user %q and the refusal %q, want %s", person, got.user(), got.refusal(), want)
	}
	return v
}

func called(subject string, name any) testenv.Person {
	return testenv.Person{Subject: subject, Token: claims{"uid": name}}
}

// links goes from the Account page to the provider and back.
func (c *campus) links(v *visitor, person testenv.Person) page {
	v.get("/account")
	address := v.post("/account/link", "password", testenv.Password).between(`id="continue" href="`, `"`)
	c.provider.QueueUser(person)
	return v.read(v.client.Get(address))
}

func TestAClaimLinksOnlyAccountsThatAnImportMadeAndThatHaveNoPowers(t *testing.T) {
	c := newCampus(t, settings.Username)
	c.imported("Ann", "setter", "teacher", "boss", "organiser", "judge", "runner", "tester", "assistant", "student", "off", "strasse")
	testenv.Must(c.As("registered"))(t)
	testenv.Must(c.As("squatted"))(t)
	c.imported("squatted")
	wantCount(t, c.Platform, "users WHERE username = 'squatted' AND imported", "1")
	testenv.Check(t, c.admin.Call("POST", "/classes", claims{"slug": "c", "title": "C"}, http.StatusCreated, nil))
	testenv.Check(t, c.admin.Call("POST", "/contests", claims{
		"slug": "r", "title": "R", "format": "icpc", "starts_at": "2090-01-01T00:00:00Z", "ends_at": "2090-01-02T00:00:00Z",
	}, http.StatusCreated, nil))
	c.Query(t, `
		UPDATE users SET role = replace(username, 'boss', 'admin') WHERE username IN ('setter', 'teacher', 'boss');
		UPDATE users SET disabled = true WHERE username = 'off';
		INSERT INTO contest_staff SELECT c.id, u.id, username FROM contests c, users u WHERE username IN ('organiser', 'judge', 'runner');
		INSERT INTO problem_staff SELECT p.id, u.id, username FROM problems p, users u WHERE username = 'tester';
		INSERT INTO class_members SELECT c.id, u.id, username FROM classes c, users u WHERE username IN ('assistant', 'student')`)

	for name := range strings.FieldsSeq("admin registered squatted setter teacher boss organiser judge runner tester assistant") {
		c.comes(called(name, name), "link_by_password")
	}
	c.comes(called("off", "off"), "disabled")
	for _, name := range []string{"nobody", "ａｎｎ", "ann ", "straße", "%"} {
		c.comes(called(name, name), "no_match")
	}
	for _, name := range []any{nil, "", true, 1.5, []string{"ann", "student"}, claims{"a": "ann"}, "ann\x00", strings.Repeat("a", 256)} {
		c.comes(called("odd", name), "no_claim")
	}
	wantCount(t, c.Platform, "identities", "0")

	c.comes(called("s1", "ann"), "Ann")
	c.comes(called("s2", []string{"student"}), "student")
	c.comes(called("s3", "ann"), "linked_to_another")
	// From now on the subject decides, whatever the provider calls them and whatever they become.
	c.Query(t, `UPDATE users SET role = 'teacher' WHERE username = 'Ann'`)
	c.comes(called("s1", "student"), "Ann")
	c.Query(t, `UPDATE users SET disabled = true WHERE username = 'Ann'`)
	c.comes(called("s1", "ann"), "disabled")

	// Another provider's subjects are its own.
	c.provider = testenv.StartProvider(t)
	c.use(c.provider.Settings("uid", settings.Username))
	c.comes(called("s2", "nobody"), "no_match")
	c.comes(called("s9", "student"), "student")
}

func TestAClaimMayBeAStudentNumberOrAVerifiedAddress(t *testing.T) {
	c := newCampus(t, settings.StudentNumber)
	c.imported("long,20270000000000000123", "near,20270000000000000124", "zeros,007", "twin1,42,home@example.org", "twin2,43,home@example.org",
		"blank", "mail,,Mail@Example.org", "info,,info@example.org", "eppn")
	testenv.Check(t, c.admin.Call("PATCH", "/users/twin2", claims{"student_number": "42"}, http.StatusOK, nil))
	c.comes(called("1", json.Number("20270000000000000123")), "long")
	c.comes(called("2", 7), "no_match")
	c.comes(called("2", "007"), "zeros")
	c.comes(called("3", 42), "several_matches")

	c.use(c.provider.Settings("email", settings.Email))
	withEmail := func(address string, verified any) claims { return claims{"email": address, "email_verified": verified} }
	for _, verified := range []any{nil, false, "false"} {
		c.comes(testenv.Person{Subject: "4", Token: withEmail("mail@example.org", verified)}, "unverified_email")
	}
	// That another address is verified says nothing of this one.
	c.comes(testenv.Person{Subject: "4", Token: claims{"email": "mail@example.org"}, Info: withEmail("own@example.org", true)}, "no_match")
	c.comes(testenv.Person{Subject: "4", Token: withEmail("home@example.org", true)}, "several_matches")
	c.comes(testenv.Person{Subject: "4", Token: withEmail("mail@example.org", true)}, "mail")
	c.comes(testenv.Person{Subject: "5", Info: claims{"sub": "6", "email": "info@example.org", "email_verified": true}}, "provider_failed")
	c.comes(testenv.Person{Subject: "5", Info: withEmail("info@example.org", true)}, "info")

	scoped := c.provider.Settings("uid", settings.Username)
	scoped.Suffix = "@taihu.example"
	c.use(scoped)
	for _, name := range []string{"eppn", "eppn@other.example", "@taihu.example"} {
		c.comes(called("7", name), "no_match")
	}
	c.comes(called("7", "eppn@taihu.example"), "eppn")

	c.use(c.provider.Settings("", settings.Username))
	c.comes(testenv.Person{Subject: "8", Token: claims{"preferred_username": "blank", "": "blank"}}, "link_by_password")
}

// stopsAt follows redirects until one leads to some path, and returns that address.
func (v *visitor) stopsAt(stop, start string) *url.URL {
	client := *v.client
	client.CheckRedirect = func(r *http.Request, _ []*http.Request) error {
		if r.URL.Path == stop {
			return http.ErrUseLastResponse
		}
		return nil
	}
	response, err := client.Get(v.site + start)
	testenv.Check(v.t, err)
	defer response.Body.Close()
	return testenv.Must(response.Location())(v.t)
}

func TestAProvidersAnswerCountsOnlyForTheRequestThatItAnswers(t *testing.T) {
	const callback = "/login/oidc/callback"
	c := newCampus(t, settings.Username)
	c.imported("ann")
	ann := called("s1", "ann")
	for claim, value := range (claims{"nonce": "other", "aud": "other", "iss": "https://other.example", "exp": 1, "sub": ""}) {
		c.comes(testenv.Person{Subject: "s1", Token: claims{"uid": "ann", claim: value}}, "provider_failed")
	}

	v, other := newVisitor(t, c.Platform), newVisitor(t, c.Platform)
	asked := v.stopsAt(mockoidc.AuthorizationEndpoint, "/login/oidc").Query()
	if asked.Get("code_challenge_method") != "S256" || asked.Get("redirect_uri") != v.site+callback || asked.Has("prompt") {
		t.Errorf("the provider was asked %v", asked)
	}
	answerFor := func(v *visitor, next string) url.Values {
		c.provider.QueueUser(ann)
		return v.stopsAt(callback, "/login/oidc?next="+url.QueryEscape(next)).Query()
	}
	first, second, others := answerFor(v, "/problems?tag=dp"), answerFor(v, "/lists"), answerFor(other, "/")
	for name, try := range map[string]struct{ state, code, want string }{
		"another browser's answer": {others.Get("state"), others.Get("code"), "stale_attempt"},
		"no state":                 {"", first.Get("code"), "stale_attempt"},
		"another request's code":   {first.Get("state"), second.Get("code"), "provider_failed"},
	} {
		got := v.get(callback + "?" + url.Values{"state": {try.state}, "code": {try.code}}.Encode())
		if got.user() != "" || !got.isRefusedWith(try.want) || strings.Contains(got.body, try.code) {
			t.Errorf("%s: got the user %q and the refusal %q, or the page repeats the code", name, got.user(), got.refusal())
		}
	}
	// Later attempts have not spoilt the first, and any web process can finish it.
	_, elsewhere := c.StartSiteWith(t, settings.SignIn{Provider: c.provider.Settings("uid", settings.Username)})
	if got := v.through(elsewhere).get(callback + "?" + first.Encode()); got.user() != "ann" || got.path != "/problems?tag=dp" {
		t.Errorf("got %q at %s: %s", got.user(), got.path, got.refusal())
	}
	if got := v.get(callback + "?" + first.Encode()); !got.isRefusedWith("stale_attempt") {
		t.Errorf("the same answer again: got %q", got.refusal())
	}
	if got := other.get(callback + "?error=access_denied&state=" + others.Get("state")); !got.isRefusedWith("provider_refused") {
		t.Errorf("a refusal by the provider: got %q", got.refusal())
	}

	v.post("/logout")
	if asked := v.stopsAt(mockoidc.AuthorizationEndpoint, "/login/oidc").Query(); asked.Get("prompt") != "login" {
		t.Errorf("after signing out, the provider was asked %v", asked)
	}
	for _, next := range []string{"//other.example", "https://other.example/", `/\other.example`, "/" + strings.Repeat("a", 900)} {
		answer := answerFor(v, next)
		if got := v.stopsAt("/", callback+"?"+answer.Encode()).String(); got != v.site+"/" {
			t.Errorf("%.40s led to %s", next, got)
		}
	}
}

func TestAnyoneCanLinkByPasswordAndAnUnlinkedAccountStaysSo(t *testing.T) {
	c := newCampus(t, settings.Username)
	c.imported("ann")
	admin := signIn(t, c.Platform, "admin")
	if got := c.links(admin, called("boss", "<b>Prof")); got.path != "/account" || !strings.Contains(got.body, html.EscapeString("Linked to <b>Prof")) {
		t.Fatalf("linking: got %s with %q", got.path, got.refusal())
	}
	c.comes(called("boss", "other"), "admin")
	if got := c.links(admin, called("second", "x")); !got.isRefusedWith("already_linked") {
		t.Errorf("a second link: got %q", got.refusal())
	}
	if got := c.links(signIn(t, c.Platform, "ann"), called("boss", "x")); !got.isRefusedWith("identity_taken") {
		t.Errorf("one person and two accounts: got %q", got.refusal())
	}
	admin.post("/account/unlink", "password", testenv.Password)
	c.comes(called("boss", "other"), "no_match")

	impostor := c.comes(called("wrong", "ann"), "ann")
	token := impostor.post("/account/tokens").between(`id="secret" tabindex="0">`, "<")
	client := testenv.Client{Site: c.Client.Site, Token: token}
	testenv.Check(t, client.Call("GET", "/me", nil, http.StatusOK, nil))
	if got := admin.post("/users/ann/unlink"); got.confirmation() == "" {
		t.Errorf("unlinking: got %q", got.refusal())
	}
	testenv.Check(t, client.Call("GET", "/me", nil, http.StatusUnauthorized, nil))
	if got := impostor.get("/").user(); got != "" {
		t.Errorf("after the unlinking, the browser is still %s", got)
	}
	c.comes(called("wrong", "ann"), "link_by_password")
	c.links(signIn(t, c.Platform, "ann"), called("right", "ann"))
	c.comes(called("right", "ann"), "ann")

	// The audit log keeps a deleted account's row, which must not keep its link.
	c.Query(t, `INSERT INTO audit (user_id, action, subject, detail) SELECT id, 'x', '', '' FROM users WHERE username = 'ann'`)
	testenv.Check(t, c.admin.Call("DELETE", "/users/ann", nil, http.StatusNoContent, nil))
	c.comes(called("right", "ann"), "no_match")
}

func TestAProviderThatIsDownStopsNothingElse(t *testing.T) {
	c := newCampus(t, settings.Username)
	c.imported("ann")
	c.provider.QueueError(&mockoidc.ServerError{Code: http.StatusBadGateway, Error: "down"})
	c.use(c.provider.Settings("uid", settings.Username))

	signIn(t, c.Platform, "ann")
	got := newVisitor(t, c.Platform).get("/login/oidc?next=/lists")
	if got.status != http.StatusServiceUnavailable || !got.isRefusedWith("provider_failed") || !strings.Contains(got.body, `href="/login?next=%2flists"`) {
		t.Errorf("got %d %q", got.status, got.refusal())
	}
	c.comes(called("s1", "ann"), "ann")
}
