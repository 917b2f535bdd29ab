// Package catalogue lists the site's problems: filtered, searched and sorted, with how many have solved each.
//
// A process keeps in memory what problems are found by, and goes through all of it for each request. That is quicker
// than Postgres for a search that no index can serve, as one for two Chinese characters is. Each request first asks
// Postgres for the catalogue's revision, so a list never lags a change to a problem. Only the counts of solvers may
// lag: see counts.go.
package catalogue

import (
	"context"
	"slices"
	"strings"

	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/site/problems"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	store *store.Store
	// The open problems are kept apart from all, so that the builds of an import cost contestants nothing.
	open   cachedIndex
	all    cachedIndex
	counts cachedCounts
}

// New makes one, with nothing in memory.
func New(s *store.Store) *Service { return &Service{store: s, open: cachedIndex{onlyOpen: true}} }

// Item is a problem in a list.
type Item struct {
	problems.Problem
	store.SolverCount
}

// Request asks for part of a list.
type Request struct {
	Query
	paging.Request
	// Number is that of a page, from 1, in place of a cursor.
	Number int
}

// Page is part of a list.
type Page struct {
	paging.Page[Item]
	Total int // that the query lets through

	listTags func() []string
}

// Tags lists those of the problems that the query chose among, the commonest first. A setter's are counted only now,
// since that goes through all of their problems.
func (p Page) Tags() []string { return p.listTags() }

// List has the problems that a query lets through.
func (s *Service) List(ctx context.Context, actor access.Actor, request Request) (Page, error) {
	view, matches, err := s.find(ctx, actor, request.Query)
	if err != nil {
		return Page{}, err
	}
	part, err := cutPage(matches, request)
	if err != nil {
		return Page{}, err
	}
	items, err := s.items(ctx, actor, view, slugsOf(part.Items))
	if err != nil {
		return Page{}, err
	}
	listTags := func() []string {
		if request.Own && !actor.IsAdmin() { // The others' problems may be secret, and their tags too.
			isAnothers := func(e *entry) bool { return !e.isOf(actor) }
			return tagsByUse(slices.DeleteFunc(slices.Clone(view.entries), isAnothers))
		}
		return view.tags
	}
	return Page{Page: paging.Page[Item]{Items: items, Next: part.Next}, Total: len(matches), listTags: listTags}, nil
}

// Slugs names all the problems that a query lets through.
func (s *Service) Slugs(ctx context.Context, actor access.Actor, query Query) ([]string, error) {
	_, matches, err := s.find(ctx, actor, query)
	return slugsOf(matches), err
}

// Tags lists those of the open problems, the commonest first. It does not say which problems have them.
func (s *Service) Tags(ctx context.Context) ([]string, error) {
	view, err := s.read(ctx, &s.open)
	if err != nil {
		return nil, err
	}
	return view.tags, nil
}

// Items finds, in the order of some slugs, those of their problems that the actor may practise.
func (s *Service) Items(ctx context.Context, actor access.Actor, slugs []string) ([]Item, error) {
	view, err := s.read(ctx, &s.open)
	if err != nil {
		return nil, err
	}
	return s.items(ctx, actor, view, slugs)
}

// view is the catalogue at one moment.
type view struct {
	*index
	counts *counts
}

func (s *Service) read(ctx context.Context, cached *cachedIndex) (view, error) {
	state, err := s.store.CatalogueState(ctx)
	if err != nil {
		return view{}, err
	}
	// Other readers may be waiting on these, so they go on even if ours leaves.
	ctx = context.WithoutCancel(ctx)
	index, err := cached.read(ctx, s.store, state)
	if err != nil {
		return view{}, err
	}
	counts, err := s.counts.read(ctx, s.store, index.stampOfCounts(state))
	if err != nil {
		return view{}, err
	}
	return view{index: index, counts: counts}, nil
}

func (s *Service) find(ctx context.Context, actor access.Actor, query Query) (view, []*entry, error) {
	filter, err := query.parse(actor)
	if err != nil {
		return view{}, nil, err
	}
	cached := &s.open
	if query.Own {
		cached = &s.all
	}
	current, err := s.read(ctx, cached)
	if err != nil {
		return view{}, nil, err
	}
	if filter.dependsOnProgress(current.index) {
		progress, err := s.store.ProgressOf(ctx, actor.ID)
		if err != nil {
			return view{}, nil, err
		}
		filter.setProgress(progress)
	}
	return current, filter.apply(current.inOrder(query.Sort, current.counts)), nil
}

// items asks the rules again, of the problems as they are now.
func (s *Service) items(ctx context.Context, actor access.Actor, current view, slugs []string) ([]Item, error) {
	listed, err := s.store.ListedProblems(ctx, actor.ID, slugs)
	if err != nil {
		return nil, err
	}
	items := make([]Item, 0, len(listed))
	for _, stored := range listed {
		stored.InContest = current.inContest[stored.ID]
		if p := problems.AsSeenBy(actor, stored); p.MayPractise() {
			items = append(items, Item{Problem: p, SolverCount: current.counts.byProblem[p.ID]})
		}
	}
	return items, nil
}

func slugOf(e *entry) string { return e.slug }

func slugsOf(entries []*entry) []string {
	slugs := make([]string, len(entries))
	for i, e := range entries {
		slugs[i] = e.slug
	}
	return slugs
}

// cutPage gives a list by slug a cursor that is one, so that a new problem moves no page.
func cutPage(matches []*entry, request Request) (paging.Page[*entry], error) {
	switch {
	case request.Number > 0:
		earlierPages := min(request.Number-1, len(matches))
		return paging.Page[*entry]{Items: paging.Part(matches, earlierPages*request.Size(), request.Size())}, nil
	case request.Sort == "":
		return paging.ByName(request.Request, slugOf, func(after string, limit int) ([]*entry, error) {
			offset, found := slices.BinarySearchFunc(matches, after, func(e *entry, slug string) int {
				return strings.Compare(e.slug, slug)
			})
			if found {
				offset++
			}
			return paging.Part(matches, offset, limit), nil
		})
	default:
		return paging.Of(request.Request, matches)
	}
}
