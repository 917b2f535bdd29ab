package pages

import (
	"net/url"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/site/access"
	"quarry/internal/site/grades"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
)

// studentsPerPage is more than other lists have, so that a usual class fits one page.
const studentsPerPage = 100

func gradesPath(classSlug string) string { return classPath(classSlug) + "/grades" }

type gradebookPage struct {
	grades.Book
	LooseEnds []grades.LooseEnds
}

// gradebook shows staff the whole class, and a student their own marks.
func (s *Server) gradebook(v *visit) error {
	class, err := s.visitClass(v)
	if err != nil {
		return err
	}
	if !class.IsStaff() {
		return s.showMarks(v, class, v.actor.Username, nil)
	}
	request := v.page()
	request.Limit = studentsPerPage
	filter := grades.Filter{Contest: v.Query("contest"), Search: v.Query("search")}
	book, err := s.site.Grades.Book(v.ctx, class, filter, request)
	if err != nil {
		return err
	}
	looseEnds, err := s.site.Grades.LooseEnds(v.ctx, class, book.Heading)
	if err != nil {
		return err
	}
	title := v.locale.Say("classes.grades")
	if book.ByProblem {
		title = v.locale.Say("grades.title_of", "Name", book.Assignments[0].Title)
	}
	return s.show(v, "gradebook", title, gradebookPage{Book: book, LooseEnds: looseEnds})
}

func (s *Server) exportGrades(extension string) handler {
	return func(v *visit) error {
		class, err := s.visitClass(v)
		if err != nil {
			return err
		}
		file, err := s.site.Grades.Export(v.ctx, class, v.Query("contest"), extension, v.locale)
		if err != nil {
			return err
		}
		return httpx.Send(v.Context, file, httpx.Save)
	}
}

type marksPage struct {
	grades.Record
	// Typed is the form that has been refused.
	Typed overrideForm
}

type overrideForm struct {
	Contest string
	Problem string
	Points  string
	Reason  string
	// Replaces is the ID of the override that its sender has seen.
	Replaces string
}

func (s *Server) studentMarks(v *visit) error {
	class, err := s.visitClass(v)
	if err != nil {
		return err
	}
	return s.showMarks(v, class, v.Param("username"), nil)
}

// showMarks takes the reason why its form was refused, or nil. That form comes back as it was typed.
func (s *Server) showMarks(v *visit, class access.Class, username string, refused error) error {
	record, err := s.site.Grades.Record(v.ctx, class, username, v.Query("contest"))
	if err != nil {
		return err
	}
	title := v.locale.Say("grades.yours")
	if class.IsStaff() {
		title = v.locale.Say("grades.title_of", "Name", nameOf(record.Student))
	}
	if refused == nil {
		return s.show(v, "marks", title, marksPage{Record: record})
	}
	typed := typedOverride(v)
	if refusal.Is(refused, refusal.KindConflict) { // Its sender has now been told of the override that stands.
		typed.Replaces = ""
	}
	return s.showRefused(v, refused, "marks", title, marksPage{Record: record, Typed: typed})
}

func typedOverride(v *visit) overrideForm {
	return overrideForm{
		Contest: v.PostForm("contest"),
		Problem: v.PostForm("problem"),
		Points:  v.PostForm("points"),
		Reason:  v.PostForm("text"),

		Replaces: v.PostForm("replaces"),
	}
}

func (s *Server) overrideMark(v *visit) error {
	class, err := s.visitClass(v)
	if err != nil {
		return err
	}
	username := v.Param("username")
	err = s.changeOverride(v, class, username)
	if refusal.Is(err, refusal.KindInvalid) || refusal.Is(err, refusal.KindConflict) {
		return s.showMarks(v, class, username, err)
	}
	if err != nil {
		return err
	}
	path := gradesPath(class.Slug) + "/" + url.PathEscape(username)
	if only := v.Query("contest"); only != "" {
		path += "?contest=" + url.QueryEscape(only)
	}
	return v.redirect(path)
}

func (s *Server) changeOverride(v *visit, class access.Class, username string) error {
	if err := class.CheckStaff(); err != nil {
		return err
	}
	form := typedOverride(v)
	target := grades.Target{
		Username: username,
		Contest:  form.Contest,
		Problem:  form.Problem,
		Replaces: new(httpx.ParseID(form.Replaces)),
	}
	if v.PostForm("remove") != "" {
		if err := s.site.Grades.RemoveOverride(v.ctx, class, target); err != nil {
			return err
		}
		v.confirm("grades.override_removed", "Contest", form.Contest, "Problem", form.Problem)
		return nil
	}
	// A Chinese keyboard may give full-width digits.
	points, err := unit.ParseScore(strings.TrimSpace(textenc.NormalTyped(form.Points)))
	if err != nil {
		return refusal.Invalid("bad_points")
	}
	if err := s.site.Grades.Override(v.ctx, class, target, points, form.Reason); err != nil {
		return err
	}
	v.confirm("grades.overridden", "Contest", form.Contest, "Problem", form.Problem, "Points", points.String())
	return nil
}
