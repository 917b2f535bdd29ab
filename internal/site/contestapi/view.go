package contestapi

import (
	"context"
	"slices"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
)

// view is a ledger as one reader may see it at one moment. Both are of the same rules.
type view struct {
	Reader
	ledger   *ledger
	rules    *contest.Rules
	onlooker access.Onlooker
	columns  map[int64]column // by problem
}

// column is one of the contest's problems, with what the reader learns of submissions to it.
type column struct {
	contest.Problem
	facts            problemFacts
	ofOwn, ofAnother access.Disclosure
}

// maxRuleChanges is how many times the rules may change under a reader who is being let in.
const maxRuleChanges = 3

// look reads the contest again if its rules have changed since the reader was let in. A ledger must never be seen
// through older rules, which might hide less.
func (s *Service) look(ctx context.Context, r Reader) (*view, error) {
	for range maxRuleChanges {
		l, err := s.keepers.of(r.contest.Contest).ledger(ctx, r.contest.Contest)
		if err != nil {
			return nil, err
		}
		if l.RulesRevision == r.contest.RulesRevision {
			return s.newView(ctx, r, l)
		}
		r, err = s.reopen(ctx, r)
		if err != nil {
			return nil, err
		}
	}
	return nil, refusal.Conflict("changed")
}

func (s *Service) newView(ctx context.Context, r Reader, l *ledger) (*view, error) {
	c := r.contest
	var kept []int64
	if c.Participant != nil && c.Over() {
		var err error
		kept, err = s.parts.Store.ProblemsKeptForOthers(ctx, c.ID)
		if err != nil {
			return nil, err
		}
	}
	r.contest.Revision = l.Revision // which the scoreboards must have reached too
	v := &view{Reader: r, ledger: l, rules: c.Rules(), onlooker: c.Onlooker(), columns: map[int64]column{}}
	for _, p := range c.Problems {
		col := column{Problem: p, facts: l.problems[p.ID]}
		isKept := slices.Contains(kept, p.ID)
		col.ofAnother = c.DisclosureOfEntries(&contest.Participant{}, isKept)
		if c.Participant != nil {
			col.ofOwn = c.DisclosureOfEntries(c.Participant, isKept)
		}
		v.columns[p.ID] = col
	}
	return v, nil
}

// sighting is all that a reader knows of a submission. It is zero if that is nothing.
type sighting struct {
	*submission
	sight      contest.Sight
	disclosure access.Disclosure
	start      time.Time // its participant's
	judgedAt   time.Time
}

func (s sighting) exists() bool { return s.submission != nil }

func (s sighting) isJudged() bool { return s.sight == contest.Seen && s.Verdict != "" }

// see takes nil for a submission that does not exist. It leaves out those that count for nothing, since their
// problem has been removed or the times have been edited.
func (v *view) see(s *submission) sighting {
	if s == nil {
		return sighting{}
	}
	col, isInContest := v.columns[s.ProblemID]
	window := s.entrant.WindowIn(v.rules.Schedule)
	if !isInContest || window.PhaseAt(s.At) != contest.Running {
		return sighting{}
	}
	disclosure := col.ofAnother
	if s.ParticipantID == v.onlooker.ParticipantID {
		disclosure = col.ofOwn
	}
	sight := v.onlooker.SightOf(v.rules, &s.entrant.Participant, disclosure, s.At, s.Verdict)
	if sight == contest.Unseen {
		return sighting{}
	}
	seen := sighting{submission: s, sight: sight, disclosure: disclosure, start: window.StartsAt, judgedAt: s.At}
	// How long a compile error waited in the queue would tell how long the programs before it ran.
	if v.onlooker.Audience != contest.Sealed && s.JudgedAt.After(s.At) {
		seen.judgedAt = s.JudgedAt
	}
	return seen
}

// knownEntrant is nil unless the reader may know of them.
func (v *view) knownEntrant(participantID int64) *entrant {
	if e := v.ledger.entrant(participantID); e != nil && v.onlooker.Knows(&e.Participant) {
		return e
	}
	return nil
}
