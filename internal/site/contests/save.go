package contests

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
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
	return s.save(ctx, actor, form, nil)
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
	return s.save(ctx, actor, form, &old.Contest)
}

// save creates the contest if old is nil.
func (s *Service) save(
	ctx context.Context, actor access.Actor, form Form, old *contest.Contest,
) (access.Contest, error) {
	settings, err := s.settingsFrom(ctx, form, old)
	if err != nil {
		return access.Contest{}, err
	}
	detail, err := json.Marshal(form)
	if err != nil {
		return access.Contest{}, err
	}
	if old == nil {
		err = s.Store.CreateContest(ctx, settings)
	} else {
		err = s.Store.UpdateContest(ctx, *old, settings)
	}
	switch {
	case errors.Is(err, store.ErrExists):
		return access.Contest{}, refusal.Conflict("slug_taken", "Slug", refusal.Quote(form.Slug))
	case errors.Is(err, store.ErrChanged):
		return access.Contest{}, refusal.Conflict("changed")
	case err != nil:
		return access.Contest{}, err
	}
	saved, err := s.Get(ctx, actor, form.Slug)
	var changed []changes.Change
	if err == nil && old != nil {
		before := saved
		before.Contest = *old
		changed = changes.Between(FormOf(before), FormOf(saved))
	}
	s.Audit.RecordChanges(ctx, actor, "contest", form.Slug, string(detail), changed)
	return saved, err
}

// settingsFrom checks a form, and looks up what it names.
func (s *Service) settingsFrom(ctx context.Context, form Form, old *contest.Contest) (contest.Settings, error) {
	if err := form.check(); err != nil {
		return contest.Settings{}, err
	}
	if old != nil && old.Started() && form.Draft {
		return contest.Settings{}, refusal.Conflict("too_late_for_draft")
	}
	if err := s.checkWindowsCanBegin(ctx, form, old); err != nil {
		return contest.Settings{}, err
	}
	settings := form.settings()
	ownSlugs := []string{form.Slug}
	if old != nil {
		settings.Demo = old.Demo
		ownSlugs = append(ownSlugs, old.Slug)
	}
	if err := s.checkLanguages(ctx, form.Languages); err != nil {
		return contest.Settings{}, err
	}
	if err := s.checkOtherRounds(ctx, slices.Concat(form.Excludes, form.Admits), ownSlugs); err != nil {
		return contest.Settings{}, err
	}
	problems, err := s.findProblems(ctx, form)
	if err != nil {
		return contest.Settings{}, err
	}
	settings.Problems = problems
	return settings, nil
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

func (s *Service) checkOtherRounds(ctx context.Context, slugs, ownSlugs []string) error {
	for _, slug := range slugs {
		round, err := s.Store.Contest(ctx, 0, textenc.Printable(slug))
		if errors.Is(err, store.ErrNotFound) || round.Rehearsal || slices.Contains(ownSlugs, slug) {
			return refusal.Invalid("no_contest", "Slug", refusal.Quote(slug))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var colourPattern = regexp.MustCompile(`^(#[0-9a-fA-F]{6})?$`)

func (s *Service) findProblems(ctx context.Context, form Form) ([]contest.Problem, error) {
	var problems []contest.Problem
	for i, sector := range form.Sectors {
		if len(sector.Problems) == 0 {
			return nil, refusal.Invalid("empty_sector")
		}
		if err := refusal.CheckLine("name", sector.Name); err != nil {
			return nil, err
		}
		for _, given := range sector.Problems {
			id, err := s.findProblem(ctx, given, problems, form.Draft)
			if err != nil {
				return nil, err
			}
			if !colourPattern.MatchString(given.Colour) {
				return nil, refusal.Invalid("bad_colour", "Slug", refusal.Quote(given.Slug))
			}
			problems = append(problems, contest.Problem{
				ID:          id,
				Sector:      i,
				SectorName:  sector.Name,
				GivenWeight: given.Weight,
				Colour:      strings.ToLower(given.Colour),
			})
		}
	}
	return problems, nil
}

// findProblem returns the ID of one that may follow the contest's earlier problems.
func (s *Service) findProblem(
	ctx context.Context, given ProblemForm, earlier []contest.Problem, inDraft bool,
) (int64, error) {
	p, err := s.Store.Problem(ctx, 0, textenc.Printable(given.Slug), 0)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return 0, err
	}
	if p.ID == 0 || p.VersionID == 0 && !inDraft {
		return 0, refusal.Invalid("unusable_problem", "Slug", refusal.Quote(given.Slug))
	}
	if slices.ContainsFunc(earlier, func(other contest.Problem) bool { return other.ID == p.ID }) {
		return 0, refusal.Invalid("repeated_problem", "Slug", refusal.Quote(given.Slug))
	}
	if given.Weight != nil {
		if err := refusal.CheckRange("weight", *given.Weight, maxWeight); err != nil {
			return 0, err
		}
	}
	if err := refusal.CheckRange("problems", len(earlier)+1, MaxProblems); err != nil {
		return 0, err
	}
	return p.ID, nil
}
