package store

import (
	"context"
	"errors"
	"time"
)

// SentForm is what is known of a form that was sent.
type SentForm struct {
	Done bool
	// Abandoned says that it is not done, and that the process which held it has fallen silent.
	Abandoned bool
	Reply     []byte // nil once it is too old
}

// ClaimForm holds a form for a time, and reports false if it has been sent before.
func (s *Store) ClaimForm(ctx context.Context, id []byte, userID int64, lease time.Duration) (bool, error) {
	_, err := value[bool](ctx, s.pool, `
		INSERT INTO sent_forms (id, user_id, held_until) VALUES ($1, $2, now() + $3::interval)
		ON CONFLICT DO NOTHING RETURNING true`, id, userID, lease)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// RenewForm holds it for longer.
func (s *Store) RenewForm(ctx context.Context, id []byte, lease time.Duration) error {
	return exec(ctx, s.pool, `
		UPDATE sent_forms SET held_until = now() + $2::interval WHERE id = $1 AND held_until IS NOT NULL`, id, lease)
}

// FinishForm marks it as done.
func (s *Store) FinishForm(ctx context.Context, id, reply []byte) error {
	return exec(ctx, s.pool, `
		UPDATE sent_forms SET held_until = NULL, reply = $2, sent_at = now() WHERE id = $1`, id, reply)
}

// ReleaseForm lets one that is not done be sent again.
func (s *Store) ReleaseForm(ctx context.Context, id []byte) error {
	return exec(ctx, s.pool, `DELETE FROM sent_forms WHERE id = $1 AND held_until IS NOT NULL`, id)
}

// SentForm finds one, and leaves out a reply that is older than replyLifetime.
func (s *Store) SentForm(ctx context.Context, id []byte, replyLifetime time.Duration) (SentForm, error) {
	return one[SentForm](ctx, s.pool, `
		SELECT held_until IS NULL AS done, coalesce(held_until < now(), false) AS abandoned,
			CASE WHEN sent_at > now() - $2::interval THEN reply END AS reply
		FROM sent_forms WHERE id = $1`, id, replyLifetime)
}

// FormRetention says how much of the sent forms is kept.
type FormRetention struct {
	Lifetime      time.Duration
	ReplyLifetime time.Duration
	PerUser       int
	ForStrangers  int // all together
}

// ForgetForms removes the rest. It waits for no row, so that several processes can call it at once.
func (s *Store) ForgetForms(ctx context.Context, keep FormRetention) error {
	err := exec(ctx, s.pool, `
		DELETE FROM sent_forms WHERE id IN (
			SELECT id FROM sent_forms WHERE id IN (
				SELECT id FROM (
					SELECT id, user_id, sent_at, row_number() OVER (PARTITION BY user_id ORDER BY sent_at DESC) AS place
					FROM sent_forms
				) f
				WHERE sent_at < now() - @lifetime::interval
					OR place > CASE user_id WHEN 0 THEN @strangers::int ELSE @per_user::int END
			) FOR UPDATE SKIP LOCKED)`,
		named{"lifetime": keep.Lifetime, "strangers": keep.ForStrangers, "per_user": keep.PerUser})
	if err != nil {
		return err
	}
	return exec(ctx, s.pool, `
		UPDATE sent_forms SET reply = NULL WHERE id IN (
			SELECT id FROM sent_forms WHERE reply IS NOT NULL AND sent_at < now() - $1::interval
			FOR UPDATE SKIP LOCKED)`, keep.ReplyLifetime)
}
