package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// CopyContest is CreateContest for one that also gets the staff of another, and if asked its entrants and teams,
// but for the disqualified. A class's contest has those of its class instead.
func (s *Store) CopyContest(ctx context.Context, c NewContest, entrants bool) error {
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		id, err := insertCopy(ctx, tx, c)
		if err != nil || c.IsForClass() {
			return err
		}
		err = exec(ctx, tx, `
			INSERT INTO contest_staff (contest_id, user_id, role)
			SELECT $2, user_id, role FROM contest_staff WHERE contest_id = $1`, c.OriginalID, id)
		if err != nil || !entrants {
			return err
		}
		return copyParticipants(ctx, tx, c.OriginalID, id)
	})
}

// insertCopy is insertContest, but keeps a problem that has been withdrawn at the version that the original has.
func insertCopy(ctx context.Context, tx pgx.Tx, c NewContest) (int64, error) {
	id, err := insertContest(ctx, tx, c.Settings)
	if err != nil {
		return 0, err
	}
	return id, exec(ctx, tx, `
		UPDATE contest_problems cp SET version_id = original.version_id
		FROM contest_problems original JOIN problems p ON p.id = original.problem_id
		WHERE original.contest_id = $1 AND cp.contest_id = $2 AND cp.problem_id = p.id AND `+isWithdrawn(`cp`),
		c.OriginalID, id)
}

// CopyClass makes a class that also has the teachers of another, with some contests, whatever class they name.
// It returns ErrExists if a slug is taken.
func (s *Store) CopyClass(ctx context.Context, originalID int64, class NewClass, contests []NewContest) error {
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		id, err := insertClass(ctx, tx, class)
		if err != nil {
			return err
		}
		err = exec(ctx, tx, `
			INSERT INTO class_members (class_id, user_id, role)
			SELECT $2, user_id, role FROM class_members WHERE class_id = $1 AND role = 'teacher'
			ON CONFLICT DO NOTHING`, originalID, id)
		if err != nil {
			return err
		}
		for _, c := range contests {
			c.Class = contest.Class{ID: id}
			if _, err := insertCopy(ctx, tx, c); err != nil {
				return err
			}
		}
		return nil
	})
}

func copyParticipants(ctx context.Context, tx pgx.Tx, originalID, copyID int64) error {
	const described = `official, team_name, team_key, school, seat, external_id, label, group_id, group_name,
		organization_id`
	err := exec(ctx, tx, `
		WITH copied AS MATERIALIZED (
			SELECT *, nextval('participants_id_seq') AS new_id FROM participants
			WHERE contest_id = $1 AND virtual_user_id IS NULL AND NOT disqualified
		), members AS (
			INSERT INTO participant_members (participant_id, contest_id, user_id)
			SELECT new_id, $2, m.user_id FROM copied JOIN participant_members m ON m.participant_id = copied.id
		), register AS (
			INSERT INTO registers (contest_id, groups, organizations, teams)
			SELECT $2, groups, organizations, teams FROM registers WHERE contest_id = $1
		)
		INSERT INTO participants (id, contest_id, `+described+`) SELECT new_id, $2, `+described+` FROM copied`,
		originalID, copyID)
	if err != nil {
		return err
	}
	return unrankStaff(ctx, tx, staffScope{contests: []int64{copyID}})
}
