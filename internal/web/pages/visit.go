package pages

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

const (
	// sessionCookie is a session token, or for a stranger a random value that only keys the forms.
	sessionCookie = "quarry_session"
	localeCookie  = "quarry_locale"
	themeCookie   = "quarry_theme"
	csrfField     = "csrf"
)

// visit is one request for a page.
type visit struct {
	*gin.Context
	ctx     context.Context
	caller  app.Caller
	locale  i18n.Locale
	session string
	contest *app.Contest // that the page is part of
	// waiting says that the page shows work in progress. Without scripts it then reloads itself.
	waiting bool
	// styled says that the page has an editor, which adds style sheets of its own.
	styled bool
}

type handler func(*visit) error

func (s *Site) newVisit(c *gin.Context) (v *visit, err error) {
	v = &visit{Context: c, ctx: c.Request.Context()}
	chosen, _ := c.Cookie(localeCookie)
	v.locale = i18n.Match(chosen, c.GetHeader("Accept-Language"))
	v.session, _ = c.Cookie(sessionCookie)
	v.caller, err = s.app.Identify(v.ctx, store.SessionToken, v.session)
	return v, err
}

// serve identifies the visitor, and handles the request unless check, which may be nil, refuses it.
func (s *Site) serve(handle, check handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		v, err := s.newVisit(c)
		if err == nil && check != nil {
			err = check(v)
		}
		if err == nil {
			err = handle(v)
		}
		if err != nil {
			s.fail(v, err)
		}
	}
}

var errStaleForm = app.Refuse(app.Forbidden, "stale_form")

// checkForm lets no form through that one of our pages did not give the visitor.
func (v *visit) checkForm() error {
	if err := httpx.ParseForm(v.Request); err != nil {
		return err
	}
	return v.checkToken(v.PostForm(csrfField))
}

func (v *visit) checkToken(token string) error {
	if v.session == "" || !hmac.Equal([]byte(token), []byte(v.formToken())) {
		return errStaleForm
	}
	return nil
}

// formToken can be known only to whoever can read the session cookie or a page made for it.
func (v *visit) formToken() string {
	if v.session == "" {
		v.setSession(rand.Text())
	}
	sum := sha256.Sum256([]byte("form " + v.session))
	return hex.EncodeToString(sum[:16])
}

func (v *visit) setSession(secret string) {
	v.session = secret
	v.setCookie(sessionCookie, secret, app.SessionLifetime)
}

func (v *visit) setCookie(name, value string, lifetime time.Duration) {
	http.SetCookie(v.Writer, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: v.secure(),
	})
}

func (v *visit) secure() bool {
	return v.Request.TLS != nil || v.GetHeader("X-Forwarded-Proto") == "https"
}

func (v *visit) goTo(path string) error {
	v.Redirect(http.StatusSeeOther, path)
	return nil
}

// then goes to a path, unless what was to be done first has failed.
func (v *visit) then(path string, err error) error {
	if err != nil {
		return err
	}
	return v.goTo(path)
}

// back is the page that a form names, or else the usual one.
func (v *visit) back(usual string) string {
	if next := v.next(); next != "/" {
		return next
	}
	return usual
}

// next is where to return to, and never another site.
func (v *visit) next() string {
	next := v.Request.FormValue("next")
	if u, err := url.Parse(next); err != nil || u.Host != "" || !strings.HasPrefix(next, "/") ||
		strings.HasPrefix(next, "//") || strings.Contains(next, `\`) {
		return "/"
	}
	return next
}

func (v *visit) page() app.PageRequest { return app.PageRequest{Cursor: v.Query("cursor")} }

// Fail answers with the error page.
func (s *Site) Fail(c *gin.Context, err error) {
	v, _ := s.newVisit(c) // if that fails too, a stranger's page will do
	s.fail(v, err)
}

func (s *Site) fail(v *visit, err error) {
	if app.Explain(err).Kind == app.Unauthenticated && v.Request.Method == http.MethodGet {
		v.Redirect(http.StatusSeeOther, "/login?next="+url.QueryEscape(v.Request.URL.RequestURI()))
		return
	}
	// Whatever went wrong, a program or a message that was typed into a form is handed back.
	page := struct {
		Source string
		Kind   string // names the advice
	}{Kind: map[app.Kind]string{app.NotFound: "missing", app.Unauthenticated: "sign_in", app.Unavailable: "wait", app.Internal: "wait", app.TooMany: "wait"}[app.Explain(err).Kind]}
	if v.Request.PostForm != nil {
		page.Source = httpx.FormSource(v.Request) + v.Request.PostForm.Get("text")
	}
	if s.refuse(v, err, "error", v.locale.Say("page.error"), page) != nil {
		v.String(http.StatusInternalServerError, v.locale.Say("error.internal"))
	}
}

func (s *Site) setLocale(v *visit) error {
	v.setCookie(localeCookie, string(i18n.Match(v.Param("tag"))), 365*24*time.Hour)
	return v.goTo(v.next())
}

func (s *Site) setTheme(v *visit) error {
	v.setCookie(themeCookie, theme(v.Param("name")), 365*24*time.Hour)
	return v.goTo(v.next())
}

// theme is light, dark or system.
func theme(name string) string {
	if name == "light" || name == "dark" {
		return name
	}
	return "system"
}
