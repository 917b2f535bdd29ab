package accounts

import (
	"context"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/store"
)

// PlanMembers says what an import of teams is to do with each person's account. It is as in Import, but leaves an
// account alone unless the file gives it another name or number. Only an admin makes or changes any.
func (s *Service) PlanMembers(ctx context.Context, actor access.Actor, people []roster.Person) ([]ImportRow, error) {
	existing, err := s.accountsByKey(ctx, people)
	if err != nil {
		return nil, err
	}
	rows := make([]ImportRow, len(people))
	for i, person := range people {
		person.Username = access.CleanUsername(person.Username)
		account := existing[access.UsernameKey(person.Username)]
		rows[i] = ImportRow{Person: person, Action: actionOn(account)}
		if account != nil && (!actor.IsAdmin() || !mayChange(actor, *account) || !renames(person, account.Account)) {
			rows[i].Action = Keep
			continue
		}
		if account != nil && account.School != "" { // A team's school need not be each member's.
			rows[i].School = ""
		}
		err := checkRow(person, account, 0)
		if err == nil && !actor.IsAdmin() {
			err = refusal.Forbidden("admin_makes_accounts")
		}
		rows[i].skip(err)
	}
	return rows, nil
}

func renames(person roster.Person, account store.Account) bool {
	return (person.Name != "" && person.Name != account.Name) ||
		(person.StudentNumber != "" && person.StudentNumber != account.StudentNumber)
}
