package pages

import (
	"cmp"
	"crypto/rand"
	"net/url"
	"time"

	"quarry/internal/site/refusal"
	"quarry/internal/site/signin"
	"quarry/internal/web/httpx"
)

// afreshCookie marks a browser in which the provider may remember the wrong person: one who has signed out of the
// site, or who has no account on it.
const afreshCookie = "quarry_afresh"

// ProviderName is "" if the site has no provider.
func (v view) ProviderName() string { return v.visit.site.Provider.Name() }

// ProviderURL begins a sign-in that ends at a path.
func (v view) ProviderURL(next string) string {
	return v.visit.site.Provider.BeginURL() + "?next=" + url.QueryEscape(next)
}

func (v *visit) browser() signin.Browser {
	if v.session == "" {
		v.setSession(rand.Text())
	}
	return signin.Browser{Actor: v.actor, Session: v.session}
}

func (v *visit) distrustProviderSession() {
	if v.site.Provider.Name() != "" {
		v.setCookie(afreshCookie, "1", preferenceLifetime)
	}
}

// beginSignIn is reached by a link, since the content security policy lets no form lead to another site.
func (s *Server) beginSignIn(v *visit) error {
	httpx.EndTurn(v.Context)
	v.Header("Cache-Control", "no-store")
	next := v.returnPath("/")
	address, err := s.site.Provider.BeginSignIn(v.ctx, v.browser(), next, v.cookie(afreshCookie) != "")
	if err != nil {
		return s.showNotSignedIn(v, err, next)
	}
	return v.redirect(address)
}

func (s *Server) returnFromProvider(v *visit) error {
	httpx.EndTurn(v.Context)
	v.Header("Cache-Control", "no-store")
	v.Header("Referrer-Policy", "no-referrer")
	answer := signin.Answer{State: v.Query("state"), Code: v.Query("code"), Error: v.Query("error")}
	outcome, err := s.site.Provider.Finish(v.ctx, v.browser(), answer)
	switch {
	case outcome.Linking && err != nil:
		v.here = "/account"
		return s.showAccount(v, err)
	case outcome.Linking:
		v.confirm("provider.was_linked", "Provider", s.site.Provider.Name())
		return v.redirect("/account")
	case err != nil:
		if outcome.Next != "" && refusal.Is(err, refusal.KindForbidden) {
			v.distrustProviderSession()
		}
		return s.showNotSignedIn(v, err, cmp.Or(outcome.Next, "/"))
	default:
		v.setCookie(afreshCookie, "", -time.Second)
		v.setSession(outcome.Session)
		return v.redirect(outcome.Next)
	}
}

type notSignedInPage struct {
	Next string
}

func (s *Server) showNotSignedIn(v *visit, reason error, next string) error {
	if s.site.Provider.Name() == "" {
		return reason
	}
	v.here = "/login?next=" + url.QueryEscape(next)
	title := v.locale.Say("provider.sign_in", "Provider", s.site.Provider.Name())
	return s.showRefused(v, reason, "not-signed-in", title, notSignedInPage{Next: next})
}

type leavingPage struct {
	Address string
}

// beginLink answers with a page that moves on by itself. A browser holds a form's redirects to the policy's
// form-action, and nobody can list all the sites that a provider may pass someone on to.
func (s *Server) beginLink(v *visit) error {
	address, err := s.site.Provider.BeginLink(v.ctx, v.browser(), v.PostForm("password"))
	if err != nil {
		return s.showAccount(v, err)
	}
	title := v.locale.Say("provider.link", "Provider", s.site.Provider.Name())
	return s.show(v, "leaving", title, leavingPage{Address: address})
}

func (s *Server) unlinkOwn(v *visit) error {
	if err := s.site.Provider.UnlinkOwn(v.ctx, v.actor, v.PostForm("password")); err != nil {
		return s.showAccount(v, err)
	}
	v.confirm("provider.was_unlinked", "Name", v.actor.Username, "Provider", s.site.Provider.Name())
	return v.redirect("/account")
}

func (s *Server) unlinkUser(v *visit) error {
	if err := s.site.Provider.Unlink(v.ctx, v.actor, v.Param("username")); err != nil {
		return err
	}
	v.confirm("provider.was_unlinked", "Name", v.Param("username"), "Provider", s.site.Provider.Name())
	return v.redirect(v.returnPath(usersPath))
}
