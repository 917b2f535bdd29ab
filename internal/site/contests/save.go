package contests

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Create makes a contest. fill is given a form with the defaults, once the actor is known to be allowed.
func (s *Service) Create(ctx context.Context, actor access.Actor, fill func(*Form) error) (access.Contest, error) {
	if err := access.RequireOrganiser(actor); err != nil {
		return access.Contest{}, err
	}
	form := NewForm()
	if err := fill(&form); err != nil {
		return access.Contest{}, err
	}
	return s.CreateForClasses(ctx, actor, form, nil)
}

// CreateForClasses makes a contest, and with it one alike for each of some other classes, all or none.
func (s *Service) CreateForClasses(
	ctx context.Context, actor access.Actor, form Form, others []ClassTimes,
) (access.Contest, error) {
	if err := access.RequireOrganiser(actor); err != nil {
		return access.Contest{}, err
	}
	form.Board = cmp.Or(form.Board, form.UsualBoard())
	settings, err := s.settingsFrom(ctx, actor, form, nil)
	if err != nil {
		return access.Contest{}, err
	}
	copies, err := s.forClasses(ctx, actor, form, nil, others)
	if err != nil {
		return access.Contest{}, err
	}
	all := append([]store.NewContest{{Settings: settings}}, copies...)
	if err := s.Store.CreateContests(ctx, all, organiserOfNew(actor)); err != nil {
		return access.Contest{}, refusalOfSave(err, form.Slug)
	}
	s.Audit.Record(ctx, actor, "contest", form.Slug, form.describe())
	s.recordCopies(ctx, actor, form.Slug, copies)
	return s.Get(ctx, actor, form.Slug)
}

// describe is for the audit log.
func (f Form) describe() string {
	detail, _ := json.Marshal(f) // It is plain data, and check has bounded its years.
	return string(detail)
}

// Update changes a contest. edit is given a form with its present settings.
func (s *Service) Update(
	ctx context.Context, actor access.Actor, slug string, edit func(*Form) error,
) (access.Contest, error) {
	old, err := s.GetToChange(ctx, actor, slug)
	if err != nil {
		return access.Contest{}, err
	}
	form := FormOf(old)
	if err := edit(&form); err != nil {
		return access.Contest{}, err
	}
	if form.Format.Traits().Deadline != old.Format.Traits().Deadline {
		if err := s.checkHasNoWork(ctx, old.ID, "too_late_for_homework"); err != nil {
			return access.Contest{}, err
		}
	}
	if form.Class != old.Class.Slug {
		return access.Contest{}, refusal.Conflict("class_is_fixed")
	}
	settings, err := s.settingsFrom(ctx, actor, form, &old.Contest)
	if err != nil {
		return access.Contest{}, err
	}
	if err := s.Store.UpdateContest(ctx, old.Contest, settings); err != nil {
		return access.Contest{}, refusalOfSave(err, form.Slug)
	}
	saved, err := s.Get(ctx, actor, form.Slug)
	var changed []changes.Change
	if err == nil {
		changed = changes.Between(FormOf(old), FormOf(saved))
	}
	s.Audit.RecordChanges(ctx, actor, "contest", form.Slug, form.describe(), changed)
	return saved, err
}

// organiserOfNew is the ID of whoever must be given a role in the contests that they make. An admin needs none.
func organiserOfNew(actor access.Actor) int64 {
	if actor.IsAdmin() {
		return 0
	}
	return actor.ID
}

// refusalOfSave words an error of the store's, if it is the user's to mend.
func refusalOfSave(err error, slug string) error {
	switch {
	case errors.Is(err, store.ErrExists):
		return refusal.Conflict("slug_taken", "Slug", refusal.Quote(slug))
	case errors.Is(err, store.ErrChanged):
		return refusal.Conflict("changed")
	case errors.Is(err, store.ErrTooManyInClass):
		return refusal.Conflict("too_many_in_class", "Max", store.MaxClassContests)
	default:
		return err
	}
}

// findClass returns the zero Class for "", and otherwise one that the actor teaches.
func (s *Service) findClass(ctx context.Context, actor access.Actor, slug string) (contest.Class, error) {
	if slug == "" {
		return contest.Class{}, nil
	}
	class, err := s.Classes.GetAsTeacher(ctx, actor, slug)
	if err != nil {
		return contest.Class{}, err
	}
	return contest.Class{ID: class.ID, Slug: class.Slug, Title: class.Title}, nil
}

// settingsFrom checks a form, and looks up what it names.
func (s *Service) settingsFrom(
	ctx context.Context, actor access.Actor, form Form, old *contest.Contest,
) (contest.Settings, error) {
	if err := form.check(); err != nil {
		return contest.Settings{}, err
	}
	if old != nil && old.Started() && form.Draft {
		return contest.Settings{}, refusal.Conflict("too_late_for_draft")
	}
	if err := s.checkWindowsCanBegin(ctx, form, old); err != nil {
		return contest.Settings{}, err
	}
	var before contest.Contest // A new contest has had nothing.
	if old != nil {
		before = *old
	}
	if err := s.checkNewSlug(ctx, actor, form.Slug, before); err != nil {
		return contest.Settings{}, err
	}
	if err := s.checkLanguages(ctx, form.Languages); err != nil {
		return contest.Settings{}, err
	}
	settings := form.settings()
	settings.Demo = before.Demo
	var err error
	settings.Class, err = s.findClass(ctx, actor, form.Class)
	if err != nil {
		return contest.Settings{}, err
	}
	settings.Excludes, err = s.findEarlierRounds(ctx, actor, form.Excludes, before.Excludes, before.ID)
	if err != nil {
		return contest.Settings{}, err
	}
	settings.Admits, err = s.findEarlierRounds(ctx, actor, form.Admits, before.Admits, before.ID)
	if err != nil {
		return contest.Settings{}, err
	}
	settings.Problems, err = s.findProblems(ctx, actor, form, before.Settings)
	if err != nil {
		return contest.Settings{}, err
	}
	publishesProblems := settings.Upsolve && !settings.IsForClass()
	publishedBefore := before.Upsolve && !before.IsForClass()
	if publishesProblems && !publishedBefore {
		if err := s.checkMayPublish(ctx, actor, settings.Problems); err != nil {
			return contest.Settings{}, err
		}
	}
	return settings, nil
}

// checkNewSlug lets only an admin take one that another contest has had, since that ends its old links.
func (s *Service) checkNewSlug(ctx context.Context, actor access.Actor, slug string, before contest.Contest) error {
	if slug == before.Slug || actor.IsAdmin() {
		return nil
	}
	holder, err := s.Store.Contest(ctx, 0, slug)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	case holder.ID != before.ID:
		return refusal.Conflict("slug_taken", "Slug", refusal.Quote(slug))
	default:
		return nil
	}
}

func (s *Service) checkLanguages(ctx context.Context, ids []string) error {
	languages, err := s.Store.Languages(ctx)
	if err != nil {
		return err
	}
	var known []string
	for _, language := range languages {
		known = append(known, language.ID)
	}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return refusal.Invalid("unknown_language", "Name", refusal.Quote(id), "Known", strings.Join(known, ", "))
		}
	}
	return nil
}
