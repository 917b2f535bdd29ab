package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// NewSubmission is a submission to be stored.
type NewSubmission struct {
	UserID    int64
	ProblemID int64
	VersionID int64
	Language  string
	Source    []byte // as it was sent

	// These three are zero in practice. At is when it was let into its contest, and nil is now.
	ContestID     int64
	ParticipantID int64
	At            *time.Time

	AfterEnd       bool   // it is an upsolve, or part of a virtual run
	Urgent         bool   // it goes ahead of practice in the queue
	Ranked         bool   // it may count on the practice board
	IdempotencyKey string // or "" for none
	MaxPending     int    // unfinished jobs at which the user is refused; 0 for any number
}

// ErrKeyReused refuses a submission.
var ErrKeyReused = errors.New("the idempotency key was used for another submission")

// CreateSubmission commits a submission together with its job, and returns the tickets to send.
// Given a key that it has seen, it returns the earlier submission.
func (s *Store) CreateSubmission(ctx context.Context, n NewSubmission) (id int64, tickets []Ticket, err error) {
	one := &storing{NewSubmission: n}
	if n.ContestID == 0 {
		s.storeTogether(ctx, []*storing{one})
	} else if err := s.contestSubmissions.do(ctx, one); err != nil {
		return 0, nil, err
	}
	if one.err != nil {
		return 0, nil, one.err
	}
	if one.id != 0 {
		return one.id, one.tickets, nil
	}
	// Nothing was inserted, so either the key has been seen or the user has too much waiting.
	id, err = s.SubmissionWithKey(ctx, n)
	if errors.Is(err, ErrNotFound) {
		return 0, nil, ErrTooManyPending
	}
	return id, one.tickets, err
}

// storing is a submission on its way to Postgres, and then what came of it.
type storing struct {
	NewSubmission
	id      int64 // 0 if nothing was inserted
	tickets []Ticket
	err     error
}

// mayShareCommit keeps a commit to one contest, and to one submission of each user.
func mayShareCommit(others []*storing, next *storing) bool {
	return !slices.ContainsFunc(others, func(other *storing) bool {
		return other.ContestID != next.ContestID || other.UserID == next.UserID
	})
}

// storeTogether commits submissions that may share a commit. If Postgres refuses one, the others do not suffer for it.
func (s *Store) storeTogether(ctx context.Context, group []*storing) {
	err := s.pool.SendBatch(ctx, batchToStore(group)).Close()
	_, wasRolledBack := errors.AsType[*pgconn.PgError](err)
	for _, one := range group {
		if wasRolledBack && !Unavailable(err) && len(group) > 1 {
			s.storeTogether(ctx, []*storing{one})
		} else {
			one.err = err
		}
	}
}

// batchToStore is one transaction and one round trip. So the contest's row, which all its submissions
// need in turn, is never held while Postgres waits for us.
func batchToStore(group []*storing) *pgx.Batch {
	batch := &pgx.Batch{}
	userIDs := convertAll(group, func(one *storing) int64 { return one.UserID })
	slices.Sort(userIDs)
	for _, userID := range userIDs {
		queueLockUser(batch, userID)
	}
	for _, one := range group {
		queueInsertSubmission(batch, one.NewSubmission).QueryRow(func(row pgx.Row) error { return row.Scan(&one.id) })
		batch.Queue(admitJobs, one.UserID, admittedPerUser).Query(collectInto(&one.tickets))
	}
	contestID := group[0].ContestID
	if contestID == 0 {
		return batch
	}
	// This is markParticipantsChanged, in a form whose plan Postgres keeps.
	batch.Queue(`
		WITH raised AS (UPDATE contests SET revision = revision + $2 WHERE id = $1 RETURNING revision)
		UPDATE participants SET revision = (SELECT revision FROM raised)
		WHERE id = ANY ((SELECT $3::bigint[])::bigint[])`,
		contestID, len(group), convertAll(group, func(one *storing) int64 { return one.ParticipantID }))
	for _, one := range group {
		queueFollowMovedContest(batch, one.NewSubmission)
	}
	return batch
}

// queueInsertSubmission gives the new ID, or 0 if it has inserted nothing.
func queueInsertSubmission(batch *pgx.Batch, n NewSubmission) *pgx.QueuedQuery {
	priority := PracticePriority
	if n.Urgent {
		priority = ContestPriority
	}
	return batch.Queue(`
		WITH added AS (
			INSERT INTO submissions (
				user_id, problem_id, contest_id, participant_id, language, source, ranked, idempotency_key, created_at,
				after_end)
			SELECT @user, @problem, @contest, @participant, @language, @source, @ranked, nullif(@key, ''),
				coalesce(@at, now()), @after_end
			WHERE NOT EXISTS (SELECT FROM submissions WHERE user_id = @user AND idempotency_key = @key)
				AND `+hasRoomForAJob+`
			RETURNING id
		), job AS (
			INSERT INTO jobs (kind, queue, needs, version_id, submission_id, user_id, priority, state)
			SELECT @kind, @language, v.needs, v.id, added.id, @user, @priority, 'waiting'
			FROM added, problem_versions v WHERE v.id = @version
		)
		SELECT coalesce(max(id), 0) FROM added`,
		named{
			"user":        n.UserID,
			"problem":     n.ProblemID,
			"version":     n.VersionID,
			"contest":     orNull(n.ContestID),
			"participant": orNull(n.ParticipantID),
			"language":    n.Language,
			"source":      n.Source,
			"ranked":      n.Ranked,
			"key":         n.IdempotencyKey,
			"at":          n.At,
			"after_end":   n.AfterEnd,
			"max_pending": n.MaxPending,
			"kind":        JudgeJob,
			"priority":    priority,
		})
}

// queueFollowMovedContest puts the new job on the contest's version. A rejudge may have moved the contest
// since the caller read it. Once we hold the contest's row, either we see the move or the rejudge sees us.
func queueFollowMovedContest(batch *pgx.Batch, n NewSubmission) {
	batch.Queue(`
		UPDATE jobs j SET version_id = v.id, needs = v.needs
		FROM contest_problems cp JOIN problem_versions v ON v.id = cp.version_id
		WHERE cp.contest_id = $2 AND cp.problem_id = $3 AND v.id <> j.version_id
			AND j.user_id = $1 AND j.created_at = now()
			AND j.submission_id = (SELECT max(id) FROM submissions WHERE user_id = $1)`,
		n.UserID, n.ContestID, n.ProblemID)
}

// SubmissionWithKey returns the submission that has n's idempotency key, or ErrNotFound. If that one
// differs from n, it returns ErrKeyReused.
func (s *Store) SubmissionWithKey(ctx context.Context, n NewSubmission) (int64, error) {
	type earlierSubmission struct {
		ID   int64
		Same bool
	}
	earlier, err := one[earlierSubmission](ctx, s.pool, `
		SELECT id,
			(problem_id, language, source, coalesce(contest_id, 0)) = (@problem, @language, @source, @contest) AS same
		FROM submissions WHERE user_id = @user AND idempotency_key = @key`,
		named{
			"user":     n.UserID,
			"key":      n.IdempotencyKey,
			"problem":  n.ProblemID,
			"language": n.Language,
			"source":   n.Source,
			"contest":  n.ContestID,
		})
	if err != nil {
		return 0, err
	}
	if !earlier.Same {
		return 0, ErrKeyReused
	}
	return earlier.ID, nil
}
