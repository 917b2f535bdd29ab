package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a form names its author's zone, which the host need not know

	"quarry/internal/contest"
	"quarry/internal/site/contests"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// A browser leaves the seconds out of a time if they are zero.
const (
	formTime        = "2006-01-02T15:04:05"
	formTimeMinutes = "2006-01-02T15:04"
)

// contestFields is the contest form as it is typed, so that a refused one comes back as it was.
type contestFields struct {
	Text      map[string]string
	Languages []store.Language // all that could be ticked
	Ticked    []string
}

// Allows reports whether a language is ticked.
func (fields contestFields) Allows(id string) bool { return slices.Contains(fields.Ticked, id) }

func checkbox(ticked bool) string {
	if ticked {
		return "on"
	}
	return ""
}

func fieldsOf(form contests.Form) contestFields {
	text := map[string]string{
		"slug":          form.Slug,
		"title":         form.Title,
		"format":        string(form.Format),
		"zone":          "UTC",
		"starts_at":     form.StartsAt.Format(formTime),
		"ends_at":       form.EndsAt.Format(formTime),
		"qualify":       strconv.Itoa(form.Qualify),
		"base":          strconv.Itoa(form.Base),
		"entry":         form.Entry,
		"time_factors":  checkbox(form.TimeFactors),
		"full_feedback": checkbox(form.FullFeedback),
		"hints":         checkbox(form.Hints),
		"printing":      checkbox(form.Printing),
		"draft":         checkbox(form.Draft),
		"excludes":      strings.Join(form.Excludes, " "),
		"admits":        strings.Join(form.Admits, " "),
		"sectors":       formatSectors(form.Sectors),
	}
	if form.FreezeAt != nil {
		text["freeze_at"] = form.FreezeAt.Format(formTime)
	}
	return contestFields{Text: text, Ticked: form.Languages}
}

// fill puts the fields in place of a form's values.
func (fields contestFields) fill(form *contests.Form) (err error) {
	text := fields.Text
	form.Slug = strings.TrimSpace(text["slug"])
	form.Title = text["title"]
	form.Format = contest.Format(text["format"])
	form.Entry = text["entry"]
	form.Languages = fields.Ticked
	form.TimeFactors = text["time_factors"] != ""
	form.FullFeedback = text["full_feedback"] != ""
	form.Hints = text["hints"] != ""
	form.Printing = text["printing"] != ""
	form.Draft = text["draft"] != ""
	form.Excludes = strings.Fields(text["excludes"])
	form.Admits = strings.Fields(text["admits"])
	if err := fields.fillTimes(form); err != nil {
		return err
	}
	if form.Qualify, err = parseNumber("qualify", text["qualify"]); err != nil {
		return err
	}
	if form.Base, err = parseNumber("base", text["base"]); err != nil {
		return err
	}
	form.Sectors, err = parseSectors(text["sectors"])
	return err
}

func (fields contestFields) fillTimes(form *contests.Form) error {
	zone, err := time.LoadLocation(fields.Text["zone"])
	if err != nil {
		return refusal.BadChoice("zone", "UTC", "Asia/Shanghai", "…")
	}
	if err := setTime(&form.StartsAt, fields.Text["starts_at"], zone); err != nil {
		return err
	}
	if err := setTime(&form.EndsAt, fields.Text["ends_at"], zone); err != nil {
		return err
	}
	if fields.Text["freeze_at"] == "" {
		form.FreezeAt = nil
		return nil
	}
	if form.FreezeAt == nil {
		form.FreezeAt = &time.Time{}
	}
	return setTime(form.FreezeAt, fields.Text["freeze_at"], zone)
}

// setTime leaves a time alone if the text has it to the second, since a program may have set it more finely.
func setTime(moment *time.Time, text string, zone *time.Location) error {
	layout := formTime
	if len(text) == len(formTimeMinutes) {
		layout = formTimeMinutes
	}
	typed, err := time.ParseInLocation(layout, text, zone)
	if err != nil {
		return refusal.Invalid("bad_times")
	}
	if !typed.Truncate(time.Second).Equal(moment.Truncate(time.Second)) {
		*moment = typed
	}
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

// formatSectors has a line "# NAME" for each sector, and a line "SLUG" or "SLUG WEIGHT" for each problem.
func formatSectors(sectors []contests.SectorForm) string {
	var text strings.Builder
	for _, sector := range sectors {
		if len(sectors) > 1 || sector.Name != "" {
			fmt.Fprintln(&text, "#", sector.Name)
		}
		for _, p := range sector.Problems {
			if p.Weight == nil {
				fmt.Fprintln(&text, p.Slug)
			} else {
				fmt.Fprintln(&text, p.Slug, *p.Weight)
			}
		}
	}
	return text.String()
}

func parseSectors(text string) ([]contests.SectorForm, error) {
	var sectors []contests.SectorForm
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if name, isSector := strings.CutPrefix(line, "#"); isSector {
			sectors = append(sectors, contests.SectorForm{Name: strings.TrimSpace(name)})
			continue
		}
		p, err := parseProblem(line)
		if err != nil {
			return nil, err
		}
		if len(sectors) == 0 {
			sectors = append(sectors, contests.SectorForm{})
		}
		last := &sectors[len(sectors)-1]
		last.Problems = append(last.Problems, p)
	}
	return sectors, nil
}

func parseProblem(line string) (contests.ProblemForm, error) {
	slug, weightText, hasWeight := strings.Cut(line, " ")
	if !hasWeight {
		return contests.ProblemForm{Slug: slug}, nil
	}
	weight, err := parseNumber(slug, weightText)
	if err != nil {
		return contests.ProblemForm{}, err
	}
	return contests.ProblemForm{Slug: slug, Weight: &weight}, nil
}
