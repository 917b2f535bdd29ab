package web_test

import (
	"bufio"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"quarry/internal/testenv"
)

var (
	inputPattern  = regexp.MustCompile(`<input [^>]*name="[^>]*>`)
	selectPattern = regexp.MustCompile(`(?s)<select name="(\w+)".*?</select>`)
	optionPattern = regexp.MustCompile(`<option value="([^"]*)"( selected)?`)
)

// untouched is the one form in the page's main part, as a browser sends it if nothing is typed.
func (p page) untouched() url.Values {
	_, main, _ := strings.Cut(p.body, "<main")
	form := url.Values{}
	for _, tag := range inputPattern.FindAllString(main, -1) {
		input := page{body: tag}
		name, value := input.between(` name="`, `"`), input.between(` value="`, `"`)
		if !strings.Contains(tag, `"checkbox"`) {
			form.Set(name, value)
		} else if strings.Contains(tag, " checked") {
			form.Add(name, "on")
		}
	}
	for _, field := range selectPattern.FindAllStringSubmatch(main, -1) {
		for i, option := range optionPattern.FindAllStringSubmatch(field[0], -1) {
			if i == 0 || option[2] != "" {
				form.Set(field[1], option[1])
			}
		}
	}
	return form
}

func TestAContestFormFromAStaleTabUndoesNothingUnasked(t *testing.T) {
	const path = "/contests/r/edit"
	_, admin, client := withRound(t)
	type round struct {
		Title   string    `json:"title"`
		EndsAt  time.Time `json:"ends_at"`
		Qualify int       `json:"qualify"`
	}
	change := func(fields map[string]any) (r round) {
		testenv.Check(t, client.Call("PATCH", "/contests/r", fields, http.StatusOK, &r))
		return r
	}
	wantRound := func(want round) {
		t.Helper()
		var got round
		testenv.Check(t, client.Call("GET", "/contests/r", nil, http.StatusOK, &got))
		if got.Title != want.Title || !got.EndsAt.Equal(want.EndsAt) || got.Qualify != want.Qualify {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	first, second := admin.get(path).untouched(), admin.get(path).untouched()
	extended := change(map[string]any{"ends_at": time.Now().Add(9 * time.Hour).Truncate(time.Second)}).EndsAt
	first.Set("title", "First")
	if got := admin.send(path, first).confirmation(); !strings.Contains(got, "→ "+extended.UTC().Format(time.DateTime)) {
		t.Errorf("the kept extension is not named in %q", got)
	}
	wantRound(round{"First", extended, 0})

	second.Set("title", "Second")
	second.Set("qualify", "3")
	refused := admin.send(path, second)
	if refused.status != http.StatusConflict || !strings.Contains(refused.body, "Title: Round → First") {
		t.Fatalf("got %d: %s", refused.status, refused.between(`role="alert">`, "<"))
	}
	wantRound(round{"First", extended, 0})
	admin.send(path, refused.untouched()) // which has what was typed
	wantRound(round{"Second", extended, 3})
}

func TestAStaleTabOverwritesNoAnswerRoleOrName(t *testing.T) {
	p, admin, client := withRound(t)
	ann := testenv.Must(p.As("ann"))(t)
	testenv.Check(t, ann.Call("POST", "/contests/r/entries", nil, http.StatusCreated, nil))
	testenv.Check(t, ann.Call("POST", messagesPath, map[string]string{"text": "?"}, http.StatusCreated, nil))
	drawn := admin.get(messagesPath)
	admin.send(messagesPath+"/1", drawn.filled("seen", "", "text", "Yes,\r\nit is"))
	got := admin.send(messagesPath+"/1", drawn.filled("seen", "", "text", "My own words"))
	if got.status != http.StatusConflict || !strings.Contains(got.body, "it is") || !strings.Contains(got.body, "My own words") {
		t.Errorf("a second answer: got %d, or not both texts", got.status)
	}
	admin.send(messagesPath+"/1", drawn.filled("seen", "Yes,\r\nit is", "text", "No"))
	wantCount(t, p, "messages WHERE answer = 'No'", "1")

	person := admin.get("/users/ann/edit").untouched()
	testenv.Check(t, client.Call("PATCH", "/users/ann", map[string]string{"role": "admin", "school": "North"}, http.StatusOK, nil))
	if got := admin.send("/admin/users", drawn.filled("username", "ann", "seen_role", "contestant", "role", "contestant")); got.status != http.StatusConflict {
		t.Errorf("an old role: got %d", got.status)
	}
	person.Set("name", "Ann")
	admin.send("/users/ann/edit", person)
	wantCount(t, p, "users WHERE (role, name, school) = ('admin', 'Ann', 'North')", "1")
}

func TestANewPasswordOrTokenIsMadeOnceAndCanBeSeenAgain(t *testing.T) {
	p, admin, _ := withRound(t)
	testenv.Must(p.As("ann"))(t)
	reset := admin.get("/admin/users").filled("username", "ann", "reset", "on")
	shown := admin.send("/admin/users", reset)
	password := slipPassword.FindStringSubmatch(shown.body)[1]
	for what, again := range map[string]page{
		"a second click": admin.send("/admin/users", reset),
		"a reload":       admin.get(shown.path),
		"its file":       admin.get(shown.path + "/passwords.csv"),
	} {
		if !strings.Contains(again.body, password) {
			t.Errorf("%s has another password, or none", what)
		}
	}
	testenv.Must(p.SignIn("ann", password))(t)
	if !strings.Contains(admin.get("/admin/users").body, `href="`+shown.path+`"`) {
		t.Error("the list of users has no link to it")
	}
	if got := signIn(t, p, "admin").get(shown.path); got.status != http.StatusNotFound {
		t.Errorf("in another session: got %d", got.status)
	}
	admin.send("/admin/users", admin.get("/admin/users").filled("username", "ann", "reset", "on"))
	if got := admin.get(shown.path); got.status != http.StatusNotFound {
		t.Errorf("once it was replaced: got %d", got.status)
	}
	if got := admin.send("/admin/users", shown.filled("username", "admin", "reset", "on")); got.status != http.StatusConflict {
		t.Errorf("the admin's own: got %d", got.status)
	}

	issue := admin.get("/account").filled()
	token := admin.send("/account/tokens", issue).between(`id="secret" tabindex="0">`, "<")
	if again := admin.send("/account/tokens", issue); token == "" || !strings.Contains(again.body, token) {
		t.Errorf("a second click does not show the token %q", token)
	}
	admin.send("/logout", issue)
	wantCount(t, p, "secrets", "0")
}

func TestTheListOfUsersOffersAnAdminNothingThatWouldFailOrLockThemOut(t *testing.T) {
	p, admin, client := withRound(t)
	offered := func() (names []string) {
		row := admin.get("/admin/users?search=admin").between("<tbody>", "</tbody>")
		for _, control := range []string{`name="role"`, `name="reset"`, `name="disabled"`, "/delete", "/edit"} {
			if strings.Contains(row, control) {
				names = append(names, control)
			}
		}
		return names
	}
	if got := strings.Join(offered(), " "); got != "/edit" {
		t.Errorf("the only admin is offered %s", got)
	}
	testenv.Must(p.As("ann"))(t)
	testenv.Check(t, client.Call("PATCH", "/users/ann", map[string]string{"role": "admin"}, http.StatusOK, nil))
	if got := strings.Join(offered(), " "); got != `name="role" /edit` {
		t.Errorf("one of two is offered %s", got)
	}
	got := admin.send("/admin/users", admin.get("/admin/users").filled("username", "admin", "role", "setter"))
	if got.status != http.StatusOK || got.confirmation() != "The role of admin is now Setter." {
		t.Errorf("stepping down: got %d and %q", got.status, got.confirmation())
	}
}

func TestAPageLearnsWhatChangedBeforeItsStreamWasOpened(t *testing.T) {
	p, _, client := withRound(t)
	testenv.Must(p.As("ann"))(t)
	ann := signIn(t, p, "ann")
	stampNow := func() string { return ann.get("/contests/r").between(`data-stamp="`, `"`) }
	outdated := stampNow()
	testenv.Check(t, client.Call("PUT", "/contests/r/entries/ann", struct{}{}, http.StatusNoContent, nil))
	testenv.Check(t, client.Call("POST", messagesPath, map[string]string{"text": "Lunch"}, http.StatusCreated, nil))
	for stamp, want := range map[string]string{outdated: "event: board", stampNow(): "event: message"} {
		response, err := ann.client.Get(ann.site + "/contests/r/events?board=false&since=" + stamp)
		testenv.Check(t, err)
		lines := bufio.NewScanner(response.Body)
		for lines.Scan() && (!strings.HasPrefix(lines.Text(), "event: ") || lines.Text() == "event: ready") {
			continue
		}
		if got := lines.Text(); got != want {
			t.Errorf("got %q first, want %q", got, want)
		}
		response.Body.Close()
	}
}
