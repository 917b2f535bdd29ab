package pages

import (
	"crypto/rand"

	"quarry/internal/app"
	"quarry/internal/store"
)

// credentialsPage is the form for signing in, or for registering.
type credentialsPage struct {
	Action, Username, Next string
	Closed                 bool // to registration
}

func (s *Site) credentialsPage(v *visit, action string) (name, title string, page credentialsPage) {
	open, err := s.app.RegistrationOpen(v.ctx)
	return "credentials", v.locale.Say("page." + action), credentialsPage{action, v.PostForm("username"), v.next(), err == nil && !open}
}

func (s *Site) showCredentials(action string) handler {
	return func(v *visit) error {
		name, title, page := s.credentialsPage(v, action)
		return s.show(v, name, title, page)
	}
}

// enter starts a session, or shows the form again with the reason.
func (s *Site) enter(v *visit, action, secret string, err error) error {
	if err != nil {
		name, title, page := s.credentialsPage(v, action)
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

// showAccount takes the secret of a token that has just been issued, or why a form was refused.
func (s *Site) showAccount(v *visit, secret string, refusal error) error {
	tokens, err := s.app.APITokens(v.ctx, v.caller, v.page())
	page := struct {
		app.Page[store.Token]
		Secret string
	}{tokens, secret}
	if err == nil && refusal != nil {
		return s.refuse(v, refusal, "account", v.locale.Say("page.account"), page)
	}
	return s.showUnless(err, v, "account", v.locale.Say("page.account"), page)
}

func (s *Site) account(v *visit) error { return s.showAccount(v, "", nil) }

func (s *Site) changePassword(v *visit) error {
	if err := s.app.ChangePassword(v.ctx, v.caller, v.PostForm("old"), v.PostForm("password")); err != nil {
		return s.showAccount(v, "", err)
	}
	secret, _, err := s.app.IssueToken(v.ctx, v.caller.User, store.SessionToken)
	if err == nil {
		v.setSession(secret)
	}
	return v.then("/account?changed=1", err)
}

func (s *Site) issueToken(v *visit) error {
	if !v.caller.SignedIn() {
		return app.Refuse(app.Unauthenticated, "sign_in")
	}
	secret, _, err := s.app.IssueToken(v.ctx, v.caller.User, store.APIToken)
	if err != nil {
		return err
	}
	return s.showAccount(v, secret, nil)
}

func (s *Site) revokeToken(v *visit) error {
	if err := s.app.RevokeToken(v.ctx, v.caller, v.Param("id")); err != nil {
		return err
	}
	return v.goTo("/account")
}
