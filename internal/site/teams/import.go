package teams

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/contests"
	"quarry/internal/site/refusal"
	"quarry/internal/site/registration"
	"quarry/internal/site/roster"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
)

// MaxFiles is the most that one import takes.
const MaxFiles = 10

// ImportRequest is a roster, or a registration system's files. Without Apply nothing changes.
type ImportRequest struct {
	Files    []registration.File
	Encoding string // as the organiser names it, or ""
	Merge    bool   // as in Create
	Apply    bool
}

// Action is what an import does with a team.
type Action string

// The actions. A registered team that has no account yet is kept to Wait for one.
const (
	Create Action = "create"
	Update Action = "update"
	Keep   Action = "keep"
	Wait   Action = "wait"
	Skip   Action = "skip"
)

// Imported is what came of an import, or would.
type Imported struct {
	Rows     []ImportRow
	Unplaced []UnplacedAccount
	Ignored  []string // the columns, or the files of a zip, that were not read
	Encoding string   // in which a file was read, or "" if all were Unicode
	// Warning says that the scoreboard would show anyone some student numbers, or is nil.
	Warning *refusal.Error
	// Groups and Organizations count those in a registration system's files.
	Groups        int
	Organizations int
	// Secret has the accounts that were made, with their passwords.
	Secret secrets.Secret

	contest  access.Contest
	register contest.Register
	merge    bool
}

// ImportRow is a team and what becomes of it.
type ImportRow struct {
	contest.Team
	Sheet  string
	Line   int
	People []Member
	Action Action
	Fault  *refusal.Error // why it is skipped
	// Absorbed has the usernames of the members who were entered alone, and Leaving of those that the file drops.
	Absorbed []string
	Leaving  []string

	unofficial bool
}

// Member is someone in a row. Only an account that has just been made has a password.
type Member struct {
	accounts.ImportRow
	// KeepsPassword says that the file gives one for an account that exists, which an import never changes.
	KeepsPassword bool
}

// Import makes and updates the teams of a file that have no fault, and their members' accounts, all or none. It does
// so while its caller waits, where package enrolment does the same as a job.
func (s *Service) Import(
	ctx context.Context, actor access.Actor, slug string, request ImportRequest,
) (Imported, error) {
	imported, err := s.Plan(ctx, actor, slug, request)
	if err != nil {
		return Imported{}, err
	}
	if request.Apply {
		people, made, err := s.Prepare(ctx, imported, func() {})
		if err != nil {
			return Imported{}, err
		}
		// Were this cut off as it commits, the accounts would exist and their passwords would not be kept.
		if err := s.Commit(context.WithoutCancel(ctx), imported, people); err != nil {
			return Imported{}, err
		}
		imported.Secret = s.Accounts.KeepPasswords(ctx, actor, made)
	}
	showOnlyNewPasswords(imported.Rows, imported.Secret)
	return imported, nil
}

// Plan changes nothing. Its rows have the passwords that the files give.
func (s *Service) Plan(ctx context.Context, actor access.Actor, slug string, request ImportRequest) (Imported, error) {
	c, err := s.Contests.GetToChangePeople(ctx, actor, slug)
	if err != nil {
		return Imported{}, err
	}
	read, err := s.read(ctx, c, request)
	if err != nil {
		return Imported{}, err
	}
	rows, err := s.planAccounts(ctx, actor, read.Teams.Teams)
	if err != nil {
		return Imported{}, err
	}
	affected, err := s.Store.EntrantsAffectedBy(ctx, c.ID, wishesOf(rows))
	if err != nil {
		return Imported{}, err
	}
	place(rows, affected, request.Merge)
	return Imported{
		Rows:          rows,
		Unplaced:      read.unplaced,
		Ignored:       read.Ignored,
		Encoding:      read.Encoding,
		Warning:       warnOfPublicNumbers(c, rows),
		Groups:        len(read.register.Groups),
		Organizations: len(read.register.Organizations),
		contest:       c,
		register:      read.register,
		merge:         request.Merge,
	}, nil
}

