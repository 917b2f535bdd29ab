package pages

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/site/contests"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// contestFields is the contest form as it is typed, so that a refused one comes back as it was.
type contestFields struct {
	Text      map[string]string
	Languages []store.Language // all that could be ticked
	Ticked    []string
	// Numbered counts the entrants whose student numbers a public scoreboard would show, and does not yet.
	Numbered int
	// ForClass says that it is a class's. A new one may also go to the classes in Others.
	ForClass bool
	Others   []classRow
}

// Allows reports whether a language is ticked.
func (fields contestFields) Allows(id string) bool { return slices.Contains(fields.Ticked, id) }

// contestField is one of the contestFields, for a template that draws several alike.
type contestField struct {
	Name string
	Text string
	Zone string // that of the form's times
}

// ContestField is for the contest form's page alone.
func (v view) ContestField(name string) view {
	fields, _ := v.Page.(contestFields)
	return v.About(contestField{Name: name, Text: fields.Text[name], Zone: fields.Text["zone"]})
}

func checkbox(ticked bool) string {
	if ticked {
		return "on"
	}
	return ""
}

func fieldsOf(form contests.Form) contestFields {
	text := map[string]string{
		"slug":           form.Slug,
		"title":          form.Title,
		"format":         string(form.Format),
		"zone":           "UTC",
		"starts_at":      form.StartsAt.Format(formTime),
		"ends_at":        form.EndsAt.Format(formTime),
		"board":          string(form.Board),
		"upsolve":        checkbox(form.Upsolve),
		"entry":          form.Entry,
		"time_factors":   checkbox(form.TimeFactors),
		"tests_in_order": checkbox(form.TestsInOrder),
		"full_feedback":  checkbox(form.FullFeedback),
		"hints":          checkbox(form.Hints),
		"stars_count":    checkbox(form.StarsCount),
		"late_percent":   percent(form.LateShare),
		"printing":       checkbox(form.Printing),
		"draft":          checkbox(form.Draft),
		"excludes":       strings.Join(form.Excludes, " "),
		"admits":         strings.Join(form.Admits, " "),
		"sectors":        formatSectors(form.Sectors),
	}
	for _, number := range numbersOf(&form) {
		text[number.field] = strconv.Itoa(*number.value)
	}
	if form.Board == contest.Anyone && form.Entry == contests.OpenEntry {
		text["board"] = boardByEntry // so that closing the contest closes its scoreboard too
	}
	if form.FreezeAt != nil {
		text["freeze_at"] = form.FreezeAt.Format(formTime)
	}
	if form.LateUntil != nil {
		text["late_until"] = form.LateUntil.Format(formTime)
	}
	if form.Board == contest.Anyone && form.Class != "" { // Nobody else can see it.
		text["board"] = string(contest.EntrantsOnly)
	}
	return contestFields{Text: text, Ticked: form.Languages}
}

func (v *visit) typedContestFields() contestFields {
	fields := contestFields{Text: map[string]string{}, Ticked: v.PostFormArray("languages")}
	for name := range v.Request.PostForm {
		fields.Text[name] = v.PostForm(name)
	}
	return fields
}

// fill puts the fields in place of a form's values.
func (fields contestFields) fill(form *contests.Form) (err error) {
	text := fields.Text
	form.Slug = strings.TrimSpace(text["slug"])
	form.Title = text["title"]
	form.Format = contest.Format(text["format"])
	form.Entry = cmp.Or(text["entry"], form.Entry)
	form.Languages = fields.Ticked
	form.TimeFactors = text["time_factors"] != ""
	form.TestsInOrder = text["tests_in_order"] != ""
	form.FullFeedback = text["full_feedback"] != ""
	form.Hints = text["hints"] != ""
	form.Printing = text["printing"] != ""
	form.Draft = text["draft"] != ""
	form.Excludes = strings.Fields(text["excludes"])
	form.Admits = strings.Fields(text["admits"])
	form.Upsolve = text["upsolve"] != ""
	form.Board = fields.board()
	if err := fields.fillTimes(form); err != nil {
		return err
	}
	if err := fields.fillHomework(form); err != nil {
		return err
	}
	for _, number := range numbersOf(form) {
		typed, isSent := text[number.field]
		if !isSent {
			continue
		}
		if *number.value, err = parseNumber(number.field, typed); err != nil {
			return err
		}
	}
	if form.Sectors, err = parseSectors(text["sectors"]); err != nil {
		return err
	}
	return fields.checkNumbers(*form)
}

// numberField is a setting that is a whole number.
type numberField struct {
	field string
	value *int
}

func numbersOf(form *contests.Form) []numberField {
	return []numberField{
		{"window_minutes", &form.WindowMinutes},
		{"penalty_minutes", &form.PenaltyMinutes},
		{"base", &form.Base},
		{"qualify", &form.Qualify},
		{"gold", &form.Medals.Gold},
		{"silver", &form.Medals.Silver},
		{"bronze", &form.Medals.Bronze},
	}
}

// boardByEntry is the choice that shows the scoreboard to anyone who could join.
const boardByEntry = ""

func (fields contestFields) board() contest.Readers {
	switch chosen := fields.Text["board"]; {
	case chosen != boardByEntry:
		return contest.Readers(chosen)
	case fields.Text["entry"] == contests.InvitationEntry:
		return contest.EntrantsOnly
	default:
		return contest.Anyone
	}
}

// checkNumbers has an organiser agree before a form makes student numbers public.
func (fields contestFields) checkNumbers(form contests.Form) error {
	if fields.Numbered > 0 && form.Board == contest.Anyone && !form.Draft && fields.Text["show_numbers"] == "" {
		return refusal.Conflict("would_show_numbers", "N", fields.Numbered)
	}
	return nil
}

func (fields contestFields) fillTimes(form *contests.Form) error {
	zone, err := httpx.ParseZone(fields.Text["zone"])
	if err != nil {
		return err
	}
	if err := setTime(&form.StartsAt, fields.Text["starts_at"], zone); err != nil {
		return err
	}
	if err := setTime(&form.EndsAt, fields.Text["ends_at"], zone); err != nil {
		return err
	}
	// The page hides the one of these that its format does not have, so what is left in that is not meant.
	freeze, late := fields.Text["freeze_at"], ""
	if form.Format.Traits().Deadline {
		freeze, late = "", fields.Text["late_until"]
	}
	if err := setOptionalTime(&form.FreezeAt, freeze, zone); err != nil {
		return err
	}
	return setOptionalTime(&form.LateUntil, late, zone)
}

func setOptionalTime(moment **time.Time, text string, zone *time.Location) error {
	if text == "" {
		*moment = nil
		return nil
	}
	if *moment == nil {
		*moment = &time.Time{}
	}
	return setTime(*moment, text, zone)
}

func (fields contestFields) fillHomework(form *contests.Form) error {
	isHomework := form.Format.Traits().Deadline
	form.StarsCount = isHomework && fields.Text["stars_count"] != ""
	typed, isSent := fields.Text["late_percent"]
	if !isHomework || !isSent {
		return nil
	}
	percentage, err := unit.ParseScore(strings.TrimSpace(typed))
	if err != nil {
		return refusal.Invalid("bad_late_share")
	}
	form.LateShare = percentage / 100
	return nil
}

// parseNumber takes an empty field for 0.
func parseNumber(field, text string) (int, error) {
	n, err := strconv.Atoi(cmp.Or(strings.TrimSpace(text), "0"))
	if err != nil {
		return 0, refusal.Invalid("not_a_number", "Name", field)
	}
	return n, nil
}
