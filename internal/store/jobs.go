package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/textenc"
)

// JobKind names the handler that a worker gives a job to.
type JobKind string

// The kinds. Those of trials have the names of their TrialKinds.
const (
	JudgeJob   JobKind = "judge"
	RejudgeJob JobKind = "rejudge"
	RunJob             = JobKind(RunTrial)
	ProbeJob           = JobKind(ProbeTrial)
	StressJob          = JobKind(StressTrial)
	LineJob            = JobKind(LineTrial)
	BuildJob   JobKind = "build"
	MutantsJob JobKind = "mutants"
	DraftJob   JobKind = "draft"

	SimilarityJob JobKind = "similarity"
)

// BuildQueue holds the jobs that work on packages, or look for copies. Every other queue is named for a
// language, whose ID cannot start with an underscore.
const BuildQueue = "_build"

// Priority orders the queue.
type Priority int16

// The priorities, most urgent first.
const (
	recoveryPriority     Priority = 0
	ContestPriority      Priority = 10
	ContestTrialPriority Priority = 15
	draftPriority        Priority = 18
	PracticePriority     Priority = 20
	similarityPriority   Priority = 25
	rejudgePriority      Priority = 30
	importPriority       Priority = 35
	IdlePriority         Priority = 40
	// BackgroundPriority is for the builds of bundled problems that nobody has asked for.
	BackgroundPriority Priority = 50
)

// FirstGeneration is that of a job that has never changed hands.
const FirstGeneration = 1

// Ticket announces a queued job to the workers.
type Ticket struct {
	JobID      int64
	Generation int
	Queue      string
}

const ticketColumns = `id AS job_id, generation, queue`

// Job is work that a worker holds under a lease. Its generation fences every write: it rises
// whenever the job is taken away. The IDs that its kind has no use for are 0.
type Job struct {
	Ticket
	Kind         JobKind
	Priority     Priority // as it was queued, though it may have been recovered since
	VersionID    int64
	SubmissionID int64
	RejudgeID    int64
	TrialID      int64
	DraftRunID   int64
	SimilarityID int64
	UserID       int64
	Failures     int
	LastFailure  string
}

// ErrLeaseLost means that the job is no longer the caller's.
var ErrLeaseLost = errors.New("the job's lease was lost")

// Ability says which jobs a worker can take: those of some queues that need no other languages.
type Ability struct {
	Queues    []string
	Languages []string
	// IsBusy leaves imports, and all that is less urgent, for later. Only Claim heeds it.
	IsBusy bool
	// AheadOf, unless it is 0, leaves all that is no more urgent than this. Only Claim heeds it.
	AheadOf Priority
}

// Claimant is a worker, as the jobs that it claims record it.
type Claimant struct {
	Name     string
	Presence Presence
	Lease    time.Duration
}

// claimable is true of a queued job that suits the queues $1 and the languages $2.
const claimable = `state = 'queued' AND queue = ANY ($1) AND needs <@ $2 AND wants <@ $2`

// ClaimJob is Claim for a worker whose languages are its queues.
func (s *Store) ClaimJob(ctx context.Context, queues []string, worker string, lease time.Duration) (Job, error) {
	return s.Claim(ctx, Ability{Queues: queues, Languages: queues}, Claimant{Name: worker, Lease: lease})
}

// Claim leases the most urgent job that a worker can take, or returns ErrNotFound.
func (s *Store) Claim(ctx context.Context, can Ability, by Claimant) (Job, error) {
	leastUrgent := BackgroundPriority
	if can.IsBusy {
		leastUrgent = importPriority - 1
	}
	leastUrgentBeforeRecovery := BackgroundPriority
	if can.AheadOf != 0 {
		leastUrgent = min(leastUrgent, can.AheadOf-1)
		leastUrgentBeforeRecovery = leastUrgent
	}
	// A worker may have lost its lock and not know it yet, so Postgres is asked.
	return one[Job](ctx, s.pool, `
		UPDATE jobs SET state = 'running', worker = $3, lease_until = now() + $4,
			presence = CASE WHEN NOT `+isAbsent("$6")+` THEN $6 END
		WHERE id = (
			SELECT id FROM jobs WHERE `+claimable+` AND priority <= $5 AND due_at <= now()
				AND coalesce(priority_before_recovery, priority) <= $7
			ORDER BY priority, due_at, id LIMIT 1 FOR UPDATE SKIP LOCKED
		)
		RETURNING `+ticketColumns+`, kind, failures, last_failure,
			coalesce(priority_before_recovery, priority) AS priority,
			coalesce(version_id, 0) AS version_id, coalesce(draft_run_id, 0) AS draft_run_id,
			coalesce(submission_id, 0) AS submission_id, coalesce(rejudge_id, 0) AS rejudge_id,
			coalesce(similarity_id, 0) AS similarity_id,
			coalesce(trial_id, 0) AS trial_id, coalesce(user_id, 0) AS user_id`,
		can.Queues, can.Languages, by.Name, by.Lease, leastUrgent, by.Presence, leastUrgentBeforeRecovery)
}

