package accounts

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
)

// Keep is the action on a team's member whose account is left as it is.
const Keep ImportAction = "keep"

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
		if account != nil && (!actor.IsAdmin() || account.Role != access.Contestant || !renames(person, *account)) {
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
		if fault, ok := errors.AsType[*refusal.Error](err); ok {
			rows[i].Action = Skip
			rows[i].Fault = fault
		}
	}
	return rows, nil
}

func renames(person roster.Person, account store.Account) bool {
	return (person.Name != "" && person.Name != account.Name) ||
		(person.StudentNumber != "" && person.StudentNumber != account.StudentNumber)
}

// ImportMembers carries out rows of PlanMembers that make or change an account, all or none. It gives a password to
// each that makes one and has none.
func (s *Service) ImportMembers(ctx context.Context, actor access.Actor, rows []ImportRow) (secrets.Secret, error) {
	if len(rows) == 0 {
		return secrets.Secret{}, nil
	}
	if err := actor.RequireAdmin(); err != nil {
		return secrets.Secret{}, err
	}
	for i := range rows {
		if rows[i].Action != Create {
			rows[i].Password = ""
		}
	}
	logins, err := s.makeLogins(ctx, rows)
	if err != nil {
		return secrets.Secret{}, err
	}
	err = s.Store.ImportAccounts(context.WithoutCancel(ctx), logins, nil)
	if errors.Is(err, store.ErrExists) {
		return secrets.Secret{}, refusal.Conflict("changed")
	}
	if err != nil {
		return secrets.Secret{}, err
	}
	s.Audit.Record(ctx, actor, "import", fmt.Sprint(len(logins), " accounts"), "")
	return s.keepPasswords(ctx, actor, rows), nil
}
