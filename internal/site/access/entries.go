package access

import (
	"time"

	"quarry/internal/contest"
	"quarry/internal/result"
)

// These rules are for whatever lists a contest's entrants and their submissions one by one, as the Contest API does.
// They add nothing to what the scoreboard and DisclosureOf allow, but for the language and the verdict of each try
// that the scoreboard counts.

// Onlooker is what one actor may know of a contest's entrants. Two that are equal, of the same rules, know the same
// of all entrants but themselves.
type Onlooker struct {
	IsStaff       bool
	ReadsBoard    bool
	ShowsProblems bool
	Audience      contest.Audience
	ParticipantID int64 // or 0
}

// Onlooker sums up how the actor stands now.
func (c Contest) Onlooker() Onlooker {
	o := Onlooker{
		IsStaff:       c.IsStaff(),
		ReadsBoard:    c.CheckReadBoard() == nil,
		ShowsProblems: c.ShowsProblems(),
		Audience:      c.Audience(false),
	}
	if c.Participant != nil {
		o.ParticipantID = c.Participant.ID
	}
	return o
}

// Knows reports whether they may know that a participant is in the contest.
func (o Onlooker) Knows(p *contest.Participant) bool {
	return o.IsStaff || p.ID == o.ParticipantID || (o.ReadsBoard && !p.Disqualified)
}

// SightOf says what they know of a participant's submission, of which DisclosureOf shows them so much.
func (o Onlooker) SightOf(
	rules *contest.Rules, p *contest.Participant, disclosure Disclosure, sentAt time.Time, verdict result.Verdict,
) contest.Sight {
	switch {
	case !o.ShowsProblems || !o.Knows(p):
		return contest.Unseen
	case disclosure == Nothing:
		return rules.SightOf(o.Audience, sentAt, verdict)
	case disclosure == Compilation && verdict != result.CompileError:
		return contest.SeenAsPending
	default:
		return contest.Seen
	}
}

// DisclosureOfEntries is DisclosureOf for whatever a participant has sent to one problem, within their time.
func (c Contest) DisclosureOfEntries(p *contest.Participant, keptForAnother bool) Disclosure {
	return DisclosureOf(c.Actor, SubmissionFacts{Entry: &EntryFacts{
		Format:         c.Format,
		FullFeedback:   c.FullFeedback,
		Window:         p.WindowIn(c.Schedule),
		LastEnd:        c.LastEnd(),
		Now:            c.Now,
		KeptForAnother: keptForAnother,
		Role:           c.Role,
		IsReadersOwn:   c.Participant != nil && c.Participant.ID == p.ID,
	}})
}
