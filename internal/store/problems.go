package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/blob"
	"quarry/internal/problem"
	"quarry/internal/textenc"
)

// Problem is a published problem.
type Problem struct {
	ID        int64
	Slug      string
	VersionID int64
	Version   int
	// Content has no tests, and in a list only its kind, titles, limits and weight.
	Content problem.Problem
	Stars   int // the reader's best
}

const selectProblems = `
	FROM problems p JOIN problem_versions v ON v.id = p.version_id
	LEFT JOIN practice_bests b ON b.problem_id = p.id AND b.user_id = $1 `

// Problems lists the published problems whose slugs sort after after.
func (s *Store) Problems(ctx context.Context, readerID int64, after string, limit int) ([]Problem, error) {
	return all[Problem](ctx, s.pool, `
		SELECT p.id, p.slug, v.id, v.number, v.problem - '{tests,secret,statements,samples,pars,puzzle}'::text[], coalesce(b.rating, 0)`+
		selectProblems+`WHERE p.slug > $2 ORDER BY p.slug LIMIT $3`, readerID, after, limit)
}

// Problem finds a published problem.
func (s *Store) Problem(ctx context.Context, readerID int64, slug string) (Problem, error) {
	return one[Problem](ctx, s.pool, `
		SELECT p.id, p.slug, v.id, v.number, v.problem - '{tests,secret}'::text[], coalesce(b.rating, 0)`+
		selectProblems+`WHERE p.slug = $2`, readerID, slug)
}

// CountPublished says how many of the slugs have a published version.
func (s *Store) CountPublished(ctx context.Context, slugs []string) (int, error) {
	return value[int](ctx, s.pool, `SELECT count(*) FROM problems WHERE slug = ANY ($1) AND version_id IS NOT NULL`, slugs)
}

// Version is a problem version as a worker needs it.
type Version struct {
	Slug    string
	Files   blob.Tree
	Problem *problem.Problem // nil until it is built
}

// Version reads a problem version, whole.
func (s *Store) Version(ctx context.Context, id int64) (Version, error) {
	return one[Version](ctx, s.pool, `
		SELECT p.slug, v.files, v.problem FROM problem_versions v JOIN problems p ON p.id = v.problem_id WHERE v.id = $1`, id)
}

// AddBundled adds a version of a bundled problem and the job that builds it. It does nothing if the
// newest version has the same files and has not failed, or is not a bundled one.
func (s *Store) AddBundled(ctx context.Context, slug string, files blob.Tree) (tickets []Ticket, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		// The update locks the problem against another process doing the same.
		problemID, err := value[int64](ctx, tx, `
			INSERT INTO problems (slug) VALUES ($1) ON CONFLICT (slug) DO UPDATE SET slug = $1 RETURNING id`, slug)
		if err != nil {
			return err
		}
		tickets, err = all[Ticket](ctx, tx, `
			WITH newest AS (SELECT * FROM problem_versions WHERE problem_id = $1 ORDER BY number DESC LIMIT 1),
			added AS (
				INSERT INTO problem_versions (problem_id, number, files, bundled)
				SELECT $1, coalesce((SELECT number FROM newest), 0) + 1, $2, true
				WHERE NOT EXISTS (SELECT FROM newest WHERE NOT bundled OR files = $2 AND status <> 'failed')
				RETURNING id
			)
			INSERT INTO jobs (queue, version_id, priority, state, sent_at) SELECT $3, id, $4, 'queued', now() FROM added
			RETURNING `+ticketColumns, problemID, files, BuildQueue, practicePriority)
		return err
	})
	return tickets, err
}

// Build is the outcome of building a version: a problem, or errors.
type Build struct {
	Problem          *problem.Problem
	Errors, Warnings problem.Notes
}

// FinishBuild stores a build's outcome, unless the job has been taken from the caller.
func (s *Store) FinishBuild(ctx context.Context, job Job, build Build) error {
	status, needs := "failed", []string{}
	if build.Problem != nil {
		status, needs = "ready", build.Problem.Needs()
	}
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			WITH built AS (
				UPDATE problem_versions SET status = $2, problem = $3, errors = $4, warnings = $5, needs = $6 WHERE id = $1
				RETURNING problem_id, bundled AND status = 'ready' AS publish
			)
			UPDATE problems p SET version_id = $1 FROM built
			WHERE p.id = built.problem_id AND built.publish AND coalesce(p.version_id, 0) < $1`,
			job.VersionID, status, build.Problem, storable(build.Errors), storable(build.Warnings), needs)
		return err
	})
}

func storable(notes problem.Notes) problem.Notes {
	clean := problem.Notes{}
	for _, n := range notes {
		clean.Add(textenc.Printable(n.File), "%s", textenc.Printable(n.Message))
	}
	return clean
}
