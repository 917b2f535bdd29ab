package accounts

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/site/password"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
)

// ImportAction is what an import does with a row.
type ImportAction string

// The actions. TakeOver updates an account that was not made by an import, so its holder may be someone else.
const (
	Create   ImportAction = "create"
	Update   ImportAction = "update"
	TakeOver ImportAction = "take_over"
	Skip     ImportAction = "skip"
)

// ImportRequest is a registrar's file. Without Apply nothing changes.
type ImportRequest struct {
	File     []byte
	Encoding string // as the admin names it, or ""
	Contests []string
	Apply    bool
}

// Imported is what came of an import, or would.
type Imported struct {
	Rows     []ImportRow
	Encoding string // in which the file was read, or "" if it was Unicode or a workbook
	Warnings []*refusal.Error
	// Secret has the accounts that were made, with their passwords.
	Secret secrets.Secret
}

// ImportRow is a person and what becomes of them. Only an account that has just been made has a password.
type ImportRow struct {
	roster.Person
	Action ImportAction
	Fault  *refusal.Error // why it is skipped
	// Team and Seat are handed out with the password, in an import of teams.
	Team string
	Seat string
}

// Import makes and updates accounts from the good rows of a file, all or none, and enters them in contests.
func (s *Service) Import(ctx context.Context, actor access.Actor, request ImportRequest) (Imported, error) {
	if err := actor.RequireAdmin(); err != nil {
		return Imported{}, err
	}
	contestIDs, err := s.contestsToEnter(ctx, actor, request.Contests)
	if err != nil {
		return Imported{}, err
	}
	people, encoding, err := readRoster(request)
	if err != nil {
		return Imported{}, err
	}
	rows, err := s.planImport(ctx, people)
	if err != nil {
		return Imported{}, err
	}
	for i, row := range rows {
		if !request.Apply || row.Action != Create {
			rows[i].Password = ""
		}
	}
	imported := Imported{Rows: rows, Encoding: encoding}
	imported.Warnings, err = s.warnOfPublicNumbers(ctx, actor, request.Contests, rows)
	if err != nil {
		return Imported{}, err
	}
	if !request.Apply {
		return imported, nil
	}
	logins, err := s.makeLogins(ctx, rows)
	if err != nil {
		return Imported{}, err
	}
	// Were this cut off as it commits, the accounts would exist and their passwords would not be kept.
	err = s.Store.ImportAccounts(context.WithoutCancel(ctx), logins, contestIDs)
	if errors.Is(err, store.ErrExists) {
		return Imported{}, refusal.Conflict("changed")
	}
	if err != nil {
		return Imported{}, err
	}
	imported.Secret = s.keepPasswords(ctx, actor, rows)
	s.Audit.Record(ctx, actor, "import", fmt.Sprint(len(logins), " accounts"), fmt.Sprint(request.Contests))
	return imported, nil
}

func (s *Service) contestsToEnter(ctx context.Context, actor access.Actor, slugs []string) ([]int64, error) {
	if err := refusal.CheckRange("contests", len(slugs), contests.MaxRounds); err != nil {
		return nil, err
	}
	var ids []int64
	for _, slug := range slugs {
		c, err := s.Contests.GetToChangePeople(ctx, actor, slug)
		if err != nil {
			return nil, err
		}
		ids = append(ids, c.ID)
	}
	return ids, nil
}

func readRoster(request ImportRequest) (people []roster.Person, encoding string, err error) {
	people, encoding, err = roster.Read(request.File, request.Encoding)
	switch {
	case errors.Is(err, textenc.ErrUnknownEncoding):
		return nil, "", refusal.Invalid("unknown_encoding")
	case errors.Is(err, roster.ErrNoHeader):
		return nil, "", refusal.Invalid("no_header")
	case errors.Is(err, sheet.ErrTooLong) || len(people) > roster.MaxPeople:
		return nil, "", refusal.TooLarge("too_many_rows", "Max", roster.MaxPeople)
	case err != nil:
		return nil, "", refusal.Invalid("bad_sheet")
	default:
		return people, encoding, nil
	}
}

