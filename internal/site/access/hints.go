package access

import (
	"slices"

	"quarry/internal/contest"
	"quarry/internal/site/refusal"
)

// CheckHints says why the actor can have no hint at a puzzle now: none of its setter's, not even one that they
// have seen before, and no failing line. entered has the contests that use the puzzle, of those that they are in.
//
// A running contest that has hints off has them off for everyone, since a second account is easily made. One that
// is still to come holds back only those of a private puzzle: see isKeptFromActor.
func (p Problem) CheckHints(entered []Contest) error {
	isCompeting := p.Contest != nil && p.Contest.OwnPhase() != contest.Ended
	switch {
	case isCompeting && !p.Contest.Hints:
		return refusal.Forbidden("hints_off")
	case p.MayEdit():
		return nil
	case p.HintsWithheld || slices.ContainsFunc(entered, Contest.withholdsHints):
		return refusal.Forbidden("hints_withheld")
	case !isCompeting && p.isKeptFromActor():
		return refusal.Forbidden("hints_withheld")
	default:
		return p.Actor.RequireSignIn()
	}
}

// withholdsHints goes by the actor's own window, which may still be open, or yet to open, when the contest has ended.
func (c Contest) withholdsHints() bool {
	return !c.Hints && !c.Demo && c.Started() && c.OwnPhase() != contest.Ended
}

// CheckAskForFailingLine lets only a submission's author ask, whoever else may read it.
func CheckAskForFailingLine(actor Actor, s SubmissionFacts) error {
	if !actor.is(s.UserID) && (s.Entry == nil || !s.Entry.IsReadersOwn) {
		return refusal.Forbidden("author_only")
	}
	return nil
}
