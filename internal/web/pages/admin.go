package pages

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"html/template"

	"quarry/internal/app"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func (s *Site) overview(v *visit) error {
	page := struct {
		app.Overview
		Errors app.Page[store.Submission]
	}{}
	var err, listErr error
	page.Overview, err = s.app.Overview(v.ctx, v.caller)
	page.Errors, listErr = s.judgeErrors(v, "")
	return s.showUnless(cmp.Or(err, listErr), v, "overview", v.locale.Say("page.overview"), page)
}

// judgeErrors lists the newest in a contest, or with "" on the whole site.
func (s *Site) judgeErrors(v *visit, contest string) (app.Page[store.Submission], error) {
	filter := app.SubmissionFilter{User: "*", Contest: contest, Verdict: string(result.JudgeError)}
	return s.app.Submissions(v.ctx, v.caller, filter, app.PageRequest{Limit: 10})
}

func (s *Site) auditLog(v *visit) error {
	page, err := s.app.AuditLog(v.ctx, v.caller, v.page())
	return s.showUnless(err, v, "audit", v.locale.Say("page.audit"), page)
}

type usersPage struct {
	app.Page[store.Account]
	RegistrationOpen bool
	// Reset is the user whose password has just become Password.
	Reset, Password string
}

func (s *Site) showUsers(v *visit, page usersPage, search string) error {
	var err, siteErr error
	page.Page, err = s.app.Accounts(v.ctx, v.caller, search, v.page())
	page.RegistrationOpen, siteErr = s.app.RegistrationOpen(v.ctx)
	return s.showUnless(cmp.Or(err, siteErr), v, "users", v.locale.Say("page.users"), page)
}

func (s *Site) users(v *visit) error { return s.showUsers(v, usersPage{}, v.Query("search")) }

func (s *Site) changeUser(v *visit) error {
	change, page := store.AccountChange{Disabled: v.choice("disabled")}, usersPage{Reset: v.PostForm("username")}
	if role := v.PostForm("role"); role != "" {
		change.Role = new(store.Role(role))
	}
	if v.PostForm("reset") != "" {
		page.Password = app.NewPassword()
		change.Password = &page.Password
	}
	account, err := s.app.ChangeAccount(v.ctx, v.caller, page.Reset, change)
	if err != nil || page.Password == "" {
		return v.then(v.back("/admin/users"), err)
	}
	return s.showUsers(v, page, account.Username)
}

func (s *Site) setRegistration(v *visit) error {
	return v.then("/admin/users", s.app.SetRegistrationOpen(v.ctx, v.caller, v.PostForm("open") == "true"))
}

type importPage struct {
	Contests []app.Contest
	// The rest is there once a file has been sent.
	Request   *app.ImportRequest
	Rows      []app.ImportRow
	Counts    map[string]int // by action
	Kept      string
	Passwords template.URL // they are not stored, so the page itself holds their file
}

func (s *Site) importForm(v *visit) error {
	contests, err := s.app.Contests(v.ctx, v.caller, app.PageRequest{})
	return s.showUnless(cmp.Or(v.caller.RequireAdmin(), err), v, "import", v.locale.Say("page.import"), importPage{Contests: contests.Items})
}

func (s *Site) importUsers(v *visit) error {
	rows, request, err := httpx.Import(v.Context, s.app, v.caller)
	if err != nil {
		return err
	}
	page := importPage{Request: &request, Rows: rows, Counts: map[string]int{}}
	for _, row := range rows {
		page.Counts[string(row.Action)]++
	}
	var csv bytes.Buffer
	if request.Apply {
		err = app.Passwords(rows).WriteCSV(&csv)
		page.Passwords = template.URL("data:text/csv;base64," + base64.StdEncoding.EncodeToString(csv.Bytes()))
	} else {
		page.Kept = base64.StdEncoding.EncodeToString(request.File)
	}
	return s.showUnless(err, v, "import", v.locale.Say("page.import"), page)
}

// Refusal words one in the reader's language.
func (v view) Refusal(e *app.Error) string { return e.In(v.Locale()) }