func warnOfPublicNumbers(c access.Contest, rows []ImportRow) *refusal.Error {
	numbered := 0
	for _, row := range rows {
		for _, member := range row.People {
			if member.ShowsNumber() {
				numbered++
			}
		}
	}
	if numbered == 0 || c.Board != contest.Anyone {
		return nil
	}
	return contests.PublicNumbers(c, numbered)
}

// planAccounts skips each team that has a fault of its own, or a member with one.
func (s *Service) planAccounts(ctx context.Context, actor access.Actor, listed []roster.Team) ([]ImportRow, error) {
	var people []roster.Person
	for _, team := range listed {
		people = append(people, team.People...)
	}
	planned, err := s.Accounts.PlanMembers(ctx, actor, people)
	if err != nil {
		return nil, err
	}
	rows := make([]ImportRow, len(listed))
	for i, team := range listed {
		rows[i] = newImportRow(team, planned[:len(team.People)])
		planned = planned[len(team.People):]
	}
	return rows, nil
}

func newImportRow(team roster.Team, people []accounts.ImportRow) ImportRow {
	row := ImportRow{Team: team.Team, Sheet: team.Sheet, Line: team.Line, unofficial: team.Unofficial}
	fault := team.Fault
	for _, person := range people {
		keepsPassword := person.Password != "" && person.Action != accounts.Create && person.Action != accounts.Skip
		row.People = append(row.People, Member{ImportRow: person, KeepsPassword: keepsPassword})
		row.Members = append(row.Members, person.Username)
		if fault == nil && person.Fault != nil {
			fault = refusal.Invalid("bad_member", "User", refusal.Quote(cmp.Or(person.Username, person.Name)))
		}
	}
	row.Team = tidy(row.Team)
	switch {
	case fault != nil:
		row.skip(fault)
	case row.Name == "":
		row.skip(refusal.Invalid("no_team_name"))
	case len(people) == 0 && row.ExternalID != "":
		row.Action = Wait
	default:
		row.skip(checkTeam(row.Team))
	}
	return row
}

// skip does nothing if err is nil.
func (r *ImportRow) skip(err error) {
	if fault, ok := errors.AsType[*refusal.Error](err); ok {
		r.Action = Skip
		r.Fault = fault
		r.Absorbed, r.Leaving = nil, nil
		for i := range r.People {
			r.People[i].Action = accounts.Skip
		}
	}
}

func (r *ImportRow) isWanted() bool { return r.Action != Skip && r.Action != Wait }

func wishesOf(rows []ImportRow) (wishes []store.TeamChange) {
	for i := range rows {
		if rows[i].isWanted() {
			wishes = append(wishes, store.TeamChange{Team: rows[i].Team})
		}
	}
	return wishes
}

// place gives each wanted row its action, and returns the changes to make.
//
// A member may move between two teams of the file. If the team that they leave turns out to be skipped, they are
// not free after all, and the others are placed again. The last try frees nobody, so that a chain of moves ends.
func place(rows []ImportRow, affected []store.Entrant, merge bool) []store.TeamChange {
	const tries = 4
	for try := 1; ; try++ {
		changes, isSound := placeOnce(rows, newLineup(affected), merge, try < tries)
		if isSound {
			return changes
		}
	}
}

func placeOnce(rows []ImportRow, l lineup, merge, allowsMoves bool) (changes []store.TeamChange, isSound bool) {
	wishes := make([]store.TeamChange, len(rows))
	matched := map[int64]bool{}
	for i := range rows {
		if !rows[i].isWanted() {
			continue
		}
		wishes[i] = l.match(rows[i], matched)
		if allowsMoves {
			l.release(wishes[i])
		}
	}
	isSound = true
	for i := range rows {
		row := &rows[i]
		if !row.isWanted() {
			continue
		}
		old := l.byID[wishes[i].ID]
		change, err := l.accept(wishes[i], merge)
		if err != nil {
			row.skip(err)
			isSound = isSound && (!allowsMoves || len(leaving(old, change)) == 0)
			continue
		}
		row.Team = change.Team
		row.Action = actionOf(old, change)
		row.Absorbed = absorbedBy(change)
		row.Leaving = leaving(old, change)
		if row.Action != Keep {
			changes = append(changes, change)
		}
	}
	return changes, isSound
}

