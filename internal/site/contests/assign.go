package contests

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// An assignment that goes to several classes is a contest for each. They begin alike, and are edited apart.

// ClassTimes is one class's part in an assignment.
type ClassTimes struct {
	Class     string
	Slug      string // of its contest, or "" for one of our making
	StartsAt  time.Time
	EndsAt    time.Time
	LateUntil *time.Time
}

// Assign gives a copy of a contest to each of some classes that the actor teaches, all or none.
func (s *Service) Assign(
	ctx context.Context, actor access.Actor, slug string, classes []ClassTimes,
) ([]access.Contest, error) {
	original, err := s.GetToCopyOrDelete(ctx, actor, slug)
	if err != nil {
		return nil, err
	}
	if len(classes) == 0 {
		return nil, refusal.Invalid("no_class_chosen")
	}
	form := FormOf(original)
	form.Excludes = nil
	form.Admits = nil
	if !original.IsForClass() {
		form.Board = contest.StaffOnly
	}
	copies, err := s.forClasses(ctx, actor, form, &original.Contest, classes)
	if err != nil {
		return nil, err
	}
	if err := s.Store.CreateContests(ctx, copies, 0); err != nil {
		return nil, refusalOfSave(err, copies[0].Slug)
	}
	s.recordCopies(ctx, actor, original.Slug, copies)
	assigned := make([]access.Contest, len(copies))
	for i, made := range copies {
		assigned[i], err = s.Get(ctx, actor, made.Slug)
		if err != nil {
			return nil, err
		}
	}
	return assigned, nil
}

// forClasses makes a contest of a form for each of some classes. original is nil if the form is a new contest's.
func (s *Service) forClasses(
	ctx context.Context, actor access.Actor, form Form, original *contest.Contest, classes []ClassTimes,
) ([]store.NewContest, error) {
	if err := refusal.CheckRange("classes", len(classes), MaxRounds); err != nil {
		return nil, err
	}
	taken := []string{form.Slug}
	var contests []store.NewContest
	for _, times := range classes {
		if times.Class == "" {
			return nil, refusal.MissingField("class")
		}
		theirs := form
		theirs.moveTo(times.StartsAt)
		theirs.EndsAt = times.EndsAt
		theirs.LateUntil = times.LateUntil
		theirs.Class = times.Class
		made, err := s.forClass(ctx, actor, theirs, original, slugWish{times.Slug, times.Class, form}, taken)
		if err != nil {
			return nil, about(times.Class, err)
		}
		taken = append(taken, made.Slug)
		contests = append(contests, made)
	}
	return contests, nil
}

// about says which of several things a refusal is of.
func about(name string, err error) error {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused.About(refusal.Quote(name))
	}
	return err
}

// slugWish is what the slug of a copy for a class is made from.
type slugWish struct {
	given    string // or ""
	class    string
	original Form
}

func (s *Service) forClass(
	ctx context.Context, actor access.Actor, form Form, original *contest.Contest, wish slugWish, taken []string,
) (made store.NewContest, err error) {
	form.Slug, err = s.slugFor(ctx, wish, taken)
	if err != nil {
		return store.NewContest{}, err
	}
	var inherited *contest.Contest
	if original != nil {
		inherited = inheritanceFrom(*original)
		made.OriginalID = original.ID
	}
	made.Settings, err = s.settingsFrom(ctx, actor, form, inherited)
	return made, err
}

// slugFor keeps a slug that was given. Otherwise it puts the new class's slug in place of the old one's, as from
// cs1-loops to cs2-loops, and adds a number if that is taken.
func (s *Service) slugFor(ctx context.Context, wish slugWish, taken []string) (string, error) {
	const (
		longestStem = 60 // which leaves room for the number
		mostTries   = 99
	)
	if wish.given != "" {
		return wish.given, s.checkSlugIsFree(ctx, wish.given, taken)
	}
	if err := refusal.CheckSlug(wish.class); err != nil {
		return "", access.NoClass(wish.class)
	}
	stem := wish.class + "-" + strings.TrimPrefix(wish.original.Slug, wish.original.Class+"-")
	stem = stem[:min(len(stem), longestStem)]
	slug := stem
	for number := 2; ; number++ {
		err := s.checkSlugIsFree(ctx, slug, taken)
		if !refusal.Is(err, refusal.KindConflict) || number > mostTries {
			return slug, err
		}
		slug = fmt.Sprint(stem, "-", number)
	}
}

func (s *Service) checkSlugIsFree(ctx context.Context, slug string, taken []string) error {
	if err := refusal.CheckSlug(slug); err != nil {
		return err
	}
	conflict := refusal.Conflict("slug_taken", "Slug", refusal.Quote(slug))
	if slices.Contains(taken, slug) {
		return conflict
	}
	_, err := s.Store.Contest(ctx, 0, slug)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	return conflict
}

func (s *Service) recordCopies(ctx context.Context, actor access.Actor, original string, copies []store.NewContest) {
	for _, made := range copies {
		from := []changes.Change{changes.Set("original", original), changes.Set("class", made.Class.Slug)}
		s.Audit.RecordChanges(ctx, actor, "copy contest", made.Slug, original, from)
	}
}

// HiddenClass stands in a message for the contests of classes that its reader is not in.
const HiddenClass = "…"

// NamesFor has, by slug, what the actor may be told to call some contests.
func (s *Service) NamesFor(ctx context.Context, actor access.Actor, slugs []string) (map[string]string, error) {
	names := map[string]string{}
	for _, slug := range slugs {
		names[slug] = slug
	}
	if actor.IsAdmin() {
		return names, nil
	}
	hidden, err := s.Store.OfOthersClasses(ctx, actor.ID, slugs)
	if err != nil {
		return nil, err
	}
	for _, slug := range hidden {
		names[slug] = HiddenClass
	}
	return names, nil
}
