package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/result"
)

// FinishSubmission stores a report and ends its job, all or nothing, unless the job has been taken from the
// caller. The report counts at once, unless it is of a rejudge that is held back. It returns the tickets of
// the user's jobs that take this one's place in the queue.
func (s *Store) FinishSubmission(ctx context.Context, job Job, report result.Report) ([]Ticket, error) {
	return s.finishUserJob(ctx, job, func(tx pgx.Tx) error {
		if err := addSecretFailures(ctx, tx, job.VersionID, report.SecretFailures); err != nil {
			return err
		}
		stored, err := insertResult(ctx, tx, job, report)
		if err != nil || stored.HeldBack {
			return err
		}
		return makeResultsOfficial(ctx, tx, []int64{stored.ID})
	})
}

type insertedResult struct {
	ID       int64
	HeldBack bool
}

func insertResult(ctx context.Context, tx pgx.Tx, job Job, report result.Report) (insertedResult, error) {
	return one[insertedResult](ctx, tx, `
		INSERT INTO results (
			submission_id, version_id, job_id, rejudge_id, replaces_id, verdict, score, groups, rating, points, report)
		SELECT id, @version, @job, @rejudge, result_id, @verdict, @score, @report::jsonb -> 'groups', @rating, @points,
			@report
		FROM submissions WHERE id = @submission
		RETURNING id, EXISTS (SELECT FROM rejudges j WHERE j.id = rejudge_id AND j.state <> 'applied') AS held_back`,
		named{
			"submission": job.SubmissionID,
			"version":    job.VersionID,
			"job":        job.JobID,
			"rejudge":    orNull(job.RejudgeID),
			"verdict":    report.Verdict,
			"score":      int64(report.Score),
			"rating":     report.Rating,
			"points":     report.Points,
			"report":     storeReport(report),
		})
}

// changedSubmission has just been given a result that counts.
type changedSubmission struct {
	ID            int64
	UserID        int64
	EverAccepted  bool
	ContestID     int64 // 0 in practice
	ParticipantID int64
}

// makeResultsOfficial makes some results the ones that count, and marks the scoreboards that they change.
// The result of the latest job wins, so the order in which they come does not matter. That holds for a judge
// error too: the verdict before it is the one that was put in doubt. An accepted result opens sectors for
// good, even if it has been overtaken.
//
// The caller holds the locks of the submissions' users, or else resultsLock alone.
func makeResultsOfficial(ctx context.Context, tx pgx.Tx, resultIDs []int64) error {
	changed, err := all[changedSubmission](ctx, tx, `
		UPDATE submissions s SET
			ever_accepted = s.ever_accepted OR r.rating > 0,
			(result_id, verdict) = (
				SELECT id, verdict FROM results WHERE id IN (r.id, s.result_id) ORDER BY job_id DESC LIMIT 1)
		FROM results r WHERE s.id = r.submission_id AND r.id = ANY ($1)
		RETURNING s.id, s.user_id, s.ever_accepted, coalesce(s.contest_id, 0) AS contest_id,
			coalesce(s.participant_id, 0) AS participant_id`, resultIDs)
	if err != nil {
		return err
	}
	everAccepted := slices.DeleteFunc(slices.Clone(changed), func(s changedSubmission) bool { return !s.EverAccepted })
	if err := recomputeBests(ctx, tx, everAccepted); err != nil {
		return err
	}
	contests, err := markScoreboardsChanged(ctx, tx, changed)
	if err != nil {
		return err
	}
	userIDs := changedOnPracticeBoard(everAccepted, contests)
	if len(userIDs) == 0 {
		return nil
	}
	return markPracticeChanged(ctx, tx, userIDs...)
}

// recomputeBests does so for the authors and problems of some submissions.
func recomputeBests(ctx context.Context, tx pgx.Tx, submissions []changedSubmission) error {
	if len(submissions) == 0 {
		return nil
	}
	ids := convertAll(submissions, func(s changedSubmission) int64 { return s.ID })
	const theirs = `(user_id, problem_id) IN (SELECT user_id, problem_id FROM submissions WHERE id = ANY ($1))`
	batch := &pgx.Batch{}
	batch.Queue(`DELETE FROM bests WHERE `+theirs, ids)
	batch.Queue(`
		INSERT INTO bests (user_id, problem_id, contest_id, ranked, rating, points, submitted_at)
		SELECT DISTINCT ON (user_id, problem_id, contest_id, ranked)
			user_id, problem_id, contest_id, ranked, rating, points, s.created_at AS submitted_at
		FROM submissions s JOIN results r ON r.id = s.result_id
		WHERE rating > 0 AND `+theirs+`
		ORDER BY user_id, problem_id, contest_id, ranked, `+bestFirst, ids)
	return tx.SendBatch(ctx, batch).Close()
}

func markScoreboardsChanged(ctx context.Context, tx pgx.Tx, changed []changedSubmission) ([]changedContest, error) {
	var participants []int64
	for _, s := range changed {
		if s.ParticipantID != 0 {
			participants = append(participants, s.ParticipantID)
		}
	}
	if len(participants) == 0 {
		return nil, nil
	}
	return all[changedContest](ctx, tx, markParticipantsChanged, participants)
}

// longestCommit is far more than a transaction has left to run once it holds a contest's row.
const longestCommit = time.Minute

// changedOnPracticeBoard spares the board's readers the verdicts of a running contest, which hides them. They
// notice its end without being told. We hold its row, so only time could end it before we commit.
func changedOnPracticeBoard(accepted []changedSubmission, contests []changedContest) (userIDs []int64) {
	stillHiding := map[int64]bool{}
	for _, c := range contests {
		stillHiding[c.ID] = c.PhaseAt(c.LockedAt.Add(longestCommit)) != contest.Ended
	}
	for _, s := range accepted {
		if !stillHiding[s.ContestID] {
			userIDs = append(userIDs, s.UserID)
		}
	}
	return userIDs
}
