package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/store"
)

// Limits on a contest.
const (
	maxContestProblems = 200
	maxName            = 200
	maxWeight          = 1_000_000
	maxBase            = 1000
	maxQualify         = 1_000_000
	maxRounds          = 50
)

// ContestForm is all that an admin sets of a contest.
type ContestForm struct {
	Slug         string         `json:"slug"`
	Title        string         `json:"title"`
	Format       contest.Format `json:"format" enum:"hunt,icpc,ioi"`
	StartsAt     time.Time      `json:"starts_at"`
	EndsAt       time.Time      `json:"ends_at"`
	FreezeAt     *time.Time     `json:"freeze_at" required:"false"`
	Qualify      int            `json:"qualify" required:"false" doc:"How many ranks qualify."`
	Base         int            `json:"base" required:"false" doc:"In a hunt, points are weight × (base + stars)."`
	Entry        string         `json:"entry" required:"false" enum:"open,invitation"`
	Languages    []string       `json:"languages" required:"false" doc:"None means all."`
	TimeFactors  bool           `json:"time_factors" required:"false" doc:"Whether slow languages get the longer limits that a package gives them. Default true."`
	FullFeedback bool           `json:"full_feedback" required:"false" doc:"Whether entrants see each secret test's verdict, time and memory while it runs."`
	Excludes     []string       `json:"excludes" required:"false" doc:"Earlier rounds whose qualifiers take no qualifying place."`
	Admits       []string       `json:"admits" required:"false" doc:"Earlier rounds whose qualifiers alone may join."`
	Sectors      []SectorForm   `json:"sectors"`
}

// SectorForm is a group of problems that open together.
type SectorForm struct {
	Name     string        `json:"name" required:"false"`
	Problems []ProblemForm `json:"problems"`
}

// ProblemForm is a problem in a contest.
type ProblemForm struct {
	Slug   string `json:"slug"`
	Weight *int   `json:"weight,omitempty" doc:"By default the package's."`
}

// NewContestForm has the defaults.
func NewContestForm() ContestForm { return ContestForm{Entry: "open", TimeFactors: true} }

// Form is the contest's settings, without problems if the caller may not know them.
func (c Contest) Form() ContestForm {
	f := ContestForm{
		Slug: c.Slug, Title: c.Title, Format: c.Format, StartsAt: c.StartsAt.UTC(), EndsAt: c.EndsAt.UTC(), Qualify: c.Qualify, Base: c.Base,
		Entry: map[bool]string{true: "open", false: "invitation"}[c.Open], Languages: c.Languages, TimeFactors: c.TimeFactors,
		FullFeedback: c.FullFeedback, Excludes: c.Excludes, Admits: c.Admits, Sectors: []SectorForm{},
	}
	if c.FreezeAt != nil {
		f.FreezeAt = new(c.FreezeAt.UTC())
	}
	for i := 0; i < len(c.Problems) && c.ShowsProblems(); i++ {
		p := c.Problems[i]
		if p.Sector == len(f.Sectors) {
			f.Sectors = append(f.Sectors, SectorForm{Name: p.SectorName})
		}
		f.Sectors[p.Sector].Problems = append(f.Sectors[p.Sector].Problems, ProblemForm{p.Slug, p.GivenWeight})
	}
	return f
}

// SaveContest creates a contest if slug is "". edit changes the form, which starts as the defaults or
// as the contest is.
func (a *App) SaveContest(ctx context.Context, caller Caller, slug string, edit func(*ContestForm) error) (Contest, error) {
	var old *store.Contest
	form, err := NewContestForm(), caller.RequireAdmin()
	if slug != "" {
		var c Contest
		c, err = a.openContest(ctx, caller, slug)
		old, form = &c.Contest, c.Form()
	}
	if err == nil {
		err = edit(&form)
	}
	var settings store.ContestSettings
	if err == nil {
		settings, err = a.checkContest(ctx, caller, slug, form)
	}
	if err != nil {
		return Contest{}, err
	}
	settings.Demo = old != nil && old.Demo
	switch err = a.store.SaveContest(ctx, old, settings); {
	case errors.Is(err, store.ErrExists):
		return Contest{}, Refuse(Conflict, "slug_taken", "Slug", quote(form.Slug))
	case errors.Is(err, store.ErrChanged):
		return Contest{}, Refuse(Conflict, "changed")
	}
	detail, _ := json.Marshal(form) // checked above
	if err := a.audit(ctx, caller, err, "contest", form.Slug, string(detail)); err != nil {
		return Contest{}, err
	}
	return a.Contest(ctx, caller, form.Slug)
}

func checkRange(name string, value, most int) error {
	if value < 0 || value > most {
		return Refuse(Invalid, "bad_number", "Name", name, "Max", most)
	}
	return nil
}

