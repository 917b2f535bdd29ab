package pages

import (
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"strings"
)

func classPath(slug string) string { return "/classes/" + slug }

// visitClass returns the class that the path names, and gives the page its bar.
func (s *Server) visitClass(v *visit) (access.Class, error) {
	class, err := s.site.Classes.Get(v.ctx, v.actor, v.slug())
	if err != nil {
		return access.Class{}, err
	}
	v.class = &class
	return class, nil
}

// visitClassAsTeacher is visitClass for a page that changes it.
func (s *Server) visitClassAsTeacher(v *visit) (access.Class, error) {
	class, err := s.visitClass(v)
	if err != nil {
		return access.Class{}, err
	}
	if err := class.CheckTeach(); err != nil {
		return access.Class{}, err
	}
	return class, nil
}

// classesPage has what was typed into its two forms, if one was refused.
type classesPage struct {
	paging.Page[access.Class]
	Slug  string
	Title string
	Code  string
}

func (s *Server) classes(v *visit) error { return s.showClasses(v, classesPage{}, nil) }

func (s *Server) showClasses(v *visit, page classesPage, reason error) (err error) {
	page.Page, err = s.site.Classes.List(v.ctx, v.actor, v.page())
	if err != nil {
		return err
	}
	return s.showForm(v, reason, "classes", v.locale.Say("page.classes"), page)
}

func (s *Server) createClass(v *visit) error {
	typed := classesPage{Slug: strings.TrimSpace(v.PostForm("slug")), Title: v.PostForm("title")}
	class, err := s.site.Classes.Create(v.ctx, v.actor, typed.Slug, typed.Title)
	if err != nil {
		return s.showClasses(v, typed, err)
	}
	v.confirm("classes.made")
	return v.redirect(classPath(class.Slug) + "/members")
}

// joinForm is where a teacher's link leads. Only its button joins, so that a link cannot enrol anyone unasked.
func (s *Server) joinForm(v *visit) error {
	if err := v.actor.RequireSignIn(); err != nil {
		return err
	}
	return s.show(v, "join-class", v.locale.Say("classes.join"), classesPage{Code: v.Query("code")})
}

func (s *Server) joinClass(v *visit) error {
	if err := v.actor.RequireSignIn(); err != nil {
		return err
	}
	code := v.PostForm("code")
	class, err := s.site.Classes.Join(v.ctx, v.actor, code)
	if err != nil {
		return s.showRefused(v, err, "join-class", v.locale.Say("classes.join"), classesPage{Code: code})
	}
	v.confirm("classes.joined", "Title", class.Title)
	return v.redirect(classPath(class.Slug))
}

func (s *Server) class(v *visit) error {
	class, err := s.visitClass(v)
	if err != nil {
		return err
	}
	contests, err := s.site.Classes.Contests(v.ctx, class)
	if err != nil {
		return err
	}
	assignments, err := s.site.Classes.WithProgress(v.ctx, v.actor, contests)
	if err != nil {
		return err
	}
	return s.show(v, "class", class.Title, assignments)
}
