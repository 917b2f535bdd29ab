package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"

	"quarry/internal/base/sheet"
	"quarry/internal/base/textenc"
	"quarry/internal/site/roster"
	"quarry/internal/store"
)

// Accounts is for admins.
func (a *App) Accounts(ctx context.Context, caller Caller, search string, page PageRequest) (Page[store.Account], error) {
	if err := caller.RequireAdmin(); err != nil {
		return Page[store.Account]{}, err
	}
	items, err := a.store.Accounts(ctx, textenc.Printable(page.Cursor), textenc.Printable(search), page.size()+1)
	return cut(page, items, func(last store.Account) string { return usernameKey(last.Username) }), err
}

// shown is for the audit log.
func shown[T any](name string, value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf("%s=%v", name, *value)
}

// ChangeAccount is for admins. The change's password is the password itself.
func (a *App) ChangeAccount(ctx context.Context, caller Caller, username string, c store.AccountChange) (store.Account, error) {
	text := func(s *string) string { return *cmp.Or(s, new("")) }
	err := cmp.Or(caller.RequireAdmin(), checkLine("name", text(c.Name)), checkLine("school", text(c.School)), checkLine("student_number", text(c.StudentNumber)))
	if err == nil && c.Role != nil && !slices.Contains([]store.Role{store.Contestant, store.Setter, store.Admin}, *c.Role) {
		err = Refuse(Invalid, "bad_role")
	}
	detail := shown(" role", c.Role) + shown(" disabled", c.Disabled) + shown(" name", c.Name) + shown(" school", c.School) + shown(" number", c.StudentNumber)
	if err == nil && c.Password != nil {
		password := *c.Password
		if c.Password, detail, err = new(""), detail+" password reset", checkPassword(password); err == nil {
			*c.Password, err = a.hashPassword(ctx, password, currentCost)
		}
	}
	if err != nil {
		return store.Account{}, err
	}
	account, err := a.store.ChangeAccount(ctx, usernameKey(username), c)
	if errors.Is(err, store.ErrLastAdmin) {
		return account, Refuse(Conflict, "last_admin")
	}
	return account, a.audit(ctx, caller, orNotFound(err, "no_user"), "account", account.Username, detail)
}

// NewPassword has 59 random bits, in characters that cannot be mistaken for one another on paper.
func NewPassword() string {
	const alphabet = "abcdefghjkmnpqrstuvwxyz23456789"
	var password []byte
	for b := make([]byte, 1); len(password) < 12; {
		if rand.Read(b); int(b[0]%32) < len(alphabet) {
			password = append(password, alphabet[b[0]%32])
		}
	}
	return string(password)
}

// RegistrationOpen reports whether strangers may make accounts.
func (a *App) RegistrationOpen(ctx context.Context) (bool, error) {
	return a.store.RegistrationOpen(ctx)
}

// SetRegistrationOpen is for admins.
func (a *App) SetRegistrationOpen(ctx context.Context, caller Caller, open bool) error {
	if err := caller.RequireAdmin(); err != nil {
		return err
	}
	return a.audit(ctx, caller, a.store.SetRegistrationOpen(ctx, open), "registration", fmt.Sprint("open=", open), "")
}

// ImportAction is what an import does with a row.
type ImportAction string

// The actions. TakeOver updates an account that was not made by an import, so its holder may be someone else.
const (
	Create   ImportAction = "create"
	Update   ImportAction = "update"
	TakeOver ImportAction = "take_over"
	Skip     ImportAction = "skip"
)

// ImportRow is a person and what becomes of them. Only an account that has just been made has a password.
type ImportRow struct {
	roster.Person
	Action ImportAction
	Fault  *Error // why it is skipped
}

// ImportRequest is a registrar's file. Without Apply nothing changes.
type ImportRequest struct {
	File     []byte
	Contests []string
	Apply    bool
}

