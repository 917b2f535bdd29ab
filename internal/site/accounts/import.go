package accounts

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/site/password"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/store"
)

// ImportAction is what an import does with a row.
type ImportAction string

// The actions. TakeOver updates an account that was not made by an import, so its holder may be someone else.
const (
	Create   ImportAction = "create"
	Update   ImportAction = "update"
	TakeOver ImportAction = "take_over"
	Keep     ImportAction = "keep" // leaves the account of a student or of a team's member as it is
	Skip     ImportAction = "skip"
)

// ImportRequest is a registrar's file. Without Apply nothing changes.
type ImportRequest struct {
	File     []byte
	Options  roster.Options
	Contests []string
	Apply    bool
}

// Imported is what came of an import, or would.
type Imported struct {
	Rows     []ImportRow
	Encoding string // in which the file was read, or "" if it was Unicode or a workbook
	Warnings []*refusal.Error
}

// ImportRow is a person and what becomes of them. Only an account that has just been made has a password.
type ImportRow struct {
	roster.Person
	Action ImportAction
	Fault  *refusal.Error // why it is skipped
	// Team and Seat are handed out with the password, in an import of teams.
	Team string
	Seat string
	// Joins says that it adds the person to its Class, in an import into classes.
	Joins bool
}

// skip does nothing if err is nil.
func (row *ImportRow) skip(err error) {
	if fault, ok := errors.AsType[*refusal.Error](err); ok {
		row.Action = Skip
		row.Fault = fault
		row.Doubts = nil
	}
}

// Import makes and updates accounts from the good rows of a file, all or none, and enters them in contests. It does
// so while its caller waits, where package enrolment does the same as a job.
func (s *Service) Import(ctx context.Context, actor access.Actor, request ImportRequest) (Imported, error) {
	contestIDs, err := s.ContestsToEnter(ctx, actor, request.Contests)
	if err != nil {
		return Imported{}, err
	}
	read, err := roster.Read(request.File, request.Options)
	if err != nil {
		return Imported{}, err
	}
	if !read.HasUsernames() {
		return Imported{}, refusal.Invalid("no_header")
	}
	rows, err := s.PlanImport(ctx, actor, read.People)
	if err != nil {
		return Imported{}, err
	}
	imported := Imported{Rows: rows, Encoding: read.Encoding}
	imported.Warnings, err = s.WarnOfPublicNumbers(ctx, actor, request.Contests, rows)
	if err != nil {
		return Imported{}, err
	}
	if !request.Apply {
		HidePasswords(rows)
		return imported, nil
	}
	people, made, err := s.PrepareImport(ctx, actor, rows, func() {})
	if err != nil {
		return Imported{}, err
	}
	people.ContestIDs = contestIDs
	// Were this cut off as it commits, the accounts would exist and their passwords would not be kept.
	err = s.Store.ImportPeople(context.WithoutCancel(ctx), people)
	if errors.Is(err, store.ErrChanged) {
		return Imported{}, refusal.Conflict("changed")
	}
	if err != nil {
		return Imported{}, err
	}
	s.KeepPasswords(ctx, actor, made)
	s.RecordImport(ctx, actor, people, fmt.Sprint(request.Contests))
	return imported, nil
}

// HidePasswords empties them in rows that are to be shown.
func HidePasswords(rows []ImportRow) {
	for i := range rows {
		rows[i].Password = ""
	}
}

// ContestsToEnter refuses anyone but an admin.
func (s *Service) ContestsToEnter(ctx context.Context, actor access.Actor, slugs []string) ([]int64, error) {
	if err := actor.RequireAdmin(); err != nil {
		return nil, err
	}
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

// PlanImport says what an admin's import is to do with each person.
func (s *Service) PlanImport(ctx context.Context, actor access.Actor, people []roster.Person) ([]ImportRow, error) {
	if err := actor.RequireAdmin(); err != nil {
		return nil, err
	}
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
		rows[i].doubtAccount(actor, account)
		rows[i].skip(checkRow(person, account, firstLines[key]))
		if rows[i].Action != Skip {
			firstLines[key] = person.Line
		}
	}
	return rows, nil
}

// doubtAccount gives the reasons why an account that exists may be someone else's. It tells what the account says
// only to someone who is about to change that.
func (row *ImportRow) doubtAccount(actor access.Actor, account *store.ListedAccount) {
	if account == nil {
		return
	}
	if !account.Imported {
		row.Doubt(refusal.Invalid("self_registered"))
	}
	hasOtherName := row.Name != "" && account.Name != "" && row.Name != account.Name
	hasOtherNumber := row.StudentNumber != "" && account.StudentNumber != "" &&
		row.StudentNumber != account.StudentNumber
	switch {
	case !hasOtherName && !hasOtherNumber:
	case row.Action == Keep:
		row.Doubt(refusal.Invalid("other_person"))
	default:
		was := strings.TrimSpace(account.Name + " " + account.StudentNumber)
		row.Doubt(refusal.Invalid("renamed_person", "Name", refusal.Quote(was)))
	}
	if actor.IsAdmin() && account.MadeByTeacher {
		row.Doubt(refusal.Invalid("made_by_teacher"))
	}
	if row.Password != "" {
		row.Doubt(refusal.Invalid("keeps_password"))
	}
}

func (s *Service) accountsByKey(ctx context.Context, people []roster.Person) (map[string]*store.ListedAccount, error) {
	usernames := make([]string, len(people))
	for i, person := range people {
		usernames[i] = person.Username
	}
	accounts, err := s.Store.ListedAccounts(ctx, usernames)
	if err != nil {
		return nil, err
	}
	byKey := map[string]*store.ListedAccount{}
	for _, account := range accounts {
		byKey[access.UsernameKey(account.Username)] = &account
	}
	return byKey, nil
}

func actionOn(existing *store.ListedAccount) ImportAction {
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
func checkRow(person roster.Person, existing *store.ListedAccount, earlierLine int) error {
	switch {
	case person.NoPerson != nil:
		return person.NoPerson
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
	if existing != nil || person.Password == "" {
		return nil
	}
	if strings.ContainsFunc(person.Password, unicode.IsControl) {
		return refusal.Invalid("untypable_password")
	}
	return password.Check(person.Password)
}
