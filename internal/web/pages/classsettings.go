package pages

import (
	"cmp"
	"quarry/internal/site/contests"
	"quarry/internal/web/httpx"
	"strings"
	"time"
)

// classSettingsPage has the forms that rename a class and copy it.
type classSettingsPage struct {
	Title string
	Next  nextTermFields
	// FirstStart is that of its earliest contest, or zero if it has none.
	FirstStart time.Time
}

type nextTermFields struct {
	Slug     string
	Title    string
	StartsAt string
	Zone     string
}

func (s *Server) classSettings(v *visit) error {
	if _, err := s.visitClassAsTeacher(v); err != nil {
		return err
	}
	return s.showClassSettings(v, v.class.Title, nil, nil)
}

// showClassSettings takes what was typed into the form for the next term, or nil.
func (s *Server) showClassSettings(v *visit, title string, typed *nextTermFields, reason error) error {
	const halfYear = 26 * 7 * 24 * time.Hour
	assigned, err := s.site.Classes.Contests(v.ctx, *v.class)
	if err != nil {
		return err
	}
	page := classSettingsPage{Title: title, FirstStart: contests.FirstStart(assigned)}
	suggested := cmp.Or(page.FirstStart, time.Now().Truncate(time.Hour)).Add(halfYear)
	page.Next = nextTermFields{Title: v.class.Title, StartsAt: suggested.UTC().Format(formTime), Zone: "UTC"}
	if typed != nil {
		page.Next = *typed
	}
	return s.showForm(v, reason, "class-settings", v.locale.Say("classes.settings"), page)
}

func (s *Server) renameClass(v *visit) error {
	class, err := s.visitClassAsTeacher(v)
	if err != nil {
		return err
	}
	if _, err := s.site.Classes.Rename(v.ctx, v.actor, class.Slug, v.PostForm("title")); err != nil {
		return s.showClassSettings(v, v.PostForm("title"), nil, err)
	}
	v.confirm("form.saved")
	return v.redirect(classPath(class.Slug) + "/settings")
}

func (s *Server) copyClass(v *visit) error {
	class, err := s.visitClassAsTeacher(v)
	if err != nil {
		return err
	}
	typed := nextTermFields{
		Slug:     strings.TrimSpace(v.PostForm("slug")),
		Title:    v.PostForm("title"),
		StartsAt: v.PostForm("starts_at"),
		Zone:     v.PostForm("zone"),
	}
	next, err := typed.parse()
	if err != nil {
		return s.showClassSettings(v, class.Title, &typed, err)
	}
	made, err := s.site.Contests.CopyClass(v.ctx, v.actor, class.Slug, next)
	if err != nil {
		return s.showClassSettings(v, class.Title, &typed, err)
	}
	v.confirm("classes.copied")
	return v.redirect(classPath(made.Slug))
}

func (typed nextTermFields) parse() (contests.NextTerm, error) {
	zone, err := httpx.ParseZone(typed.Zone)
	if err != nil {
		return contests.NextTerm{}, err
	}
	var start time.Time
	if err := setTime(&start, typed.StartsAt, zone); err != nil {
		return contests.NextTerm{}, err
	}
	return contests.NextTerm{Slug: typed.Slug, Title: typed.Title, StartsAt: start.In(zone)}, nil
}