// planImport says what is to become of each person.
func (s *Service) planImport(ctx context.Context, people []roster.Person) ([]ImportRow, error) {
	existing, err := s.accountsByKey(ctx, people)
	if err != nil {
		return nil, err
	}
	firstLines := map[string]int{}
	rows := make([]ImportRow, len(people))
	for i, person := range people {
		person.Username = access.CleanUsername(person.Username)
		key := access.UsernameKey(person.Username)
		account := existing[key]
		rows[i] = ImportRow{Person: person, Action: actionOn(account)}
		if fault, ok := errors.AsType[*refusal.Error](checkRow(person, account, firstLines[key])); ok {
			rows[i].Action = Skip
			rows[i].Fault = fault
			continue
		}
		firstLines[key] = person.Line
	}
	return rows, nil
}

func (s *Service) accountsByKey(ctx context.Context, people []roster.Person) (map[string]*store.Account, error) {
	usernames := make([]string, len(people))
	for i, person := range people {
		usernames[i] = person.Username
	}
	accounts, err := s.Store.AccountsNamed(ctx, usernames)
	if err != nil {
		return nil, err
	}
	byKey := map[string]*store.Account{}
	for _, account := range accounts {
		byKey[access.UsernameKey(account.Username)] = &account
	}
	return byKey, nil
}

func actionOn(existing *store.Account) ImportAction {
	switch {
	case existing == nil:
		return Create
	case existing.Imported:
		return Update
	default:
		return TakeOver
	}
}

// checkRow takes the person's account or nil, and the line of an earlier good row for them or 0.
func checkRow(person roster.Person, existing *store.Account, earlierLine int) error {
	switch {
	case person.Mangled:
		return refusal.Invalid("mangled_number")
	case person.Username == "":
		return refusal.Invalid("no_username")
	case earlierLine != 0:
		return refusal.Invalid("repeated_row", "Line", earlierLine)
	case existing != nil && existing.Role != access.Contestant:
		return refusal.Invalid("staff_row")
	}
	if err := checkUsername(person.Username); err != nil {
		return err
	}
	if err := checkPerson(person.Name, person.School, person.StudentNumber); err != nil {
		return err
	}
	if existing == nil && person.Password != "" {
		return password.Check(person.Password)
	}
	return nil
}

// makeLogins gives a password to each new account that has none, and writes it in the row.
func (s *Service) makeLogins(ctx context.Context, rows []ImportRow) ([]store.Login, error) {
	logins := make([]store.Login, 0, len(rows)) // it never moves, so each hash can be written in its place
	var hashing errgroup.Group
	// Were they all to queue for the hasher at once, nobody could sign in until the last was done.
	hashing.SetLimit(s.Hasher.Concurrency())
	for i := range rows {
		row := &rows[i]
		if row.Action == Skip {
			continue
		}
		logins = append(logins, store.Login{Account: store.Account{
			User:          store.User{Username: row.Username},
			Name:          row.Name,
			School:        row.School,
			StudentNumber: row.StudentNumber,
		}})
		if row.Action != Create {
			continue
		}
		cost := password.ChosenCost
		if row.Password == "" {
			row.Password = password.New()
			cost = password.GeneratedCost
		}
		login := &logins[len(logins)-1]
		hashing.Go(func() (err error) {
			login.PasswordHash, err = s.Hasher.Hash(ctx, row.Password, cost)
			return err
		})
	}
	if err := hashing.Wait(); err != nil {
		return nil, err
	}
	return logins, nil
}

func (s *Service) keepPasswords(ctx context.Context, actor access.Actor, rows []ImportRow) secrets.Secret {
	var made []secrets.Login
	for _, row := range rows {
		if row.Password == "" {
			continue
		}
		made = append(made, secrets.Login{
			Username:      row.Username,
			Password:      row.Password,
			Team:          row.Team,
			Seat:          row.Seat,
			Name:          row.Name,
			School:        row.School,
			StudentNumber: row.StudentNumber,
		})
	}
	if len(made) == 0 {
		return secrets.Secret{}
	}
	return s.Secrets.Keep(ctx, actor, secrets.ImportedPasswords, fmt.Sprint(len(made)), secrets.Content{Logins: made})
}
