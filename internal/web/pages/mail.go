package pages

import (
	"net/url"
	"strings"
	"time"

	"quarry/internal/site/refusal"
	"quarry/internal/site/signin"
)

// These carry the token of a link in a mail to the page that uses it.
const (
	resetCookie   = "quarry_reset"
	confirmCookie = "quarry_confirm"

	// maxLinkToken is in bytes, and more than any has.
	maxLinkToken = 64
)

// SendsMail reports whether the site does.
func (v view) SendsMail() bool { return v.visit.site.Mail.Enabled() }

// followMailLink moves a link's token into a cookie. So no page has it in its address, from where it would reach
// a Referer, a "next" and a proxy's log. It changes nothing, since mail scanners follow links too.
func followMailLink(cookie, page string) handler {
	return func(v *visit) error {
		token := v.Query("token")
		v.setCookie(cookie, url.QueryEscape(token[:min(len(token), maxLinkToken)]), signin.LinkLifetime)
		v.Header("Cache-Control", "no-store")
		v.Header("Referrer-Policy", "no-referrer")
		return v.redirect(page)
	}
}

type forgotPage struct {
	Account string
}

func (s *Server) forgotForm(v *visit) error {
	return s.show(v, "forgot", v.locale.Say("recovery.title"), forgotPage{})
}

func (s *Server) refuseOnForgotForm(v *visit, reason error) error {
	return s.showRefused(v, reason, "forgot", v.locale.Say("recovery.title"), forgotPage{v.PostForm("account")})
}

func (s *Server) requestReset(v *visit) error {
	if err := s.site.Mail.RequestReset(v.ctx, v.PostForm("account"), v.locale); err != nil {
		return s.refuseOnForgotForm(v, err)
	}
	v.confirm("recovery.requested", "Minutes", int(signin.LinkLifetime.Minutes()))
	return v.redirect("/forgot")
}

type resetPage struct {
	Username string
	Token    string
}

func (s *Server) resetForm(v *visit) error { return s.showReset(v, v.cookie(resetCookie), nil) }

// showReset takes the reason why the form was refused, or nil.
func (s *Server) showReset(v *visit, token string, reason error) error {
	v.Header("Cache-Control", "no-store")
	username, err := s.site.Mail.AccountToReset(v.ctx, token)
	if refusal.Is(err, refusal.KindNotFound) {
		return s.refuseOnForgotForm(v, err)
	}
	if err != nil {
		return err
	}
	page := resetPage{Username: username, Token: token}
	if reason != nil {
		return s.showRefused(v, reason, "reset", v.locale.Say("recovery.choose"), page)
	}
	return s.show(v, "reset", v.locale.Say("recovery.choose"), page)
}

func (s *Server) resetPassword(v *visit) error {
	username, err := s.site.Mail.Reset(v.ctx, v.PostForm("token"), v.PostForm("password"))
	if err != nil {
		return s.showReset(v, v.PostForm("token"), err)
	}
	v.setCookie(resetCookie, "", -time.Second)
	v.confirm("recovery.done", "Name", username)
	return v.redirect("/login")
}

func (s *Server) changeAddress(v *visit) error {
	if v.PostForm("remove") != "" {
		return s.removeAddress(v)
	}
	address := strings.TrimSpace(v.PostForm("email"))
	if err := s.site.Mail.RequestAddress(v.ctx, v.actor, v.PostForm("password"), address, v.locale); err != nil {
		return s.showAccount(v, err)
	}
	v.confirm("address.sent", "Address", address)
	return v.redirect("/account")
}

func (s *Server) removeAddress(v *visit) error {
	if err := s.site.Mail.RemoveAddress(v.ctx, v.actor, v.PostForm("password")); err != nil {
		return s.showAccount(v, err)
	}
	v.confirm("address.removed")
	return v.redirect("/account")
}

type confirmAddressPage struct {
	Address string
	Token   string
}

func (s *Server) confirmAddressForm(v *visit) error {
	token := v.cookie(confirmCookie)
	address, err := s.site.Mail.AddressToConfirm(v.ctx, v.actor, token)
	if err != nil {
		return s.showAccount(v, err)
	}
	page := confirmAddressPage{Address: address, Token: token}
	return s.show(v, "confirm-address", v.locale.Say("address.confirm"), page)
}

func (s *Server) confirmAddress(v *visit) error {
	address, err := s.site.Mail.ConfirmAddress(v.ctx, v.actor, v.PostForm("token"))
	if err != nil {
		return s.showAccount(v, err)
	}
	v.setCookie(confirmCookie, "", -time.Second)
	v.confirm("address.confirmed", "Address", address)
	return v.redirect("/account")
}
