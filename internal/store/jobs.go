package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/textenc"
)

// BuildQueue holds the jobs that build packages. Every other queue is named for a language, whose
// ID cannot start with an underscore.
const BuildQueue = "_build"

// Priorities, most urgent first.
const (
	recoveryPriority = 0
	contestPriority  = 10
	practicePriority = 20
	rejudgePriority  = 30
	stressPriority   = 40
)

// admittedPerUser keeps one person's flood from delaying the others: the rest of their jobs of a
// priority wait outside the queue, and join its tail as these finish.
const admittedPerUser = 2

// FirstGeneration is that of a job that has never changed hands.
const FirstGeneration = 1

// Ticket announces a queued job to the workers.
type Ticket struct {
	JobID      int64
	Generation int
	Queue      string
}

const ticketColumns = `id, generation, queue`

// Job is work that a worker holds under a lease. Its generation fences every write: it rises
// whenever the job is taken away.
type Job struct {
	Ticket
	VersionID    int64
	SubmissionID int64 // 0 for a build or a trial
	RejudgeID    int64
	TrialID      int64
	UserID       int64
	Failures     int
	LastFailure  string
}

// ErrLeaseLost means that the job is no longer the caller's.
var ErrLeaseLost = errors.New("the job's lease was lost")

// admitJobs queues as many of a locked user's waiting jobs as there is room for. Jobs in a language
// whose workers are away neither enter nor take up room.
const admitJobs = `
	WITH mine AS (
		SELECT id, state, row_number() OVER (PARTITION BY priority ORDER BY state = 'waiting', id) AS place
		FROM jobs WHERE user_id = $1 AND ` + canBeServed + `
	)
	UPDATE jobs SET state = 'queued', due_at = now(), sent_at = now()
	WHERE id = ANY (ARRAY (SELECT id FROM mine WHERE state = 'waiting' AND place <= $2)) RETURNING ` + ticketColumns

func admit(ctx context.Context, tx pgx.Tx, userID int64) ([]Ticket, error) {
	return all[Ticket](ctx, tx, admitJobs, userID, admittedPerUser)
}

// Ability says which jobs a worker can take: those of some queues that need no other languages.
type Ability struct {
	Queues, Languages []string
}

// claimable is true of a queued job that suits the queues $1 and the languages $2.
const claimable = `state = 'queued' AND queue = ANY ($1) AND needs <@ $2 AND wants <@ $2`

// ClaimJob is Claim for a worker whose languages are its queues.
func (s *Store) ClaimJob(ctx context.Context, queues []string, worker string, lease time.Duration) (Job, error) {
	return s.Claim(ctx, Ability{Queues: queues, Languages: queues}, worker, lease)
}

// Claim leases the most urgent job that a worker can take, or returns ErrNotFound.
func (s *Store) Claim(ctx context.Context, can Ability, worker string, lease time.Duration) (Job, error) {
	return one[Job](ctx, s.pool, `
		UPDATE jobs SET state = 'running', worker = $3, lease_until = now() + $4 WHERE id = (
			SELECT id FROM jobs WHERE `+claimable+` AND due_at <= now()
			ORDER BY priority, due_at, id LIMIT 1 FOR UPDATE SKIP LOCKED
		) RETURNING `+ticketColumns+`, version_id, coalesce(submission_id, 0), coalesce(rejudge_id, 0), coalesce(trial_id, 0),
			coalesce(user_id, 0), failures, last_failure`,
		can.Queues, can.Languages, worker, lease)
}

// IsQueued reports whether a ticket's job has yet to be claimed.
func (s *Store) IsQueued(ctx context.Context, t Ticket) (bool, error) {
	return value[bool](ctx, s.pool, `SELECT EXISTS (SELECT FROM jobs WHERE id = $1 AND generation = $2 AND state = 'queued')`, t.JobID, t.Generation)
}

