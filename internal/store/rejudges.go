package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// RejudgeState says whether a rejudge's results count.
type RejudgeState string

// The states.
const (
	Held    RejudgeState = "held"
	Applied RejudgeState = "applied"
	Dropped RejudgeState = "dropped"
)

// RejudgeScope covers the submissions that all its set fields allow.
type RejudgeScope struct {
	ProblemID    int64
	ContestID    int64
	SubmissionID int64
	ErrorsOnly   bool
}

// movesContests is true of a rejudge of a whole problem or contest, which takes the problems' current
// versions. Any other keeps to each contest's own, so that one contest is never judged on two.
func (scope RejudgeScope) movesContests() bool { return scope.SubmissionID == 0 && !scope.ErrorsOnly }

// CreateRejudge queues every submission in the scope. Unless it is held, each result counts as it comes.
func (s *Store) CreateRejudge(
	ctx context.Context, userID int64, scope RejudgeScope, state RejudgeState,
) (id int64, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		id, err = value[int64](ctx, tx, `
			INSERT INTO rejudges (user_id, problem_id, contest_id, submission_id, errors_only, state)
			VALUES (@user, @problem, @contest, @submission, @errors_only, @state) RETURNING id`,
			named{
				"user":        userID,
				"problem":     orNull(scope.ProblemID),
				"contest":     orNull(scope.ContestID),
				"submission":  orNull(scope.SubmissionID),
				"errors_only": scope.ErrorsOnly,
				"state":       state,
			})
		if err != nil {
			return err
		}
		if err := queueRejudge(ctx, tx, id, scope, everySubmission); err != nil {
			return err
		}
		if state != Applied {
			return nil
		}
		if err := moveContests(ctx, tx, scope); err != nil {
			return err
		}
		return queueLatecomers(ctx, tx, id, scope)
	})
	return id, err
}

// ErrNotHeld means that a rejudge has been applied or dropped already.
var ErrNotHeld = errors.New("the rejudge is not held")

// DecideRejudge applies or drops a held one. Once applied, its results that are still to come count
// as they do, and what was submitted meanwhile on an older version is rejudged too.
func (s *Store) DecideRejudge(ctx context.Context, id int64, state RejudgeState) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		if err := lock(ctx, tx, resultsLock); err != nil {
			return err
		}
		scope, err := one[RejudgeScope](ctx, tx, `
			UPDATE rejudges SET state = $2 WHERE id = $1 AND state = 'held'
			RETURNING coalesce(problem_id, 0) AS problem_id, coalesce(contest_id, 0) AS contest_id,
				coalesce(submission_id, 0) AS submission_id, errors_only`, id, state)
		if errors.Is(err, ErrNotFound) {
			return ErrNotHeld
		}
		if err != nil {
			return err
		}
		if state == Dropped {
			return exec(ctx, tx, `DELETE FROM jobs WHERE rejudge_id = $1`, id)
		}
		if err := moveContests(ctx, tx, scope); err != nil {
			return err
		}
		results, err := column[int64](ctx, tx, `SELECT id FROM results WHERE rejudge_id = $1`, id)
		if err != nil {
			return err
		}
		if err := makeResultsOfficial(ctx, tx, results); err != nil {
			return err
		}
		return queueLatecomers(ctx, tx, id, scope)
	})
}

// moveContests puts the contests that an applied rejudge covers on the versions that it judges on.
func moveContests(ctx context.Context, tx pgx.Tx, scope RejudgeScope) error {
	if !scope.movesContests() {
		return nil
	}
	var contestIDs []int64 // all
	if scope.ContestID != 0 {
		contestIDs = []int64{scope.ContestID}
	}
	return moveToCurrentVersions(ctx, tx, contestIDs, scope.ProblemID)
}

// queueLatecomers follows moveContests, and rejudges whatever was submitted before it on an older version.
func queueLatecomers(ctx context.Context, tx pgx.Tx, id int64, scope RejudgeScope) error {
	if scope.ErrorsOnly {
		return nil
	}
	return queueRejudge(ctx, tx, id, scope, onAnotherVersion)
}

// These are conditions on a submission s, and the version v on which a rejudge would judge it.
const (
	everySubmission = `true`
	// onAnotherVersion compares v with the version on which s will stand once its jobs are done.
	onAnotherVersion = `v.id IS DISTINCT FROM (
		SELECT version_id FROM (
			SELECT job_id, version_id FROM results WHERE id = s.result_id
			UNION ALL
			SELECT id, version_id FROM jobs WHERE submission_id = s.id
				AND NOT EXISTS (SELECT FROM rejudges WHERE id = jobs.rejudge_id AND state <> 'applied')
		) AS judgings ORDER BY job_id DESC LIMIT 1)`
)

// queueRejudge adds jobs for those of a scope's submissions that meet a condition. They are behind all live
// work, so they need no admission. The sweep sends their tickets.
func queueRejudge(ctx context.Context, tx pgx.Tx, id int64, scope RejudgeScope, condition string) error {
	done, err := tx.Exec(ctx, `
		INSERT INTO jobs (kind, queue, needs, version_id, submission_id, rejudge_id, user_id, priority, state)
		SELECT @kind, s.language, v.needs, v.id, s.id, @rejudge, s.user_id, @priority, 'queued'
		FROM submissions s
		JOIN problems p ON p.id = s.problem_id
		LEFT JOIN contest_problems kept ON NOT @moves AND kept.contest_id = s.contest_id AND kept.problem_id = p.id
		JOIN problem_versions v ON v.id = coalesce(kept.version_id, `+currentVersion+`)
		WHERE (@problem::bigint = 0 OR s.problem_id = @problem)
			AND (@contest::bigint = 0 OR s.contest_id = @contest)
			AND (@submission::bigint = 0 OR s.id = @submission)
			AND (NOT @errors_only OR s.verdict = 'judge_error')
			AND `+condition+`
		ORDER BY s.id`,
		pgx.QueryExecModeCacheDescribe, // plans for the values, on which the best index depends
		named{
			"kind":        RejudgeJob,
			"rejudge":     id,
			"priority":    rejudgePriority,
			"moves":       scope.movesContests(),
			"problem":     scope.ProblemID,
			"contest":     scope.ContestID,
			"submission":  scope.SubmissionID,
			"errors_only": scope.ErrorsOnly,
		})
	if err != nil || done.RowsAffected() <= 1000 {
		return err
	}
	// Until the planner learns that the table is no longer tiny, every claim sorts all of it.
	return exec(ctx, tx, `ANALYZE jobs`)
}
