package contestapi

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"quarry/internal/contest"
	"quarry/internal/problem"
	"quarry/internal/store"
)

// ledger is a contest's entrants, submissions and messages at one revision. It is never changed, and is safe for
// concurrent use.
type ledger struct {
	store.LedgerMark
	entrants  []*entrant // in the order of their IDs
	messages  []store.LedgerMessage
	languages []store.Language
	// usedLanguages may have some that the contest no longer takes.
	usedLanguages map[string]bool
	problems      map[int64]problemFacts

	// These are worked out when they are first needed, for all readers.
	inOrder func() []*submission
	lines   perAudience[iter.Seq[contest.Line]]
	honours perAudience[contest.Honours]
}

// entrant is replaced as a whole when anything of theirs changes.
type entrant struct {
	contest.Participant
	label string
	// group is the one that they were imported with, and has no ID if there was none.
	group       groupObject
	nameKey     []byte        // sorts by Unicode collation
	submissions []*submission // in the order of their IDs
	unjudged    []*submission
}

type submission struct {
	store.LedgerSubmission
	entrant *entrant
}

type problemFacts struct {
	store.LedgerProblem
	ordinals map[string]int // by the test's name, from 1
}

// testCount takes a puzzle's search for one test, as its reports do.
func (p problemFacts) testCount() int {
	if p.Kind == problem.Puzzle {
		return 1
	}
	return len(p.Tests)
}

// ordinalOf is 0 for a test that only another version has.
func (p problemFacts) ordinalOf(test string) int {
	if p.Kind == problem.Puzzle {
		return 1
	}
	return p.ordinals[test]
}

// after returns the ledger that follows l.
func (l *ledger) after(changes store.LedgerChanges) *ledger {
	if changes.IsWhole {
		l = &ledger{problems: indexProblems(changes.Problems)}
	}
	next := &ledger{
		LedgerMark:    changes.LedgerMark,
		entrants:      slices.Clone(l.entrants),
		messages:      l.messages,
		languages:     changes.Languages,
		usedLanguages: map[string]bool{},
		problems:      l.problems,
	}
	if changes.HasMessages {
		next.messages = changes.AllMessages
	}
	maps.Copy(next.usedLanguages, l.usedLanguages)
	for _, s := range changes.Submissions {
		next.usedLanguages[s.Language] = true
	}
	for _, e := range entrantsIn(changes) {
		if i, found := next.indexOf(e.ID); found {
			next.entrants[i] = e
		} else {
			next.entrants = slices.Insert(next.entrants, i, e)
		}
	}
	next.inOrder = sync.OnceValue(func() []*submission { return submissionsOf(next.entrants) })
	return next
}

func indexProblems(problems []store.LedgerProblem) map[int64]problemFacts {
	byID := map[int64]problemFacts{}
	for _, p := range problems {
		facts := problemFacts{LedgerProblem: p, ordinals: map[string]int{}}
		for i, name := range p.Tests {
			facts.ordinals[name] = i + 1
		}
		byID[p.ID] = facts
	}
	return byID
}

// entrantsIn has them in the order of their IDs.
func entrantsIn(changes store.LedgerChanges) []*entrant {
	collator := collate.New(language.AmericanEnglish)
	byID := make(map[int64]*entrant, len(changes.Participants))
	var keys collate.Buffer
	for _, p := range changes.Participants {
		byID[p.ID] = &entrant{Participant: p, nameKey: slices.Clone(collator.KeyFromString(&keys, p.User))}
		keys.Reset()
	}
	for _, origin := range changes.Origins {
		if e := byID[origin.ParticipantID]; e != nil {
			e.label = origin.Label
			e.group.ID = groupID(origin.GroupID)
			e.group.Name = cmp.Or(origin.GroupName, origin.GroupID)
		}
	}
	for _, stored := range changes.Submissions {
		e := byID[stored.ParticipantID]
		s := &submission{LedgerSubmission: stored, entrant: e}
		e.submissions = append(e.submissions, s)
		if s.Verdict == "" {
			e.unjudged = append(e.unjudged, s)
		}
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *entrant) int { return cmp.Compare(a.ID, b.ID) })
}

// submissionsOf has them in the order of their IDs.
func submissionsOf(entrants []*entrant) (submissions []*submission) {
	for _, e := range entrants {
		submissions = append(submissions, e.submissions...)
	}
	slices.SortFunc(submissions, func(a, b *submission) int { return cmp.Compare(a.ID, b.ID) })
	return submissions
}

func (l *ledger) indexOf(participantID int64) (int, bool) {
	return slices.BinarySearchFunc(l.entrants, participantID, func(e *entrant, id int64) int {
		return cmp.Compare(e.ID, id)
	})
}

// entrant is nil if there is none.
func (l *ledger) entrant(participantID int64) *entrant {
	if i, found := l.indexOf(participantID); found {
		return l.entrants[i]
	}
	return nil
}

func findSubmission(inOrder []*submission, id int64) *submission {
	i, found := slices.BinarySearchFunc(inOrder, id, func(s *submission, id int64) int { return cmp.Compare(s.ID, id) })
	if !found {
		return nil
	}
	return inOrder[i]
}

// scope is the part of a ledger that something is worked out from.
type scope struct {
	entrants    []*entrant
	submissions func() []*submission // in the order of their IDs
}

func (l *ledger) whole() scope { return scope{entrants: l.entrants, submissions: l.inOrder} }

func scopeOf(entrants ...*entrant) scope {
	entrants = slices.DeleteFunc(entrants, func(e *entrant) bool { return e == nil })
	submissions := sync.OnceValue(func() []*submission { return submissionsOf(entrants) })
	return scope{entrants: entrants, submissions: submissions}
}

// aroundSubmission has just that one, if it exists.
func (l *ledger) aroundSubmission(id int64) scope {
	for _, e := range l.entrants {
		if s := findSubmission(e.submissions, id); s != nil {
			return scope{submissions: func() []*submission { return []*submission{s} }}
		}
	}
	return scopeOf()
}

// perAudience keeps a value for each of a contest's scoreboards.
type perAudience[T any] struct {
	mu     sync.Mutex
	values map[contest.Audience]T
}

func (p *perAudience[T]) get(audience contest.Audience, load func() (T, error)) (T, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if value, isKept := p.values[audience]; isKept {
		return value, nil
	}
	value, err := load()
	if err != nil {
		return value, err
	}
	if p.values == nil {
		p.values = map[contest.Audience]T{}
	}
	p.values[audience] = value
	return value, nil
}
