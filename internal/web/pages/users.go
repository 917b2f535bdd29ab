package pages

import (
	"net/url"

	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const usersPath = "/admin/users"

type usersPage struct {
	paging.Page[store.Account]
	RegistrationOpen bool
	IsOnlyAdmin      bool // the reader is
}

func (s *Server) users(v *visit) error {
	found, err := s.site.Accounts.List(v.ctx, v.actor, v.Query("search"), v.page())
	if err != nil {
		return err
	}
	page := usersPage{Page: found}
	if page.RegistrationOpen, err = s.site.Accounts.RegistrationOpen(v.ctx); err != nil {
		return err
	}
	if page.IsOnlyAdmin, err = s.site.Accounts.IsOnlyAdmin(v.ctx, v.actor); err != nil {
		return err
	}
	if err := s.addKeptSecrets(v); err != nil {
		return err
	}
	return s.show(v, "users", v.locale.Say("page.users"), page)
}

// changeUser takes the forms in a row of the list.
func (s *Server) changeUser(v *visit) error {
	account, err := s.site.Accounts.Get(v.ctx, v.actor, v.PostForm("username"))
	if err != nil {
		return err
	}
	if v.PostForm("reset") != "" {
		secret, err := s.site.Accounts.ResetPassword(v.ctx, v.actor, account)
		if err != nil {
			return err
		}
		return s.redirectToSecret(v, secret)
	}
	change := accounts.Change{Disabled: v.formChoice("disabled")}
	if role := access.Role(v.PostForm("role")); role != "" {
		if seen := access.Role(v.PostForm("seen_role")); seen != "" && seen != account.Role && role != account.Role {
			return refusal.Conflict("role_changed", "Name", account.Username, "Role", v.roleName(account.Role))
		}
		change.Role = &role
	}
	if account, err = s.site.Accounts.Change(v.ctx, v.actor, account.Username, change); err != nil {
		return err
	}
	v.confirmAccountChange(account, change)
	if account.ID == v.actor.ID && (account.Disabled || !account.Actor().IsAdmin()) {
		return v.redirect("/")
	}
	return v.redirect(v.returnPath(usersPath))
}

func (v *visit) roleName(role access.Role) string { return v.locale.Say("role." + string(role)) }

func (v *visit) confirmAccountChange(account store.Account, change accounts.Change) {
	if change.Role != nil {
		v.confirm("users.role_set", "Name", account.Username, "Role", v.roleName(account.Role))
	}
	switch {
	case change.Disabled == nil:
	case account.Disabled:
		v.confirm("users.was_disabled", "Name", account.Username)
	default:
		v.confirm("users.was_enabled", "Name", account.Username)
	}
}

// person is what can be corrected of an account.
type person struct {
	Name          string `json:"name"`
	School        string `json:"school"`
	StudentNumber string `json:"student_number"`
	Email         string `json:"email"`
}

func personOf(account store.Account) person {
	return person{
		Name:          account.Name,
		School:        account.School,
		StudentNumber: account.StudentNumber,
		Email:         account.Email,
	}
}

type personPage struct {
	person
	Username string
	Link     *store.Identity
	Back     string
}

func (s *Server) showPerson(v *visit, account store.Account, p person, reason error) error {
	link, err := s.site.Provider.LinkOf(v.ctx, account)
	if err != nil {
		return err
	}
	page := personPage{
		person:   p,
		Username: account.Username,
		Link:     link,
		Back:     v.returnPath(usersPath + "?search=" + url.QueryEscape(account.Username)),
	}
	title := v.locale.Say("users.correct_title", "Name", account.Username)
	if reason != nil {
		return s.showRefused(v, reason, "person", title, page)
	}
	return s.show(v, "person", title, page)
}

func (s *Server) personForm(v *visit) error {
	account, err := s.site.Accounts.Get(v.ctx, v.actor, v.Param("username"))
	if err != nil {
		return err
	}
	v.showsForEditing(personOf(account))
	return s.showPerson(v, account, personOf(account), nil)
}

func (s *Server) savePerson(v *visit) error {
	account, err := s.site.Accounts.Get(v.ctx, v.actor, v.Param("username"))
	if err != nil {
		return err
	}
	typed := person{
		Name:          v.PostForm("name"),
		School:        v.PostForm("school"),
		StudentNumber: v.PostForm("student_number"),
		Email:         v.PostForm("email"),
	}
	fill := keepingOthersChanges(v, func(p *person) error {
		*p = typed
		return nil
	})
	corrected := personOf(account)
	if err := fill(&corrected); err != nil {
		return s.showPerson(v, account, typed, err)
	}
	change := accounts.Change{
		Name:          &corrected.Name,
		School:        &corrected.School,
		StudentNumber: &corrected.StudentNumber,
		Email:         &corrected.Email,
	}
	if _, err := s.site.Accounts.Change(v.ctx, v.actor, account.Username, change); err != nil {
		return s.showPerson(v, account, typed, err)
	}
	v.confirm("users.corrected", "Name", account.Username)
	return v.redirect(v.returnPath(usersPath))
}

func (s *Server) setRegistration(v *visit) error {
	open := v.PostForm("open") == "true"
	if err := s.site.Accounts.SetRegistrationOpen(v.ctx, v.actor, open); err != nil {
		return err
	}
	if open {
		v.confirm("users.opened")
	} else {
		v.confirm("users.closed")
	}
	return v.redirect(usersPath)
}
