package pages

import (
	"net/url"
	"slices"
	"strings"

	"quarry/internal/site/access"
	"quarry/internal/store"
)

// shownMembers bounds the page. A larger class is searched.
const shownMembers = 300

type membersPage struct {
	Members []store.ClassMember
	Unshown int // that match, and do not fit
	// What was typed, if adding someone was refused.
	Username string
	Role     access.ClassRole
}

// MayReset reports whether the reader may give a member a new password.
func (v view) MayReset(member store.ClassMember) bool {
	return member.ID != v.Actor().ID && access.MayResetPassword(v.Actor(), member.Facts())
}

// JoinLink leads a student to the form with a code in it.
func (v view) JoinLink(code string) string {
	return v.Origin() + "/classes/join?code=" + url.QueryEscape(code)
}

func (s *Server) members(v *visit) error {
	if _, err := s.visitClass(v); err != nil {
		return err
	}
	return s.showMembers(v, membersPage{}, nil)
}

func (s *Server) showMembers(v *visit, page membersPage, reason error) error {
	members, err := s.site.Classes.Members(v.ctx, *v.class)
	if err != nil {
		return err
	}
	search := strings.ToLower(strings.TrimSpace(v.Query("search")))
	members = slices.DeleteFunc(members, func(m store.ClassMember) bool {
		return !strings.Contains(strings.ToLower(m.Username+" "+m.Name+" "+m.StudentNumber), search)
	})
	page.Members = members[:min(len(members), shownMembers)]
	page.Unshown = len(members) - len(page.Members)
	if err := s.addKeptSecrets(v); err != nil {
		return err
	}
	return s.showForm(v, reason, "class-members", v.locale.Say("classes.members"), page)
}

// changeMember takes the form that adds someone, and those in the rows of the list.
func (s *Server) changeMember(v *visit) error {
	class, err := s.visitClassAsTeacher(v)
	if err != nil {
		return err
	}
	typed := membersPage{
		Username: strings.TrimSpace(v.PostForm("username")),
		Role:     access.ClassRole(v.PostForm("role")),
	}
	if v.PostForm("reset") != "" {
		return s.resetStudentsPassword(v, typed.Username)
	}
	isRemoval := v.PostForm("remove") != ""
	if isRemoval {
		err = s.site.Classes.RemoveMember(v.ctx, v.actor, class.Slug, typed.Username)
	} else {
		err = s.site.Classes.SetMember(v.ctx, v.actor, class.Slug, typed.Username, typed.Role)
	}
	if err != nil {
		return s.showMembers(v, typed, err)
	}
	if isRemoval {
		v.confirm("classes.removed", "Name", typed.Username)
	} else {
		v.confirm("users.role_set", "Name", typed.Username, "Role", v.locale.Say("class_role."+string(typed.Role)))
	}
	if access.UsernameKey(typed.Username) == access.UsernameKey(v.actor.Username) && !v.actor.IsAdmin() {
		return v.redirect("/classes") // They may no longer see its members.
	}
	return v.redirect(v.returnPath(classPath(class.Slug) + "/members"))
}

func (s *Server) resetStudentsPassword(v *visit, username string) error {
	account, err := s.site.Accounts.GetToResetPassword(v.ctx, v.actor, username)
	if err != nil {
		return s.showMembers(v, membersPage{}, err)
	}
	secret, err := s.site.Accounts.ResetPassword(v.ctx, v.actor, account)
	if err != nil {
		return s.showMembers(v, membersPage{}, err)
	}
	return s.redirectToSecret(v, secret)
}

func (s *Server) setJoining(v *visit) error {
	open := v.PostForm("open") == "true"
	class, err := s.site.Classes.SetJoining(v.ctx, v.actor, v.slug(), open)
	if err != nil {
		return err
	}
	if open {
		v.confirm("classes.code_made")
	} else {
		v.confirm("classes.code_removed")
	}
	return v.redirect(classPath(class.Slug) + "/members")
}
