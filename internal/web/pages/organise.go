package pages

import (
	"strings"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
)

// newContestForm suggests a hunt of two hours, a day from now.
func newContestForm() contests.Form {
	form := contests.NewForm()
	form.Format = contest.Hunt
	form.Board = form.UsualBoard()
	form.StartsAt = time.Now().UTC().Truncate(time.Hour).Add(24 * time.Hour)
	form.EndsAt = form.StartsAt.Add(2 * time.Hour)
	return form
}

// contestForm is for a new contest if the path names none.
func (s *Server) contestForm(v *visit) error {
	numbered, err := s.visitContestForm(v)
	if err != nil {
		return err
	}
	fields := fieldsOf(newContestForm())
	if c := v.contest; c != nil {
		form := contests.FormOf(*c)
		v.showsForEditing(form)
		fields = fieldsOf(form)
	}
	fields.Numbered = numbered
	return s.showContestForm(v, fields, nil)
}

// visitContestForm refuses whoever may not see the form, and returns its Numbered.
func (s *Server) visitContestForm(v *visit) (numbered int, err error) {
	if v.slug() == "" {
		return 0, access.RequireOrganiser(v.actor)
	}
	c, err := s.site.Contests.GetAsOrganiser(v.ctx, v.actor, v.slug())
	if err != nil {
		return 0, err
	}
	v.contest = &c
	if c.Board == contest.Anyone && !c.Draft || c.IsForClass() {
		return 0, nil
	}
	return s.site.Contests.NumberedEntrants(v.ctx, c)
}

// showContestForm takes the reason why the form was refused, or nil.
func (s *Server) showContestForm(v *visit, fields contestFields, reason error) error {
	languages, err := s.site.Problems.Languages(v.ctx)
	if err != nil {
		return err
	}
	fields.Languages = languages
	fields.ForClass = v.class != nil || v.contest != nil && v.contest.IsForClass()
	title := v.locale.Say("page.new_contest")
	switch {
	case v.class != nil:
		title = v.locale.Say("homework.new")
		fields.Others, err = s.otherClasses(v, v.class.Slug)
		if err != nil {
			return err
		}
	case v.contest != nil && v.contest.Format.Traits().Deadline:
		title = v.locale.Say("homework.edit_title")
	case v.contest != nil:
		title = v.locale.Say("page.edit_contest")
	}
	return s.showForm(v, reason, "contest-form", title, fields)
}

func (s *Server) saveContest(v *visit) error {
	numbered, err := s.visitContestForm(v)
	if err != nil {
		return err
	}
	fields := v.typedContestFields()
	fields.Numbered = numbered
	var c access.Contest
	if v.slug() == "" {
		c, err = s.site.Contests.Create(v.ctx, v.actor, fields.fill)
	} else {
		c, err = s.site.Contests.Update(v.ctx, v.actor, v.slug(), keepingOthersChanges(v, fields.fill))
	}
	if err != nil {
		return s.showContestForm(v, fields, err)
	}
	if c.IsForClass() {
		v.confirm("form.saved")
		return v.redirect(classPath(c.Class.Slug))
	}
	v.confirm("manage.saved")
	return v.redirect(managePath(c.Slug))
}

func managePath(contestSlug string) string { return "/contests/" + contestSlug + "/manage" }

func (s *Server) copyForm(v *visit) error {
	c, err := s.site.Contests.GetToCopyOrDelete(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	v.contest = &c
	return s.show(v, "copy-contest", v.locale.Say("copy.title"), contests.CopyRequest{Title: c.Title})
}

// copyContest leads to the copy's form, since its times and problems are seldom to stay.
func (s *Server) copyContest(v *visit) error {
	original, err := s.site.Contests.GetToCopyOrDelete(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	request := contests.CopyRequest{
		Slug:     strings.TrimSpace(v.PostForm("slug")),
		Title:    v.PostForm("title"),
		Entrants: v.PostForm("entrants") != "",
	}
	c, err := s.site.Contests.Copy(v.ctx, v.actor, original.Slug, request)
	if err != nil {
		v.contest = &original
		return s.showRefused(v, err, "copy-contest", v.locale.Say("copy.title"), request)
	}
	v.confirm("copy.done")
	return v.redirect("/contests/" + c.Slug + "/edit")
}
