package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/site/access"
)

// User is an account. Methods find one by its username as it is typed, in any case or width.
type User struct {
	ID       int64
	Username string
	Role     access.Role
}

// Actor is the user, as one who acts with no token.
func (u User) Actor() access.Actor { return access.Actor{ID: u.ID, Username: u.Username, Role: u.Role} }

// Account is a user with all that staff may know of them.
type Account struct {
	User
	Name          string
	School        string
	StudentNumber string
	Email         string
	Imported      bool
	CreatorID     int64 // whose import made it, or 0
	Disabled      bool
}

const accountColumns = `u.id, u.username, u.role, u.name, u.school, u.student_number, u.email, u.imported,
	coalesce(u.creator_id, 0) AS creator_id, u.disabled`

// Login is an account with the hash of its password.
type Login struct {
	Account
	PasswordHash string
}

// CreateUser returns ErrExists if the username is taken.
func (s *Store) CreateUser(ctx context.Context, user User, passwordHash string) (User, error) {
	return one[User](ctx, s.pool, `
		INSERT INTO users (username_key, username, role, password) VALUES ($1, $2, $3, $4)
		RETURNING id, username, role`,
		access.UsernameKey(user.Username), user.Username, user.Role, passwordHash)
}

// Login finds a user.
func (s *Store) Login(ctx context.Context, username string) (Login, error) {
	return one[Login](ctx, s.pool, `
		SELECT `+accountColumns+`, password AS password_hash FROM users u WHERE username_key = $1`,
		access.UsernameKey(username))
}

// searchedNames is the text of a user u that a search looks in.
const searchedNames = `lower(concat_ws(' ', u.username, u.name, u.school, u.student_number))`

// Accounts lists those whose usernames' keys sort after after, and that have some text in their names.
func (s *Store) Accounts(ctx context.Context, search, after string, limit int) ([]Account, error) {
	return all[Account](ctx, s.pool, `
		SELECT `+accountColumns+` FROM users u
		WHERE strpos(`+searchedNames+`, lower($1)) > 0 AND username_key > $2
		ORDER BY username_key LIMIT $3`,
		search, after, limit)
}

// AccountsNamed returns those that exist.
func (s *Store) AccountsNamed(ctx context.Context, usernames []string) ([]Account, error) {
	return all[Account](ctx, s.pool, `SELECT `+accountColumns+` FROM users u WHERE username_key = ANY ($1)`,
		convertAll(usernames, access.UsernameKey))
}

// AccountChange leaves what is nil as it is.
type AccountChange struct {
	Role          *access.Role
	Name          *string
	School        *string
	StudentNumber *string
	Email         *string
	Disabled      *bool
	PasswordHash  *string // changing it revokes the user's tokens
}

// ErrLastAdmin refuses a change that would leave no admin.
var ErrLastAdmin = errors.New("the last admin")

// ChangeAccount returns the account as it has become.
func (s *Store) ChangeAccount(ctx context.Context, username string, change AccountChange) (Account, error) {
	var account Account
	err := s.inTx(ctx, func(tx pgx.Tx) (err error) {
		if err := lock(ctx, tx, adminLock); err != nil {
			return err
		}
		account, err = updateAccount(ctx, tx, username, change)
		if err != nil {
			return err
		}
		if err := checkHasAdmin(ctx, tx); err != nil {
			return err
		}
		if err := markMembersChanged(ctx, tx, []int64{account.ID}); err != nil {
			return err
		}
		return markPracticeChanged(ctx, tx, account.ID)
	})
	if err != nil {
		return Account{}, err
	}
	return account, nil
}

// HasAdminBesides reports whether some other user is an admin who can sign in.
func (s *Store) HasAdminBesides(ctx context.Context, userID int64) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM users WHERE role = 'admin' AND NOT disabled AND id <> $1)`, userID)
}

// checkHasAdmin needs adminLock.
func checkHasAdmin(ctx context.Context, tx pgx.Tx) error {
	hasAdmin, err := value[bool](ctx, tx, `SELECT EXISTS (SELECT FROM users WHERE role = 'admin' AND NOT disabled)`)
	if err != nil {
		return err
	}
	if !hasAdmin {
		return ErrLastAdmin
	}
	return nil
}

func updateAccount(ctx context.Context, tx pgx.Tx, username string, change AccountChange) (Account, error) {
	return one[Account](ctx, tx, `
		WITH revoked AS (
			DELETE FROM tokens
			WHERE @password::text IS NOT NULL AND user_id = (SELECT id FROM users WHERE username_key = @key)
		)
		UPDATE users u SET
			role = coalesce(@role, role),
			name = coalesce(@name, name),
			school = coalesce(@school, school),
			student_number = coalesce(@student_number, student_number),
			email = coalesce(@email, email),
			disabled = coalesce(@disabled, disabled),
			password = coalesce(@password, password)
		WHERE username_key = @key RETURNING `+accountColumns,
		named{
			"key":            access.UsernameKey(username),
			"role":           change.Role,
			"name":           change.Name,
			"school":         change.School,
			"student_number": change.StudentNumber,
			"email":          change.Email,
			"disabled":       change.Disabled,
			"password":       change.PasswordHash,
		})
}

// RegistrationOpen reports whether strangers may make accounts.
func (s *Store) RegistrationOpen(ctx context.Context) (bool, error) {
	return value[bool](ctx, s.pool, `SELECT registration_open FROM site`)
}

// SetRegistrationOpen opens or closes it.
func (s *Store) SetRegistrationOpen(ctx context.Context, open bool) error {
	return exec(ctx, s.pool, `UPDATE site SET registration_open = $1`, open)
}
