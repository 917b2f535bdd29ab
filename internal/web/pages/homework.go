package pages

import (
	"fmt"
	"slices"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/web/httpx"
)

// classRow is a line of a form that gives an assignment to more classes, as it is typed. Its fields are named after
// its class, as in ends_at.cs2.
type classRow struct {
	Class     access.Class
	Ticked    bool
	StartsAt  string
	EndsAt    string
	LateUntil string
}

// otherClasses has a row for each of the newest classes that the visitor teaches, but for one. A row has what was
// typed into it, if the form was sent, and otherwise no times.
func (s *Server) otherClasses(v *visit, except string) ([]classRow, error) {
	taught, err := s.site.Classes.Taught(v.ctx, v.actor, contests.MaxRounds)
	if err != nil {
		return nil, err
	}
	var rows []classRow
	for _, class := range taught {
		if class.Slug == except {
			continue
		}
		rows = append(rows, classRow{
			Class:     class,
			Ticked:    slices.Contains(v.PostFormArray("also"), class.Slug),
			StartsAt:  v.PostForm("starts_at." + class.Slug),
			EndsAt:    v.PostForm("ends_at." + class.Slug),
			LateUntil: v.PostForm("late_until." + class.Slug),
		})
	}
	return rows, nil
}

// tickedClasses reads the rows that were ticked. A time that is left empty is as far from the one before it as in the
// usual times, and an empty start is theirs.
func (v *visit) tickedClasses(usual contests.Form) ([]contests.ClassTimes, error) {
	zone, err := httpx.ParseZone(v.PostForm("zone"))
	if err != nil {
		return nil, err
	}
	timeOr := func(field string, otherwise time.Time) (time.Time, error) {
		if v.PostForm(field) == "" {
			return otherwise, nil
		}
		err := setTime(&otherwise, v.PostForm(field), zone)
		return otherwise, err
	}
	var ticked []contests.ClassTimes
	for _, class := range v.PostFormArray("also") {
		times := contests.ClassTimes{Class: class}
		times.StartsAt, err = timeOr("starts_at."+class, usual.StartsAt)
		if err != nil {
			return nil, err
		}
		times.EndsAt, err = timeOr("ends_at."+class, times.StartsAt.Add(usual.EndsAt.Sub(usual.StartsAt)))
		if err != nil {
			return nil, err
		}
		var lateUntil time.Time
		if usual.LateUntil != nil {
			lateUntil = times.EndsAt.Add(usual.LateUntil.Sub(usual.EndsAt))
		}
		lateUntil, err = timeOr("late_until."+class, lateUntil)
		if err != nil {
			return nil, err
		}
		if !lateUntil.IsZero() {
			times.LateUntil = &lateUntil
		}
		ticked = append(ticked, times)
	}
	return ticked, nil
}

// homeworkForm suggests a week from now, with all the help that a learner can be given.
func (s *Server) homeworkForm(v *visit) error {
	const week = 7 * 24 * time.Hour
	class, err := s.visitClassAsTeacher(v)
	if err != nil {
		return err
	}
	earlier, err := s.site.Classes.Contests(v.ctx, class)
	if err != nil {
		return err
	}
	form := contests.NewForm()
	form.Class = class.Slug
	form.Board = form.UsualBoard()
	form.Slug = nextHomeworkSlug(class, earlier)
	form.Format = contest.Homework
	form.StartsAt = time.Now().UTC().Truncate(time.Hour)
	form.EndsAt = form.StartsAt.Add(week)
	form.FullFeedback = true
	form.Hints = true
	form.Upsolve = form.UsuallyUpsolves()
	return s.showContestForm(v, fieldsOf(form), nil)
}

func nextHomeworkSlug(class access.Class, earlier []access.Contest) string {
	for number := len(earlier) + 1; ; number++ {
		slug := fmt.Sprintf("%.56s-hw%d", class.Slug, number)
		if !slices.ContainsFunc(earlier, func(c access.Contest) bool { return c.Slug == slug }) {
			return slug
		}
	}
}

func (s *Server) setHomework(v *visit) error {
	class, err := s.visitClassAsTeacher(v)
	if err != nil {
		return err
	}
	fields := v.typedContestFields()
	form := contests.NewForm()
	form.Class = class.Slug
	if err := fields.fill(&form); err != nil {
		return s.showContestForm(v, fields, err)
	}
	others, err := v.tickedClasses(form)
	if err != nil {
		return s.showContestForm(v, fields, err)
	}
	if _, err := s.site.Contests.CreateForClasses(v.ctx, v.actor, form, others); err != nil {
		return s.showContestForm(v, fields, err)
	}
	v.confirm("homework.set", "N", 1+len(others))
	return v.redirect(classPath(class.Slug))
}

type assignPage struct {
	Rows []classRow
	Zone string
}

func (s *Server) assignForm(v *visit) error {
	c, err := s.site.Contests.GetToCopyOrDelete(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	v.contest = &c
	return s.showAssignForm(v, "UTC", nil)
}

func (s *Server) showAssignForm(v *visit, zone string, reason error) error {
	rows, err := s.otherClasses(v, v.contest.Class.Slug)
	if err != nil {
		return err
	}
	return s.showForm(v, reason, "assign", v.locale.Say("homework.assign"), assignPage{Rows: rows, Zone: zone})
}

func (s *Server) assign(v *visit) error {
	original, err := s.site.Contests.GetToCopyOrDelete(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	v.contest = &original
	ticked, err := v.tickedClasses(contests.FormOf(original))
	if err != nil {
		return s.showAssignForm(v, v.PostForm("zone"), err)
	}
	assigned, err := s.site.Contests.Assign(v.ctx, v.actor, original.Slug, ticked)
	if err != nil {
		return s.showAssignForm(v, v.PostForm("zone"), err)
	}
	v.confirm("homework.set", "N", len(assigned))
	return v.redirect(classPath(assigned[0].Class.Slug))
}
