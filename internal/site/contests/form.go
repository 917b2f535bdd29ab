package contests

import (
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
)

// Limits on a contest.
const (
	// MaxProblems bounds its problems.
	MaxProblems  = 200
	maxWeight    = 1_000_000
	maxBase      = 1000
	maxQualify   = 1_000_000
	maxLanguages = 50
	maxPenalty   = 1000
	// MaxMinutes is a year. It bounds a personal window, and extra time.
	MaxMinutes = 365 * 24 * 60
	// MaxRounds bounds every list of contests that a request may have.
	MaxRounds = 50
)

// The values of a form's Entry.
const (
	OpenEntry       = "open"
	InvitationEntry = "invitation"
)

// Form is a contest's settings as an organiser gives them. The audit log keeps it as JSON.
type Form struct {
	Slug         string         `json:"slug"`
	Title        string         `json:"title"`
	Format       contest.Format `json:"format"`
	StartsAt     time.Time      `json:"starts_at"`
	EndsAt       time.Time      `json:"ends_at"`
	FreezeAt     *time.Time     `json:"freeze_at"`
	Draft        bool           `json:"draft"`
	Qualify      int            `json:"qualify"`
	Base         int            `json:"base"`
	Entry        string         `json:"entry"`
	Languages    []string       `json:"languages"`
	TimeFactors  bool           `json:"time_factors"`
	TestsInOrder bool           `json:"tests_in_order"`
	FullFeedback bool           `json:"full_feedback"`
	Hints        bool           `json:"hints"`
	Printing     bool           `json:"printing"`
	Excludes     []string       `json:"excludes"`
	Admits       []string       `json:"admits"`
	Sectors      []SectorForm   `json:"sectors"`

	PenaltyMinutes int             `json:"penalty_minutes"`
	Board          contest.Readers `json:"board"`
	WindowMinutes  int             `json:"window_minutes"`
	Upsolve        bool            `json:"upsolve"`
	Medals         MedalsForm      `json:"medals"`

	Class      string     `json:"class"` // its slug, or ""
	LateUntil  *time.Time `json:"late_until"`
	LateShare  unit.Score `json:"late_share"`
	StarsCount bool       `json:"stars_count"`
}

// MedalsForm says how many ranks win each medal.
type MedalsForm struct {
	Gold   int `json:"gold"`
	Silver int `json:"silver"`
	Bronze int `json:"bronze"`
}

// SectorForm is a group of problems that open together.
type SectorForm struct {
	Name     string        `json:"name"`
	Problems []ProblemForm `json:"problems"`
}

// ProblemForm is a problem in a contest.
type ProblemForm struct {
	Slug   string `json:"slug"`
	Weight *int   `json:"weight,omitempty"` // nil for the package's
	Colour string `json:"colour,omitempty"`
}

// NewForm has the defaults, but for UsualBoard and UsuallyUpsolves, which depend on whether it is for a class.
func NewForm() Form {
	return Form{
		Entry:          OpenEntry,
		TimeFactors:    true,
		PenaltyMinutes: contest.UsualPenaltyMinutes,
		LateShare:      contest.UsualLateShare,
	}
}

// UsualBoard says who reads the board, unless an organiser has chosen.
func (f Form) UsualBoard() contest.Readers {
	if f.Class != "" {
		return contest.StaffOnly
	}
	return contest.Anyone
}

// UsuallyUpsolves says whether it stays open for practice, unless an organiser has chosen. A class's homework does,
// since that makes nothing public.
func (f Form) UsuallyUpsolves() bool { return f.Class != "" && f.Format.Traits().Deadline }

// FormOf has a contest's settings, without its problems if the actor may not know them.
func FormOf(c access.Contest) Form {
	form := Form{
		Slug:         c.Slug,
		Title:        c.Title,
		Format:       c.Format,
		StartsAt:     c.StartsAt.UTC(),
		EndsAt:       c.EndsAt.UTC(),
		Draft:        c.Draft,
		Qualify:      c.Qualify,
		Base:         c.Base,
		Entry:        InvitationEntry,
		Languages:    c.Languages,
		TimeFactors:  c.TimeFactors,
		TestsInOrder: c.TestsInOrder,
		FullFeedback: c.FullFeedback,
		Hints:        c.Hints,
		Printing:     c.Printing,
		Excludes:     c.Excludes,
		Admits:       c.Admits,
		Sectors:      []SectorForm{},

		PenaltyMinutes: c.PenaltyMinutes,
		Board:          c.Board,
		WindowMinutes:  c.WindowMinutes,
		Upsolve:        c.Upsolve,
		Medals:         MedalsForm(c.Medals),

		Class:      c.Class.Slug,
		LateShare:  c.LateShare,
		StarsCount: c.StarsCount,
	}
	if c.LateUntil != nil {
		form.LateUntil = new(c.LateUntil.UTC())
	}
	if c.Open {
		form.Entry = OpenEntry
	}
	if c.FreezeAt != nil {
		form.FreezeAt = new(c.FreezeAt.UTC())
	}
	if !c.ShowsProblems() {
		return form
	}
	for _, p := range c.Problems {
		if p.Sector == len(form.Sectors) {
			form.Sectors = append(form.Sectors, SectorForm{Name: p.SectorName})
		}
		sector := &form.Sectors[p.Sector]
		sector.Problems = append(sector.Problems, ProblemForm{Slug: p.Slug, Weight: p.GivenWeight, Colour: p.Colour})
	}
	return form
}