// checkLine is for a name that is shown on one line.
func checkLine(field, text string) error {
	if len([]rune(text)) > maxName || text != textenc.Printable(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return Refuse(Invalid, "bad_text", "Name", field, "Max", maxName)
	}
	return nil
}

func (f *ContestForm) check() error {
	switch {
	case !slugPattern.MatchString(f.Slug):
		return Refuse(Invalid, "bad_slug")
	case strings.TrimSpace(f.Title) == "":
		return Refuse(Invalid, "missing_field", "Name", "title")
	case !slices.Contains([]contest.Format{contest.Hunt, contest.ICPC, contest.IOI}, f.Format):
		return Refuse(Invalid, "bad_choice", "Name", "format", "Choices", "hunt, icpc, ioi")
	case f.Entry != "open" && f.Entry != "invitation":
		return Refuse(Invalid, "bad_choice", "Name", "entry", "Choices", "open, invitation")
	case f.StartsAt.Year() < 1970 || f.EndsAt.Year() > 2200 || f.EndsAt.Sub(f.StartsAt) < time.Millisecond:
		return Refuse(Invalid, "bad_times")
	case f.FreezeAt != nil && (f.FreezeAt.Year() < 1970 || f.FreezeAt.Year() > 2200):
		return Refuse(Invalid, "bad_times")
	case f.Format != contest.Hunt && len(f.Sectors) > 1:
		return Refuse(Invalid, "one_sector")
	}
	return cmp.Or(checkLine("title", f.Title), checkRange("qualify", f.Qualify, maxQualify), checkRange("base", f.Base, maxBase),
		checkRange("excludes", len(f.Excludes), maxRounds), checkRange("admits", len(f.Admits), maxRounds), checkRange("languages", len(f.Languages), maxRounds))
}

func (a *App) checkContest(ctx context.Context, caller Caller, oldSlug string, f ContestForm) (store.ContestSettings, error) {
	s := store.ContestSettings{
		Slug: f.Slug, Title: strings.TrimSpace(f.Title), Format: f.Format, StartsAt: f.StartsAt, EndsAt: f.EndsAt, FreezeAt: f.FreezeAt, Qualify: f.Qualify, Base: f.Base,
		Open: f.Entry == "open", Languages: f.Languages, TimeFactors: f.TimeFactors, FullFeedback: f.FullFeedback, Excludes: f.Excludes, Admits: f.Admits,
	}
	languages, err := a.Languages(ctx)
	if err := cmp.Or(err, f.check()); err != nil {
		return s, err
	}
	for _, id := range f.Languages {
		if !slices.ContainsFunc(languages, func(l store.Language) bool { return l.ID == id }) {
			return s, Refuse(Invalid, "unknown_language", "Name", quote(id), "Known", languageIDs(languages))
		}
	}
	for _, round := range slices.Concat(f.Excludes, f.Admits) {
		if _, err := a.store.Contest(ctx, 0, textenc.Printable(round)); errors.Is(err, store.ErrNotFound) || round == f.Slug || round == oldSlug {
			return s, Refuse(Invalid, "no_contest", "Slug", quote(round))
		} else if err != nil {
			return s, err
		}
	}
	for i, sector := range f.Sectors {
		if len(sector.Problems) == 0 {
			return s, Refuse(Invalid, "empty_sector")
		}
		for _, given := range sector.Problems {
			p, err := a.store.Problem(ctx, caller.ID, textenc.Printable(given.Slug), 0)
			switch {
			case errors.Is(err, store.ErrNotFound) || err == nil && p.VersionID == 0:
				err = Refuse(Invalid, "unusable_problem", "Slug", quote(given.Slug))
			case slices.ContainsFunc(s.Problems, func(other store.ContestProblem) bool { return other.ID == p.ID }):
				err = Refuse(Invalid, "repeated_problem", "Slug", quote(given.Slug))
			}
			if err := cmp.Or(err, checkLine("name", sector.Name), checkRange("weight", *cmp.Or(given.Weight, new(0)), maxWeight),
				checkRange("problems", len(s.Problems)+1, maxContestProblems)); err != nil {
				return s, err
			}
			s.Problems = append(s.Problems, store.ContestProblem{ID: p.ID, Sector: i, SectorName: sector.Name, GivenWeight: given.Weight})
		}
	}
	return s, nil
}

// Warnings is what an admin should know of a contest's settings.
func (c Contest) Warnings() (warnings []*Error) {
	for _, p := range c.Problems {
		if c.admin && p.Public && !c.Ended() && !c.Demo {
			warnings = append(warnings, Refuse(Conflict, "public_problem", "Slug", p.Slug))
		}
	}
	if c.admin && c.FreezeAt != nil && (c.FreezeAt.Before(c.StartsAt) || c.FreezeAt.After(c.EndsAt)) {
		warnings = append(warnings, Refuse(Conflict, "odd_freeze"))
	}
	return warnings
}
