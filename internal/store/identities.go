package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/settings"
	"quarry/internal/site/access"
)

// Identity is who an account's holder is at a provider.
type Identity struct {
	Issuer   string
	Subject  string
	Label    string
	LinkedAt time.Time
}

// AccountOfIdentity finds the account that is linked to a provider's subject.
func (s *Store) AccountOfIdentity(ctx context.Context, issuer, subject string) (Account, error) {
	return one[Account](ctx, s.pool, `
		SELECT `+accountColumns+` FROM identities i JOIN users u ON u.id = i.user_id
		WHERE i.issuer = $1 AND i.subject = $2`, issuer, subject)
}

// IdentityOf finds a user's link to a provider.
func (s *Store) IdentityOf(ctx context.Context, userID int64, issuer string) (Identity, error) {
	return one[Identity](ctx, s.pool, `
		SELECT issuer, subject, label, linked_at FROM identities WHERE user_id = $1 AND issuer = $2`, userID, issuer)
}

// Candidate is an account that a claim names.
type Candidate struct {
	Account
	access.Provenance
}

// Candidates lists up to two accounts whose field has a value, in any case: enough to tell whether there is just one.
func (s *Store) Candidates(ctx context.Context, field settings.AccountField, text string) ([]Candidate, error) {
	var condition string
	switch field {
	case settings.Username:
		condition = `u.username_key = $1`
		text = access.UsernameKey(text)
	case settings.StudentNumber:
		condition = `lower(u.student_number) = lower($1)`
	case settings.Email:
		condition = `lower(u.email) = lower($1)`
	}
	return all[Candidate](ctx, s.pool, `
		SELECT `+accountColumns+`, u.was_unlinked,
			u.creator_id IS NOT NULL OR u.made_by_early_import AS made_by_import,
			`+isStaff+` AS has_duties
		FROM users u WHERE `+condition+` AND u.username_key IS NOT NULL LIMIT 2`, text)
}

// LinkIdentity returns ErrExists if the user or the subject already has a link.
func (s *Store) LinkIdentity(ctx context.Context, userID int64, identity Identity) error {
	return translate(exec(ctx, s.pool, `
		INSERT INTO identities (user_id, issuer, subject, label) VALUES ($1, $2, $3, $4)`,
		userID, identity.Issuer, identity.Subject, identity.Label))
}

// UnlinkIdentity returns ErrNotFound if there is no link. With signOut it also revokes the user's tokens.
func (s *Store) UnlinkIdentity(ctx context.Context, userID int64, issuer string, signOut bool) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := exec(ctx, tx, `UPDATE users SET was_unlinked = true WHERE id = $1`, userID); err != nil {
			return err
		}
		_, err := value[int64](ctx, tx, `
			WITH revoked AS (DELETE FROM tokens WHERE user_id = $1 AND $3)
			DELETE FROM identities WHERE user_id = $1 AND issuer = $2 RETURNING user_id`, userID, issuer, signOut)
		return err
	})
}
