package store

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

// TrialKind is what a trial asks of a worker.
type TrialKind string

// The kinds.
const (
	ProbeTrial  TrialKind = "probe"  // the secret's result on some arguments
	StressTrial TrialKind = "stress" // a small input on which a submission fails
	RunTrial    TrialKind = "run"    // a program on the samples, or on its author's input
)

// These are kept per user, problem and kind. One more removes the oldest.
const keptTrials, keptRuns = 100, 5

// contestTrialPriority is behind the contest's submissions, and ahead of practice.
const contestTrialPriority = (contestPriority + practicePriority) / 2

// Trial is work for a user that earns no verdict.
type Trial struct {
	ID           int64
	UserID       int64
	Kind         TrialKind
	SubmissionID int64 // or 0
	Request      TrialRequest
	Status       Status
	Result       *TrialResult // nil until it is done
}

// TrialRequest is stored as JSON.
type TrialRequest struct {
	Args []json.RawMessage `json:"args,omitempty"`
	Run  *RunRequest       `json:"run,omitempty"`
}

// RunRequest is stored as JSON.
type RunRequest struct {
	Language      string          `json:"language"`
	Source        string          `json:"source"`
	Own           *result.OwnTest `json:"own,omitempty"`
	NoTimeFactors bool            `json:"no_time_factors,omitempty"`
}

// TrialResult is stored as JSON. It has what its kind asks for, or else Error.
type TrialResult struct {
	Row     *puzzle.Row    `json:"row,omitempty"`
	Invalid bool           `json:"invalid,omitempty"`
	Stress  *result.Stress `json:"stress,omitempty"`
	Tryout  *result.Tryout `json:"tryout,omitempty"`
	Error   string         `json:"error,omitempty"` // for staff
}

// NewTrial is a trial to be stored.
type NewTrial struct {
	Trial
	ProblemID, VersionID int64
	Queue                string
	InContest            bool
	MaxPending           int // as for a submission
}

// CreateTrial commits a trial with its job. A submission has one stress trial, which is returned
// again unless it failed.
func (s *Store) CreateTrial(ctx context.Context, n NewTrial) (id int64, tickets []Ticket, err error) {
	priority, kept, needs := practicePriority, keptTrials, []string{"go"}
	if n.Kind == StressTrial {
		priority = stressPriority
	} else if n.InContest {
		priority = contestTrialPriority
	}
	if n.Kind == RunTrial {
		kept, needs = keptRuns, nil
	}
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, n.UserID); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `
			DELETE FROM trials WHERE got IS NOT NULL AND (submission_id = $4 AND got ? 'error' OR id IN (
				SELECT id FROM trials WHERE (user_id, problem_id, kind) = ($1, $2, $3) ORDER BY id DESC OFFSET $5 - 1))`,
			n.UserID, n.ProblemID, n.Kind, n.SubmissionID, kept); err != nil {
			return err
		}
		// Nobody is waiting any more for a run that a newer one has overtaken.
		if _, err := tx.Exec(ctx, `
			WITH overtaken AS (
				DELETE FROM jobs j USING trials t WHERE t.id = j.trial_id AND j.state <> 'running' AND (j.user_id, t.problem_id, t.kind) = ($1, $2, $3) AND t.kind = 'run'
				RETURNING t.id
			)
			DELETE FROM trials WHERE id IN (SELECT id FROM overtaken)`, n.UserID, n.ProblemID, n.Kind); err != nil {
			return err
		}
		if id, err = value[int64](ctx, tx, `SELECT id FROM trials WHERE submission_id = $1`, n.SubmissionID); !errors.Is(err, ErrNotFound) {
			return err
		}
		if err := checkPending(ctx, tx, n.UserID, n.MaxPending); err != nil {
			return err
		}
		id, err = value[int64](ctx, tx, `
			WITH added AS (
				INSERT INTO trials (user_id, problem_id, version_id, kind, submission_id, request)
				VALUES ($1, $2, $3, $4, nullif($5::bigint, 0), $6) RETURNING id
			)
			INSERT INTO jobs (queue, needs, version_id, trial_id, user_id, priority, state)
			SELECT $7, v.needs || $9::text[], v.id, added.id, $1, $8, 'waiting' FROM added, problem_versions v WHERE v.id = $3
			RETURNING trial_id`, n.UserID, n.ProblemID, n.VersionID, n.Kind, n.SubmissionID, n.Request, n.Queue, priority, needs)
		if err == nil {
			tickets, err = admit(ctx, tx, n.UserID)
		}
		return err
	})
	return id, tickets, err
}

const selectTrials = `
	SELECT t.id, t.user_id, t.kind, coalesce(t.submission_id, 0), t.request,
		CASE WHEN t.result IS NOT NULL THEN 'done'
			WHEN EXISTS (SELECT FROM jobs WHERE trial_id = t.id AND state = 'running') THEN 'judging' ELSE 'queued' END, t.result
	FROM trials t `

// Trial finds a trial.
func (s *Store) Trial(ctx context.Context, id int64) (Trial, error) {
	return one[Trial](ctx, s.pool, selectTrials+`WHERE t.id = $1`, id)
}

// StressOf finds a submission's stress trial.
func (s *Store) StressOf(ctx context.Context, submissionID int64) (Trial, error) {
	return one[Trial](ctx, s.pool, selectTrials+`WHERE t.submission_id = $1`, submissionID)
}

// FinishTrial is FinishSubmission for a trial. secretFailures are noted for the setter.
func (s *Store) FinishTrial(ctx context.Context, job Job, got TrialResult, secretFailures []string) ([]Ticket, error) {
	return s.finishUserJob(ctx, job, secretFailures, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE trials SET result = $2 WHERE id = $1`, job.TrialID, got)
		return err
	})
}

// SeenRows lists the rows of a puzzle's version that a user's latest tries and probes showed them,
// newest first and with repeats.
func (s *Store) SeenRows(ctx context.Context, userID, problemID, versionID int64) ([]puzzle.Row, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT seen FROM (
			SELECT created_at, place, seen FROM (
				SELECT s.created_at, r.report -> 'cases' AS cases FROM submissions s JOIN results r ON r.id = s.result_id
				WHERE s.user_id = $1 AND s.problem_id = $2 AND r.version_id = $3 ORDER BY s.id DESC LIMIT 50
			) AS tries, jsonb_array_elements(cases) WITH ORDINALITY AS c (seen, place)
			UNION ALL
			SELECT created_at, 0, got -> 'row' FROM trials
			WHERE user_id = $1 AND problem_id = $2 AND version_id = $3 AND got -> 'row' -> 'expected' <> 'null'
		) AS rows ORDER BY created_at DESC, place`, userID, problemID, versionID)
	return pgx.CollectRows(rows, pgx.RowTo[puzzle.Row])
}

// SecretFailures lists the inputs on which a puzzle's secret has failed since it was built.
func (s *Store) SecretFailures(ctx context.Context, versionID int64) ([]string, error) {
	rows, _ := s.pool.Query(ctx, `SELECT message FROM secret_failures WHERE version_id = $1 ORDER BY message`, versionID)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
