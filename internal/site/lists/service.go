// Package lists keeps ordered lists of problems, and tells each reader how far they have come in them.
package lists

import (
	"context"
	"errors"

	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/catalogue"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	Store     *store.Store
	Catalogue *catalogue.Service
	Audit     *audit.Log
}

// Summaries has the lists that the actor may read, by slug.
func (s *Service) Summaries(
	ctx context.Context, actor access.Actor, page paging.Request,
) (paging.Page[store.ProblemList], error) {
	slug := func(l store.ProblemList) string { return l.Slug }
	return paging.ByName(page, slug, func(after string, limit int) ([]store.ProblemList, error) {
		return s.Store.ProblemLists(ctx, actor.ID, actor.IsAdmin(), after, limit)
	})
}

// List is one as an actor reads it.
type List struct {
	store.ProblemList
	MayEdit bool
	// Sections have only the problems that the actor may practise. One that has none of those is left out.
	Sections []Section
}

// Section is part of a list.
type Section struct {
	Name  string
	Items []catalogue.Item
}

// Solved counts those that the reader has.
func (s Section) Solved() (solved int) {
	for _, item := range s.Items {
		if item.Stars > 0 {
			solved++
		}
	}
	return solved
}

// Next is the first problem that the reader has not solved, or nil.
func (l List) Next() *catalogue.Item {
	for _, section := range l.Sections {
		for _, item := range section.Items {
			if item.Stars == 0 {
				return &item
			}
		}
	}
	return nil
}

// Get returns a list that the actor may read. To anyone else it does not exist.
func (s *Service) Get(ctx context.Context, actor access.Actor, slug string) (List, error) {
	stored, err := s.find(ctx, actor, slug)
	if err != nil {
		return List{}, err
	}
	items, err := s.Store.ListItems(ctx, stored.ID)
	if err != nil {
		return List{}, err
	}
	places := map[string]store.ListItem{}
	var slugs []string
	for _, item := range items {
		places[item.Slug] = item
		slugs = append(slugs, item.Slug)
	}
	shown, err := s.Catalogue.Items(ctx, actor, slugs)
	if err != nil {
		return List{}, err
	}
	list := List{ProblemList: stored, MayEdit: actor.MayEditListOf(stored.OwnerID)}
	for i, item := range shown {
		place := places[item.Slug]
		if i == 0 || place.Section != places[shown[i-1].Slug].Section {
			list.Sections = append(list.Sections, Section{Name: place.SectionName})
		}
		last := &list.Sections[len(list.Sections)-1]
		last.Items = append(last.Items, item)
	}
	return list, nil
}

func (s *Service) find(ctx context.Context, actor access.Actor, slug string) (store.ProblemList, error) {
	noList := refusal.NotFound("no_list", "Slug", refusal.Quote(slug))
	stored, err := s.Store.ProblemList(ctx, actor.ID, textenc.Printable(slug))
	if errors.Is(err, store.ErrNotFound) {
		return store.ProblemList{}, noList
	}
	if err != nil {
		return store.ProblemList{}, err
	}
	if !actor.MayReadList(stored.OwnerID, stored.Public) {
		return store.ProblemList{}, noList
	}
	return stored, nil
}

func (s *Service) findToEdit(ctx context.Context, actor access.Actor, slug string) (store.ProblemList, error) {
	if err := actor.RequireSignIn(); err != nil {
		return store.ProblemList{}, err
	}
	stored, err := s.find(ctx, actor, slug)
	if err != nil {
		return store.ProblemList{}, err
	}
	if !actor.MayEditListOf(stored.OwnerID) {
		return store.ProblemList{}, refusal.Forbidden("not_your_list")
	}
	return stored, nil
}

// Delete is for its owner and admins.
func (s *Service) Delete(ctx context.Context, actor access.Actor, slug string) error {
	stored, err := s.findToEdit(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := s.Store.DeleteProblemList(ctx, stored.ID); err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "delete list", slug, stored.Title)
	return nil
}
