package access

import "testing"

func TestEachRoleOnTheSiteOpensOnlyItsOwnDoors(t *testing.T) {
	adminsOnly := answers{allowed: "admin", signIn: "stranger", "forbidden admins_only": others}
	checkEveryone(t, "be signed in", person.RequireSignIn, answers{signIn: "stranger", allowed: others})
	checkEveryone(t, "administer", person.RequireAdmin, adminsOnly)
	checkEveryone(t, "organise", func(p person) error { return RequireOrganiser(p.Actor) }, adminsOnly)
	checkEveryone(t, "upload", person.RequireSetter, answers{
		allowed:                  "setter owner cosetter testingSetter admin",
		signIn:                   "stranger",
		"forbidden setters_only": others,
	})
}

func TestOnlyAnAdminMakesAccountsWhileRegistrationIsClosed(t *testing.T) {
	checkEveryone(t, "open", func(p person) error { return p.CheckRegister(true) }, all(allowed))
	checkEveryone(t, "closed", func(p person) error { return p.CheckRegister(false) },
		answers{allowed: "admin", "forbidden registration_closed": others})
}

func TestAnAccountHasOneOfFourRoles(t *testing.T) {
	for role, want := range map[Role]bool{
		"contestant": true, "setter": true, "teacher": true, "admin": true, "": false, "Admin": false, "owner": false,
	} {
		if got := role.Known(); got != want {
			t.Errorf("%q: got known %t, want %t", role, got, want)
		}
	}
}
