package access

import (
	"quarry/internal/contest"
	"quarry/internal/site/refusal"
)

// RunsErrands reports whether the actor may work the queues of balloons and printouts. A runner who competes may
// not, since the printouts are their rivals' sources.
func (c Contest) RunsErrands() bool { return c.IsStaff() || (c.Role == Runner && c.Participant == nil) }

// CheckRunErrands says why the actor may not.
func (c Contest) CheckRunErrands() error {
	if err := c.Actor.RequireSignIn(); err != nil || c.RunsErrands() {
		return err
	}
	return refusal.Forbidden("runners_only")
}

// IsOthersErrand reports whether someone but the actor has taken or delivered it.
func (c Contest) IsOthersErrand(e contest.Errand) bool {
	return e.RunnerID != 0 && !c.Actor.is(e.RunnerID)
}

// MayFinishErrand reports whether the actor may mark it as delivered, or put it back.
func (c Contest) MayFinishErrand(e contest.Errand) bool { return c.IsStaff() || !c.IsOthersErrand(e) }

// MoveErrand returns an errand as it is once the actor has given it a state. Nobody takes what another has taken,
// though staff may put it back first.
func (c Contest) MoveErrand(e contest.Errand, to contest.ErrandState) (contest.Errand, error) {
	switch {
	case to != contest.Untaken && to != contest.Taken && to != contest.Delivered:
		return e, refusal.BadChoice("state", "waiting", "taken", "delivered")
	case to == contest.Taken && e.State == contest.Delivered:
		return e, refusal.Conflict("already_delivered")
	case !c.MayFinishErrand(e) || (to == contest.Taken && c.IsOthersErrand(e)):
		return e, refusal.Conflict("errand_taken", "Runner", e.Runner)
	case to == contest.Untaken:
		return contest.Errand{State: to}, nil
	case e.RunnerID == 0:
		return contest.Errand{State: to, RunnerID: c.Actor.ID, Runner: c.Actor.Username}, nil
	default:
		e.State = to
		return e, nil
	}
}

// MayPrint reports whether the actor may send something to be printed now.
func (c Contest) MayPrint() bool { return c.CheckPrint() == nil }

// CheckPrint says why not. Nobody is in the hall to carry paper to an upsolve or a virtual run.
func (c Contest) CheckPrint() error {
	if err := c.requireEntered(); err != nil {
		return err
	}
	switch {
	case !c.Printing:
		return refusal.Forbidden("no_printing")
	case c.PhaseOf(*c.Participant) == contest.Coming:
		return refusal.Forbidden("not_started")
	case c.PhaseOf(*c.Participant) == contest.Ended:
		return c.errEnded()
	default:
		return nil
	}
}
