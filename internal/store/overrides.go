package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
)

// Override is a mark that staff have given in place of the computed one.
type Override struct {
	ID            int64 // is new with each change
	ParticipantID int64
	ProblemID     int64
	Points        unit.Score
	Reason        string
	Author        string // their name or username, or "" if the account has gone
	CreatedAt     time.Time
}

// authorName is that of a user u, who may be NULL.
const authorName = `coalesce(nullif(u.name, ''), u.username, '')`

// overridesOf has them by participant and then by problem.
func overridesOf(ctx context.Context, q querier, participantIDs []int64) (map[int64]map[int64]Override, error) {
	listed, err := all[Override](ctx, q, `
		SELECT o.id, o.participant_id, o.problem_id, o.points, o.reason, o.created_at, `+authorName+` AS author
		FROM overrides o LEFT JOIN users u ON u.id = o.author_id WHERE o.participant_id = ANY ($1)`, participantIDs)
	if err != nil {
		return nil, err
	}
	overrides := map[int64]map[int64]Override{}
	for _, override := range listed {
		if overrides[override.ParticipantID] == nil {
			overrides[override.ParticipantID] = map[int64]Override{}
		}
		overrides[override.ParticipantID][override.ProblemID] = override
	}
	return overrides, nil
}

// OverrideChange replaces the override of one mark, or takes it away.
type OverrideChange struct {
	ContestID int64
	UserID    int64
	ProblemID int64
	AuthorID  int64
	Points    *unit.Score // nil takes it away
	Reason    string
}

// ChangeOverride returns the one that there was, whose ID is 0 if there was none. It first gives that to check, and
// changes nothing if that returns an error. It returns ErrNotFound if the user is not entered.
func (s *Store) ChangeOverride(
	ctx context.Context, change OverrideChange, check func(old Override) error,
) (old Override, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lockAsResult(ctx, tx, change.UserID); err != nil {
			return err
		}
		participantID, err := value[int64](ctx, tx, `
			SELECT participant_id FROM participant_members WHERE contest_id = $1 AND user_id = $2`,
			change.ContestID, change.UserID)
		if err != nil {
			return err
		}
		overrides, err := overridesOf(ctx, tx, []int64{participantID})
		if err != nil {
			return err
		}
		old = overrides[participantID][change.ProblemID]
		if err := check(old); err != nil {
			return err
		}
		batch := &pgx.Batch{}
		batch.Queue(`DELETE FROM overrides WHERE id = $1`, old.ID)
		if change.Points != nil {
			batch.Queue(`
				INSERT INTO overrides (participant_id, problem_id, points, reason, author_id)
				VALUES ($1, $2, $3, $4, $5)`,
				participantID, change.ProblemID, int64(*change.Points), change.Reason, change.AuthorID)
		}
		batch.Queue(markParticipantsChanged, []int64{participantID})
		return tx.SendBatch(ctx, batch).Close()
	})
	return old, err
}