// match makes a row a change of the team that has its external ID or else its name, unless an earlier row has
// matched that. What the row leaves blank stays as it is.
func (l lineup) match(row ImportRow, matched map[int64]bool) store.TeamChange {
	wish := store.TeamChange{Team: row.Team, Unofficial: row.unofficial}
	old := l.byExternalID[row.ExternalID]
	if named := l.byName[access.UsernameKey(row.Name)]; old == nil && named != nil {
		if row.ExternalID == "" || named.ExternalID == "" {
			old = named
		}
	}
	if old == nil || matched[old.ID] {
		return wish
	}
	matched[old.ID] = true
	wish.ID = old.ID
	wish.School = cmp.Or(wish.School, old.School)
	wish.Seat = cmp.Or(wish.Seat, old.Seat)
	wish.Origin = cmp.Or(wish.Origin, old.Origin)
	return wish
}

// leaving takes nil for a new team.
func leaving(old *store.Entrant, change store.TeamChange) []string {
	if old == nil {
		return nil
	}
	kept := keysOf(change.Members)
	return slices.DeleteFunc(slices.Clone(old.Members), func(member string) bool {
		return slices.Contains(kept, access.UsernameKey(member))
	})
}

func actionOf(old *store.Entrant, change store.TeamChange) Action {
	if old == nil {
		return Create
	}
	hasSameMembers := len(old.Members) == len(change.Members) && len(leaving(old, change)) == 0
	hasSameText := old.Name == change.Name && old.School == change.School && old.Seat == change.Seat
	if hasSameMembers && hasSameText && old.Origin == change.Origin {
		return Keep
	}
	return Update
}

// People are the members whose accounts a plan makes or changes.
func (plan Imported) People() (people []accounts.ImportRow) {
	for _, row := range plan.Rows {
		for _, member := range row.People {
			if row.isWanted() && member.Action != accounts.Keep {
				member.Team, member.Seat = row.Name, row.Seat
				people = append(people, member.ImportRow)
			}
		}
	}
	return people
}

// Prepare is accounts.Service.PrepareImport for a plan's people.
func (s *Service) Prepare(
	ctx context.Context, plan Imported, hashed func(),
) (store.PeopleImport, []secrets.Login, error) {
	return s.Accounts.PrepareImport(ctx, plan.contest.Actor, plan.People(), hashed)
}

// Commit places the plan's rows again once their accounts exist, since someone may have entered meanwhile.
func (s *Service) Commit(ctx context.Context, plan Imported, people store.PeopleImport) error {
	c, err := s.Contests.GetToChangePeople(ctx, plan.contest.Actor, plan.contest.Slug)
	if err != nil {
		return err
	}
	changed, err := s.Store.ImportTeams(ctx, people, store.TeamImport{
		ContestID: c.ID,
		Register:  plan.register,
		Wishes:    wishesOf(plan.Rows),
		Decide: func(affected []store.Entrant) ([]store.TeamChange, error) {
			return place(plan.Rows, affected, plan.merge), nil
		},
	})
	if err != nil {
		return explainChange(err)
	}
	if len(people.Created)+len(people.Updated) > 0 {
		s.Accounts.RecordImport(ctx, c.Actor, people, "")
	}
	if len(changed) > 0 {
		s.Audit.Record(ctx, c.Actor, "import teams", c.Slug, fmt.Sprint(len(changed), " teams"))
	}
	return nil
}

func showOnlyNewPasswords(rows []ImportRow, secret secrets.Secret) {
	passwords := map[string]string{}
	for _, login := range secret.Logins {
		passwords[login.Username] = login.Password
	}
	for _, row := range rows {
		for i := range row.People {
			row.People[i].Password = passwords[row.People[i].Username]
		}
	}
}
