package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// ListedAccount is one that a roster names.
type ListedAccount struct {
	Account
	IsStaff       bool // of the site, or of some problem, contest or class
	MadeByTeacher bool
}

// isStaff is of a user u.
const isStaff = `(u.role <> 'contestant'
	OR EXISTS (SELECT FROM problem_staff WHERE user_id = u.id)
	OR EXISTS (SELECT FROM contest_staff WHERE user_id = u.id)
	OR EXISTS (SELECT FROM class_members WHERE user_id = u.id AND role <> 'student'))`

// ListedAccounts returns those that exist.
func (s *Store) ListedAccounts(ctx context.Context, usernames []string) ([]ListedAccount, error) {
	return all[ListedAccount](ctx, s.pool, `
		SELECT `+accountColumns+`, `+isStaff+` AS is_staff,
			EXISTS (SELECT FROM users WHERE id = u.creator_id AND role = 'teacher') AS made_by_teacher
		FROM users u WHERE username_key = ANY ($1)`,
		convertAll(usernames, access.UsernameKey))
}

// AccountsMadeBy counts those that a user's imports have made, and that have not been deleted.
func (s *Store) AccountsMadeBy(ctx context.Context, userID int64) (int, error) {
	return accountsMadeBy(ctx, s.pool, userID)
}

