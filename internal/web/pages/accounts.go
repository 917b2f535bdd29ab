package pages

import (
	"crypto/rand"

	"quarry/internal/app"
	"quarry/internal/store"
)

// credentialsPage is the form for signing in, or for registering.
type credentialsPage struct {
	Action, Username, Next string
}

func (v *visit) credentialsPage(action string) (name, title string, page credentialsPage) {
	return "credentials", v.locale.Say("page." + action), credentialsPage{action, v.PostForm("username"), v.next()}
}

func (s *Site) showCredentials(action string) handler {
	return func(v *visit) error {
		name, title, page := v.credentialsPage(action)
		return s.show(v, name, title, page)
	}
}

// enter starts a session, or shows the form again with the reason.
func (s *Site) enter(v *visit, action, secret string, err error) error {
	if err != nil {
		name, title, page := v.credentialsPage(action)
		return s.refuse(v, err, name, title, page)
	}
	v.setSession(secret)
	return v.goTo(v.next())
}

func (s *Site) login(v *visit) error {
	secret, _, err := s.app.SignIn(v.ctx, v.PostForm("username"), v.PostForm("password"), store.SessionToken)
	return s.enter(v, "login", secret, err)
}

func (s *Site) register(v *visit) error {
	var secret string
	user, err := s.app.Register(v.ctx, v.caller, v.PostForm("username"), v.PostForm("password"))
	if err == nil {
		secret, _, err = s.app.IssueToken(v.ctx, user, store.SessionToken)
	}
	return s.enter(v, "register", secret, err)
}

func (s *Site) logout(v *visit) error {
	if v.caller.SignedIn() {
		if err := s.app.RevokeToken(v.ctx, v.caller, app.CurrentToken); err != nil {
			return err
		}
	}
	v.setSession(rand.Text())
	return v.goTo("/")
}

func (s *Site) account(v *visit) error {
	tokens, err := s.app.APITokens(v.ctx, v.caller, v.page())
	return s.showUnless(err, v, "account", v.locale.Say("page.account"), tokens)
}

func (s *Site) revokeToken(v *visit) error {
	if err := s.app.RevokeToken(v.ctx, v.caller, v.Param("id")); err != nil {
		return err
	}
	return v.goTo("/account")
}
