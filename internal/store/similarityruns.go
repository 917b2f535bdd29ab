package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/similarity"
)

// keptSimilarityRuns is how many a contest has. One more removes the oldest, even if it is not done.
const keptSimilarityRuns = 10

// SimilarityRun is a search for copies.
type SimilarityRun struct {
	ID               int64
	ContestID        int64
	Others           []int64 // the contests that it is compared with, less any that have been deleted
	LastSubmissionID int64
	IsHeld           bool // by a worker
	StartedAt        time.Time
	FinishedAt       *time.Time
	Outcome          *SimilarityOutcome // nil until it has finished
}

// SimilarityOutcome is similarity_runs.outcome.
type SimilarityOutcome struct {
	Failed bool `json:"failed,omitempty"`
	// TooLarge is the slug of the problem that it failed on for that reason, or "".
	TooLarge string `json:"too_large,omitempty"`
	Compared int    `json:"compared"`
	// PassedOver counts the submissions that similarity.Choose left out.
	PassedOver int `json:"passed_over"`
	// Unread counts those that were too long or could not be lexed, and FirstUnread has some of them.
	Unread       int                 `json:"unread"`
	FirstUnread  []int64             `json:"first_unread,omitempty"`
	PairsLeftOut int                 `json:"pairs_left_out"`
	Widespread   []WidespreadProgram `json:"widespread,omitempty"`
}

// WidespreadProgram is a similarity.Widespread.
type WidespreadProgram struct {
	Problem      string `json:"problem"`
	SubmissionID int64  `json:"submission"`
	Participants int    `json:"participants"`
}

const selectSimilarityRuns = `
	SELECT id, contest_id, last_submission_id, started_at, finished_at, outcome,
		ARRAY (SELECT id FROM contests WHERE id = ANY (r.others) ORDER BY id) AS others,
		EXISTS (SELECT FROM jobs WHERE similarity_id = r.id AND state = 'running') AS is_held
	FROM similarity_runs r `

// SimilarityRun finds one.
func (s *Store) SimilarityRun(ctx context.Context, id int64) (SimilarityRun, error) {
	return one[SimilarityRun](ctx, s.pool, selectSimilarityRuns+`WHERE id = $1`, id)
}

