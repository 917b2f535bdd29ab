package access

import (
	"quarry/internal/site/refusal"
)

// Known reports whether someone can be given the role.
func (r ContestRole) Known() bool { return r == Organiser || r == Judge || r == Runner }

// CheckOrganise says why the actor may not change the contest.
func (c Contest) CheckOrganise() error {
	if c.IsOrganiser() {
		return nil
	}
	return c.refuseAllBut("Organisers")
}

// CheckStaff says why the actor may not see all of the contest.
func (c Contest) CheckStaff() error {
	if c.IsStaff() {
		return nil
	}
	return c.refuseAllBut("Staff")
}

// refuseAllBut has the code of all that is for admins, and says who else may.
func (c Contest) refuseAllBut(who string) error {
	if err := c.Actor.RequireSignIn(); err != nil {
		return err
	}
	return refusal.Forbidden("admins_only", who, true)
}

// CheckHasOwnPeople refuses a change to the entrants, teams or staff of a class's contest, which follow the class.
func (c Contest) CheckHasOwnPeople() error {
	if c.IsForClass() {
		return refusal.Conflict("people_follow_class", "Slug", c.Class.Slug)
	}
	return nil
}

// CheckCopyOrDelete is for those of its organisers who could have made it.
func (c Contest) CheckCopyOrDelete() error {
	if err := RequireOrganiser(c.Actor); err != nil {
		return err
	}
	return c.CheckOrganise()
}

// MayCopyOrDelete is CheckCopyOrDelete, for a page that offers those.
func (c Contest) MayCopyOrDelete() bool { return c.CheckCopyOrDelete() == nil }

// MayReadBoard is CheckReadBoard, for a page that links to it.
func (c Contest) MayReadBoard() bool { return c.CheckReadBoard() == nil }

// MayAddToContest holds for its setters, and for anyone if it is open. A contest shows its staff and its entrants
// whatever it has, so being able to read a private problem is not enough.
func (p Problem) MayAddToContest() bool { return p.MayEdit() || p.Open() }

// SeesSecretsOf reports whether the actor may know what programs did on the secret tests of one of its problems.
func (c Contest) SeesSecretsOf(slug string) bool {
	p, found := c.FindProblem(slug)
	return c.Actor.IsAdmin() || (c.IsStaff() && found && !p.Borrowed)
}
