package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// Role says what a user may do.
type Role string

// The roles.
const (
	Contestant Role = "contestant"
	Setter     Role = "setter"
	Admin      Role = "admin"
)

// User is an account.
type User struct {
	ID       int64
	Username string
	Role     Role
}

// Account is a user with all that staff may know of them.
type Account struct {
	User
	Name, School, StudentNumber string
	Imported, Disabled          bool
}

const accountColumns = `u.id, u.username, u.role, u.name, u.school, u.student_number, u.imported, u.disabled`

// Login is an account with the hash of its password.
type Login struct {
	Account
	Password string
}

// CreateUser returns ErrExists if key, the username's canonical form, is taken.
func (s *Store) CreateUser(ctx context.Context, key string, user User, password string) (User, error) {
	return one[User](ctx, s.pool, `
		INSERT INTO users (username_key, username, role, password) VALUES ($1, $2, $3, $4)
		RETURNING id, username, role`, key, user.Username, user.Role, password)
}

// Login finds a user by their username's canonical form.
func (s *Store) Login(ctx context.Context, key string) (Login, error) {
	return one[Login](ctx, s.pool, `SELECT `+accountColumns+`, password FROM users u WHERE username_key = $1`, key)
}

// userHas is true of a user u who has the text $2 in some name.
const userHas = `strpos(lower(concat_ws(' ', u.username, u.name, u.school, u.student_number)), lower($2)) > 0`

// Accounts lists those whose usernames' keys sort after after, and that have some text in their names.
func (s *Store) Accounts(ctx context.Context, after, search string, limit int) ([]Account, error) {
	return all[Account](ctx, s.pool, `SELECT `+accountColumns+` FROM users u WHERE username_key > $1 AND `+userHas+` ORDER BY username_key LIMIT $3`, after, search, limit)
}

// AccountsByKey returns those that exist.
func (s *Store) AccountsByKey(ctx context.Context, keys []string) ([]Account, error) {
	return all[Account](ctx, s.pool, `SELECT `+accountColumns+` FROM users u WHERE username_key = ANY ($1)`, keys)
}

// AccountChange leaves what is nil as it is.
type AccountChange struct {
	Role                        *Role
	Name, School, StudentNumber *string
	Disabled                    *bool
	Password                    *string // its hash. Changing it revokes the user's tokens.
}

// ErrLastAdmin refuses a change that would leave no admin.
var ErrLastAdmin = errors.New("the last admin")

// ChangeAccount finds the user by their username's canonical form.
func (s *Store) ChangeAccount(ctx context.Context, key string, c AccountChange) (account Account, err error) {
	err = s.inPracticeTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, adminLock); err != nil {
			return err
		}
		if account, err = one[Account](ctx, tx, `
			WITH revoked AS (DELETE FROM tokens WHERE $7::text IS NOT NULL AND user_id = (SELECT id FROM users WHERE username_key = $1))
			UPDATE users u SET role = coalesce($2, role), name = coalesce($3, name), school = coalesce($4, school),
				student_number = coalesce($5, student_number), disabled = coalesce($6, disabled), password = coalesce($7, password)
			WHERE username_key = $1 RETURNING `+accountColumns, key, c.Role, c.Name, c.School, c.StudentNumber, c.Disabled, c.Password); err != nil {
			return err
		}
		if remains, err := value[bool](ctx, tx, `SELECT EXISTS (SELECT FROM users WHERE role = 'admin' AND NOT disabled)`); err != nil {
			return err
		} else if !remains {
			return ErrLastAdmin
		}
		return touchEntries(ctx, tx, `user_id = $1`, account.ID)
	})
	return account, err
}

// Import creates the accounts that have a password's hash and updates the others, all or none, and
// enters them in contests. Each login's key is at the same index. An empty field changes nothing.
func (s *Store) Import(ctx context.Context, keys []string, logins []Login, contestIDs []int64) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		batch, ids := &pgx.Batch{}, make([]int64, len(logins))
		for i, l := range logins {
			statement, args := `
				UPDATE users SET name = coalesce(nullif($2, ''), name), school = coalesce(nullif($3, ''), school),
					student_number = coalesce(nullif($4, ''), student_number), imported = true WHERE username_key = $1`, []any{keys[i], l.Name, l.School, l.StudentNumber}
			if l.Password != "" {
				statement, args = `
					INSERT INTO users (username_key, name, school, student_number, username, password, role, imported)
					VALUES ($1, $2, $3, $4, $5, $6, 'contestant', true)`, append(args, l.Username, l.Password)
			}
			batch.Queue(statement+` RETURNING id`, args...).QueryRow(func(row pgx.Row) error { return row.Scan(&ids[i]) })
		}
		if _, err := translate(0, tx.SendBatch(ctx, batch).Close()); err != nil {
			return err
		}
		for _, id := range contestIDs {
			if err := enter(ctx, tx, id, ids); err != nil {
				return err
			}
		}
		return touchEntries(ctx, tx, `user_id = ANY ($1)`, ids)
	})
}

// RegistrationOpen reports whether strangers may make accounts.
func (s *Store) RegistrationOpen(ctx context.Context) (bool, error) {
	return value[bool](ctx, s.pool, `SELECT registration_open FROM site`)
}

// SetRegistrationOpen opens or closes it.
func (s *Store) SetRegistrationOpen(ctx context.Context, open bool) error {
	_, err := s.pool.Exec(ctx, `UPDATE site SET registration_open = $1`, open)
	return err
}
