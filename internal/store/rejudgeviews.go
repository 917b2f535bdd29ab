package store

import (
	"context"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// Rejudge is a rejudge and how far it has come.
type Rejudge struct {
	ID           int64
	UserID       int64
	Username     string
	Problem      string // its slug, or ""
	Contest      string // likewise
	SubmissionID int64
	State        RejudgeState
	CreatedAt    time.Time

	Pending    int
	Done       int
	Changed    int
	Errors     int // its results that are judge errors
	OpenErrors int // those of them that count now
}

// differsFromOld is true of a result r that tells its reader something new after the result old.
const differsFromOld = `(r.verdict, r.score, r.rating) IS DISTINCT FROM (old.verdict, old.score, old.rating)`

const selectRejudges = `
	SELECT j.id, j.user_id, u.username, coalesce(p.slug, '') AS problem, coalesce(c.slug, '') AS contest,
		coalesce(j.submission_id, 0) AS submission_id, j.state, j.created_at,
		(SELECT count(*) FROM jobs WHERE rejudge_id = j.id) AS pending,
		(SELECT count(*) FROM results WHERE rejudge_id = j.id) AS done,
		(
			SELECT count(*) FROM results r LEFT JOIN results old ON old.id = r.replaces_id
			WHERE r.rejudge_id = j.id AND ` + differsFromOld + `
		) AS changed,
		(SELECT count(*) FROM results WHERE rejudge_id = j.id AND verdict = 'judge_error') AS errors,
		(
			SELECT count(*) FROM submissions s JOIN results r ON r.id = s.result_id
			WHERE s.verdict = 'judge_error' AND r.rejudge_id = j.id
		) AS open_errors
	FROM rejudges j
	JOIN users u ON u.id = j.user_id
	LEFT JOIN problems p ON p.id = j.problem_id
	LEFT JOIN contests c ON c.id = j.contest_id `

// Rejudge finds one.
func (s *Store) Rejudge(ctx context.Context, id int64) (Rejudge, error) {
	return one[Rejudge](ctx, s.pool, selectRejudges+`WHERE j.id = $1`, id)
}

// Rejudges lists those with IDs below before, newest first: one user's, or with 0 everyone's.
func (s *Store) Rejudges(ctx context.Context, userID, before int64, limit int) ([]Rejudge, error) {
	return all[Rejudge](ctx, s.pool, selectRejudges+`
		WHERE $1::bigint IN (0, j.user_id) AND j.id < $2 ORDER BY j.id DESC LIMIT $3`,
		userID, before, limit)
}

// Outcome is a result in brief. Its verdict is "" if there was none.
type Outcome struct {
	Verdict result.Verdict
	Score   unit.Score
	Rating  int
}

// Change is a submission to which a rejudge gave another result, or a judge error.
type Change struct {
	SubmissionID int64
	User         string
	Problem      string
	Old          Outcome
	New          Outcome
	InContest    bool
	Error        i18n.Message // the cause, if New is a judge error
}

// Changes lists a rejudge's, for submissions with IDs below before, newest first.
func (s *Store) Changes(ctx context.Context, id, before int64, limit int) ([]Change, error) {
	return all[Change](ctx, s.pool, `
		SELECT s.id AS submission_id, u.username AS "user", p.slug AS problem,
			jsonb_build_object('Verdict', old.verdict, 'Score', coalesce(old.score, 0) / 1e6, 'Rating', old.rating)
				AS old,
			jsonb_build_object('Verdict', r.verdict, 'Score', r.score / 1e6, 'Rating', r.rating) AS new,
			s.contest_id IS NOT NULL AS in_contest, coalesce(r.report -> 'error', '""') AS error
		FROM results r
		LEFT JOIN results old ON old.id = r.replaces_id
		JOIN submissions s ON s.id = r.submission_id
		JOIN users u ON u.id = s.user_id
		JOIN problems p ON p.id = s.problem_id
		WHERE r.rejudge_id = $1 AND r.submission_id < $2 AND (`+differsFromOld+` OR r.verdict = 'judge_error')
		ORDER BY r.submission_id DESC LIMIT $3`,
		id, before, limit)
}