// HasOverdue reports whether a job that a worker can take has been due for longer than patience.
func (s *Store) HasOverdue(ctx context.Context, can Ability, patience time.Duration) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM jobs WHERE `+claimable+` AND due_at < now() - $3::interval)`,
		can.Queues, can.Languages, patience)
}

// Demand is what the queue asks of a worker.
type Demand struct {
	Busy    bool     // it is running a job, or could claim one
	Awaited []string // the languages of all the jobs that no worker has yet
}

// Demand reads one.
func (s *Store) Demand(ctx context.Context, worker string, can Ability) (Demand, error) {
	return one[Demand](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM jobs WHERE worker = $3 OR `+claimable+`),
			ARRAY (SELECT DISTINCT unnest(needs || wants || queue) FROM jobs WHERE state <> 'running')`,
		can.Queues, can.Languages, worker)
}

// ifHeld runs a statement on the job only while the caller holds it.
func ifHeld(ctx context.Context, q querier, job Job, statement string, args ...any) error {
	_, err := value[int64](ctx, q, statement+` WHERE id = $1 AND generation = $2 AND state = 'running' RETURNING id`,
		append([]any{job.JobID, job.Generation}, args...)...)
	if errors.Is(err, ErrNotFound) {
		return ErrLeaseLost
	}
	return err
}

// RenewLease extends a lease, even one that has run out, unless a sweep has taken the job.
func (s *Store) RenewLease(ctx context.Context, job Job, lease time.Duration) error {
	return ifHeld(ctx, s.pool, job, `UPDATE jobs SET lease_until = now() + $3`, lease)
}

func endJob(ctx context.Context, tx pgx.Tx, job Job) error {
	return ifHeld(ctx, tx, job, `DELETE FROM jobs`)
}

// ErrTooManyPending means that a user must wait for some of their work to be done.
var ErrTooManyPending = errors.New("too many submissions are waiting")

const countPending = `SELECT count(*) FROM jobs WHERE user_id = $1 AND rejudge_id IS NULL`

// checkPending is for a locked user, who may have fewer than limit jobs; 0 is no limit.
func checkPending(ctx context.Context, tx pgx.Tx, userID int64, limit int) error {
	if limit == 0 {
		return nil
	}
	pending, err := value[int](ctx, tx, countPending, userID)
	if pending >= limit {
		return ErrTooManyPending
	}
	return err
}

// maxSecretFailures are kept per problem version.
const maxSecretFailures = 100

// finishUserJob ends a job and calls record, all or nothing, unless the job has been taken from the
// caller. It returns the tickets of the user's jobs that take its place.
func (s *Store) finishUserJob(ctx context.Context, job Job, secretFailures []string, record func(pgx.Tx) error) (tickets []Ticket, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock_shared($1), pg_advisory_xact_lock($2)`, resultsLock, job.UserID); err != nil {
			return err
		}
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		if tickets, err = admit(ctx, tx, job.UserID); err != nil {
			return err
		}
		if len(secretFailures) > 0 {
			if _, err := tx.Exec(ctx, `
				INSERT INTO secret_failures SELECT $1, message FROM unnest($2::text[]) AS message
				WHERE (SELECT count(*) FROM secret_failures WHERE version_id = $1) < $3 ORDER BY message ON CONFLICT DO NOTHING`,
				job.VersionID, secretFailures, maxSecretFailures); err != nil {
				return err
			}
		}
		return record(tx)
	})
	if err != nil {
		return nil, err
	}
	return tickets, nil
}

// requeue takes a job from its worker. The next sweep sends its new ticket.
const requeue = `UPDATE jobs SET state = 'queued', generation = generation + 1, worker = NULL, lease_until = NULL, sent_at = '-infinity'`

// ReleaseJob gives a job back untried, and it keeps its place.
func (s *Store) ReleaseJob(ctx context.Context, job Job) error {
	return ifHeld(ctx, s.pool, job, requeue)
}

// DeferJob gives a job back untried, and lets the jobs behind it go first for a while.
func (s *Store) DeferJob(ctx context.Context, job Job, delay time.Duration) error {
	return ifHeld(ctx, s.pool, job, requeue+`, due_at = now() + $3`, delay)
}

// RetryJob gives a job back after a failure of ours, to be tried again after a delay.
func (s *Store) RetryJob(ctx context.Context, job Job, cause string, delay time.Duration) error {
	return ifHeld(ctx, s.pool, job, requeue+`, failures = failures + 1, last_failure = $3, due_at = now() + $4`, textenc.Printable(cause), delay)
}
