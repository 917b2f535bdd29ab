package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// RejudgeState says whether a rejudge's results count.
type RejudgeState string

// The states.
const (
	Held    RejudgeState = "held"
	Applied RejudgeState = "applied"
	Dropped RejudgeState = "dropped"
)

// RejudgeScope covers the submissions that all its set fields allow. One that names a problem or a
// contest, and not judge errors alone, moves contests to their problems' current versions.
type RejudgeScope struct {
	ProblemID, ContestID, SubmissionID int64
	ErrorsOnly                         bool
}

// covered is true of a submission s that the rejudge j covers.
const covered = `coalesce(s.problem_id = j.problem_id, true) AND (j.contest_id IS NULL OR s.contest_id = j.contest_id)
	AND coalesce(s.id = j.submission_id, true) AND (NOT j.errors_only OR s.verdict = 'judge_error')`

// queueRejudge adds jobs for the covered submissions that meet a condition on s and the version v.
// They are behind all live work, so they need no admission. The sweep sends their tickets.
func queueRejudge(ctx context.Context, tx pgx.Tx, id int64, where string) error {
	tag, err := tx.Exec(ctx, `
		INSERT INTO jobs (queue, needs, version_id, submission_id, rejudge_id, user_id, priority, state)
		SELECT s.language, v.needs, v.id, s.id, j.id, s.user_id, $2, 'queued'
		FROM rejudges j JOIN submissions s ON `+covered+` JOIN problems p ON p.id = s.problem_id
		LEFT JOIN contest_problems cp ON (cp.contest_id, cp.problem_id) = (s.contest_id, p.id) AND (j.submission_id IS NOT NULL OR j.errors_only)
		JOIN problem_versions v ON v.id = coalesce(cp.version_id, p.version_id, p.latest_id)
		WHERE j.id = $1 AND `+where+` ORDER BY s.id`, id, rejudgePriority)
	if err == nil && tag.RowsAffected() > 1000 {
		// Until the planner learns that the table is no longer tiny, every claim sorts all of it.
		_, err = tx.Exec(ctx, `ANALYZE jobs`)
	}
	return err
}

// moveContests puts the contests that a rejudge covers on its versions, and then rejudges whatever was
// submitted before that on another.
func moveContests(ctx context.Context, tx pgx.Tx, id int64) error {
	if err := moveVersions(ctx, tx, `EXISTS (
		SELECT FROM rejudges j WHERE j.id = $1 AND j.submission_id IS NULL AND NOT j.errors_only
		AND coalesce(p.id = j.problem_id, true) AND coalesce(c.id = j.contest_id, true))`, id); err != nil {
		return err
	}
	return queueRejudge(ctx, tx, id, `NOT j.errors_only AND v.id IS DISTINCT FROM `+finalVersion)
}

// finalVersion is the version on which a submission s will stand once its jobs are done.
const finalVersion = `(
	SELECT version_id FROM (
		SELECT job_id, version_id FROM results WHERE id = s.result_id
		UNION ALL
		SELECT id, version_id FROM jobs WHERE submission_id = s.id
			AND NOT EXISTS (SELECT FROM rejudges WHERE id = jobs.rejudge_id AND state <> 'applied')
	) AS judgings ORDER BY job_id DESC LIMIT 1)`

// CreateRejudge queues every submission in the scope. Unless it is held, each result counts as it comes.
func (s *Store) CreateRejudge(ctx context.Context, userID int64, scope RejudgeScope, state RejudgeState) (id int64, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		id, err = value[int64](ctx, tx, `
			INSERT INTO rejudges (user_id, problem_id, contest_id, submission_id, errors_only, state)
			VALUES ($1, nullif($2::bigint, 0), nullif($3::bigint, 0), nullif($4::bigint, 0), $5, $6) RETURNING id`,
			userID, scope.ProblemID, scope.ContestID, scope.SubmissionID, scope.ErrorsOnly, state)
		if err == nil {
			err = queueRejudge(ctx, tx, id, `true`)
		}
		if err == nil && state == Applied {
			err = moveContests(ctx, tx, id)
		}
		return err
	})
	return id, err
}

// ErrNotHeld means that a rejudge has been applied or dropped already.
var ErrNotHeld = errors.New("the rejudge is not held")

