package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/judge"
	"quarry/internal/puzzle"
)

// Status is how far a submission has come.
type Status string

// The statuses.
const (
	Queued  Status = "queued"
	Judging Status = "judging"
	Done    Status = "done"
)

// NewSubmission is a submission to be stored.
type NewSubmission struct {
	judge.Submission
	UserID, ProblemID, VersionID int64
	IdempotencyKey               string // or "" for none
	MaxPending                   int    // unjudged submissions that the user may have; 0 for any number
}

// ErrKeyReused refuses a submission.
var ErrKeyReused = errors.New("the idempotency key was used for another submission")

// CreateSubmission commits a submission together with its job, and returns the tickets to send.
// Given a key that it has seen, it returns the earlier submission.
func (s *Store) CreateSubmission(ctx context.Context, n NewSubmission) (id int64, tickets []Ticket, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lockUser(ctx, tx, n.UserID); err != nil {
			return err
		}
		if n.IdempotencyKey != "" {
			if id, err = repeated(ctx, tx, n); !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		if err := checkPending(ctx, tx, n.UserID, n.MaxPending); err != nil {
			return err
		}
		id, err = value[int64](ctx, tx, `
			WITH added AS (
				INSERT INTO submissions (user_id, problem_id, language, source, idempotency_key)
				VALUES ($1, $2, $3, $4, nullif($5, '')) RETURNING id
			)
			INSERT INTO jobs (queue, needs, version_id, submission_id, user_id, priority, state)
			SELECT $3, v.needs, v.id, added.id, $1, $7, 'waiting' FROM added, problem_versions v WHERE v.id = $6
			RETURNING submission_id`,
			n.UserID, n.ProblemID, n.Language, n.Source, n.IdempotencyKey, n.VersionID, practicePriority)
		if err == nil {
			tickets, err = admit(ctx, tx, n.UserID)
		}
		return err
	})
	return id, tickets, err
}

func repeated(ctx context.Context, tx pgx.Tx, n NewSubmission) (int64, error) {
	earlier, err := one[struct {
		ID   int64
		Same bool
	}](ctx, tx, `
		SELECT id, (problem_id, language, source) = ($3, $4, $5) FROM submissions WHERE user_id = $1 AND idempotency_key = $2`,
		n.UserID, n.IdempotencyKey, n.ProblemID, n.Language, n.Source)
	if err == nil && !earlier.Same {
		err = ErrKeyReused
	}
	return earlier.ID, err
}

// Submission is a stored submission, without its source.
type Submission struct {
	ID           int64
	UserID       int64
	Username     string
	Problem      string // its slug
	Titles       map[string]string
	Language     string
	LanguageName string
	CreatedAt    time.Time
	Status       Status
	Version      int           // of the problem, once judged
	Report       *judge.Report // nil until judged
	Puzzle       *puzzle.Spec  // of the version that it was judged on
}

func selectSubmissions(report string) string {
	return `
		SELECT s.id, s.user_id, u.username, p.slug, current.problem -> 'titles', s.language, l.name, s.created_at,
			CASE WHEN r.id IS NOT NULL THEN 'done'
				WHEN EXISTS (SELECT FROM jobs WHERE submission_id = s.id AND state = 'running') THEN 'judging'
				ELSE 'queued' END,
			coalesce(judged.number, 0), ` + report + `, (judged.problem -> 'puzzle') - 'examples'
		FROM submissions s JOIN users u ON u.id = s.user_id JOIN problems p ON p.id = s.problem_id
		JOIN languages l ON l.id = s.language LEFT JOIN problem_versions current ON current.id = p.version_id
		LEFT JOIN results r ON r.id = s.result_id LEFT JOIN problem_versions judged ON judged.id = r.version_id `
}

// Submission finds a submission.
func (s *Store) Submission(ctx context.Context, id int64) (Submission, error) {
	return one[Submission](ctx, s.pool, selectSubmissions(`r.report`)+`WHERE s.id = $1`, id)
}

// Submissions lists a user's submissions with IDs below before, newest first. Their reports have no
// tests or compile log.
func (s *Store) Submissions(ctx context.Context, userID, before int64, limit int) ([]Submission, error) {
	return all[Submission](ctx, s.pool, selectSubmissions(`r.report - '{tests,compile_log,cases}'::text[]`)+
		`WHERE s.user_id = $1 AND s.id < $2 ORDER BY s.id DESC LIMIT $3`, userID, before, limit)
}

// LastTry returns the ID of a user's latest submission to a problem, in a language unless that is "".
func (s *Store) LastTry(ctx context.Context, userID, problemID int64, language string) (int64, error) {
	return value[int64](ctx, s.pool, `
		SELECT id FROM submissions WHERE user_id = $1 AND problem_id = $2 AND $3 IN ('', language) ORDER BY id DESC LIMIT 1`, userID, problemID, language)
}

// Source returns a submission as it was sent.
func (s *Store) Source(ctx context.Context, id int64) (judge.Submission, error) {
	return one[judge.Submission](ctx, s.pool, `SELECT language, source FROM submissions WHERE id = $1`, id)
}

// FinishSubmission stores a report, makes it count and ends the job, as finishUserJob does.
func (s *Store) FinishSubmission(ctx context.Context, job Job, report judge.Report) ([]Ticket, error) {
	return s.finishUserJob(ctx, job, report.SecretFailures, func(tx pgx.Tx) error {
		// A tie in points goes to the earlier submission, so the order of verdicts does not matter.
		_, err := tx.Exec(ctx, `
			WITH result AS (
				INSERT INTO results (submission_id, version_id, job_id, verdict, score, rating, points, report)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id, rating, points
			), counted AS (
				UPDATE submissions s SET result_id = result.id FROM result WHERE s.id = $1
				RETURNING s.user_id, s.problem_id, result.rating, result.points, s.created_at
			), improved AS (
				INSERT INTO practice_bests AS best SELECT * FROM counted WHERE rating > 0
				ON CONFLICT (user_id, problem_id) DO UPDATE
				SET rating = excluded.rating, points = excluded.points, submitted_at = excluded.submitted_at
				WHERE (excluded.points, excluded.rating, best.submitted_at) > (best.points, best.rating, excluded.submitted_at)
				RETURNING 1
			)
			UPDATE practice_board SET revision = revision + 1 WHERE EXISTS (SELECT FROM improved)`,
			job.SubmissionID, job.VersionID, job.JobID, report.Verdict, report.Score, report.Rating, report.Points, report)
		return err
	})
}