// Import makes and updates accounts from the good rows of a file, all or none, and enters them in contests.
func (a *App) Import(ctx context.Context, caller Caller, r ImportRequest) ([]ImportRow, error) {
	if err := cmp.Or(caller.RequireAdmin(), checkRange("contests", len(r.Contests), maxRounds)); err != nil {
		return nil, err
	}
	var contestIDs []int64
	for _, slug := range r.Contests {
		c, err := a.openContest(ctx, caller, slug)
		if contestIDs = append(contestIDs, c.ID); err != nil {
			return nil, err
		}
	}
	rows, err := a.readRoster(ctx, r.File)
	if err != nil {
		return nil, err
	}
	var keys []string
	var logins []store.Login
	var hashing sync.WaitGroup
	// Were they all to queue at once, nobody could sign in until the last was done.
	hashes, turns := make([]string, len(rows)), make(chan struct{}, cap(a.hashing))
	for i := range rows {
		row := &rows[i]
		if !r.Apply || row.Action != Create {
			row.Password = ""
			continue
		}
		cost := currentCost
		if row.Password == "" {
			row.Password, cost = NewPassword(), generatedCost
		}
		turns <- struct{}{}
		hashing.Go(func() {
			hashes[i], _ = a.hashPassword(ctx, row.Password, cost) // it fails only if ctx ends
			<-turns
		})
	}
	if hashing.Wait(); !r.Apply || ctx.Err() != nil {
		return rows, ctx.Err()
	}
	for i, row := range rows {
		if row.Action != Skip {
			account := store.Account{User: store.User{Username: row.Username}, Name: row.Name, School: row.School, StudentNumber: row.StudentNumber}
			keys, logins = append(keys, usernameKey(row.Username)), append(logins, store.Login{Account: account, Password: hashes[i]})
		}
	}
	if err = a.store.Import(ctx, keys, logins, contestIDs); errors.Is(err, store.ErrExists) {
		return nil, Refuse(Conflict, "changed")
	}
	return rows, a.audit(ctx, caller, err, "import", fmt.Sprint(len(logins), " accounts"), fmt.Sprint(r.Contests))
}

func (a *App) readRoster(ctx context.Context, file []byte) ([]ImportRow, error) {
	people, _, err := roster.Read(file, "")
	switch {
	case errors.Is(err, roster.ErrNoHeader):
		return nil, Refuse(Invalid, "no_header")
	case errors.Is(err, sheet.ErrTooLong) || len(people) > roster.MaxPeople:
		return nil, Refuse(TooLarge, "too_many_rows", "Max", roster.MaxPeople)
	case err != nil:
		return nil, Refuse(Invalid, "bad_sheet")
	}
	keys := make([]string, len(people))
	for i, p := range people {
		keys[i] = usernameKey(p.Username)
	}
	accounts, err := a.store.AccountsByKey(ctx, keys)
	existing, firstLine := map[string]store.Account{}, map[string]int{}
	for _, account := range accounts {
		existing[usernameKey(account.Username)] = account
	}
	rows := make([]ImportRow, len(people))
	for i, p := range people {
		p.Username = cleanUsername(p.Username)
		account, exists := existing[keys[i]]
		fault := cmp.Or(checkUsername(p.Username), checkLine("name", p.Name), checkLine("school", p.School), checkLine("student_number", p.StudentNumber))
		switch {
		case p.Mangled:
			fault = Refuse(Invalid, "mangled_number")
		case p.Username == "":
			fault = Refuse(Invalid, "no_username")
		case firstLine[keys[i]] != 0:
			fault = Refuse(Invalid, "repeated_row", "Line", firstLine[keys[i]])
		case exists && account.Role != store.Contestant:
			fault = Refuse(Invalid, "staff_row")
		case !exists && p.Password != "":
			fault = cmp.Or(fault, checkPassword(p.Password))
		}
		switch rows[i] = (ImportRow{Person: p, Action: Create}); {
		case fault != nil:
			rows[i].Action, rows[i].Fault = Skip, Explain(fault)
			continue
		case exists && account.Imported:
			rows[i].Action = Update
		case exists:
			rows[i].Action = TakeOver
		}
		firstLine[keys[i]] = p.Line
	}
	return rows, err
}

// Passwords is a table of the accounts that an import has made.
func Passwords(rows []ImportRow) sheet.Table {
	table := sheet.Table{{"username", "password", "name", "school", "student_number"}}
	for _, r := range rows {
		if r.Password != "" {
			table = append(table, []any{r.Username, r.Password, r.Name, r.School, r.StudentNumber})
		}
	}
	return table
}
