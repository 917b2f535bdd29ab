package pages

import (
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/monitor"
	"quarry/internal/site/paging"
	"quarry/internal/site/password"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

type overviewPage struct {
	monitor.Overview
	Errors paging.Page[submissions.Submission]
}

func (s *Server) overview(v *visit) error {
	overview, err := s.site.Monitor.Overview(v.ctx, v.actor)
	if err != nil {
		return err
	}
	judgeErrors, err := s.judgeErrors(v, "")
	if err != nil {
		return err
	}
	return s.show(v, "overview", v.locale.Say("page.overview"), overviewPage{Overview: overview, Errors: judgeErrors})
}

// judgeErrors lists the newest in a contest, or with "" on the whole site.
func (s *Server) judgeErrors(v *visit, contestSlug string) (paging.Page[submissions.Submission], error) {
	filter := submissions.Filter{User: submissions.Everyone, Contest: contestSlug, Verdict: string(result.JudgeError)}
	return s.site.Submissions.List(v.ctx, v.actor, filter, paging.Request{Limit: 10})
}

func (s *Server) auditLog(v *visit) error {
	entries, err := s.site.Audit.List(v.ctx, v.actor, v.page())
	if err != nil {
		return err
	}
	return s.show(v, "audit", v.locale.Say("page.audit"), entries)
}

type usersPage struct {
	paging.Page[store.Account]
	RegistrationOpen bool
	passwordReset
}

// passwordReset is one that has just been made, or else empty.
type passwordReset struct {
	ResetUser string
	Password  string
}

func (s *Server) users(v *visit) error { return s.showUsers(v, v.Query("search"), passwordReset{}) }

func (s *Server) showUsers(v *visit, search string, reset passwordReset) error {
	found, err := s.site.Accounts.List(v.ctx, v.actor, search, v.page())
	if err != nil {
		return err
	}
	open, err := s.site.Accounts.RegistrationOpen(v.ctx)
	if err != nil {
		return err
	}
	page := usersPage{Page: found, RegistrationOpen: open, passwordReset: reset}
	return s.show(v, "users", v.locale.Say("page.users"), page)
}

func (s *Server) changeUser(v *visit) error {
	username := v.PostForm("username")
	change := accounts.Change{Disabled: v.formChoice("disabled")}
	if role := v.PostForm("role"); role != "" {
		change.Role = new(access.Role(role))
	}
	if v.PostForm("reset") != "" {
		change.Password = new(password.New())
	}
	account, err := s.site.Accounts.Change(v.ctx, v.actor, username, change)
	if err != nil {
		return err
	}
	if change.Password == nil {
		return v.redirect(v.returnPath("/admin/users"))
	}
	return s.showUsers(v, account.Username, passwordReset{ResetUser: username, Password: *change.Password})
}

func (s *Server) setRegistration(v *visit) error {
	if err := s.site.Accounts.SetRegistrationOpen(v.ctx, v.actor, v.PostForm("open") == "true"); err != nil {
		return err
	}
	return v.redirect("/admin/users")
}
