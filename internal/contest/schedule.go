package contest

import "time"

// Phase is how far a contest, or one participant's part in it, has come.
type Phase string

// The phases, in order.
const (
	Coming  Phase = "coming"
	Running Phase = "running"
	Ended   Phase = "ended"
)

// Window is the time in which submissions count. It includes its start, and not its end.
type Window struct {
	StartsAt time.Time
	EndsAt   time.Time
}

// PhaseAt is the contest clock: every question of whether something has started or ended comes here.
func (w Window) PhaseAt(moment time.Time) Phase {
	switch {
	case moment.Before(w.StartsAt):
		return Coming
	case moment.Before(w.EndsAt):
		return Running
	default:
		return Ended
	}
}

// Schedule is all that a contest's state at some moment depends on.
type Schedule struct {
	Window
	// LateUntil is when a homework stops taking late work, or nil if it takes none.
	LateUntil *time.Time
	// WindowMinutes is how long each participant has from a start of their own choosing, or 0 if all share Window.
	WindowMinutes int
	// OvertimeMinutes is the most extra time that any participant has.
	OvertimeMinutes int
	FreezeAt        *time.Time
	Unfrozen        bool
	// Demo marks the contest that a new site starts with. It runs for years, and so holds nothing back.
	Demo bool
	// Draft marks one whose times are not decided. It does not start, whatever they are, and reserves nothing.
	Draft bool
}

// PhaseAt is that of the window, unless the contest is a draft.
func (s Schedule) PhaseAt(moment time.Time) Phase {
	if s.Draft {
		return Coming
	}
	return s.Window.PhaseAt(moment)
}

// Closes is when the work of a participant with no extra time stops counting, even as late work.
func (s Schedule) Closes() time.Time {
	if s.LateUntil == nil {
		return s.EndsAt
	}
	return *s.LateUntil
}

// LastEnd is when the extra time of every participant has run out.
func (s Schedule) LastEnd() time.Time { return s.Closes().Add(minutes(s.OvertimeMinutes)) }

// OverAt reports whether nobody can compete any more. Whatever would help a participant waits for this.
func (s Schedule) OverAt(moment time.Time) bool { return !s.Draft && !moment.Before(s.LastEnd()) }

func minutes(n int) time.Duration { return time.Duration(n) * time.Minute }

// Freezes reports whether the public scoreboard is frozen, or is going to be.
func (s Schedule) Freezes() bool {
	return s.FreezeAt != nil && s.PhaseAt(*s.FreezeAt) != Ended && !s.Unfrozen && !s.Draft
}

// FrozenAt reports whether the public scoreboard is frozen at a moment. It then also hides a
// submission that was sent at that moment.
func (s Schedule) FrozenAt(moment time.Time) bool {
	return s.Freezes() && !moment.Before(*s.FreezeAt)
}

// SettledAt reports whether the contest is over and unfrozen. Only then do its submissions count on
// the practice board.
func (s Schedule) SettledAt(moment time.Time) bool {
	return s.OverAt(moment) && !s.Freezes()
}

// ReservesProblemsAt reports whether the contest's private problems must stay private.
func (s Schedule) ReservesProblemsAt(moment time.Time) bool {
	return !s.Demo && !s.Draft && !s.SettledAt(moment)
}

// UsesProblemsAt reports whether the contest is under way or frozen. Its problems then have no
// editorial, no search for a failing input and no rejudge by their setters, even in practice.
func (s Schedule) UsesProblemsAt(moment time.Time) bool {
	return s.ReservesProblemsAt(moment) && s.PhaseAt(moment) != Coming
}

// FollowsVersionsAt reports whether the contest moves to a problem's new version without a rejudge.
func (s Schedule) FollowsVersionsAt(moment time.Time) bool {
	return s.Demo || s.PhaseAt(moment) == Coming
}
