package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// StaffMember is someone with a role in a problem.
type StaffMember struct {
	Username string
	Role     access.StaffRole
}

// Staff lists a problem's.
func (s *Store) Staff(ctx context.Context, problemID int64) ([]StaffMember, error) {
	return all[StaffMember](ctx, s.pool, `
		SELECT u.username, s.role FROM problem_staff s JOIN users u ON u.id = s.user_id
		WHERE s.problem_id = $1 ORDER BY s.role, u.username_key`, problemID)
}

// SetStaff gives someone a role, unless they are the owner. That makes them unofficial in the contests
// that have the problem and have not ended.
func (s *Store) SetStaff(ctx context.Context, problemID, userID int64, role access.StaffRole) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		err := exec(ctx, tx, `
			INSERT INTO problem_staff AS s (problem_id, user_id, role) VALUES ($1, $2, $3)
			ON CONFLICT (problem_id, user_id) DO UPDATE SET role = excluded.role WHERE s.role <> 'owner'`,
			problemID, userID, role)
		if err != nil {
			return err
		}
		unfinished, err := contestsUsing(ctx, tx, problemID, func(c contest.Schedule, now time.Time) bool {
			return !c.OverAt(now)
		})
		if err != nil {
			return err
		}
		scope := staffScope{contests: unfinished, problems: []int64{problemID}, users: []int64{userID}}
		if err := unrankStaff(ctx, tx, scope); err != nil {
			return err
		}
		return markSettersChanged(ctx, tx)
	})
}

// RemoveStaff takes someone's role away, unless they are the owner.
func (s *Store) RemoveStaff(ctx context.Context, problemID, userID int64) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		err := exec(ctx, tx, `
			WITH removed AS (
				DELETE FROM problem_staff WHERE problem_id = $1 AND user_id = $2 AND role <> 'owner'
				RETURNING problem_id, user_id
			)
			INSERT INTO former_staff (problem_id, user_id) SELECT * FROM removed ON CONFLICT DO NOTHING`,
			problemID, userID)
		if err != nil {
			return err
		}
		return markSettersChanged(ctx, tx)
	})
}

// markSettersChanged is for a change to who sets a problem, on which the practice board depends. It comes last.
func markSettersChanged(ctx context.Context, tx pgx.Tx) error {
	if err := markPracticeChanged(ctx, tx); err != nil {
		return err
	}
	return markDraftsChanged(ctx, tx)
}
