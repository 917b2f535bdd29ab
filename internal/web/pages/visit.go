package pages

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/i18n"
	"quarry/internal/site"
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// visit is one request for a page.
type visit struct {
	*gin.Context
	ctx     context.Context
	site    *site.Site
	actor   access.Actor
	locale  i18n.Locale
	session string
	contest *access.Contest // that the page is part of, and whose bar it has
	class   *access.Class   // likewise
	// here, unless it is "", stands for an address that cannot be opened twice.
	here string
	// waiting says that the page shows work in progress. Without scripts it then reloads itself.
	waiting bool
	// hasEditor lets the page's editor add style sheets of its own.
	hasEditor bool

	confirmations []string // of what its form has done
	drawnFormID   string   // of the forms on the page that it is answered with
	drawnPage     []byte
	seen          string // what its form for editing is drawn from
	keptSecrets   []store.Secret
}

type handler func(*visit) error

// newVisit returns a stranger's visit beside an error.
func (s *Server) newVisit(c *gin.Context) (*visit, error) {
	v := &visit{Context: c, ctx: c.Request.Context(), site: s.site}
	v.locale = i18n.Match(v.cookie(localeCookie), c.GetHeader("Accept-Language"))
	v.session = v.cookie(sessionCookie)
	actor, err := s.site.Accounts.Identify(v.ctx, store.SessionToken, v.session)
	if err != nil {
		return v, err
	}
	v.actor = actor
	v.ctx = secrets.WithCredential(v.ctx, v.session)
	return v, nil
}

func (s *Server) serve(handle handler) gin.HandlerFunc {
	return func(c *gin.Context) {
		v, err := s.newVisit(c)
		if err != nil {
			s.fail(v, err)
			return
		}
		httpx.MeterBody(c, s.site.Limiter, v.actor.ID)
		if err := handle(v); err != nil {
			s.fail(v, err)
		}
	}
}

// slug, id and versionNumber are from the path.
func (v *visit) slug() string { return v.Param("slug") }
func (v *visit) id() int64    { return httpx.ParseID(v.Param("id")) }

// versionNumber is -1, which no version has, for what is not a number of one.
func (v *visit) versionNumber() int {
	number, err := strconv.Atoi(v.Param("n"))
	if err != nil || number < 1 {
		return -1
	}
	return number
}

// fileName is the rest of a path that ends in *name.
func (v *visit) fileName() string { return strings.TrimPrefix(v.Param("name"), "/") }

func (v *visit) page() paging.Request { return paging.Request{Cursor: v.Query("cursor")} }

// formChoice is nil for a field that the form does not have.
func (v *visit) formChoice(name string) *bool { return httpx.ParseChoice(v.PostForm(name)) }

func (v *visit) redirect(path string) error {
	v.passConfirmationOn()
	v.Redirect(http.StatusSeeOther, path)
	return nil
}

// returnPath is the page that the request names to come back to, or else the usual one. It is never on
// another site.
func (v *visit) returnPath(usual string) string {
	// An upload's form is read as a stream, and so has only its address to name one in.
	next := cmp.Or(v.Request.FormValue("next"), v.Query("next"))
	parsed, err := url.Parse(next)
	if err != nil || parsed.Host != "" || next == "/" || !strings.HasPrefix(next, "/") {
		return usual
	}
	// Browsers take both of these for the start of another site's address.
	if strings.HasPrefix(next, "//") || strings.Contains(next, `\`) {
		return usual
	}
	return next
}

// Fail answers with the error page.
func (s *Server) Fail(c *gin.Context, err error) {
	v, _ := s.newVisit(c) // if that fails too, a stranger's page will do
	s.fail(v, err)
}

type errorPage struct {
	Kind   string // names the advice
	Retry  bool   // its address is worth opening again when the reader's rights change
	Source string // a program or a message that was typed into the form, and is handed back
}

func (s *Server) fail(v *visit, err error) {
	kind := httpx.Explain(err).Kind
	if kind == refusal.KindUnauthenticated && v.Request.Method == http.MethodGet {
		v.Redirect(http.StatusSeeOther, "/login?next="+url.QueryEscape(v.Request.URL.RequestURI()))
		return
	}
	if errors.Is(err, problems.ErrBeingBuilt) && v.Request.Method == http.MethodGet && s.showBeingBuilt(v) == nil {
		return
	}
	page := errorPage{Kind: adviceFor(kind), Retry: v.Request.Method == http.MethodGet}
	if v.Request.PostForm != nil {
		typed := v.Request.PostForm
		page.Source = cmp.Or(httpx.FormSource(v.Request), typed.Get("text"), typed.Get("input")+typed.Get("answer"))
	}
	if s.showRefused(v, err, "error", v.locale.Say("page.error"), page) != nil {
		v.String(http.StatusInternalServerError, v.locale.Say("error.internal"))
	}
}

func adviceFor(kind refusal.Kind) string {
	switch kind {
	case refusal.KindNotFound:
		return "missing"
	case refusal.KindUnauthenticated:
		return "sign_in"
	case refusal.KindUnavailable, refusal.KindInternal, refusal.KindTooMany:
		return "wait"
	default:
		return "back"
	}
}
