package access

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/refusal"
)

// person is an actor with their part in the one problem and the one contest of these tests.
type person struct {
	name string
	Actor
	staffRole    StaffRole
	entered      bool
	disqualified bool
}

var (
	stranger     = person{name: "stranger"}
	entrant      = person{name: "entrant", Actor: account(2, "entrant", Contestant), entered: true}
	owner        = person{name: "owner", Actor: account(5, "owner", Setter), staffRole: Owner}
	admin        = person{name: "admin", Actor: account(9, "admin", Admin)}
	disqualified = person{
		name: "disqualified", Actor: account(3, "disqualified", Contestant), entered: true, disqualified: true,
	}

	everyone = []person{
		stranger,
		{name: "contestant", Actor: account(1, "contestant", Contestant)},
		entrant,
		disqualified,
		{name: "setter", Actor: account(4, "setter", Setter)},
		owner,
		{name: "cosetter", Actor: account(6, "cosetter", Setter), staffRole: CoSetter},
		{name: "demoted", Actor: account(7, "demoted", Contestant), staffRole: Owner},
		{name: "tester", Actor: account(8, "tester", Contestant), staffRole: Tester},
		{name: "testingSetter", Actor: account(10, "testingSetter", Setter), staffRole: Tester},
		admin,
	}
)

func account(id int64, username string, role Role) Actor {
	return Actor{ID: id, Username: username, Role: role}
}

// Some groups of people, and the answers that many rules give.
const (
	editors = "owner cosetter admin"
	staff   = "owner cosetter demoted tester testingSetter admin"
	others  = "others"

	allowed = "allowed"
	signIn  = "unauthenticated sign_in"
)

// answers has, for each answer, the names of those who get it. One may be for all others.
type answers map[string]string

func all(answer string) answers { return answers{answer: others} }
func only(names string) answers { return answers{"true": names, "false": others} }

func (a answers) to(name string) (answer string) {
	for candidate, names := range a {
		if slices.Contains(strings.Fields(names), name) {
			return candidate
		}
		if names == others {
			answer = candidate
		}
	}
	return answer
}

// checkEveryone asks a rule about each person.
func checkEveryone[T any](t *testing.T, rule string, ask func(person) T, want answers) {
	t.Helper()
	for _, names := range want {
		for name := range strings.FieldsSeq(names) {
			if name != others && !slices.ContainsFunc(everyone, func(p person) bool { return p.name == name }) {
				t.Fatalf("%s: nobody is called %q", rule, name)
			}
		}
	}
	for _, p := range everyone {
		if got := describe(ask(p)); got != want.to(p.name) {
			t.Errorf("%s, %s: got %q, want %q", rule, p.name, got, want.to(p.name))
		}
	}
}

var kindNames = map[refusal.Kind]string{
	refusal.KindUnauthenticated: "unauthenticated",
	refusal.KindForbidden:       "forbidden",
	refusal.KindNotFound:        "not found",
}

// describe gives a refusal as its kind and its code, no error as allowed, and anything else as it prints.
func describe(answer any) string {
	if answer == nil {
		return allowed
	}
	err, _ := answer.(error)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return kindNames[refused.Kind] + " " + refused.Code
	}
	return fmt.Sprint(answer)
}

// The contest's clock. It runs from start until end.
var (
	start      = time.Date(2027, 3, 6, 9, 0, 0, 0, time.UTC)
	end        = start.Add(3 * time.Hour)
	tooSoon    = start.Add(-time.Nanosecond)
	lastMoment = end.Add(-time.Nanosecond)
)

// roundAt is an open hunt. The problem first is in its first sector, and locked and public in its second.
func roundAt(now time.Time) contest.Contest {
	titles := map[string]string{"en": "A title"}
	return contest.Contest{Now: now, Settings: contest.Settings{
		Format:   contest.Hunt,
		Schedule: contest.Schedule{Window: contest.Window{StartsAt: start, EndsAt: end}},
		Open:     true,
		Problems: []contest.Problem{
			{ID: 1, Slug: "first", Titles: titles},
			{ID: 2, Slug: "locked", Titles: titles, Sector: 1},
			{ID: 3, Slug: "public", Titles: titles, Sector: 1, Public: true},
		},
	}}
}

func (p person) in(round contest.Contest) Contest {
	if !p.entered {
		return ToContest(p.Actor, round, Ties{})
	}
	return ToContest(p.Actor, round, Ties{Own: &Participation{Participant: contest.Participant{Disqualified: p.disqualified}}})
}

func (p person) to(facts ProblemFacts) Problem {
	facts.Role = p.staffRole
	return Problem{ProblemFacts: facts, Actor: p.Actor}
}

// outsidersRefused is what a contest says to those who are not taking part, after some exceptions.
func outsidersRefused(exceptions answers) answers {
	exceptions[signIn] = "stranger"
	exceptions["forbidden disqualified"] = "disqualified"
	exceptions["forbidden not_entered"] = others
	return exceptions
}