func accountsMadeBy(ctx context.Context, q querier, userID int64) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM users WHERE creator_id = $1 AND username_key IS NOT NULL`, userID)
}

// ClassesTaughtBy lists those in which a user has been given that role, newest first.
func (s *Store) ClassesTaughtBy(ctx context.Context, userID int64) ([]access.ClassFacts, error) {
	return all[access.ClassFacts](ctx, s.pool, selectClasses+`
		WHERE k.id IN (SELECT class_id FROM class_members WHERE user_id = $1 AND role = 'teacher')
		ORDER BY k.id DESC`, userID)
}

// PeopleImport is all that one import changes.
type PeopleImport struct {
	CreatorID int64
	Created   []Login
	// Updated are found by their usernames. An empty field changes nothing.
	Updated []Account
	// Quota is how many accounts the creator may have made in all, or 0 for any number. One who has a quota may
	// update only accounts that they made, and that are not staff.
	Quota int
	// ContestIDs are entered by all who are created or updated.
	ContestIDs []int64
	Classes    []ClassIntake
	// Ending is called last, inside the transaction. It is nil unless the import is a job.
	Ending func() RosterEnding
}

// ClassIntake is the students that an import adds to a class. One with no ID is made first.
type ClassIntake struct {
	ID        int64
	Slug      string
	Title     string
	Usernames []string
}

// ImportPeople does all or nothing. It returns ErrChanged if an account or a slug is no longer as it was planned for.
func (s *Store) ImportPeople(ctx context.Context, people PeopleImport) error {
	// The lock also keeps two imports from meeting on the same accounts, or from passing a quota together.
	return s.changeClasses(ctx, func(tx pgx.Tx) error {
		if err := importPeople(ctx, tx, people); err != nil {
			return err
		}
		return endRoster(ctx, tx, people.Ending)
	})
}

// TeamImport is what an import of teams changes beside accounts. Wishes and Decide are as in ChangeTeams.
type TeamImport struct {
	ContestID int64
	Register  contest.Register
	Wishes    []TeamChange
	Decide    func([]Entrant) ([]TeamChange, error)
}

// ImportTeams is ImportPeople with their teams, and returns the IDs of those that it has changed.
func (s *Store) ImportTeams(ctx context.Context, people PeopleImport, teams TeamImport) (ids []int64, err error) {
	err = s.changeClasses(ctx, func(tx pgx.Tx) error {
		if err := lockEntrants(ctx, tx, teams.ContestID); err != nil {
			return err
		}
		if err := importPeople(ctx, tx, people); err != nil {
			return err
		}
		if err := addToRegister(ctx, tx, teams.ContestID, teams.Register); err != nil {
			return err
		}
		if ids, err = changeTeams(ctx, tx, teams.ContestID, teams.Wishes, teams.Decide); err != nil {
			return err
		}
		return endRoster(ctx, tx, people.Ending)
	})
	return ids, err
}

func importPeople(ctx context.Context, tx pgx.Tx, people PeopleImport) error {
	created, err := createImported(ctx, tx, people)
	if err != nil {
		return err
	}
	updated, err := updateImported(ctx, tx, people)
	if err != nil {
		return err
	}
	for _, contestID := range people.ContestIDs {
		if err := enter(ctx, tx, contestID, append(created, updated...)); err != nil {
			return err
		}
	}
	for _, intake := range people.Classes {
		if err := takeIntoClass(ctx, tx, people.CreatorID, intake); err != nil {
			return err
		}
	}
	return markMembersChanged(ctx, tx, updated)
}

// personArgs are the columns of some accounts, for unnest.
func personArgs(accounts []Account) named {
	return named{
		"keys":    convertAll(accounts, func(a Account) string { return access.UsernameKey(a.Username) }),
		"names":   convertAll(accounts, func(a Account) string { return a.Name }),
		"schools": convertAll(accounts, func(a Account) string { return a.School }),
		"numbers": convertAll(accounts, func(a Account) string { return a.StudentNumber }),
		"emails":  convertAll(accounts, func(a Account) string { return a.Email }),
	}
}

const personArrays = `@keys::text[], @names::text[], @schools::text[], @numbers::text[], @emails::text[]`

func createImported(ctx context.Context, tx pgx.Tx, people PeopleImport) ([]int64, error) {
	args := personArgs(convertAll(people.Created, func(login Login) Account { return login.Account }))
	args["usernames"] = convertAll(people.Created, func(login Login) string { return login.Username })
	args["passwords"] = convertAll(people.Created, func(login Login) string { return login.PasswordHash })
	args["creator"] = people.CreatorID
	ids, err := column[int64](ctx, tx, `
		INSERT INTO users (
			username_key, name, school, student_number, email, username, password, role, imported, creator_id)
		SELECT *, 'contestant', true, @creator::bigint
		FROM unnest(`+personArrays+`, @usernames::text[], @passwords::text[])
		RETURNING id`, args)
	if hasCode(err, uniqueViolation) {
		return nil, ErrChanged
	}
	if err != nil {
		return nil, err
	}
	if people.Quota == 0 || len(ids) == 0 {
		return ids, nil
	}
	made, err := accountsMadeBy(ctx, tx, people.CreatorID)
	if err != nil {
		return nil, err
	}
	if made > people.Quota {
		return nil, ErrChanged
	}
	return ids, nil
}

func updateImported(ctx context.Context, tx pgx.Tx, people PeopleImport) ([]int64, error) {
	args := personArgs(people.Updated)
	args["creator"] = people.CreatorID
	args["any"] = people.Quota == 0
	ids, err := column[int64](ctx, tx, `
		UPDATE users u SET imported = true,
			name = coalesce(nullif(listed.name, ''), u.name),
			school = coalesce(nullif(listed.school, ''), u.school),
			student_number = coalesce(nullif(listed.number, ''), u.student_number),
			email = coalesce(nullif(listed.email, ''), u.email)
		FROM unnest(`+personArrays+`) AS listed (key, name, school, number, email)
		WHERE u.username_key = listed.key AND u.role = 'contestant'
			AND (@any OR u.creator_id = @creator AND NOT `+isStaff+`)
		RETURNING u.id`, args)
	if err != nil {
		return nil, err
	}
	if len(ids) != len(people.Updated) {
		return nil, ErrChanged
	}
	return ids, nil
}

func takeIntoClass(ctx context.Context, tx pgx.Tx, teacherID int64, intake ClassIntake) (err error) {
	if intake.ID == 0 {
		intake.ID, err = insertClass(ctx, tx, NewClass{Slug: intake.Slug, Title: intake.Title, TeacherID: teacherID})
		if errors.Is(err, ErrExists) {
			return ErrChanged
		}
		if err != nil {
			return err
		}
	}
	ids, err := column[int64](ctx, tx, `SELECT id FROM users WHERE username_key = ANY ($1) ORDER BY id`,
		convertAll(intake.Usernames, access.UsernameKey))
	if err != nil {
		return err
	}
	if len(ids) != len(intake.Usernames) {
		return ErrChanged
	}
	return addStudents(ctx, tx, intake.ID, ids)
}
