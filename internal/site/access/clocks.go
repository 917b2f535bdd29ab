package access

import (
	"errors"
	"slices"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/refusal"
)

// InVirtualRun reports whether the actor has begun one, and its time has not run out.
func (c Contest) InVirtualRun() bool {
	return c.Virtual != nil && c.PhaseOf(*c.Virtual) == contest.Running
}

// Acting is the participant as whom the actor now reads and submits, or nil. An entrant who also makes a virtual
// run is that run while it lasts.
func (c Contest) Acting() *contest.Participant {
	if c.Participant == nil || c.InVirtualRun() {
		return c.Virtual
	}
	return c.Participant
}

// OwnWindow is that of the acting participant, and otherwise the contest's.
func (c Contest) OwnWindow() contest.Window {
	if acting := c.Acting(); acting != nil {
		return acting.WindowIn(c.Schedule)
	}
	return c.Window
}

// OwnPhase is by the actor's own window.
func (c Contest) OwnPhase() contest.Phase {
	if acting := c.Acting(); acting != nil {
		return c.PhaseOf(*acting)
	}
	return c.Phase()
}

// OffersUpsolving reports whether the contest takes submissions from those whose time has run out. A homework does
// not wait for the extensions of others.
func (c Contest) OffersUpsolving() bool {
	if c.Format.Traits().Deadline {
		return c.Upsolve && c.OwnPhase() == contest.Ended
	}
	return c.Upsolve && c.Over()
}

// IsPracticeForClass reports whether the actor now uses a class's contest only to practise, as its private problems
// can be practised nowhere else.
func (c Contest) IsPracticeForClass() bool {
	return c.IsForClass() && c.OffersUpsolving() && c.OwnPhase() == contest.Ended
}

// OwnDeadline is when the actor's work begins to be late, or stops counting if late work is not taken.
func (c Contest) OwnDeadline() time.Time {
	if acting := c.Acting(); acting != nil {
		return acting.DeadlineIn(c.Schedule)
	}
	return c.EndsAt
}

// TakesLateWorkNow reports whether what the actor sends now would count, but as late.
func (c Contest) TakesLateWorkNow() bool {
	return c.LateUntil != nil && !c.Draft && !c.Now.Before(c.OwnDeadline()) && c.Now.Before(c.OwnCloses())
}

// OwnCloses is when the actor's work stops counting.
func (c Contest) OwnCloses() time.Time {
	if c.Acting() != nil {
		return c.OwnWindow().EndsAt
	}
	return c.Closes()
}

// IsSealedToActor reports whether the actor may not know the results of what they send now.
func (c Contest) IsSealedToActor() bool {
	return c.Format.Traits().Sealed && !c.IsStaff() && (!c.Over() || c.InVirtualRun())
}

// OwnAudience is that by which the actor sees their own row, which no freeze hides.
func (c Contest) OwnAudience() contest.Audience {
	if c.IsSealedToActor() {
		return contest.Sealed
	}
	return contest.Staff
}

// AwaitsOwnStart reports whether the actor is an entrant who could start their personal window now.
func (c Contest) AwaitsOwnStart() bool {
	return c.Entered() && c.Started() && c.PhaseOf(*c.Participant) == contest.Coming
}

// CheckStart says why the actor cannot start their personal window. One that is running may be started again,
// which changes nothing.
func (c Contest) CheckStart() error {
	if err := c.requireEntered(); err != nil {
		return err
	}
	switch {
	case c.WindowMinutes == 0:
		return refusal.Conflict("no_windows")
	case !c.Started():
		return refusal.Forbidden("not_started")
	case c.PhaseOf(*c.Participant) == contest.Ended:
		return c.errEnded()
	default:
		return nil
	}
}

// errTimeIsUp is ErrEnded for an actor whose own time has run out while others still compete.
var errTimeIsUp = refusal.Forbidden("time_is_up")

func (c Contest) errEnded() error {
	if c.Ended() {
		return ErrEnded
	}
	return errTimeIsUp
}

// IsTooLate reports whether a refusal says that the actor's time in a contest has run out.
func IsTooLate(err error) bool { return errors.Is(err, ErrEnded) || errors.Is(err, errTimeIsUp) }

// CheckStartVirtual says why the actor cannot begin a virtual run. That shows them its problems, so each must be
// public, or else theirs as an entrant, or else have been open to anyone who cared to join and be needed by no
// other contest. needed has the IDs of those that are.
func (c Contest) CheckStartVirtual(needed []int64) error {
	if err := c.Actor.RequireSignIn(); err != nil {
		return err
	}
	switch {
	case c.Participant != nil && !c.Entered():
		return c.requireEntered()
	case c.Format.Traits().Deadline:
		return refusal.Conflict("no_virtual_homework")
	case !c.Over():
		return refusal.Conflict("virtual_too_soon")
	case c.Virtual != nil:
		return refusal.Conflict("virtual_done")
	case c.Entered() || c.IsStaff():
		return nil
	}
	wasOpenToAll := c.Open && len(c.Admits) == 0
	isClosed := func(p contest.Problem) bool { return !p.Public && (!wasOpenToAll || slices.Contains(needed, p.ID)) }
	if slices.ContainsFunc(c.Problems, isClosed) {
		return refusal.Forbidden("virtual_closed")
	}
	return nil
}

// VirtualLength is how long a virtual run lasts.
func (c Contest) VirtualLength() time.Duration {
	whole := c.EndsAt.Sub(c.StartsAt)
	if c.WindowMinutes == 0 {
		return whole
	}
	return min(whole, time.Duration(c.WindowMinutes)*time.Minute)
}
