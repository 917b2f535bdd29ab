package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Version is what a version was made from, and what its build made.
type Version struct {
	Slug     string
	Bundled  bool
	Files    blob.Tree
	Warnings result.Findings  `db:"-"` // until it is built, those of its import
	Problem  *problem.Problem // nil until it is built
}

// Version reads a problem version, whole.
func (s *Store) Version(ctx context.Context, id int64) (Version, error) {
	type versionRow struct {
		Version
		StoredWarnings []storedFinding
	}
	row, err := one[versionRow](ctx, s.pool, `
		SELECT p.slug, v.author_id IS NULL AS bundled, v.files, v.report -> 'warnings' AS stored_warnings, v.problem
		FROM problem_versions v JOIN problems p ON p.id = v.problem_id WHERE v.id = $1`, id)
	if err != nil {
		return Version{}, err
	}
	row.Warnings = convertAll(row.StoredWarnings, storedFinding.load)
	return row.Version, nil
}

// BuiltProblem reads only what judging needs of a version.
func (s *Store) BuiltProblem(ctx context.Context, versionID int64) (*problem.Problem, error) {
	return value[*problem.Problem](ctx, s.pool, `SELECT problem FROM problem_versions WHERE id = $1`, versionID)
}

// Progress is how far a worker has come with a step of a build. It is stored as JSON.
type Progress struct {
	Done  int          `json:"done"`
	Total int          `json:"total"`
	Step  i18n.Message `json:"step"`
}

// SetProgress is for the worker that holds a version's job.
func (s *Store) SetProgress(ctx context.Context, job Job, progress Progress) error {
	return exec(ctx, s.pool, `
		UPDATE problem_versions SET progress = $3
		WHERE id = (SELECT version_id FROM jobs WHERE id = $1 AND generation = $2)`,
		job.JobID, job.Generation, progress)
}

// FinishBuild stores a build's outcome and ends its job, unless that has been taken from the caller. built
// is nil if the build failed. A version that is ready waits for its setter to publish it, unless it is bundled.
func (s *Store) FinishBuild(ctx context.Context, job Job, built *problem.Problem, report result.Verification) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		if built == nil {
			return exec(ctx, tx, `
				UPDATE problem_versions SET status = 'failed', report = $2, progress = NULL
				WHERE id = $1 AND status = 'building'`, job.VersionID, storeVerification(report))
		}
		version, err := markReady(ctx, tx, job.VersionID, built, report)
		if err != nil {
			return err
		}
		// Builds may finish out of order, so neither ID ever goes back.
		err = exec(ctx, tx, `
			UPDATE problems SET latest_id = greatest(latest_id, $2),
				version_id = CASE WHEN $3 THEN greatest(version_id, $2) ELSE version_id END
			WHERE id = $1`, version.ProblemID, job.VersionID, version.Bundled)
		if err != nil {
			return err
		}
		if err := followCurrentVersion(ctx, tx, version.ProblemID); err != nil {
			return err
		}
		if version.Bundled {
			return markCatalogueChanged(ctx, tx)
		}
		return markDraftsChanged(ctx, tx)
	})
}

type readyVersion struct {
	ProblemID int64
	Bundled   bool
}

// markReady also stores the problem without its secrets, as facts, which is all that the site reads of it.
func markReady(
	ctx context.Context, tx pgx.Tx, versionID int64, built *problem.Problem, report result.Verification,
) (readyVersion, error) {
	return one[readyVersion](ctx, tx, `
		UPDATE problem_versions SET status = 'ready', progress = NULL, report = @report, needs = @needs,
			problem = @problem, facts = @problem::jsonb - '{tests,secret}'::text[], html = @html,
			titles = @problem::jsonb -> 'titles', weight = @weight, max_score = @max_score,
			kind = @problem::jsonb ->> 'kind', labels = @problem::jsonb -> 'labels'
		WHERE id = @id AND status = 'building'
		RETURNING problem_id, author_id IS NULL AS bundled`,
		named{
			"id":        versionID,
			"problem":   built,
			"html":      storeHTML(built.Facts),
			"report":    storeVerification(report),
			"needs":     built.Needs(),
			"weight":    built.Weight,
			"max_score": int64(built.MaxScore),
		})
}

// FinishMutants adds them to a version's report, and ends their job.
func (s *Store) FinishMutants(ctx context.Context, job Job, mutants result.Mutants) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		return exec(ctx, tx, `
			UPDATE problem_versions SET report = jsonb_set(report, '{mutants}', $2), progress = NULL WHERE id = $1`,
			job.VersionID, storeMutants(mutants))
	})
}
