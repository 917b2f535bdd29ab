package lists

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"quarry/internal/base/textenc"
	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Limits on a list.
const (
	maxProblems    = 500
	maxDescription = 4000 // characters
)

// ErrChanged refuses a form that was made from an earlier revision.
var ErrChanged = refusal.Conflict("list_changed")

// Form is a list as its owner gives it.
type Form struct {
	store.ListSettings
	Sections []SectionForm
	// Revision is that of the list which the form was made from.
	Revision int64
}

// SectionForm names problems by their slugs.
type SectionForm struct {
	Name     string
	Problems []string
}

// FormOf is for those who may change the list. It has every problem, even one that has since been hidden from them.
func (s *Service) FormOf(ctx context.Context, actor access.Actor, slug string) (Form, error) {
	stored, err := s.findToEdit(ctx, actor, slug)
	if err != nil {
		return Form{}, err
	}
	items, err := s.Store.ListItems(ctx, stored.ID)
	if err != nil {
		return Form{}, err
	}
	return newForm(stored, items), nil
}

func newForm(stored store.ProblemList, items []store.ListItem) Form {
	form := Form{ListSettings: stored.ListSettings, Revision: stored.Revision}
	for i, item := range items {
		if i == 0 || item.Section != items[i-1].Section {
			form.Sections = append(form.Sections, SectionForm{Name: item.SectionName})
		}
		last := &form.Sections[len(form.Sections)-1]
		last.Problems = append(last.Problems, item.Slug)
	}
	return form
}

// Create is for setters. fill is given a form with the defaults, once the actor is known to be allowed.
func (s *Service) Create(ctx context.Context, actor access.Actor, fill func(*Form) error) (List, error) {
	if err := actor.RequireSetter(); err != nil {
		return List{}, err
	}
	form := NewForm()
	if err := fill(&form); err != nil {
		return List{}, err
	}
	return s.save(ctx, actor, form, nil, func(settings store.ListSettings, items []store.ListItem) error {
		return s.Store.CreateProblemList(ctx, actor.ID, settings, items)
	})
}

// NewForm has the defaults.
func NewForm() Form { return Form{ListSettings: store.ListSettings{Public: true}} }

// Update changes a list. edit is given a form with what it is now.
func (s *Service) Update(ctx context.Context, actor access.Actor, slug string, edit func(*Form) error) (List, error) {
	stored, err := s.findToEdit(ctx, actor, slug)
	if err != nil {
		return List{}, err
	}
	oldItems, err := s.Store.ListItems(ctx, stored.ID)
	if err != nil {
		return List{}, err
	}
	form := newForm(stored, oldItems)
	if err := edit(&form); err != nil {
		return List{}, err
	}
	return s.save(ctx, actor, form, oldItems, func(settings store.ListSettings, items []store.ListItem) error {
		return s.Store.UpdateProblemList(ctx, stored.ID, form.Revision, settings, items)
	})
}

func (s *Service) save(
	ctx context.Context, actor access.Actor, form Form, oldItems []store.ListItem,
	write func(store.ListSettings, []store.ListItem) error,
) (List, error) {
	form.Title = strings.TrimSpace(form.Title)
	form.Description = strings.TrimSpace(textenc.Printable(strings.ReplaceAll(form.Description, "\r\n", "\n")))
	if err := form.check(); err != nil {
		return List{}, err
	}
	items, err := s.findItems(ctx, actor, form, oldItems)
	if err != nil {
		return List{}, err
	}
	err = write(form.ListSettings, items)
	// A double click asks for what is so already.
	if (errors.Is(err, store.ErrExists) || errors.Is(err, store.ErrChanged)) && s.isSaved(ctx, actor, form) {
		return s.Get(ctx, actor, form.Slug)
	}
	switch {
	case errors.Is(err, store.ErrExists):
		return List{}, refusal.Conflict("slug_taken", "Slug", refusal.Quote(form.Slug))
	case errors.Is(err, store.ErrChanged):
		return List{}, ErrChanged
	case err != nil:
		return List{}, err
	}
	s.Audit.Record(ctx, actor, "list", form.Slug, fmt.Sprint(len(items), " problems"))
	return s.Get(ctx, actor, form.Slug)
}

func (s *Service) isSaved(ctx context.Context, actor access.Actor, form Form) bool {
	saved, err := s.FormOf(ctx, actor, form.Slug)
	sameSection := func(a, b SectionForm) bool { return a.Name == b.Name && slices.Equal(a.Problems, b.Problems) }
	return err == nil && saved.ListSettings == form.ListSettings &&
		slices.EqualFunc(saved.Sections, form.Sections, sameSection)
}

func (f Form) slugs() (slugs []string) {
	for _, section := range f.Sections {
		slugs = append(slugs, section.Problems...)
	}
	return slugs
}

// check finds what is wrong with the form, as far as that needs no database.
func (f Form) check() error {
	if err := refusal.CheckSlug(f.Slug); err != nil {
		return err
	}
	switch {
	case f.Title == "":
		return refusal.MissingField("title")
	case utf8.RuneCountInString(f.Description) > maxDescription:
		return refusal.Invalid("long_description", "Max", maxDescription)
	case len(f.slugs()) > maxProblems:
		return refusal.Invalid("too_many_problems", "Max", maxProblems)
	}
	for _, section := range f.Sections {
		if err := refusal.CheckLine("name", section.Name); err != nil {
			return err
		}
		if len(section.Problems) == 0 {
			return refusal.Invalid("empty_section", "Name", refusal.Quote(section.Name))
		}
	}
	return refusal.CheckLine("title", f.Title)
}

// findItems takes the problems that the actor may practise, and those that the list has already.
func (s *Service) findItems(
	ctx context.Context, actor access.Actor, form Form, oldItems []store.ListItem,
) ([]store.ListItem, error) {
	slugs := slices.DeleteFunc(form.slugs(), func(text string) bool { return !problem.IsSlug(text) })
	allowed, err := s.Catalogue.Items(ctx, actor, slugs)
	if err != nil {
		return nil, err
	}
	ids := map[string]int64{}
	for _, p := range allowed {
		ids[p.Slug] = p.ID
	}
	for _, item := range oldItems {
		ids[item.Slug] = item.ProblemID
	}
	var items []store.ListItem
	taken := map[string]bool{}
	for i, section := range form.Sections {
		for _, slug := range section.Problems {
			if ids[slug] == 0 {
				return nil, refusal.Invalid("no_problem", "Slug", refusal.Quote(slug))
			}
			if taken[slug] {
				return nil, refusal.Invalid("listed_twice", "Slug", refusal.Quote(slug))
			}
			taken[slug] = true
			items = append(items, store.ListItem{ProblemID: ids[slug], Section: i, SectionName: section.Name})
		}
	}
	return items, nil
}
