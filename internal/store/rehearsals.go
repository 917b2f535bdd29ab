package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// AddRehearsal makes accounts that share a password, and enters them in a contest. Each username must be
// its own key.
func (s *Store) AddRehearsal(ctx context.Context, contestID int64, usernames []string, passwordHash string) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		userIDs, err := value[[]int64](ctx, tx, `
			WITH added AS (
				INSERT INTO users (username, username_key, role, password)
				SELECT name, name, 'contestant', $3 FROM unnest($2::text[]) AS name
				RETURNING id
			)
			INSERT INTO rehearsals SELECT $1, array_agg(id) FROM added RETURNING user_ids`,
			contestID, usernames, passwordHash)
		if err != nil {
			return err
		}
		if err := enter(ctx, tx, contestID, userIDs); err != nil {
			return err
		}
		// Postgres would have done this long before a real contest.
		return exec(ctx, tx, `ANALYZE users, participants, participant_members`)
	})
}

// RemoveRehearsals deletes the contest and the accounts of one, or with "" of all, with whatever was
// sent to the one or by the other. It says how many there were.
func (s *Store) RemoveRehearsals(ctx context.Context, slug string) (removed int, err error) {
	type rehearsed struct {
		Contests []int64
		Users    []int64
	}
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, resultsLock); err != nil {
			return err
		}
		made, err := one[rehearsed](ctx, tx, `
			WITH gone AS (
				DELETE FROM rehearsals r USING contests c WHERE c.id = r.contest_id AND $1 IN ('', c.slug) RETURNING r.*
			)
			SELECT ARRAY (SELECT contest_id FROM gone) AS contests, ARRAY (SELECT unnest(user_ids) FROM gone) AS users`,
			slug)
		if err != nil || len(made.Contests) == 0 {
			return err
		}
		removed = len(made.Contests)
		if err := exec(ctx, tx, deleteRehearsed, named{"contests": made.Contests, "users": made.Users}); err != nil {
			return err
		}
		return markPracticeChanged(ctx, tx)
	})
	return removed, err
}

// References are checked at the end of a statement, so within one the order does not matter.
const deleteRehearsed = `
	WITH sent AS (
		DELETE FROM submissions WHERE contest_id = ANY (@contests) OR user_id = ANY (@users) RETURNING id
	), tried AS (
		DELETE FROM trials WHERE user_id = ANY (@users) OR submission_id IN (SELECT id FROM sent) RETURNING id
	), members AS (
		DELETE FROM participant_members WHERE contest_id = ANY (@contests) OR user_id = ANY (@users)
		RETURNING participant_id
	),
	participants AS (DELETE FROM participants WHERE id IN (SELECT participant_id FROM members)),
	results AS (DELETE FROM results WHERE submission_id IN (SELECT id FROM sent)),
	rejudges AS (DELETE FROM rejudges WHERE contest_id = ANY (@contests) OR submission_id IN (SELECT id FROM sent)),
	jobs AS (DELETE FROM jobs WHERE submission_id IN (SELECT id FROM sent) OR trial_id IN (SELECT id FROM tried)),
	bests AS (DELETE FROM bests WHERE contest_id = ANY (@contests) OR user_id = ANY (@users)),
	messages AS (DELETE FROM messages WHERE contest_id = ANY (@contests) OR asker_id = ANY (@users)),
	problems AS (DELETE FROM contest_problems WHERE contest_id = ANY (@contests)),
	contests AS (DELETE FROM contests WHERE id = ANY (@contests)),
	tokens AS (DELETE FROM tokens WHERE user_id = ANY (@users))
	DELETE FROM users WHERE id = ANY (@users)`
