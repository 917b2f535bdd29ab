package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/judge"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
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
	ContestID                    int64      // or 0 for practice
	At                           *time.Time // when it was let into its contest; nil is now
	Ranked                       bool       // it may count on the practice board
	IdempotencyKey               string     // or "" for none
	MaxPending                   int        // unjudged submissions that the user may have; 0 for any number
}

// ErrKeyReused refuses a submission.
var ErrKeyReused = errors.New("the idempotency key was used for another submission")

// CreateSubmission commits a submission together with its job, and returns the tickets to send.
// Given a key that it has seen, it returns the earlier submission.
func (s *Store) CreateSubmission(ctx context.Context, n NewSubmission) (id int64, tickets []Ticket, err error) {
	// A batch is one transaction and one round trip. So the contest's row, which all its submissions
	// need in turn, is never held while Postgres waits for us.
	batch := &pgx.Batch{}
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, n.UserID)
	batch.Queue(`
		WITH added AS (
			INSERT INTO submissions (user_id, problem_id, language, source, idempotency_key, contest_id, ranked, created_at)
			SELECT $1, $2, $3, $4, nullif($5, ''), nullif($7::bigint, 0), $8, coalesce($9, now())
			WHERE NOT EXISTS (SELECT FROM submissions WHERE user_id = $1 AND idempotency_key = $5) AND ($12 = 0 OR (`+countPending+`) < $12) RETURNING id
		), job AS (
			INSERT INTO jobs (queue, needs, version_id, submission_id, user_id, priority, state)
			SELECT $3, (SELECT needs FROM problem_versions WHERE id = $6), $6, id, $1,
				CASE WHEN EXISTS (SELECT FROM contests WHERE id = $7 AND NOT demo) THEN $10::int ELSE $11 END, 'waiting' FROM added
		)
		SELECT coalesce(max(id), 0) FROM added`,
		n.UserID, n.ProblemID, n.Language, n.Source, n.IdempotencyKey, n.VersionID, n.ContestID, n.Ranked, n.At, contestPriority, practicePriority, n.MaxPending,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&id) })
	batch.Queue(admitJobs, n.UserID, admittedPerUser).Query(func(rows pgx.Rows) (err error) {
		tickets, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Ticket])
		return err
	})
	if n.ContestID != 0 {
		// A rejudge may have moved the contest since the caller read it. Once we hold the contest's
		// row, either we see the move or the rejudge sees us.
		batch.Queue(touch(`contest_id = $1 AND user_id = $2`, ``), n.ContestID, n.UserID)
		batch.Queue(`
			UPDATE jobs j SET version_id = v.id, needs = v.needs FROM contest_problems cp JOIN problem_versions v ON v.id = cp.version_id
			WHERE j.user_id = $1 AND j.created_at = now() AND cp.contest_id = $2 AND cp.problem_id = $3 AND v.id <> j.version_id
				AND j.submission_id = (SELECT max(id) FROM submissions WHERE user_id = $1)`, n.UserID, n.ContestID, n.ProblemID)
	}
	if err := s.pool.SendBatch(ctx, batch).Close(); err != nil {
		return 0, nil, err
	} else if id == 0 {
		if id, err = s.Repeated(ctx, n); errors.Is(err, ErrNotFound) {
			err = ErrTooManyPending
		}
		return id, tickets, err
	}
	return id, tickets, nil
}

// Repeated returns the submission that has n's idempotency key, or ErrNotFound.
func (s *Store) Repeated(ctx context.Context, n NewSubmission) (int64, error) {
	earlier, err := one[struct {
		ID   int64
		Same bool
	}](ctx, s.pool, `
		SELECT id, (problem_id, language, source, coalesce(contest_id, 0)) = ($3, $4, $5, $6) FROM submissions WHERE user_id = $1 AND idempotency_key = $2`,
		n.UserID, n.IdempotencyKey, n.ProblemID, n.Language, n.Source, n.ContestID)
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
	Contest      string // its slug, or ""
	Language     string
	LanguageName string
	CreatedAt    time.Time
	Status       Status
	Version      int            // of the problem, once judged
	Report       *result.Report // nil until judged. Its points are the contest's, in a hunt.
	Puzzle       *puzzle.Spec   // of the version that it was judged on; nil in a list
	Terse        bool           // its contest is running, and gives no figures on secret tests
	Role         StaffRole      // the reader's in its problem
}

