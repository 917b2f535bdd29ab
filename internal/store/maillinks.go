package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/site/access"
)

// LinkPurpose keeps one kind of link from standing in for another.
type LinkPurpose string

// The purposes.
const (
	ResetLink   LinkPurpose = "reset"
	ConfirmLink LinkPurpose = "confirm"
)

// NewMailLink is one that is about to be sent. A trigger deletes it when its account's password or address changes,
// or the account is disabled.
type NewMailLink struct {
	Hash     []byte
	Purpose  LinkPurpose
	For      Login // as it was read
	Address  string
	Lifetime time.Duration
	Most     int // of the account's links with this purpose that may be alive
}

// ErrTooManyLinks refuses one more than NewMailLink.Most.
var ErrTooManyLinks = errors.New("too many links")

// CreateMailLink returns ErrChanged if the account has changed, since it was read, in a way that ends links.
func (s *Store) CreateMailLink(ctx context.Context, n NewMailLink) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		_, err := value[int64](ctx, tx, `
			SELECT id FROM users WHERE id = $1 AND password = $2 AND email = $3 AND NOT disabled FOR NO KEY UPDATE`,
			n.For.ID, n.For.PasswordHash, n.For.Email)
		if errors.Is(err, ErrNotFound) {
			return ErrChanged
		}
		if err != nil {
			return err
		}
		alive, err := value[int](ctx, tx, `
			SELECT count(*) FROM mail_links WHERE user_id = $1 AND purpose = $2 AND expires_at > now()`,
			n.For.ID, n.Purpose)
		if err != nil {
			return err
		}
		if alive >= n.Most {
			return ErrTooManyLinks
		}
		return exec(ctx, tx, `
			INSERT INTO mail_links (hash, user_id, purpose, address, expires_at)
			VALUES (@hash, @user, @purpose, @address, now() + @lifetime::interval)`,
			named{"hash": n.Hash, "user": n.For.ID, "purpose": n.Purpose, "address": n.Address, "lifetime": n.Lifetime})
	})
}

// MailLink is one that can still be used.
type MailLink struct {
	User
	Address string
}

const liveMailLink = `
	SELECT u.id, u.username, u.role, l.address FROM mail_links l JOIN users u ON u.id = l.user_id
	WHERE l.hash = $1 AND l.purpose = $2 AND l.expires_at > now()`

// MailLink finds one, and does not use it up.
func (s *Store) MailLink(ctx context.Context, purpose LinkPurpose, hash []byte) (MailLink, error) {
	return one[MailLink](ctx, s.pool, liveMailLink, hash, purpose)
}

// SpendMailLink uses a link up and changes its account, both or neither.
func (s *Store) SpendMailLink(ctx context.Context, purpose LinkPurpose, hash []byte, change AccountChange) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		// The user's row is locked before the link's, as it is when the trigger deletes links.
		link, err := one[MailLink](ctx, tx, liveMailLink+` FOR NO KEY UPDATE OF u`, hash, purpose)
		if err != nil {
			return err
		}
		_, err = value[int64](ctx, tx, `DELETE FROM mail_links WHERE hash = $1 RETURNING user_id`, hash)
		if err != nil {
			return err
		}
		_, err = updateAccount(ctx, tx, link.Username, change)
		return err
	})
}

// DeleteMailLink is for one that could not be sent.
func (s *Store) DeleteMailLink(ctx context.Context, hash []byte) error {
	return exec(ctx, s.pool, `DELETE FROM mail_links WHERE hash = $1`, hash)
}

// DeleteExpiredMailLinks passes over those that are being deleted already.
func (s *Store) DeleteExpiredMailLinks(ctx context.Context) error {
	return exec(ctx, s.pool, `
		DELETE FROM mail_links WHERE hash IN (
			SELECT hash FROM mail_links WHERE expires_at <= now() FOR UPDATE SKIP LOCKED)`)
}

// LoginsToMail lists the newest accounts that can be sent mail, and whose username or address is some text.
func (s *Store) LoginsToMail(ctx context.Context, usernameOrAddress string, limit int) ([]Login, error) {
	return all[Login](ctx, s.pool, `
		SELECT `+accountColumns+`, password AS password_hash FROM users u
		WHERE (username_key = $1 OR lower(email) = lower($2)) AND email <> '' AND NOT disabled
		ORDER BY id DESC LIMIT $3`,
		access.UsernameKey(usernameOrAddress), usernameOrAddress, limit)
}
