package access

import "quarry/internal/site/refusal"

// ClassRole is what someone is in one class.
type ClassRole string

// The roles. Anyone else has the role "", and may not know that the class exists.
const (
	// ClassTeacher runs a class, and is an organiser of its contests.
	ClassTeacher ClassRole = "teacher"
	// Assistant sees and marks its students' work, and is a judge of its contests.
	Assistant ClassRole = "assistant"
	// Student is entered in its contests.
	Student ClassRole = "student"
)

// Known reports whether someone can be given the role.
func (r ClassRole) Known() bool { return r == ClassTeacher || r == Assistant || r == Student }

// ClassFacts is a class, with the role that one reader was given in it.
type ClassFacts struct {
	ID       int64
	Slug     string
	Title    string
	JoinCode string // or "" if nobody can join by themselves
	Students int
	Role     ClassRole
}

// Class is a class as an actor stands to it. It has only the facts that they may know.
type Class struct {
	ClassFacts
	Actor Actor
}

// ToClass works out how an actor stands to a class. An admin is a teacher of all. Anyone else teaches only while they
// have that role on the site, so that taking it away is enough.
func ToClass(actor Actor, facts ClassFacts) Class {
	c := Class{ClassFacts: facts, Actor: actor}
	if actor.IsAdmin() {
		c.Role = ClassTeacher
	}
	if c.Role == ClassTeacher && !actor.IsTeacher() {
		c.Role = ""
	}
	if !c.IsTeacher() {
		c.JoinCode = ""
	}
	return c
}

// NoClass is the refusal both for one that does not exist and for one that its reader is not in.
func NoClass(slug string) error { return refusal.NotFound("no_class", "Slug", refusal.Quote(slug)) }

// Visible reports whether the actor may know that the class exists.
func (c Class) Visible() bool { return c.Role != "" }

// IsTeacher reports whether the actor runs the class.
func (c Class) IsTeacher() bool { return c.Role == ClassTeacher }

// IsStaff reports whether the actor sees all its students, their work and their marks.
func (c Class) IsStaff() bool { return c.Role == ClassTeacher || c.Role == Assistant }

// CheckTeach says why the actor may not change the class.
func (c Class) CheckTeach() error {
	if !c.IsTeacher() {
		return refusal.Forbidden("class_teachers_only")
	}
	return nil
}

// CheckStaff says why the actor may not see all of the class.
func (c Class) CheckStaff() error {
	if !c.IsStaff() {
		return refusal.Forbidden("class_staff_only")
	}
	return nil
}

// CheckReadMarksOf says why the actor may not see someone's marks. A student sees only their own.
func (c Class) CheckReadMarksOf(username string) error {
	if UsernameKey(username) == UsernameKey(c.Actor.Username) {
		return nil
	}
	return c.CheckStaff()
}

// AccountFacts is what decides who may give an account a new password.
type AccountFacts struct {
	Role      Role
	CreatorID int64 // whose import made it, or 0
	// HasOtherPowers says that it has a role in a problem or a contest, or is of the staff of a class that its
	// creator does not teach.
	HasOtherPowers bool
}

// MayResetPassword holds for admins, and for the teacher who made an account. Whoever sets a password can sign in with
// it, so a teacher loses that right as soon as the account can do something that they cannot.
func MayResetPassword(actor Actor, account AccountFacts) bool {
	if actor.IsAdmin() {
		return true
	}
	return actor.IsTeacher() && actor.is(account.CreatorID) && account.Role == Contestant && !account.HasOtherPowers
}