// settings has no problems and no class, since those must be looked up.
func (f Form) settings() contest.Settings {
	return contest.Settings{
		Slug:   f.Slug,
		Title:  strings.TrimSpace(f.Title),
		Format: f.Format,
		Schedule: contest.Schedule{
			Window:        contest.Window{StartsAt: f.StartsAt, EndsAt: f.EndsAt},
			LateUntil:     f.LateUntil,
			WindowMinutes: f.WindowMinutes,
			FreezeAt:      f.FreezeAt,
			Draft:         f.Draft,
		},
		Qualify:      f.Qualify,
		Base:         f.Base,
		Open:         f.Entry == OpenEntry && f.Class == "",
		Languages:    f.Languages,
		TimeFactors:  f.TimeFactors,
		TestsInOrder: f.TestsInOrder,
		FullFeedback: f.FullFeedback,
		Hints:        f.Hints,
		Printing:     f.Printing,
		Excludes:     f.Excludes,
		Admits:       f.Admits,

		PenaltyMinutes: f.PenaltyMinutes,
		Board:          f.Board,
		Upsolve:        f.Upsolve,
		Medals:         contest.Medals(f.Medals),

		LateShare:  f.LateShare,
		StarsCount: f.StarsCount,
	}
}

// check finds what is wrong with the form, as far as that needs no database.
func (f Form) check() error {
	if err := refusal.CheckSlug(f.Slug); err != nil {
		return err
	}
	switch {
	case strings.TrimSpace(f.Title) == "":
		return refusal.MissingField("title")
	case !f.Format.Known():
		return refusal.BadChoice("format", formatNames()...)
	case f.Entry != OpenEntry && f.Entry != InvitationEntry:
		return refusal.BadChoice("entry", OpenEntry, InvitationEntry)
	case f.Board != contest.Anyone && f.Board != contest.EntrantsOnly && f.Board != contest.StaffOnly:
		return refusal.BadChoice("board",
			string(contest.Anyone), string(contest.EntrantsOnly), string(contest.StaffOnly))
	case !f.hasSoundTimes():
		return refusal.Invalid("bad_times")
	case len(f.Sectors) > 1 && !f.Format.Traits().Sectors:
		return refusal.Invalid("one_sector")
	}
	if err := refusal.CheckLine("title", f.Title); err != nil {
		return err
	}
	if err := f.checkHomework(); err != nil {
		return err
	}
	numbers := []struct {
		field       string
		value, most int
	}{
		{"qualify", f.Qualify, maxQualify},
		{"base", f.Base, maxBase},
		{"penalty_minutes", f.PenaltyMinutes, maxPenalty},
		{"window_minutes", f.WindowMinutes, MaxMinutes},
		{"gold", f.Medals.Gold, maxQualify},
		{"silver", f.Medals.Silver, maxQualify},
		{"bronze", f.Medals.Bronze, maxQualify},
		{"excludes", len(f.Excludes), MaxRounds},
		{"admits", len(f.Admits), MaxRounds},
		{"languages", len(f.Languages), maxLanguages},
	}
	for _, n := range numbers {
		if err := refusal.CheckRange(n.field, n.value, n.most); err != nil {
			return err
		}
	}
	return nil
}

func (f Form) checkHomework() error {
	switch {
	case f.Class != "" && len(f.Admits)+len(f.Excludes) > 0:
		return refusal.Invalid("class_has_no_heats")
	case f.LateShare < 0 || f.LateShare > unit.Point:
		return refusal.Invalid("bad_late_share")
	case (f.LateUntil != nil || f.StarsCount) && !f.Format.Traits().Deadline:
		return refusal.Invalid("homework_only")
	case f.Format.Traits().Deadline && f.FreezeAt != nil:
		return refusal.Invalid("homework_has_no_freeze")
	case f.LateUntil == nil:
		return nil
	case f.LateUntil.Before(f.EndsAt) || !isSoundTime(*f.LateUntil):
		return refusal.Invalid("bad_late_until")
	case f.WindowMinutes > 0:
		return refusal.Invalid("late_with_windows")
	default:
		return nil
	}
}

func formatNames() []string {
	var names []string
	for _, format := range contest.Formats() {
		names = append(names, string(format))
	}
	return names
}

func isSoundTime(t time.Time) bool { return t.Year() >= 1970 && t.Year() <= 2200 }

func (f Form) hasSoundTimes() bool {
	if f.FreezeAt != nil && !isSoundTime(*f.FreezeAt) {
		return false
	}
	return isSoundTime(f.StartsAt) && isSoundTime(f.EndsAt) && f.EndsAt.Sub(f.StartsAt) >= time.Millisecond
}

// Warnings is what an organiser should know of a contest's settings. Anyone else gets none.
func Warnings(c access.Contest) []*refusal.Error {
	if !c.IsOrganiser() {
		return nil
	}
	var warnings []*refusal.Error
	if c.Draft {
		warnings = append(warnings, refusal.Conflict("is_draft"))
	}
	for _, p := range c.Problems {
		if p.Unbuilt {
			warnings = append(warnings, refusal.Conflict("unusable_problem", "Slug", refusal.Quote(p.Slug)))
		}
		if p.Borrowed && !p.Public {
			warnings = append(warnings, refusal.Conflict("withdrawn_problem", "Slug", p.Slug))
		}
		if p.Puzzle && c.Sealed() {
			warnings = append(warnings, refusal.Conflict("sealed_puzzle", "Slug", p.Slug))
		}
		if p.Public && !c.Ended() && !c.Demo && !c.Format.Traits().Deadline {
			warnings = append(warnings, refusal.Conflict("public_problem", "Slug", p.Slug))
		}
	}
	if c.FreezeAt != nil && (c.FreezeAt.Before(c.StartsAt) || c.FreezeAt.After(c.EndsAt)) {
		warnings = append(warnings, refusal.Conflict("odd_freeze"))
	}
	return warnings
}
