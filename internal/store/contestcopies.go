package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// CopyContest is CreateContest for one that also gets the staff of another, and if asked its entrants and teams,
// but for the disqualified.
func (s *Store) CopyContest(ctx context.Context, originalID int64, settings contest.Settings, entrants bool) error {
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		id, err := insertContest(ctx, tx, settings)
		if err != nil {
			return err
		}
		err = exec(ctx, tx, `
			WITH staff AS (
				INSERT INTO contest_staff (contest_id, user_id, role)
				SELECT $2, user_id, role FROM contest_staff WHERE contest_id = $1
			)
			UPDATE contest_problems cp SET version_id = original.version_id
			FROM contest_problems original JOIN problems p ON p.id = original.problem_id
			WHERE original.contest_id = $1 AND cp.contest_id = $2 AND cp.problem_id = p.id AND `+isWithdrawn(`cp`),
			originalID, id)
		if err != nil || !entrants {
			return err
		}
		participantIDs, err := column[int64](ctx, tx, `
			SELECT id FROM participants WHERE contest_id = $1 AND virtual_user_id IS NULL AND NOT disqualified`,
			originalID)
		if err != nil {
			return err
		}
		return copyParticipants(ctx, tx, participantIDs, id)
	})
}