// DecideRejudge applies or drops a held one. Once applied, its results that are still to come count
// as they do, and what was submitted meanwhile on an older version is rejudged too.
func (s *Store) DecideRejudge(ctx context.Context, id int64, state RejudgeState) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := cmp.Or(lock(ctx, tx, contestsLock), lock(ctx, tx, resultsLock)); err != nil {
			return err
		}
		_, err := value[int64](ctx, tx, `UPDATE rejudges SET state = $2 WHERE id = $1 AND state = 'held' RETURNING id`, id, state)
		switch {
		case errors.Is(err, ErrNotFound):
			return ErrNotHeld
		case err != nil:
			return err
		case state == Dropped:
			_, err := tx.Exec(ctx, `DELETE FROM jobs WHERE rejudge_id = $1`, id)
			return err
		}
		if err := makeResultsOfficial(ctx, tx, `r.rejudge_id = $1`, id); err != nil {
			return err
		}
		return moveContests(ctx, tx, id)
	})
}

// Rejudge is a rejudge and how far it has come.
type Rejudge struct {
	ID                    int64
	UserID                int64
	Username              string
	Problem, Contest      string // slugs, or ""
	SubmissionID          int64
	State                 RejudgeState
	Pending, Done, Change int
	// Errors counts its results that are judge errors, and OpenErrors those of them that count now.
	Errors, OpenErrors int
	CreatedAt          time.Time
}

const (
	// differs is true of a result r that tells its reader something new after the result old.
	differs       = `(r.verdict, r.score, r.rating) IS DISTINCT FROM (old.verdict, old.score, old.rating)`
	selectRejudge = `
		SELECT j.id, j.user_id, u.username, coalesce(p.slug, ''), coalesce(c.slug, ''), coalesce(j.submission_id, 0), j.state,
			(SELECT count(*) FROM jobs WHERE rejudge_id = j.id), (SELECT count(*) FROM results WHERE rejudge_id = j.id),
			(SELECT count(*) FROM results r LEFT JOIN results old ON old.id = r.replaces_id
				WHERE r.rejudge_id = j.id AND ` + differs + `),
			(SELECT count(*) FROM results WHERE rejudge_id = j.id AND verdict = 'judge_error'),
			(SELECT count(*) FROM submissions s JOIN results r ON r.id = s.result_id
				WHERE s.verdict = 'judge_error' AND r.rejudge_id = j.id),
			j.created_at
		FROM rejudges j JOIN users u ON u.id = j.user_id LEFT JOIN problems p ON p.id = j.problem_id LEFT JOIN contests c ON c.id = j.contest_id `
)

// Rejudge finds one.
func (s *Store) Rejudge(ctx context.Context, id int64) (Rejudge, error) {
	return one[Rejudge](ctx, s.pool, selectRejudge+`WHERE j.id = $1`, id)
}

// Rejudges lists those with IDs below before, newest first: one user's, or with 0 everyone's.
func (s *Store) Rejudges(ctx context.Context, userID, before int64, limit int) ([]Rejudge, error) {
	return all[Rejudge](ctx, s.pool, selectRejudge+`WHERE $1::bigint IN (0, j.user_id) AND j.id < $2 ORDER BY j.id DESC LIMIT $3`, userID, before, limit)
}

// Outcome is a result in brief. Its verdict is "" if there was none.
type Outcome struct {
	Verdict result.Verdict `json:"verdict"`
	Score   unit.Score     `json:"score"`
	Rating  int            `json:"rating"`
}

// Change is a submission to which a rejudge gave another result, or a judge error.
type Change struct {
	SubmissionID  int64
	User, Problem string
	Old, New      Outcome
	InContest     bool
	Error         result.Message // the cause, if New is a judge error
}

// Changes lists a rejudge's, for submissions with IDs below before, newest first.
func (s *Store) Changes(ctx context.Context, id, before int64, limit int) ([]Change, error) {
	return all[Change](ctx, s.pool, `
		SELECT s.id, u.username, p.slug, jsonb_build_object('verdict', old.verdict, 'score', coalesce(old.score, 0) / 1e6, 'rating', old.rating),
			jsonb_build_object('verdict', r.verdict, 'score', r.score / 1e6, 'rating', r.rating),
			s.contest_id IS NOT NULL, coalesce(r.report -> 'error', '""')
		FROM results r LEFT JOIN results old ON old.id = r.replaces_id JOIN submissions s ON s.id = r.submission_id
		JOIN users u ON u.id = s.user_id JOIN problems p ON p.id = s.problem_id
		WHERE r.rejudge_id = $1 AND r.submission_id < $2 AND (`+differs+` OR r.verdict = 'judge_error')
		ORDER BY r.submission_id DESC LIMIT $3`, id, before, limit)
}
