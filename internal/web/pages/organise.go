package pages

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a form names its author's zone, which the host need not know

	"quarry/internal/app"
	"quarry/internal/contest"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

const formTime = "2006-01-02T15:04:05"

// contestFields is the contest form as it is typed, so that a refused one comes back as it was.
type contestFields struct {
	Text      map[string]string
	Languages []store.Language
	Allowed   []string
}

// Allows reports whether a language is ticked.
func (fields contestFields) Allows(id string) bool { return slices.Contains(fields.Allowed, id) }

func tick(on bool) string { return map[bool]string{true: "on"}[on] }

func fieldsOf(f app.ContestForm) contestFields {
	var sectors strings.Builder
	for _, sector := range f.Sectors {
		if len(f.Sectors) > 1 || sector.Name != "" {
			fmt.Fprintln(&sectors, "#", sector.Name)
		}
		for _, p := range sector.Problems {
			if sectors.WriteString(p.Slug); p.Weight != nil {
				fmt.Fprint(&sectors, " ", *p.Weight)
			}
			sectors.WriteString("\n")
		}
	}
	text := map[string]string{
		"slug": f.Slug, "title": f.Title, "format": string(f.Format), "zone": "UTC", "starts_at": f.StartsAt.Format(formTime), "ends_at": f.EndsAt.Format(formTime),
		"qualify": strconv.Itoa(f.Qualify), "base": strconv.Itoa(f.Base), "entry": f.Entry, "time_factors": tick(f.TimeFactors), "full_feedback": tick(f.FullFeedback),
		"excludes": strings.Join(f.Excludes, " "), "admits": strings.Join(f.Admits, " "), "sectors": sectors.String(),
	}
	if f.FreezeAt != nil {
		text["freeze_at"] = f.FreezeAt.Format(formTime)
	}
	return contestFields{Text: text, Allowed: f.Languages}
}

func (fields contestFields) fill(f *app.ContestForm) (err error) {
	t := fields.Text
	zone, zoneErr := time.LoadLocation(t["zone"])
	if zoneErr != nil {
		return app.Refuse(app.Invalid, "bad_choice", "Name", "zone", "Choices", "UTC, Asia/Shanghai, …")
	}
	moment := func(name string, old time.Time) time.Time {
		at, parseErr := time.ParseInLocation(formTime, (t[name] + ":00")[:min(len(t[name])+3, len(formTime))], zone)
		if parseErr != nil {
			err = app.Refuse(app.Invalid, "bad_times")
		} else if at.Equal(old.Truncate(time.Second)) {
			return old // which a program may have set more finely
		}
		return at
	}
	number := func(name, text string) int {
		n, parseErr := strconv.Atoi(cmp.Or(strings.TrimSpace(text), "0"))
		if parseErr != nil {
			err = app.Refuse(app.Invalid, "not_a_number", "Name", name)
		}
		return n
	}
	old := *f
	*f = app.ContestForm{
		Slug: strings.TrimSpace(t["slug"]), Title: t["title"], Format: contest.Format(t["format"]), StartsAt: moment("starts_at", old.StartsAt), EndsAt: moment("ends_at", old.EndsAt),
		Qualify: number("qualify", t["qualify"]), Base: number("base", t["base"]), Entry: t["entry"], Languages: fields.Allowed,
		TimeFactors: t["time_factors"] != "", FullFeedback: t["full_feedback"] != "", Excludes: strings.Fields(t["excludes"]), Admits: strings.Fields(t["admits"]),
	}
	if t["freeze_at"] != "" {
		f.FreezeAt = new(moment("freeze_at", *cmp.Or(old.FreezeAt, new(time.Time))))
	}
	for line := range strings.Lines(t["sectors"]) {
		slug, weight, weighted := strings.Cut(strings.TrimSpace(line), " ")
		if name, isSector := strings.CutPrefix(strings.TrimSpace(line), "#"); isSector {
			f.Sectors = append(f.Sectors, app.SectorForm{Name: strings.TrimSpace(name)})
		} else if slug != "" {
			p := app.ProblemForm{Slug: slug}
			if weighted {
				p.Weight = new(number(slug, weight))
			}
			if f.Sectors == nil {
				f.Sectors = []app.SectorForm{{}}
			}
			f.Sectors[len(f.Sectors)-1].Problems = append(f.Sectors[len(f.Sectors)-1].Problems, p)
		}
	}
	return err
}

func (s *Site) showContestForm(v *visit, fields contestFields, refusal error) (err error) {
	if fields.Languages, err = s.app.Languages(v.ctx); err != nil {
		return err
	}
	title := v.locale.Say("page.new_contest")
	if v.Param("slug") != "" {
		title = v.locale.Say("page.edit_contest")
	}
	if refusal != nil {
		return s.refuse(v, refusal, "contest-form", title, fields)
	}
	return s.show(v, "contest-form", title, fields)
}

func (s *Site) contestForm(v *visit) error {
	form := app.NewContestForm()
	form.Format, form.StartsAt = contest.Hunt, time.Now().UTC().Truncate(time.Hour).Add(24*time.Hour)
	if form.EndsAt = form.StartsAt.Add(2 * time.Hour); v.Param("slug") != "" {
		c, err := s.inContest(v)
		if form = c.Form(); err != nil {
			return err
		}
	}
	if err := v.caller.RequireAdmin(); err != nil {
		return err
	}
	return s.showContestForm(v, fieldsOf(form), nil)
}

func (s *Site) saveContest(v *visit) error {
	fields := contestFields{Text: map[string]string{}, Allowed: v.PostFormArray("languages")}
	for name := range v.Request.PostForm {
		fields.Text[name] = v.PostForm(name)
	}
	c, err := s.app.SaveContest(v.ctx, v.caller, v.Param("slug"), fields.fill)
	if err != nil && v.caller.IsAdmin() {
		return s.showContestForm(v, fields, err)
	}
	return v.then("/contests/"+c.Slug+"/manage", err)
}

func (s *Site) manageContest(v *visit) error {
	page := struct {
		app.Page[store.Entrant]
		app.Statistics
		Errors app.Page[store.Submission]
	}{}
	var errs [4]error
	_, errs[0] = s.inContest(v)
	page.Page, errs[1] = s.app.Entrants(v.ctx, v.caller, v.Param("slug"), v.Query("search"), v.page())
	page.Statistics, errs[2] = s.app.Statistics(v.ctx, v.caller, v.Param("slug"))
	page.Errors, errs[3] = s.judgeErrors(v, v.Param("slug"))
	return s.showUnless(cmp.Or(errs[:]...), v, "manage-contest", v.locale.Say("page.manage"), page)
}

func (s *Site) actOnContest(v *visit) error {
	do := map[string]func(context.Context, app.Caller, string) error{
		"unfreeze": s.app.Unfreeze, "finalise": s.app.Finalise, "reopen": s.app.Reopen, "release": s.app.Release,
	}[v.PostForm("do")]
	if do == nil {
		return app.Refuse(app.NotFound, "no_page")
	}
	return v.then(v.back("/contests/"+v.Param("slug")+"/manage"), do(v.ctx, v.caller, v.Param("slug")))
}

// choice is nil for a field that the form does not have.
func (v *visit) choice(name string) *bool { return httpx.Choice(v.PostForm(name)) }

func (s *Site) setEntry(v *visit) error {
	return v.then(v.back("/contests/"+v.Param("slug")+"/manage")+"#entrants",
		s.app.SetEntry(v.ctx, v.caller, v.Param("slug"), v.PostForm("username"), v.choice("official"), v.choice("disqualified")))
}
