package store

import (
	"context"

	"quarry/internal/result"

	"github.com/jackc/pgx/v5"
)

// FinishSubmission stores a report and ends the job, as finishUserJob does. The report counts at
// once, unless it is of a rejudge that is held back.
func (s *Store) FinishSubmission(ctx context.Context, job Job, report result.Report) ([]Ticket, error) {
	return s.finishUserJob(ctx, job, report.SecretFailures, func(tx pgx.Tx) error {
		id, err := value[int64](ctx, tx, `
			INSERT INTO results (submission_id, version_id, job_id, rejudge_id, replaces_id, verdict, score, groups, rating, points, report)
			SELECT id, $2, $3, nullif($4::bigint, 0), result_id, $5, $6, $7::jsonb -> 'groups', $8, $9, $7 FROM submissions WHERE id = $1 RETURNING id`,
			job.SubmissionID, job.VersionID, job.JobID, job.RejudgeID, report.Verdict, int64(report.Score), report, report.Rating, report.Points)
		if err != nil {
			return err
		}
		const notHeld = `NOT EXISTS (SELECT FROM rejudges WHERE id = r.rejudge_id AND state <> 'applied')`
		return makeResultsOfficial(ctx, tx, `r.id = $1 AND `+notHeld, id)
	})
}

// makeResultsOfficial makes the results r that meet a condition the ones that count, and brings the
// boards up to date. The result of the latest job wins, so the order in which they come does not
// matter. That holds for a judge error too: the verdict before it is the one that was put in doubt.
// An accepted result opens sectors for good, even if it has been overtaken.
//
// The caller holds the locks of the submissions' users, or else resultsLock alone.
func makeResultsOfficial(ctx context.Context, tx pgx.Tx, where string, args ...any) error {
	changed, err := one[struct{ InContests, Rated []int64 }](ctx, tx, `
		WITH counted AS (
			UPDATE submissions s SET ever_accepted = s.ever_accepted OR r.rating > 0, (result_id, verdict) = (
				SELECT id, verdict FROM results WHERE id IN (r.id, s.result_id) ORDER BY job_id DESC LIMIT 1)
			FROM results r WHERE s.id = r.submission_id AND `+where+`
			RETURNING s.id, s.ever_accepted, s.contest_id
		)
		SELECT array_agg(id) FILTER (WHERE contest_id IS NOT NULL), array_agg(id) FILTER (WHERE ever_accepted)
		FROM counted`, args...)
	if err != nil {
		return err
	}
	if err := recomputeBests(ctx, tx, changed.Rated); err != nil {
		return err
	}
	if len(changed.InContests) > 0 {
		const theirs = `(contest_id, user_id) IN (SELECT contest_id, user_id FROM submissions WHERE id = ANY ($1))`
		if err := touchEntries(ctx, tx, theirs, changed.InContests); err != nil {
			return err
		}
	}
	if len(changed.Rated) == 0 {
		return nil
	}
	// A running contest hides its results from the practice board, whose readers notice its end without
	// this. We hold its row, so only time could end it before we commit.
	_, err = tx.Exec(ctx, touchPractice+` WHERE EXISTS (
		SELECT FROM submissions s LEFT JOIN contests c ON c.id = s.contest_id
		WHERE s.id = ANY ($1) AND coalesce(c.ends_at < clock_timestamp() + interval '1 minute', true))`, changed.Rated)
	return err
}

// recomputeBests does so for the authors and problems of some submissions. A tie in points goes to the
// earlier submission.
func recomputeBests(ctx context.Context, tx pgx.Tx, submissionIDs []int64) error {
	if len(submissionIDs) == 0 {
		return nil
	}
	const touched = `(user_id, problem_id) IN (SELECT user_id, problem_id FROM submissions WHERE id = ANY ($1))`
	batch := &pgx.Batch{}
	batch.Queue(`DELETE FROM bests WHERE `+touched, submissionIDs)
	batch.Queue(`
		INSERT INTO bests SELECT DISTINCT ON (user_id, problem_id, contest_id, ranked)
			user_id, problem_id, contest_id, ranked, rating, points, s.created_at
		FROM submissions s JOIN results r ON r.id = s.result_id WHERE rating > 0 AND `+touched+`
		ORDER BY user_id, problem_id, contest_id, ranked, points DESC, rating DESC, s.created_at`, submissionIDs)
	return tx.SendBatch(ctx, batch).Close()
}

// touchPractice marks the practice board as changed. Its row is locked last, after any contest's.
const touchPractice = `UPDATE practice_board SET revision = revision + 1`

// inPracticeTx is inTx for a change that the practice board may depend on.
func (s *Store) inPracticeTx(ctx context.Context, do func(pgx.Tx) error) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		err := do(tx)
		if err == nil {
			_, err = tx.Exec(ctx, touchPractice)
		}
		return err
	})
}
