// Package deletion deletes problems, contests, classes and accounts, and says beforehand what would go with them.
package deletion

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/contests"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	bundled "quarry/problems"
)

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Setting  *setting.Service
	Contests *contests.Service
	Audit    *audit.Log
}

// Kind is the sort of thing that is deleted.
type Kind string

// The kinds.
const (
	Problem Kind = "problem"
	Contest Kind = "contest"
	Account Kind = "account"
	Class   Kind = "class"
)

// Question is what someone should know before they delete a thing.
type Question struct {
	Kind Kind
	Name string // its slug or username
	store.Doomed
	// Obstacle is why it cannot be deleted now, or nil.
	Obstacle *refusal.Error
	// Stamp differs if the name comes to be another thing's, or if more would go with it.
	Stamp string
}

// ErrChanged refuses the answer to a question that is out of date.
var ErrChanged = refusal.Conflict("losses_changed")

// errObstacle ends the transaction, so that the refusal is worded with no lock held.
var errObstacle = errors.New("something is in the way")

// target is a thing that the actor has the right to delete.
type target struct {
	id       int64
	name     string
	missing  error // refuses it if it has gone meanwhile
	obstacle func(store.Doomed) *refusal.Error
	read     func(ctx context.Context, id int64) (store.Doomed, error)
	remove   func(ctx context.Context, id int64, check func(store.Doomed) error) error
}

func (t target) stamp(doomed store.Doomed) string { return fmt.Sprint(t.id, doomed.Losses) }

// Ask changes nothing.
func (s *Service) Ask(ctx context.Context, actor access.Actor, kind Kind, name string) (Question, error) {
	t, err := s.find(ctx, actor, kind, name)
	if err != nil {
		return Question{}, err
	}
	doomed, err := t.read(ctx, t.id)
	if err != nil {
		return Question{}, err
	}
	doomed, err = s.hideOthersClasses(ctx, actor, doomed)
	if err != nil {
		return Question{}, err
	}
	return Question{Kind: kind, Name: t.name, Doomed: doomed, Obstacle: t.obstacle(doomed), Stamp: t.stamp(doomed)}, nil
}

// Delete takes the stamp of the question that the actor is answering, or "" if they have asked none.
func (s *Service) Delete(ctx context.Context, actor access.Actor, kind Kind, name, stamp string) error {
	t, err := s.find(ctx, actor, kind, name)
	if err != nil {
		return err
	}
	var found store.Doomed
	err = t.remove(ctx, t.id, func(doomed store.Doomed) error {
		found = doomed
		if t.obstacle(doomed) != nil {
			return errObstacle
		}
		if stamp != "" && stamp != t.stamp(doomed) {
			return ErrChanged
		}
		return nil
	})
	switch {
	case errors.Is(err, errObstacle):
		shown, err := s.hideOthersClasses(ctx, actor, found)
		if err != nil {
			return err
		}
		return t.obstacle(shown)
	case errors.Is(err, store.ErrNotFound):
		return t.missing
	case errors.Is(err, store.ErrLastAdmin):
		return refusal.Conflict("last_admin")
	case err != nil:
		return err
	}
	s.Audit.Record(ctx, actor, "delete "+string(kind), t.name, fmt.Sprint(found.Submissions, " submissions"))
	return nil
}

func (s *Service) find(ctx context.Context, actor access.Actor, kind Kind, name string) (target, error) {
	switch kind {
	case Problem:
		return s.findProblem(ctx, actor, name)
	case Contest:
		return s.findContest(ctx, actor, name)
	case Class:
		return s.findClass(ctx, actor, name)
	default:
		return s.findAccount(ctx, actor, name)
	}
}

