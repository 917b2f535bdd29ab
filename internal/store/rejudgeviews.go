package store

import (
	"context"
	"time"

	"quarry/internal/site/access"
)

// Rejudge is a rejudge and how far it has come, with one reader's role in its problem.
type Rejudge struct {
	ID           int64
	Username     string // its starter's
	Problem      string // its slug, or ""
	Contest      string // likewise
	SubmissionID int64
	ErrorsOnly   bool
	State        RejudgeState
	CreatedAt    time.Time
	access.RejudgeFacts

	// Stale says that it is held, and was made on a version that it would not be made on now.
	Stale bool
	// LeftOut counts the submissions to contests that it did not take, since it is of practice only.
	LeftOut int

	Pending    int
	Done       int
	Changed    int
	Errors     int // its results that are judge errors
	OpenErrors int // those of them that count now
}

// selectRejudges takes the reader as $1.
var selectRejudges = `
	SELECT j.id, j.user_id AS starter_id, u.username, coalesce(p.slug, '') AS problem, coalesce(c.slug, '') AS contest,
		coalesce(j.submission_id, 0) AS submission_id, j.errors_only, j.practice_only, j.left_out,
		j.state, j.created_at, coalesce(staff.role, '') AS role, c.id IS NOT NULL AS of_one_contest,
		coalesce((SELECT role FROM contest_roles WHERE user_id = $1 AND contest_id = c.id), '') AS contest_role,
		CASE WHEN j.state = 'held' THEN ` + isStale + ` ELSE false END AS stale,
		(SELECT count(*) FROM jobs WHERE rejudge_id = j.id) AS pending,
		counts.done, counts.changed, counts.errors,
		(
			SELECT count(*) FROM submissions s JOIN results r ON r.id = s.result_id
			WHERE s.verdict = 'judge_error' AND r.rejudge_id = j.id
		) AS open_errors
	FROM rejudges j
	JOIN users u ON u.id = j.user_id
	LEFT JOIN problems p ON p.id = j.problem_id
	LEFT JOIN contests c ON c.id = j.contest_id
	LEFT JOIN problem_staff staff ON staff.problem_id = j.problem_id AND staff.user_id = $1
	CROSS JOIN LATERAL (
		SELECT count(*) AS done, count(*) FILTER (WHERE ` + changesResult + `) AS changed,
			count(*) FILTER (WHERE r.verdict = 'judge_error') AS errors
		FROM ` + comparedResults + `
	) AS counts `

// Rejudge finds one, whoever may read it.
func (s *Store) Rejudge(ctx context.Context, readerID, id int64) (Rejudge, error) {
	return one[Rejudge](ctx, s.pool, selectRejudges+`WHERE j.id = $2`, readerID, id)
}

// Rejudges lists those with IDs below before that access.MayReadRejudge allows, newest first.
func (s *Store) Rejudges(ctx context.Context, reader access.Actor, before int64, limit int) ([]Rejudge, error) {
	return all[Rejudge](ctx, s.pool, selectRejudges+`
		WHERE j.id IN (
			SELECT id FROM rejudges listed
			WHERE id < $3 AND ($2
				OR contest_id IN (SELECT contest_id FROM contest_roles WHERE user_id = $1 AND role <> 'runner')
				OR $5 AND user_id = $1 AND contest_id IS NULL
				OR $5 AND practice_only AND EXISTS (
					SELECT FROM problem_staff
					WHERE problem_id = listed.problem_id AND user_id = $1 AND role <> 'tester'))
			ORDER BY id DESC LIMIT $4)
		ORDER BY j.id DESC`,
		reader.ID, reader.IsAdmin(), before, limit, reader.IsSetter())
}
