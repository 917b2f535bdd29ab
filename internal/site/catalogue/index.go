package catalogue

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"

	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// entry is what one problem is found by.
type entry struct {
	id         int64
	slug       string
	text       string // that a search looks in, folded
	kind       problem.Kind
	visibility string
	tags       []string
	difficulty int
	hidesTags  bool
	inContest  bool
	staff      []int64
}

// fold makes texts that differ only in case or in width the same.
func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

func newEntry(stored store.CatalogueEntry, inContest bool) entry {
	labels := stored.LabelEdits.Apply(stored.Labels)
	searched := slices.AppendSeq([]string{stored.Slug, labels.Source}, maps.Values(stored.Titles))
	return entry{
		id:         stored.ID,
		slug:       stored.Slug,
		text:       fold(strings.Join(searched, " ")),
		kind:       stored.Kind,
		visibility: access.ProblemFacts{Published: stored.Published, Public: stored.Public}.Visibility(),
		tags:       labels.Tags,
		difficulty: labels.Difficulty,
		hidesTags:  stored.HidesTags,
		inContest:  inContest,
		staff:      stored.Staff,
	}
}

// isOf reports whether the actor is of its staff, as an admin is of every problem's.
func (e *entry) isOf(actor access.Actor) bool {
	return actor.IsAdmin() || slices.Contains(e.staff, actor.ID)
}

// index is some problems as they were at a revision. Only its orders ever change.
type index struct {
	revision  int64
	entries   []*entry // by slug
	tags      []string
	hidesTags bool // some problem does

	unsettled []store.ScheduledProblems
	madeAt    time.Time
	inContest map[int64]bool // by problem, at that time

	orders
}

func loadIndex(ctx context.Context, s *store.Store, onlyOpen bool, revision int64, now time.Time) (*index, error) {
	stored, err := s.Catalogue(ctx, onlyOpen)
	if err != nil {
		return nil, err
	}
	unsettled, err := s.UnsettledContests(ctx)
	if err != nil {
		return nil, err
	}
	x := &index{revision: revision, unsettled: unsettled, madeAt: now, inContest: map[int64]bool{}}
	for _, c := range unsettled {
		for _, id := range c.ProblemIDs {
			x.inContest[id] = x.inContest[id] || c.UsesProblemsAt(now)
		}
	}
	entries := make([]entry, len(stored)) // side by side, since each request reads them all
	for i, row := range stored {
		entries[i] = newEntry(row, x.inContest[row.ID])
		x.entries = append(x.entries, &entries[i])
		x.hidesTags = x.hidesTags || row.HidesTags
	}
	x.tags = tagsByUse(x.entries)
	return x, nil
}

// isCurrent also asks the clock, since a contest starts and ends with no change in the database.
func (x *index) isCurrent(revision int64, now time.Time) bool {
	if x == nil || x.revision < revision {
		return false
	}
	hasMovedOn := func(c store.ScheduledProblems) bool { return c.UsesProblemsAt(now) != c.UsesProblemsAt(x.madeAt) }
	return now.Before(x.madeAt) || !slices.ContainsFunc(x.unsettled, hasMovedOn)
}

func (x *index) countUnsettled(now time.Time) (count int) {
	for _, c := range x.unsettled {
		if !c.SettledAt(now) {
			count++
		}
	}
	return count
}

func tagsByUse(entries []*entry) []string {
	uses := map[string]int{}
	for _, e := range entries {
		for _, tag := range e.tags {
			uses[tag]++
		}
	}
	return slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(cmp.Compare(uses[b], uses[a]), strings.Compare(a, b))
	})
}

// cachedIndex keeps an index until something changes it.
type cachedIndex struct {
	onlyOpen bool

	mu   sync.Mutex
	last *index // or nil
}

func (c *cachedIndex) read(ctx context.Context, s *store.Store, state store.CatalogueState) (*index, error) {
	revision := state.Revision
	if c.onlyOpen {
		revision = state.OpenRevision
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last.isCurrent(revision, state.Now) {
		return c.last, nil
	}
	loaded, err := loadIndex(ctx, s, c.onlyOpen, revision, state.Now)
	if err != nil {
		return nil, err
	}
	c.last = loaded
	return loaded, nil
}
