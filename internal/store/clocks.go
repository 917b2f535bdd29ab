package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// StartWindow begins a participant's personal window, unless it has begun.
func (s *Store) StartWindow(ctx context.Context, participantID int64, at time.Time) error {
	batch := &pgx.Batch{}
	batch.Queue(markParticipantsChanged, []int64{participantID})
	batch.Queue(`UPDATE participants SET own_start = $2 WHERE id = $1 AND own_start IS NULL`, participantID, at)
	return s.pool.SendBatch(ctx, batch).Close()
}

// StartVirtualRun begins a user's, unless they have one.
func (s *Store) StartVirtualRun(ctx context.Context, contestID, userID int64, run contest.Window) error {
	return exec(ctx, s.pool, `
		INSERT INTO participants (contest_id, virtual_user_id, own_start, own_end, official)
		VALUES ($1, $2, $3, $4, true) ON CONFLICT DO NOTHING`,
		contestID, userID, run.StartsAt, run.EndsAt)
}

// SetExtraTime replaces a participant's.
func (s *Store) SetExtraTime(ctx context.Context, contestID, participantID int64, minutes int) error {
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		if err := exec(ctx, tx, markParticipantsChanged, []int64{participantID}); err != nil {
			return err
		}
		err := exec(ctx, tx, `UPDATE participants SET extra_minutes = $2 WHERE id = $1`, participantID, minutes)
		if err != nil {
			return err
		}
		return refreshOvertime(ctx, tx, []int64{contestID})
	})
}

// refreshOvertime is for contests whose participants' extra time has changed, or who have lost a participant.
func refreshOvertime(ctx context.Context, tx pgx.Tx, contestIDs []int64) error {
	const most = `(SELECT coalesce(max(extra_minutes), 0) FROM participants WHERE contest_id = c.id)`
	return exec(ctx, tx, `
		UPDATE contests c SET overtime_minutes = `+most+`, `+raiseRulesRevision+`
		WHERE id = ANY ($1) AND overtime_minutes <> `+most, contestIDs)
}

// HasSubmissions reports whether a contest has any.
func (s *Store) HasSubmissions(ctx context.Context, contestID int64) (bool, error) {
	return value[bool](ctx, s.pool, `SELECT EXISTS (SELECT FROM submissions WHERE contest_id = $1)`, contestID)
}

// Attempts lists one participant's.
func (s *Store) Attempts(ctx context.Context, p contest.Participant) ([]contest.Attempt, error) {
	var attempts []contest.Attempt
	err := s.inTx(ctx, func(tx pgx.Tx) error {
		keep := func(_ contest.Participant, read []contest.Attempt) { attempts = read }
		return readAttempts(ctx, tx, []contest.Participant{p}, nil, keep)
	})
	return attempts, err
}