func (s *Service) findProblem(ctx context.Context, actor access.Actor, slug string) (target, error) {
	p, err := s.Setting.GetToEdit(ctx, actor, slug)
	if err != nil {
		return target{}, err
	}
	if err := p.CheckDelete(); err != nil {
		return target{}, err
	}
	obstacle := func(doomed store.Doomed) *refusal.Error {
		if p.Bundled && slices.Contains(bundled.Slugs(), slug) { // The site would add it again when it next starts.
			return refusal.Conflict("bundled_problem")
		}
		return neededBy("problem_needed", doomed)
	}
	return target{
		id:       p.ID,
		name:     slug,
		missing:  access.NoProblem(slug),
		obstacle: obstacle,
		read:     s.Store.DoomedProblem,
		remove:   s.Store.DeleteProblem,
	}, nil
}

func (s *Service) findContest(ctx context.Context, actor access.Actor, slug string) (target, error) {
	c, err := s.Contests.GetToCopyOrDelete(ctx, actor, slug)
	if err != nil {
		return target{}, err
	}
	noContest := refusal.NotFound("no_contest", "Slug", refusal.Quote(slug))
	if c.Slug != slug { // Whoever deletes by a former slug may not know what has become of it.
		return target{}, noContest
	}
	obstacle := func(doomed store.Doomed) *refusal.Error {
		isReal := !c.Demo && !c.Rehearsal
		if isReal && c.Started() && !c.Over() && doomed.Submissions > 0 {
			return refusal.Conflict("contest_under_way")
		}
		return neededBy("contest_needed", doomed)
	}
	return target{
		id:       c.ID,
		name:     slug,
		missing:  noContest,
		obstacle: obstacle,
		read:     s.Store.DoomedContest,
		remove:   s.Store.DeleteContest,
	}, nil
}

func (s *Service) findClass(ctx context.Context, actor access.Actor, slug string) (target, error) {
	class, err := s.Contests.Classes.GetAsTeacher(ctx, actor, slug)
	if err != nil {
		return target{}, err
	}
	return target{
		id:       class.ID,
		name:     slug,
		missing:  access.NoClass(slug),
		obstacle: func(doomed store.Doomed) *refusal.Error { return neededBy("class_needed", doomed) },
		read:     s.Store.DoomedClass,
		remove:   s.Store.DeleteClass,
	}, nil
}

// hideOthersClasses keeps a setter from learning which classes use their problem.
func (s *Service) hideOthersClasses(
	ctx context.Context, actor access.Actor, doomed store.Doomed,
) (store.Doomed, error) {
	names, err := s.Contests.NamesFor(ctx, actor, doomed.NeededBy)
	if err != nil {
		return store.Doomed{}, err
	}
	var shown []string
	for _, slug := range doomed.NeededBy {
		if name := names[slug]; name == slug || !slices.Contains(shown, name) {
			shown = append(shown, name)
		}
	}
	doomed.NeededBy = shown
	return doomed, nil
}

func (s *Service) findAccount(ctx context.Context, actor access.Actor, username string) (target, error) {
	if err := actor.RequireAdmin(); err != nil {
		return target{}, err
	}
	user, err := s.Store.Login(ctx, username)
	if errors.Is(err, store.ErrNotFound) {
		return target{}, refusal.NotFound("no_user")
	}
	if err != nil {
		return target{}, err
	}
	obstacle := func(doomed store.Doomed) *refusal.Error {
		if user.ID == actor.ID {
			return refusal.Conflict("own_account")
		}
		return neededBy("account_needed", doomed)
	}
	remove := func(ctx context.Context, id int64, check func(store.Doomed) error) error {
		return s.Store.DeleteUser(ctx, id, actor.ID, check)
	}
	return target{
		id:       user.ID,
		name:     user.Username,
		missing:  refusal.NotFound("no_user"),
		obstacle: obstacle,
		read:     s.Store.DoomedUser,
		remove:   remove,
	}, nil
}

// neededBy is nil if no contest needs it.
func neededBy(code string, doomed store.Doomed) *refusal.Error {
	if len(doomed.NeededBy) == 0 {
		return nil
	}
	return refusal.Conflict(code, "Contests", strings.Join(doomed.NeededBy, ", "))
}
