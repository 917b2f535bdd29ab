package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/blob"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// keptDraftRuns is how many a setter has on one draft. One more removes the oldest, even if it is not done.
const keptDraftRuns = 20

// DraftTask is what a worker needs to do a run of a draft.
type DraftTask struct {
	Slug    string
	Files   blob.Tree
	Request result.DraftRequest `db:"-"`
}

// NewDraftRun is one to be stored.
type NewDraftRun struct {
	Draft   Draft // whose files may have the site's testlib.h added
	UserID  int64
	Request result.DraftRequest
}

// CreateDraftRun commits a run with its job. The same run of the same revision is returned again if it is not done.
// It takes the place of the setter's runs that ask the same of an earlier revision, and that no worker has begun.
func (s *Store) CreateDraftRun(ctx context.Context, n NewDraftRun) (id int64, tickets []Ticket, err error) {
	const theirs = `problem_id = @problem AND user_id = @user`
	const asksTheSame = theirs + ` AND request = @request`
	args := pgx.NamedArgs{
		"problem":  n.Draft.ProblemID,
		"revision": n.Draft.Revision,
		"files":    n.Draft.Files,
		"user":     n.UserID,
		"request":  storedDraftRequest(n.Request),
		"keep":     keptDraftRuns - 1,
		"kind":     DraftJob,
		"priority": draftPriority,
	}
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, n.UserID); err != nil {
			return err
		}
		id, err = value[int64](ctx, tx, `
			SELECT id FROM draft_runs WHERE `+asksTheSame+` AND revision = @revision AND outcome IS NULL`, args)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		// Their jobs go first, since a worker that finishes one takes the two rows in that order.
		outdated, err := column[int64](ctx, tx, `
			WITH outdated AS (
				(SELECT id FROM draft_runs WHERE `+theirs+` ORDER BY id DESC OFFSET @keep)
				UNION SELECT id FROM draft_runs r WHERE `+asksTheSame+`
					AND EXISTS (SELECT FROM jobs WHERE draft_run_id = r.id AND state = 'queued')
			), ended AS (DELETE FROM jobs WHERE draft_run_id IN (SELECT id FROM outdated))
			SELECT id FROM outdated`, args)
		if err != nil {
			return err
		}
		if err := exec(ctx, tx, `DELETE FROM draft_runs WHERE id = ANY ($1)`, outdated); err != nil {
			return err
		}
		args["run"], err = value[int64](ctx, tx, `
			INSERT INTO draft_runs (problem_id, user_id, revision, files, request)
			VALUES (@problem, @user, @revision, @files, @request) RETURNING id`, args)
		if err != nil {
			return err
		}
		id = args["run"].(int64)
		tickets, err = all[Ticket](ctx, tx, `
			INSERT INTO jobs (kind, queue, draft_run_id, priority, state, sent_at)
			VALUES (@kind, '`+BuildQueue+`', @run, @priority, 'queued', now()) RETURNING `+ticketColumns, args)
		return err
	})
	return id, tickets, err
}

// DraftTask reads a run for a worker.
func (s *Store) DraftTask(ctx context.Context, id int64) (DraftTask, error) {
	type taskRow struct {
		DraftTask
		StoredRequest storedDraftRequest
	}
	row, err := one[taskRow](ctx, s.pool, `
		SELECT p.slug, r.files, r.request AS stored_request
		FROM draft_runs r JOIN problems p ON p.id = r.problem_id WHERE r.id = $1`, id)
	row.Request = result.DraftRequest(row.StoredRequest)
	return row.DraftTask, err
}

// FinishDraftRun stores an outcome and ends its job, unless that has been taken from the caller.
func (s *Store) FinishDraftRun(ctx context.Context, job Job, outcome result.DraftOutcome) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		return exec(ctx, tx, `UPDATE draft_runs SET outcome = $2 WHERE id = $1`,
			job.DraftRunID, storeDraftOutcome(outcome))
	})
}

// DraftRun is a run as its setter sees it.
type DraftRun struct {
	ID       int64
	Revision int64
	Status   Status
	Request  result.DraftRequest  `db:"-"`
	Outcome  *result.DraftOutcome `db:"-"` // nil until it is done
}

// DraftRuns lists a setter's on a draft, newest first.
func (s *Store) DraftRuns(ctx context.Context, problemID, userID int64) ([]DraftRun, error) {
	type runRow struct {
		DraftRun
		StoredRequest storedDraftRequest
		StoredOutcome *storedDraftOutcome
	}
	rows, err := all[runRow](ctx, s.pool, `
		SELECT id, revision, request AS stored_request, outcome AS stored_outcome,
			CASE
				WHEN outcome IS NOT NULL THEN 'done'
				WHEN EXISTS (SELECT FROM jobs WHERE draft_run_id = r.id AND state = 'running') THEN 'judging'
				ELSE 'queued'
			END AS status
		FROM draft_runs r WHERE problem_id = $1 AND user_id = $2 ORDER BY id DESC`, problemID, userID)
	return convertAll(rows, func(row runRow) DraftRun {
		row.Request = result.DraftRequest(row.StoredRequest)
		row.Outcome = convertOptional(row.StoredOutcome, storedDraftOutcome.load)
		return row.DraftRun
	}), err
}

// storedDraftRequest is draft_runs.request.
type storedDraftRequest struct {
	Program  string   `json:"program,omitempty"`
	Test     string   `json:"test,omitempty"`
	Input    string   `json:"input,omitempty"`
	Answer   string   `json:"answer,omitempty"`
	Output   string   `json:"output,omitempty"`
	Args     []string `json:"args,omitempty"`
	Language string   `json:"language,omitempty"`
	Source   string   `json:"source,omitempty"`
}

// storedDraftOutcome is draft_runs.outcome.
type storedDraftOutcome struct {
	Faults   []storedFinding       `json:"faults"`
	Warnings []storedFinding       `json:"warnings"`
	Test     *storedTriedTest      `json:"test,omitempty"`
	Puzzle   *puzzle.Spec          `json:"puzzle,omitempty"`
	Pars     map[string]rating.Par `json:"pars,omitempty"`
	Report   *storedReport         `json:"report,omitempty"`
}

func storeDraftOutcome(o result.DraftOutcome) storedDraftOutcome {
	return storedDraftOutcome{
		Faults:   convertAll(o.Faults, storeFinding),
		Warnings: convertAll(o.Warnings, storeFinding),
		Test:     convertOptional(o.Test, storeTriedTest),
		Puzzle:   o.Puzzle,
		Pars:     o.Pars,
		Report:   convertOptional(o.Report, storeReport),
	}
}

func (o storedDraftOutcome) load() result.DraftOutcome {
	return result.DraftOutcome{
		Faults:   convertAll(o.Faults, storedFinding.load),
		Warnings: convertAll(o.Warnings, storedFinding.load),
		Test:     convertOptional(o.Test, storedTriedTest.load),
		Puzzle:   o.Puzzle,
		Pars:     o.Pars,
		Report:   convertOptional(o.Report, storedReport.load),
	}
}
