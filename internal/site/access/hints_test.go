package access

import (
	"testing"
	"time"

	"quarry/internal/contest"
)

func TestWhoMayHaveHints(t *testing.T) {
	const off, withheld = "forbidden hints_off", "forbidden hints_withheld"
	var (
		open         = ProblemFacts{Published: 1, Public: true}
		openLater    = ProblemFacts{Published: 1, Public: true, Reserved: true}
		openInStrict = ProblemFacts{Published: 1, Public: true, Reserved: true, InContest: true, HintsWithheld: true}
		secret       = ProblemFacts{Published: 1, Reserved: true, InContest: true}
		secretLater  = ProblemFacts{Published: 1, Reserved: true}
		signedIn     = answers{signIn: "stranger", allowed: others}
	)
	round := func(now time.Time, hints bool) *contest.Contest {
		c := roundAt(now)
		c.Hints = hints
		return &c
	}
	for _, c := range []struct {
		name    string
		facts   ProblemFacts
		through *contest.Contest
		want    answers
	}{
		{"in practice", open, nil, signedIn},
		{"in practice, before a contest that would be given away", openLater, nil, signedIn},
		{"in practice, during a contest without", openInStrict, nil, answers{allowed: editors, withheld: others}},
		{"in a contest without", openInStrict, round(lastMoment, false), all(off)},
		{"in a contest with", secret, round(start, true), signedIn},
		{"in a contest with, during one without", openInStrict, round(start, true), answers{allowed: editors, withheld: others}},
		{"after a contest without", open, round(end, false), signedIn},
		{"after one contest and before another", secretLater, round(end, true), answers{allowed: staff, withheld: others}},
	} {
		checkEveryone(t, c.name, func(who person) error {
			p := who.to(c.facts)
			if c.through != nil {
				p.Contest = new(who.in(*c.through))
			}
			return p.CheckHints(nil)
		}, c.want)
	}
}

func TestHintsWaitForAnEntrantsOwnWindow(t *testing.T) {
	ownStart, ownEnd := end.Add(time.Hour), end.Add(2*time.Hour)
	own := &Participation{Participant: contest.Participant{OwnClock: contest.OwnClock{OwnStart: &ownStart, OwnEnd: &ownEnd}}}
	for now, want := range map[time.Time]string{
		tooSoon: allowed, end: "forbidden hints_withheld", ownStart: "forbidden hints_withheld", ownEnd: allowed,
	} {
		entered := []Contest{ToContest(entrant.Actor, roundAt(now), Ties{Own: own})}
		if got := describe(entrant.to(ProblemFacts{Published: 1, Public: true}).CheckHints(entered)); got != want {
			t.Errorf("at %v: got %s, want %s", now, got, want)
		}
	}
}