// IsQueued reports whether a ticket's job has yet to be claimed.
func (s *Store) IsQueued(ctx context.Context, t Ticket) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM jobs WHERE id = $1 AND generation = $2 AND state = 'queued')`,
		t.JobID, t.Generation)
}

// HasOverdue reports whether a job that a worker can take has been due for longer than patience.
func (s *Store) HasOverdue(ctx context.Context, can Ability, patience time.Duration) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM jobs WHERE `+claimable+` AND due_at < now() - $3::interval)`,
		can.Queues, can.Languages, patience)
}

// HasForeground reports whether a worker could take a job now that is not background work.
func (s *Store) HasForeground(ctx context.Context, can Ability) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM jobs WHERE `+claimable+` AND due_at <= now() AND priority < $3)`,
		can.Queues, can.Languages, BackgroundPriority)
}

// Demand is what the queue asks of a worker.
type Demand struct {
	Busy    bool     // it is running a job, or could claim one, that is not background work
	Awaited []string // the languages of all the jobs that no worker has yet
}

// Demand reads one.
func (s *Store) Demand(ctx context.Context, worker string, can Ability) (Demand, error) {
	return one[Demand](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM jobs WHERE priority < $4 AND (worker = $3 OR `+claimable+`)) AS busy,
			ARRAY (SELECT DISTINCT unnest(needs || wants || queue) FROM jobs WHERE state <> 'running') AS awaited`,
		can.Queues, can.Languages, worker, BackgroundPriority)
}

// execIfHeld runs an UPDATE or a DELETE on a job only while the caller holds it, and otherwise returns
// ErrLeaseLost. The statement has no WHERE, and its own parameters begin at $3.
func execIfHeld(ctx context.Context, q querier, job Job, statement string, args ...any) error {
	args = append([]any{job.JobID, job.Generation}, args...)
	done, err := q.Exec(ctx, statement+` WHERE id = $1 AND generation = $2 AND state = 'running'`, args...)
	if err != nil {
		return err
	}
	if done.RowsAffected() == 0 {
		return ErrLeaseLost
	}
	return nil
}

// RenewLease extends a lease, even one that has run out, unless a sweep has taken the job.
func (s *Store) RenewLease(ctx context.Context, job Job, lease time.Duration) error {
	return execIfHeld(ctx, s.pool, job, `UPDATE jobs SET lease_until = now() + $3`, lease)
}

func endJob(ctx context.Context, tx pgx.Tx, job Job) error {
	return execIfHeld(ctx, tx, job, `DELETE FROM jobs`)
}

// requeue takes a job from its worker. The next sweep sends its new ticket.
const requeue = `
	UPDATE jobs SET state = 'queued', generation = generation + 1, worker = NULL, lease_until = NULL,
		presence = NULL, sent_at = '-infinity'`

// ReleaseJob gives a job back untried, and it keeps its place.
func (s *Store) ReleaseJob(ctx context.Context, job Job) error {
	return execIfHeld(ctx, s.pool, job, requeue)
}

// DeferJob gives a job back untried, and lets the jobs behind it go first for a while.
func (s *Store) DeferJob(ctx context.Context, job Job, delay time.Duration) error {
	return execIfHeld(ctx, s.pool, job, requeue+`, due_at = now() + $3`, delay)
}

// RetryJob gives a job back after a failure of ours, to be tried again after a delay.
func (s *Store) RetryJob(ctx context.Context, job Job, cause string, delay time.Duration) error {
	const statement = requeue + `, failures = failures + 1, last_failure = $3, due_at = now() + $4`
	return execIfHeld(ctx, s.pool, job, statement, textenc.Printable(cause), delay)
}
