package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// admittedPerUser keeps one person's flood from delaying the others: the rest of their jobs of a
// priority wait outside the queue, and join its tail as these finish.
const admittedPerUser = 2

// admitJobs queues as many of a locked user's waiting jobs as there is room for. Jobs in a language
// whose workers are away neither enter nor take up room.
const admitJobs = `
	WITH theirs AS (
		SELECT id, state, row_number() OVER (PARTITION BY priority ORDER BY state = 'waiting', id) AS place
		FROM jobs WHERE user_id = $1 AND ` + canBeServed + `
	)
	UPDATE jobs SET state = 'queued', due_at = now(), sent_at = now()
	WHERE id = ANY (ARRAY (SELECT id FROM theirs WHERE state = 'waiting' AND place <= $2))
	RETURNING ` + ticketColumns

func admit(ctx context.Context, tx pgx.Tx, userID int64) ([]Ticket, error) {
	return all[Ticket](ctx, tx, admitJobs, userID, admittedPerUser)
}

// ErrTooManyPending means that a user must wait for some of their work to be done.
var ErrTooManyPending = errors.New("too much of the user's work is waiting")

// awaitedByUser is true of a job that its user has asked for, and is waiting to see.
const awaitedByUser = `user_id IS NOT NULL AND kind <> '` + string(RejudgeJob) + `'`

// hasRoomForAJob is true if the locked user @user has fewer than @max_pending jobs, or if that is 0.
const hasRoomForAJob = `(
	@max_pending = 0 OR (SELECT count(*) FROM jobs WHERE user_id = @user AND ` + awaitedByUser + `) < @max_pending)`

// finishUserJob ends a job and calls record, all or nothing, unless the job has been taken from the
// caller. It admits the user's jobs that were waiting for its place, and returns their tickets.
func (s *Store) finishUserJob(ctx context.Context, job Job, record func(pgx.Tx) error) ([]Ticket, error) {
	var tickets []Ticket
	err := s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lockAsResult(ctx, tx, job.UserID); err != nil {
			return err
		}
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		admitted, err := admit(ctx, tx, job.UserID)
		if err != nil {
			return err
		}
		tickets = admitted
		return record(tx)
	})
	if err != nil {
		return nil, err
	}
	return tickets, nil
}

// Subject is a submission or a trial: something that a user waits for. It is also sent through Redis.
type Subject struct {
	SubmissionID int64 `json:"s,omitempty"`
	TrialID      int64 `json:"t,omitempty"`
}

// Places has the place in the queue, from 1, of all that users are waiting for, and 0 for what is running.
func (s *Store) Places(ctx context.Context) (map[Subject]int, error) {
	type placedSubject struct {
		Subject
		Place int
	}
	rows, err := all[placedSubject](ctx, s.pool, `
		SELECT coalesce(submission_id, 0) AS submission_id, coalesce(trial_id, 0) AS trial_id,
			CASE WHEN state = 'running' THEN 0 ELSE row_number() OVER (
				PARTITION BY state = 'running' ORDER BY priority, state = 'waiting', due_at, id
			) END AS place
		FROM jobs WHERE `+awaitedByUser)
	if err != nil {
		return nil, err
	}
	places := make(map[Subject]int, len(rows))
	for _, row := range rows {
		places[row.Subject] = row.Place
	}
	return places, nil
}

// IsDone reports whether a subject has its result. One that has been removed counts as done.
func (s *Store) IsDone(ctx context.Context, subject Subject) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT NOT EXISTS (SELECT FROM submissions WHERE id = $1 AND result_id IS NULL)
			AND NOT EXISTS (SELECT FROM trials WHERE id = $2 AND result IS NULL)`,
		subject.SubmissionID, subject.TrialID)
}
