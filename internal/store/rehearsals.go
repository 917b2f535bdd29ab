package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// AddRehearsal makes accounts with the given hashes of passwords, and enters them in a contest. Their
// usernames must be in canonical form.
func (s *Store) AddRehearsal(ctx context.Context, contestID int64, usernames, passwords []string) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		ids, err := value[[]int64](ctx, tx, `
			WITH added AS (
				INSERT INTO users (username, username_key, role, password) SELECT name, name, 'contestant', password FROM unnest($2::text[], $3::text[]) AS u (name, password)
				RETURNING id
			)
			INSERT INTO rehearsals SELECT $1, array_agg(id) FROM added RETURNING user_ids`, contestID, usernames, passwords)
		if err != nil {
			return err
		}
		if err := enter(ctx, tx, contestID, ids); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `ANALYZE users, entries`) // as Postgres would have done long before a real contest
		return err
	})
}

// RemoveRehearsals deletes the contest and the accounts of one, or with "" of all, with whatever was
// sent to the one or by the other. It says how many there were.
func (s *Store) RemoveRehearsals(ctx context.Context, slug string) (removed int, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, resultsLock); err != nil {
			return err
		}
		made, err := one[struct{ Contests, Users []int64 }](ctx, tx, `
			WITH gone AS (DELETE FROM rehearsals r USING contests c WHERE c.id = r.contest_id AND $1 IN ('', c.slug) RETURNING r.*)
			SELECT ARRAY (SELECT contest_id FROM gone), ARRAY (SELECT unnest(user_ids) FROM gone)`, slug)
		if removed = len(made.Contests); err != nil || removed == 0 {
			return err
		}
		// References are checked at the end of a statement, so in one the order does not matter.
		_, err = tx.Exec(ctx, `
			WITH sent AS (DELETE FROM submissions WHERE contest_id = ANY ($1) OR user_id = ANY ($2) RETURNING id),
			results AS (DELETE FROM results WHERE submission_id IN (SELECT id FROM sent)),
			rejudges AS (DELETE FROM rejudges WHERE contest_id = ANY ($1) OR submission_id IN (SELECT id FROM sent)),
			trials AS (DELETE FROM trials WHERE user_id = ANY ($2) OR submission_id IN (SELECT id FROM sent) RETURNING id),
			jobs AS (DELETE FROM jobs WHERE submission_id IN (SELECT id FROM sent) OR trial_id IN (SELECT id FROM trials)),
			bests AS (DELETE FROM bests WHERE contest_id = ANY ($1) OR user_id = ANY ($2)),
			entries AS (DELETE FROM entries WHERE contest_id = ANY ($1) OR user_id = ANY ($2)),
			messages AS (DELETE FROM messages WHERE contest_id = ANY ($1) OR asker_id = ANY ($2)),
			problems AS (DELETE FROM contest_problems WHERE contest_id = ANY ($1)),
			contests AS (DELETE FROM contests WHERE id = ANY ($1)),
			tokens AS (DELETE FROM tokens WHERE user_id = ANY ($2)),
			bumped AS (UPDATE practice_board SET revision = revision + 1)
			DELETE FROM users WHERE id = ANY ($2)`, made.Contests, made.Users)
		return err
	})
	return removed, err
}
