package pages

import (
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/contests"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

// newContestForm suggests a hunt of two hours, a day from now.
func newContestForm() contests.Form {
	form := contests.NewForm()
	form.Format = contest.Hunt
	form.StartsAt = time.Now().UTC().Truncate(time.Hour).Add(24 * time.Hour)
	form.EndsAt = form.StartsAt.Add(2 * time.Hour)
	return form
}

// contestForm is for a new contest if the path names none.
func (s *Server) contestForm(v *visit) error {
	form := newContestForm()
	if v.slug() != "" {
		c, err := s.visitContest(v)
		if err != nil {
			return err
		}
		form = contests.FormOf(c)
		v.showsForEditing(form)
	}
	if err := access.RequireOrganiser(v.actor); err != nil {
		return err
	}
	return s.showContestForm(v, fieldsOf(form), nil)
}

// showContestForm takes the reason why the form was refused, or nil.
func (s *Server) showContestForm(v *visit, fields contestFields, reason error) error {
	languages, err := s.site.Problems.Languages(v.ctx)
	if err != nil {
		return err
	}
	fields.Languages = languages
	title := v.locale.Say("page.new_contest")
	if v.slug() != "" {
		title = v.locale.Say("page.edit_contest")
	}
	if reason != nil {
		return s.showRefused(v, reason, "contest-form", title, fields)
	}
	return s.show(v, "contest-form", title, fields)
}

func (s *Server) saveContest(v *visit) error {
	// This keeps anyone else from being shown the form again.
	if err := access.RequireOrganiser(v.actor); err != nil {
		return err
	}
	fields := contestFields{Text: map[string]string{}, Ticked: v.PostFormArray("languages")}
	for name := range v.Request.PostForm {
		fields.Text[name] = v.PostForm(name)
	}
	var c access.Contest
	var err error
	if v.slug() == "" {
		c, err = s.site.Contests.Create(v.ctx, v.actor, fields.fill)
	} else {
		c, err = s.site.Contests.Update(v.ctx, v.actor, v.slug(), keepingOthersChanges(v, fields.fill))
	}
	if err != nil {
		return s.showContestForm(v, fields, err)
	}
	return v.redirect(managePath(c.Slug))
}

func managePath(contestSlug string) string { return "/contests/" + contestSlug + "/manage" }

type manageContestPage struct {
	paging.Page[contest.Participant]
	boards.Statistics
	Errors paging.Page[submissions.Submission]
}

func (s *Server) manageContest(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	participants, err := s.site.Contests.Participants(v.ctx, v.actor, c.Slug, v.Query("search"), v.page())
	if err != nil {
		return err
	}
	statistics, err := s.site.Boards.Statistics(v.ctx, c)
	if err != nil {
		return err
	}
	judgeErrors, err := s.judgeErrors(v, c.Slug)
	if err != nil {
		return err
	}
	page := manageContestPage{Page: participants, Statistics: statistics, Errors: judgeErrors}
	return s.show(v, "manage-contest", v.locale.Say("page.manage"), page)
}

func (s *Server) actOnContest(v *visit) error {
	for _, action := range s.site.Contests.Actions() {
		if action.Name != v.PostForm("do") {
			continue
		}
		if err := action.Do(v.ctx, v.actor, v.slug()); err != nil {
			return err
		}
		return v.redirect(v.returnPath(managePath(v.slug())))
	}
	return refusal.NotFound("no_page")
}

func (s *Server) setParticipant(v *visit) error {
	change := store.ParticipantChange{Official: v.formChoice("official"), Disqualified: v.formChoice("disqualified")}
	if err := s.site.Contests.SetParticipant(v.ctx, v.actor, v.slug(), v.PostForm("username"), change); err != nil {
		return err
	}
	return v.redirect(v.returnPath(managePath(v.slug())) + "#entrants")
}