// selectSubmissions takes the reader as $1.
func selectSubmissions(report, puzzle string) string {
	return `
		SELECT s.id, s.user_id, u.username, p.slug, shown.titles, coalesce(own.slug, ''), s.language, l.name, s.created_at,
			CASE WHEN r.id IS NOT NULL THEN 'done'
				WHEN EXISTS (SELECT FROM jobs WHERE submission_id = s.id AND state = 'running') THEN 'judging'
				ELSE 'queued' END,
			coalesce(judged.number, 0),
			(` + report + `) || CASE WHEN r.rating > 0 AND own.format = 'hunt'
				THEN jsonb_build_object('points', coalesce(used.weight, r.points / r.rating) * (own.base + r.rating)) ELSE '{}' END,
			` + puzzle + `, coalesce(now() < own.ends_at AND NOT own.full_feedback, false), coalesce((SELECT role FROM problem_staff WHERE problem_id = p.id AND user_id = $1), '')
		FROM submissions s JOIN users u ON u.id = s.user_id JOIN problems p ON p.id = s.problem_id JOIN languages l ON l.id = s.language
		LEFT JOIN contests own ON own.id = s.contest_id LEFT JOIN contest_problems used ON (used.contest_id, used.problem_id) = (own.id, p.id)
		LEFT JOIN results r ON r.id = s.result_id LEFT JOIN problem_versions judged ON judged.id = r.version_id
		LEFT JOIN problem_versions shown ON shown.id = coalesce(judged.id, used.version_id, p.version_id, p.latest_id) `
}

// Submission finds a submission.
func (s *Store) Submission(ctx context.Context, readerID, id int64) (Submission, error) {
	return one[Submission](ctx, s.pool, selectSubmissions(`r.report`, `(judged.facts -> 'puzzle') - 'examples'`)+`WHERE s.id = $2`, readerID, id)
}

// SubmissionFilter lets through all that its set fields allow.
type SubmissionFilter struct {
	UserKey, Problem, Contest, Language string
	Verdict                             string // or "pending"
}

// Submissions lists those with IDs below before, newest first. Their reports have no tests, cases or compile log.
func (s *Store) Submissions(ctx context.Context, readerID int64, f SubmissionFilter, before int64, limit int) ([]Submission, error) {
	where, args := []string{`s.id < $1`}, []any{before, limit}
	if f.Verdict == "pending" {
		f.Verdict, where = "", append(where, `s.verdict IS NULL`)
	}
	for _, c := range [][2]string{
		{f.UserKey, `s.user_id = (SELECT id FROM users WHERE username_key = $%d)`}, {f.Problem, `s.problem_id = (SELECT id FROM problems WHERE slug = $%d)`},
		{f.Contest, `s.contest_id = (SELECT id FROM contests WHERE slug = $%d)`}, {f.Language, `s.language = $%d`}, {f.Verdict, `s.verdict = $%d`},
	} {
		if c[0] != "" {
			args = append(args, c[0])
			where = append(where, fmt.Sprintf(c[1], len(args)))
		}
	}
	if f.UserKey == "" { // then the best index depends on the values, which this mode plans for
		args = append([]any{pgx.QueryExecModeCacheDescribe}, args...)
	}
	// Planned together with the joins, a prepared LIMIT would be taken for a tenth of the table.
	ids, err := value[[]int64](ctx, s.pool, `SELECT ARRAY (SELECT id FROM submissions s WHERE `+strings.Join(where, " AND ")+` ORDER BY id DESC LIMIT $2)`, args...)
	if len(ids) == 0 {
		return nil, err
	}
	return all[Submission](ctx, s.pool, selectSubmissions(`r.report - '{tests,compile_log,cases}'::text[]`, `NULL::jsonb`)+
		`WHERE s.id = ANY ((SELECT $2::bigint[])::bigint[]) ORDER BY s.id DESC`, readerID, ids) // hiding their number lets one plan be kept
}

// LastTry returns the ID of a user's latest submission to a problem, in a contest or with 0 in
// practice, and in a language unless that is "".
func (s *Store) LastTry(ctx context.Context, userID, problemID, contestID int64, language string) (int64, error) {
	return value[int64](ctx, s.pool, `
		SELECT id FROM submissions WHERE user_id = $1 AND problem_id = $2 AND coalesce(contest_id, 0) = $3 AND $4 IN ('', language)
		ORDER BY id DESC LIMIT 1`, userID, problemID, contestID, language)
}

// Source is a submission as it was sent.
type Source struct {
	judge.Submission
	TimeFactors bool // its contest, if any, gives slow languages more time
}

// Source finds one.
func (s *Store) Source(ctx context.Context, id int64) (Source, error) {
	return one[Source](ctx, s.pool, `
		SELECT s.language, s.source, coalesce(c.time_factors, true) FROM submissions s LEFT JOIN contests c ON c.id = s.contest_id WHERE s.id = $1`, id)
}
