package store

import (
	"context"
	"errors"
	"time"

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
	PracticeOnly bool
}

func (scope RejudgeScope) args() named {
	return named{
		"problem":       scope.ProblemID,
		"contest":       scope.ContestID,
		"submission":    scope.SubmissionID,
		"errors_only":   scope.ErrorsOnly,
		"practice_only": scope.PracticeOnly,
	}
}

// inScope is true of a submission s that a scope covers, or would if it were not of practice only.
const inScope = `(@problem::bigint = 0 OR s.problem_id = @problem)
	AND (@contest::bigint = 0 OR s.contest_id = @contest)
	AND (@submission::bigint = 0 OR s.id = @submission)
	AND (NOT @errors_only OR s.verdict = 'judge_error')`

// movesContests is true of a rejudge of a whole problem or contest, which takes the problems' current
// versions. Any other keeps to each contest's own, so that one contest is never judged on two.
func (scope RejudgeScope) movesContests() bool {
	return scope.SubmissionID == 0 && !scope.ErrorsOnly && !scope.PracticeOnly
}

// NewRejudge is one to be started.
type NewRejudge struct {
	RejudgeScope
	UserID int64
	State  RejudgeState
	// RepeatWithin is how long an equal preview of the user's stands in for this one; 0 for not at all.
	RepeatWithin time.Duration
}

// CreateRejudge queues every submission in the scope. Unless it is held, each result counts as it comes.
func (s *Store) CreateRejudge(ctx context.Context, n NewRejudge) (id int64, isNew bool, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		if !n.PracticeOnly {
			n.PracticeOnly, err = concernsNoContest(ctx, tx, n.RejudgeScope)
			if err != nil {
				return err
			}
		}
		id, err = repeatedPreview(ctx, tx, n)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		isNew = true
		id, err = startRejudge(ctx, tx, n)
		return err
	})
	return id, isNew, err
}

// concernsNoContest reports whether a scope is a submission in practice, or a problem that no contest has or
// has had submissions to.
func concernsNoContest(ctx context.Context, tx pgx.Tx, scope RejudgeScope) (bool, error) {
	switch {
	case scope.ProblemID == 0 || scope.ContestID != 0:
		return false, nil
	case scope.SubmissionID != 0:
		return value[bool](ctx, tx, `SELECT EXISTS (SELECT FROM submissions WHERE id = $1 AND contest_id IS NULL)`,
			scope.SubmissionID)
	default:
		return value[bool](ctx, tx, `
			SELECT NOT EXISTS (SELECT FROM contest_problems WHERE problem_id = $1)
				AND NOT EXISTS (SELECT FROM submissions WHERE problem_id = $1 AND contest_id IS NOT NULL)`,
			scope.ProblemID)
	}
}

// repeatedPreview returns the ID of the preview that stands in for a rejudge, or ErrNotFound.
func repeatedPreview(ctx context.Context, tx pgx.Tx, n NewRejudge) (int64, error) {
	if n.State != Held || n.RepeatWithin == 0 {
		return 0, ErrNotFound
	}
	args := n.args()
	args["user"] = n.UserID
	args["within"] = n.RepeatWithin
	return value[int64](ctx, tx, `
		SELECT id FROM rejudges j
		WHERE state = 'held' AND user_id = @user AND created_at > now() - @within::interval
			AND coalesce(problem_id, 0) = @problem AND coalesce(contest_id, 0) = @contest
			AND coalesce(submission_id, 0) = @submission
			AND errors_only = @errors_only AND practice_only = @practice_only AND NOT `+isStale+`
		ORDER BY id DESC LIMIT 1`, args)
}

func startRejudge(ctx context.Context, tx pgx.Tx, n NewRejudge) (int64, error) {
	args := n.args()
	args["user"] = n.UserID
	args["state"] = n.State
	id, err := value[int64](ctx, tx, `
		INSERT INTO rejudges (
			user_id, problem_id, contest_id, submission_id, errors_only, practice_only, state, left_out)
		SELECT @user, nullif(@problem::bigint, 0), nullif(@contest::bigint, 0), nullif(@submission::bigint, 0),
			@errors_only, @practice_only, @state, count(*)
		FROM submissions s WHERE @practice_only AND s.contest_id IS NOT NULL AND `+inScope+`
		RETURNING id`,
		pgx.QueryExecModeCacheDescribe, // plans for the values, on which the best index depends
		args)
	if err != nil {
		return 0, err
	}
	if err := queueRejudge(ctx, tx, id, n.RejudgeScope, everySubmission); err != nil {
		return 0, err
	}
	if n.State != Applied {
		return id, nil
	}
	if err := moveContests(ctx, tx, n.RejudgeScope); err != nil {
		return 0, err
	}
	return id, queueLatecomers(ctx, tx, id, n.RejudgeScope)
}

