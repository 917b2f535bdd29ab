package accounts

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"quarry/internal/site/access"
	"quarry/internal/site/password"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
)

// CountNew counts the rows that make an account, each of which takes a while to hash.
func CountNew(rows []ImportRow) (n int) {
	for _, row := range rows {
		if row.Action == Create {
			n++
		}
	}
	return n
}

// PrepareImport does the slow part of an import, and changes nothing. It returns what to store and what to hand out,
// and calls hashed, from any goroutine, for each new account. Afterwards only those rows have a password.
func (s *Service) PrepareImport(
	ctx context.Context, actor access.Actor, rows []ImportRow, hashed func(),
) (store.PeopleImport, []secrets.Login, error) {
	people := store.PeopleImport{CreatorID: actor.ID, Quota: quotaOf(actor)}
	var made []secrets.Login
	var costs []password.Cost
	for i := range rows {
		row := &rows[i]
		switch row.Action {
		case Create:
			costs = append(costs, row.givePassword())
			people.Created = append(people.Created, store.Login{Account: row.account()})
			made = append(made, row.login())
		case Update, TakeOver:
			row.Password = ""
			people.Updated = append(people.Updated, row.account())
		case Keep, Skip:
			row.Password = ""
		}
	}
	hashing, ctx := errgroup.WithContext(ctx)
	hashing.SetLimit(s.Hasher.Concurrency())
	for i := range made {
		hashing.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			people.Created[i].PasswordHash, err = s.Hasher.HashInBulk(ctx, made[i].Password, costs[i])
			hashed()
			return err
		})
	}
	if err := hashing.Wait(); err != nil {
		return store.PeopleImport{}, nil, err
	}
	return people, made, nil
}

// givePassword makes one up if the row has none, and says at what cost it is to be hashed.
func (row *ImportRow) givePassword() password.Cost {
	if row.Password != "" {
		return password.ChosenCost
	}
	row.Password = password.New()
	return password.GeneratedCost
}

func (row *ImportRow) account() store.Account {
	return store.Account{
		User:          store.User{Username: row.Username},
		Name:          row.Name,
		School:        row.School,
		StudentNumber: row.StudentNumber,
		Email:         row.Email,
	}
}

func (row *ImportRow) login() secrets.Login {
	login := secrets.Login{
		Username:      row.Username,
		Password:      row.Password,
		Name:          row.Name,
		School:        row.School,
		StudentNumber: row.StudentNumber,
		Team:          row.Team,
		Seat:          row.Seat,
	}
	if row.Joins {
		login.Class = row.Class
	}
	return login
}

// KeepPasswords is for an import that is no job, once it has been stored.
func (s *Service) KeepPasswords(ctx context.Context, actor access.Actor, made []secrets.Login) secrets.Secret {
	if len(made) == 0 {
		return secrets.Secret{}
	}
	return s.Secrets.Keep(ctx, actor, secrets.ImportedPasswords, fmt.Sprint(len(made)), secrets.Content{Logins: made})
}

// RecordImport adds one that has been stored to the audit log.
func (s *Service) RecordImport(ctx context.Context, actor access.Actor, people store.PeopleImport, detail string) {
	s.Audit.Record(ctx, actor, "import", fmt.Sprint(len(people.Created)+len(people.Updated), " accounts"), detail)
}
