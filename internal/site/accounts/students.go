package accounts

import (
	"context"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/store"
)

// TeachersQuota is how many accounts a teacher may make in all. One that is deleted no longer counts.
const TeachersQuota = 5000

// quotaOf is 0 for an admin, who has none.
func quotaOf(actor access.Actor) int {
	if actor.IsAdmin() {
		return 0
	}
	return TeachersQuota
}

// QuotaRefusal says why the actor may not make the accounts of some rows, or is nil.
func (s *Service) QuotaRefusal(ctx context.Context, actor access.Actor, rows []ImportRow) (*refusal.Error, error) {
	wanted := CountNew(rows)
	if quotaOf(actor) == 0 || wanted == 0 {
		return nil, nil
	}
	made, err := s.Store.AccountsMadeBy(ctx, actor.ID)
	if err != nil || made+wanted <= TeachersQuota {
		return nil, err
	}
	return refusal.Conflict("too_many_accounts", "Max", TeachersQuota, "Made", made, "N", wanted), nil
}

// PlanStudents says what an import into classes is to do with each person's account. Someone may be listed once for
// each Class, and their first row speaks for the account.
func (s *Service) PlanStudents(ctx context.Context, actor access.Actor, people []roster.Person) ([]ImportRow, error) {
	if err := actor.RequireTeacher(); err != nil {
		return nil, err
	}
	existing, err := s.accountsByKey(ctx, people)
	if err != nil {
		return nil, err
	}
	type membership struct{ class, user string }
	firstLines := map[membership]int{}
	firstRows := map[string]*ImportRow{}
	rows := make([]ImportRow, len(people))
	for i, person := range people {
		person.Username = access.CleanUsername(person.Username)
		key := access.UsernameKey(person.Username)
		m := membership{class: access.UsernameKey(person.Class), user: key}
		row := &rows[i]
		*row = planStudent(actor, person, existing[key], firstLines[m])
		first := firstRows[key]
		if row.Action != Skip && first != nil {
			row.Action = Keep
			row.skip(checkSamePerson(person, first.Person))
		}
		if row.Action == Skip {
			continue
		}
		firstLines[m] = person.Line
		if first == nil {
			firstRows[key] = row
		}
	}
	return rows, nil
}

func planStudent(actor access.Actor, person roster.Person, account *store.ListedAccount, earlierLine int) ImportRow {
	row := ImportRow{Person: person, Action: actionOn(account)}
	if account == nil || (mayChange(actor, *account) && differs(person, account.Account)) {
		row.doubtAccount(actor, account)
		row.skip(checkRow(person, account, earlierLine))
		return row
	}
	row.Action = Keep
	row.doubtAccount(actor, account)
	if account.Role != access.Contestant {
		row.Doubt(refusal.Invalid("staff_account"))
	}
	// Nothing is taken from the row but who it is.
	who := roster.Person{Username: person.Username, Mangled: person.Mangled, NoPerson: person.NoPerson}
	row.skip(checkRow(who, nil, earlierLine))
	return row
}

// mayChange gives a teacher no power over an account that they did not make, or that has come to have a role.
func mayChange(actor access.Actor, account store.ListedAccount) bool {
	if actor.IsAdmin() {
		return account.Role == access.Contestant
	}
	return account.CreatorID == actor.ID && !account.IsStaff
}

func differs(person roster.Person, account store.Account) bool {
	return renames(person, account) ||
		(person.School != "" && person.School != account.School) ||
		(person.Email != "" && person.Email != account.Email)
}

func checkSamePerson(person, first roster.Person) error {
	if person.Name != "" && first.Name != "" && person.Name != first.Name {
		return refusal.Invalid("repeated_row", "Line", first.Line)
	}
	return nil
}
