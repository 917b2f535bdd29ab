package catalogue

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// The limits on a search.
const (
	maxWords  = 20
	maxLength = 200 // characters
)

// Query lets through all that its set fields allow.
type Query struct {
	// Own chooses among the problems of which the actor is staff, drafts too, in place of the open ones.
	Own        bool
	Search     string // words, each of which is in the slug, a title or the source
	Kind       problem.Kind
	Tags       []string // a problem has them all
	Difficulty string   // as in 3, or 3-5
	Solved     *bool    // by the actor
	Visibility string
	Sort       Order
}

// filter is a query, ready to be asked of thousands of entries.
type filter struct {
	Query
	actor            access.Actor
	words            []string
	easiest, hardest int
	stars            map[int64]int // by problem
	gaveUp           map[int64]bool
}

func (q Query) parse(actor access.Actor) (*filter, error) {
	if utf8.RuneCountInString(q.Search) > maxLength {
		return nil, refusal.Invalid("bad_text", "Name", "search", "Max", maxLength)
	}
	f := &filter{Query: q, actor: actor, words: strings.Fields(fold(q.Search)), hardest: problem.MaxDifficulty}
	f.Tags = problem.SplitTags(q.Tags...)
	if len(f.words) > maxWords {
		return nil, refusal.Invalid("long_search", "Max", maxWords)
	}
	if q.Sort != "" && !slices.Contains(Orders(), q.Sort) {
		return nil, refusal.BadChoice("sort", orderNames()...)
	}
	if q.Difficulty != "" && !f.setDifficulty(q.Difficulty) {
		return nil, refusal.Invalid("bad_difficulty", "Max", problem.MaxDifficulty)
	}
	return f, nil
}

func orderNames() (names []string) {
	for _, order := range Orders() {
		names = append(names, string(order))
	}
	return names
}

// setDifficulty reports whether the text is a difficulty, or a range of them.
func (f *filter) setDifficulty(text string) bool {
	least, most, isRange := strings.Cut(text, "-")
	if !isRange {
		most = least
	}
	// What is no number is 0, which is out of range.
	f.easiest, _ = strconv.Atoi(least)
	f.hardest, _ = strconv.Atoi(most)
	return 1 <= f.easiest && f.easiest <= f.hardest && f.hardest <= problem.MaxDifficulty
}

func (f *filter) dependsOnProgress(x *index) bool {
	mayFindHiddenTags := len(f.Tags) > 0 && x.hidesTags && !f.Own
	return f.actor.SignedIn() && (f.Solved != nil || mayFindHiddenTags)
}

func (f *filter) setProgress(progress []store.Progressed) {
	f.stars = make(map[int64]int, len(progress))
	f.gaveUp = map[int64]bool{}
	for _, p := range progress {
		if p.Stars == 0 {
			f.gaveUp[p.ProblemID] = true
		} else {
			f.stars[p.ProblemID] = p.Stars
		}
	}
}

func (f *filter) apply(entries []*entry) []*entry {
	matches := make([]*entry, 0, len(entries))
	for _, e := range entries {
		if f.allows(e) {
			matches = append(matches, e)
		}
	}
	return matches
}

func (f *filter) allows(e *entry) bool {
	switch {
	case f.Own && !e.isOf(f.actor):
		return false
	case e.difficulty < f.easiest || e.difficulty > f.hardest:
		return false
	case f.Kind != "" && e.kind != f.Kind:
		return false
	case f.Visibility != "" && e.visibility != f.Visibility:
		return false
	case f.Solved != nil && *f.Solved != (f.stars[e.id] > 0):
		return false
	default:
		return f.findsWords(e) && f.findsTags(e)
	}
}

func (f *filter) findsWords(e *entry) bool {
	for _, word := range f.words {
		if !strings.Contains(e.text, word) {
			return false
		}
	}
	return true
}

// findsTags finds none that is hidden, or the filter would give it away.
func (f *filter) findsTags(e *entry) bool {
	for _, tag := range f.Tags {
		if !slices.Contains(e.tags, tag) {
			return false
		}
	}
	if len(f.Tags) == 0 || f.Own {
		return true
	}
	facts := access.ProblemFacts{
		InContest: e.inContest,
		HidesTags: e.hidesTags,
		Stars:     f.stars[e.id],
		GaveUp:    f.gaveUp[e.id],
	}
	return access.Problem{ProblemFacts: facts, Actor: f.actor}.ShowsTags()
}
