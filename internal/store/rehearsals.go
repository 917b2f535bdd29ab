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
	err = s.deleting(ctx, func(tx *deletionTx) error {
		contestIDs, err := column[int64](ctx, tx, `
			SELECT c.id FROM rehearsals r JOIN contests c ON c.id = r.contest_id WHERE $1 IN ('', c.slug)
			FOR UPDATE`, slug)
		if err != nil {
			return err
		}
		removed = len(contestIDs)
		return deleteContests(ctx, tx, contestIDs)
	})
	return removed, err
}