// These refuse to decide a rejudge.
var (
	// ErrNotHeld means that it has been applied or dropped already.
	ErrNotHeld = errors.New("the rejudge is not held")
	// ErrStale means that it can only be dropped. See Rejudge.Stale.
	ErrStale = errors.New("the rejudge was made on another version")
)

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
				coalesce(submission_id, 0) AS submission_id, errors_only, practice_only`, id, state)
		if errors.Is(err, ErrNotFound) {
			return ErrNotHeld
		}
		if err != nil {
			return err
		}
		if state == Dropped {
			return exec(ctx, tx, `DELETE FROM jobs WHERE rejudge_id = $1`, id)
		}
		return applyRejudge(ctx, tx, id, scope)
	})
}

// isStale is true of a rejudge j that has a result or a job on another version than queueRejudge would choose now.
var isStale = `EXISTS (
	SELECT FROM (
		SELECT submission_id, version_id FROM results WHERE rejudge_id = j.id
		UNION ALL
		SELECT submission_id, version_id FROM jobs WHERE rejudge_id = j.id
	) AS judging
	JOIN submissions s ON s.id = judging.submission_id
	JOIN problems p ON p.id = s.problem_id
	LEFT JOIN contest_problems kept ON (j.submission_id IS NOT NULL OR j.errors_only OR ` + isWithdrawn(`kept`) + `)
		AND kept.contest_id = s.contest_id AND kept.problem_id = p.id
	WHERE judging.version_id <> coalesce(kept.version_id, ` + currentVersion + `))`

// applyRejudge needs contestsLock, so that no version is published meanwhile, and resultsLock alone.
func applyRejudge(ctx context.Context, tx pgx.Tx, id int64, scope RejudgeScope) error {
	stale, err := value[bool](ctx, tx, `SELECT `+isStale+` FROM rejudges j WHERE id = $1`, id)
	if err != nil {
		return err
	}
	if stale {
		return ErrStale
	}
	if err := moveContests(ctx, tx, scope); err != nil {
		return err
	}
	// Other results may have come to count since these were stored.
	err = exec(ctx, tx, `
		UPDATE results r SET replaces_id = s.result_id FROM submissions s
		WHERE r.rejudge_id = $1 AND s.id = r.submission_id AND r.replaces_id IS DISTINCT FROM s.result_id`, id)
	if err != nil {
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
	args := scope.args()
	args["kind"] = RejudgeJob
	args["rejudge"] = id
	args["priority"] = rejudgePriority
	args["moves"] = scope.movesContests()
	done, err := tx.Exec(ctx, `
		INSERT INTO jobs (kind, queue, needs, version_id, submission_id, rejudge_id, user_id, priority, state)
		SELECT @kind, s.language, v.needs, v.id, s.id, @rejudge, s.user_id, @priority, 'queued'
		FROM submissions s
		JOIN problems p ON p.id = s.problem_id
		LEFT JOIN contest_problems kept ON (NOT @moves OR `+isWithdrawn(`kept`)+`)
			AND kept.contest_id = s.contest_id AND kept.problem_id = p.id
		JOIN problem_versions v ON v.id = coalesce(kept.version_id, `+currentVersion+`)
		WHERE `+inScope+` AND (NOT @practice_only OR s.contest_id IS NULL) AND `+condition+`
		ORDER BY s.id`,
		pgx.QueryExecModeCacheDescribe, // plans for the values, on which the best index depends
		args)
	if err != nil || done.RowsAffected() <= 1000 {
		return err
	}
	// Until the planner learns that the table is no longer tiny, every claim sorts all of it.
	return exec(ctx, tx, `ANALYZE jobs`)
}
