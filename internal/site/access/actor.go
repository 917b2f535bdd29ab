package access

import "quarry/internal/site/refusal"

// Role is what someone is on the whole site.
type Role string

// The roles.
const (
	Contestant Role = "contestant"
	Setter     Role = "setter"
	Teacher    Role = "teacher" // a setter who may also make classes and contests
	Admin      Role = "admin"
)

// Known reports whether an account can have the role.
func (r Role) Known() bool { return r == Contestant || r == Setter || r == Teacher || r == Admin }

// Actor is who asks. The zero Actor is a stranger, who is not signed in.
type Actor struct {
	ID       int64
	Username string
	Role     Role
	TokenID  int64 // of the session or the API token that they came with
	// HasProblems says that they have a role in some problem. It is known only of a browser's session.
	HasProblems bool
	// HasClasses says the same of classes.
	HasClasses bool
}

// SignedIn reports whether the actor has an account.
func (a Actor) SignedIn() bool { return a.ID != 0 }

// IsAdmin reports whether the actor may do everything.
func (a Actor) IsAdmin() bool { return a.Role == Admin }

// IsSetter reports whether the actor may upload problems.
func (a Actor) IsSetter() bool { return a.IsTeacher() || a.Role == Setter }

// IsTeacher reports whether the actor may make classes and contests.
func (a Actor) IsTeacher() bool { return a.Role == Admin || a.Role == Teacher }

// is reports whether the actor is a certain user. A stranger is nobody.
func (a Actor) is(userID int64) bool { return a.SignedIn() && a.ID == userID }

// RequireSignIn refuses a stranger.
func (a Actor) RequireSignIn() error {
	if !a.SignedIn() {
		return refusal.Unauthenticated("sign_in")
	}
	return nil
}

// RequireAdmin refuses anyone else.
func (a Actor) RequireAdmin() error {
	if a.SignedIn() && !a.IsAdmin() {
		return refusal.Forbidden("admins_only")
	}
	return a.RequireSignIn()
}

// RequireTeacher refuses anyone but teachers and admins. It has the code of all that is for admins, and says who else
// may.
func (a Actor) RequireTeacher() error {
	if a.SignedIn() && !a.IsTeacher() {
		return refusal.Forbidden("admins_only", "Teachers", true)
	}
	return a.RequireSignIn()
}

// RequireSetter refuses anyone but setters, teachers and admins.
func (a Actor) RequireSetter() error {
	if a.SignedIn() && !a.IsSetter() {
		return refusal.Forbidden("setters_only")
	}
	return a.RequireSignIn()
}

// CheckRegister lets anyone make an account while registration is open, and an admin at any time.
func (a Actor) CheckRegister(registrationOpen bool) error {
	if !registrationOpen && !a.IsAdmin() {
		return refusal.Forbidden("registration_closed")
	}
	return nil
}

// MayReadList reports whether the actor may know of a list of problems.
func (a Actor) MayReadList(ownerID int64, isPublic bool) bool {
	return isPublic || a.IsAdmin() || a.is(ownerID)
}

// MayEditListOf reports whether the actor may change a list of problems that a user owns.
func (a Actor) MayEditListOf(userID int64) bool { return a.isAdminOrSetter(userID) }

// MayManageImportOf reports whether the actor may read and publish an import that a user has made.
func (a Actor) MayManageImportOf(userID int64) bool { return a.isAdminOrSetter(userID) }

// isAdminOrSetter reports whether the actor is an admin, or else a certain user and still a setter.
func (a Actor) isAdminOrSetter(userID int64) bool {
	return a.IsAdmin() || (a.IsSetter() && a.is(userID))
}