// SimilarityRuns lists a contest's, newest first.
func (s *Store) SimilarityRuns(ctx context.Context, contestID int64) ([]SimilarityRun, error) {
	return all[SimilarityRun](ctx, s.pool, selectSimilarityRuns+`WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// StartSimilarityRun commits a run with its job, unless one of the same contests has yet to finish. There is then
// no ticket, and if no worker has begun that run it takes in the submissions that have come since. Of the finished
// runs of the same contests, it keeps the last that did not fail.
func (s *Store) StartSimilarityRun(ctx context.Context, contestID int64, others []int64) (tickets []Ticket, err error) {
	const same = `contest_id = @contest AND others = @others`
	const lastSubmission = `(SELECT coalesce(max(id), 0) FROM submissions)`
	args := pgx.NamedArgs{
		"contest":  contestID,
		"others":   append([]int64{}, slices.Sorted(slices.Values(others))...),
		"keep":     keptSimilarityRuns - 1,
		"kind":     SimilarityJob,
		"priority": similarityPriority,
	}
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lockSimilarity(ctx, tx); err != nil {
			return err
		}
		// The lock on the job keeps a worker from claiming it meanwhile.
		states, err := column[string](ctx, tx, `
			SELECT state FROM jobs WHERE similarity_id IN (SELECT id FROM similarity_runs WHERE `+same+`)
			FOR UPDATE`, args)
		if err != nil || slices.Contains(states, "running") {
			return err
		}
		if len(states) > 0 {
			return exec(ctx, tx, `
				UPDATE similarity_runs SET last_submission_id = `+lastSubmission+`, started_at = now()
				WHERE `+same+` AND outcome IS NULL`, args)
		}
		err = exec(ctx, tx, `
			DELETE FROM similarity_runs WHERE `+same+` AND id IS DISTINCT FROM (
				SELECT max(id) FROM similarity_runs WHERE `+same+` AND outcome -> 'failed' IS NULL)`, args)
		if err != nil {
			return err
		}
		err = exec(ctx, tx, `
			DELETE FROM similarity_runs WHERE id IN (
				SELECT id FROM similarity_runs WHERE contest_id = @contest ORDER BY id DESC OFFSET @keep)`, args)
		if err != nil {
			return err
		}
		tickets, err = all[Ticket](ctx, tx, `
			WITH run AS (
				INSERT INTO similarity_runs (contest_id, others, last_submission_id)
				SELECT id, @others, `+lastSubmission+` FROM contests WHERE id = @contest RETURNING id
			)
			INSERT INTO jobs (kind, queue, similarity_id, priority, state, sent_at)
			SELECT @kind, '`+BuildQueue+`', id, @priority, 'queued', now() FROM run RETURNING `+ticketColumns, args)
		return err
	})
	return tickets, err
}

// lockSimilarity also shares resultsLock, so that no contest or submission is deleted meanwhile.
func lockSimilarity(ctx context.Context, tx pgx.Tx) error {
	if err := lock(ctx, tx, similarityLock); err != nil {
		return err
	}
	return exec(ctx, tx, `SELECT pg_advisory_xact_lock_shared($1)`, resultsLock)
}

// FinishSimilarityRun stores an outcome and ends its job, unless that has been taken from the caller. The pairs are
// in order. One whose submission has been deleted is left out.
func (s *Store) FinishSimilarityRun(
	ctx context.Context, job Job, outcome SimilarityOutcome, pairs []similarity.Pair,
) error {
	type pairRow struct {
		Position int     `json:"position"`
		A        int64   `json:"a"`
		B        int64   `json:"b"`
		Score    float64 `json:"score"`
		Group    int     `json:"group_number"`
		Matches  []int   `json:"matches"`
	}
	rows := make([]pairRow, len(pairs))
	for i, p := range pairs {
		rows[i] = pairRow{Position: i, A: p.A, B: p.B, Score: p.Score, Group: p.Group, Matches: []int{}}
		for _, m := range p.Matches {
			rows[i].Matches = append(rows[i].Matches, m.A.From, m.A.To, m.B.From, m.B.To)
		}
	}
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lockSimilarity(ctx, tx); err != nil {
			return err
		}
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		err := exec(ctx, tx, `
			INSERT INTO similar_pairs (run_id, position, a, b, score, group_number, matches)
			SELECT $1, position, a, b, score, group_number, matches
			FROM json_populate_recordset(NULL::similar_pairs, $2)
			WHERE EXISTS (SELECT FROM submissions WHERE id = a) AND EXISTS (SELECT FROM submissions WHERE id = b)`,
			job.SimilarityID, rows)
		if err != nil {
			return err
		}
		return exec(ctx, tx, `UPDATE similarity_runs SET finished_at = now(), outcome = $2 WHERE id = $1`,
			job.SimilarityID, outcome)
	})
}

// contests are its own and the others.
func (r SimilarityRun) contests() []int64 { return append([]int64{r.ContestID}, r.Others...) }

// ComparedProblem is one of a run's.
type ComparedProblem struct {
	ID       int64
	Slug     string
	Versions []int64 // that are ready, of those which its contests use. That of the run's own is first
}

// ComparedProblems lists the problems of a run's own contest.
func (s *Store) ComparedProblems(ctx context.Context, run SimilarityRun) ([]ComparedProblem, error) {
	return all[ComparedProblem](ctx, s.pool, `
		SELECT p.id, p.slug, ARRAY (
			SELECT v.id FROM problem_versions v WHERE v.status = 'ready' AND v.id IN (
				SELECT version_id FROM contest_problems WHERE problem_id = p.id AND contest_id = ANY ($2))
			ORDER BY v.id <> own.version_id, v.id
		) AS versions
		FROM contest_problems own JOIN problems p ON p.id = own.problem_id
		WHERE own.contest_id = $1 ORDER BY own.position`, run.ContestID, run.contests())
}

// isComparable is true of a submission s that is a program, and no upsolve or part of a virtual run.
const isComparable = `NOT s.after_end AND s.language <> '` + problem.Answers + `'`

// ComparedAuthor is a participant, with what they sent to one problem, oldest first.
type ComparedAuthor struct {
	similarity.Author
	Attempts []similarity.Attempt
}

// ComparedAuthors lists those of a run's contests who sent anything to a problem.
func (s *Store) ComparedAuthors(ctx context.Context, run SimilarityRun, problemID int64) ([]ComparedAuthor, error) {
	type authorRow struct {
		similarity.Author
		Submissions []int64
		Scores      []int64
		Stars       []int
	}
	rows, err := all[authorRow](ctx, s.pool, `
		SELECT s.participant_id AS id, s.contest_id <> $1 AS outside,
			ARRAY (SELECT user_id FROM participant_members WHERE participant_id = s.participant_id)
				|| array_agg(DISTINCT s.user_id) AS people,
			array_agg(s.id ORDER BY s.id) AS submissions,
			array_agg(coalesce(r.score, 0) ORDER BY s.id) AS scores,
			array_agg(coalesce(r.rating, 0) ORDER BY s.id) AS stars
		FROM submissions s LEFT JOIN results r ON r.id = s.result_id
		WHERE s.contest_id = ANY ($2) AND s.problem_id = $3 AND s.id <= $4 AND `+isComparable+`
		GROUP BY s.participant_id, s.contest_id`,
		run.ContestID, run.contests(), problemID, run.LastSubmissionID)
	return convertAll(rows, func(row authorRow) ComparedAuthor {
		author := ComparedAuthor{Author: row.Author}
		for i, id := range row.Submissions {
			attempt := similarity.Attempt{ID: id, Score: unit.Score(row.Scores[i]), Stars: row.Stars[i]}
			author.Attempts = append(author.Attempts, attempt)
		}
		return author
	}), err
}

// ComparedSource is a submission as it was sent.
type ComparedSource struct {
	ID       int64
	Language string
	Syntax   string
	Source   []byte
}

// ComparedSources reads those of some submissions that still exist, oldest first.
func (s *Store) ComparedSources(ctx context.Context, ids []int64) ([]ComparedSource, error) {
	return all[ComparedSource](ctx, s.pool, `
		SELECT s.id, s.language, l.syntax, s.source FROM submissions s JOIN languages l ON l.id = s.language
		WHERE s.id = ANY ($1) ORDER BY s.id`, ids)
}

// SubmissionsSince counts those that a run would have covered, had it started now.
func (s *Store) SubmissionsSince(ctx context.Context, run SimilarityRun) (int, error) {
	return value[int](ctx, s.pool, `
		SELECT count(*) FROM submissions s WHERE s.contest_id = ANY ($2) AND s.id > $3 AND `+isComparable+`
			AND s.problem_id IN (SELECT problem_id FROM contest_problems WHERE contest_id = $1)`,
		run.ContestID, run.contests(), run.LastSubmissionID)
}

// ContestsSharingProblems lists the others that have one of a contest's problems, newest first. It has all, or else
// those that have the reader among their staff.
func (s *Store) ContestsSharingProblems(
	ctx context.Context, readerID int64, everything bool, contestID int64, limit int,
) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`
		WHERE c.id <> $3 AND NOT c.draft AND ($2 OR ties.role <> '') AND c.id IN (
			SELECT theirs.contest_id FROM contest_problems own JOIN contest_problems theirs USING (problem_id)
			WHERE own.contest_id = $3)
		ORDER BY c.id DESC LIMIT $4`, readerID, everything, contestID, limit)
}

// ContestsByID lists some with a reader's part in them, whoever may know of them.
func (s *Store) ContestsByID(ctx context.Context, readerID int64, ids []int64) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`WHERE c.id = ANY ($2) ORDER BY c.id`, readerID, ids)
}
