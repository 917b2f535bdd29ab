package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// VersionStatus is how far a version's build has come.
type VersionStatus string

// The statuses.
const (
	Building VersionStatus = "building"
	Ready    VersionStatus = "ready"
	Failed   VersionStatus = "failed"
)

// Progress is how far a worker has come with a step of a build.
type Progress struct {
	Done  int            `json:"done"`
	Total int            `json:"total"`
	Step  result.Message `json:"step"`
}

// VersionInfo is a version as its setter sees it.
type VersionInfo struct {
	ID       int64
	Number   int
	Author   string // "" if it is bundled
	Status   VersionStatus
	Busy     bool      // a job is to build it, or to try its mutants
	Progress *Progress // nil until a worker has begun
	// WaitingFor is the languages that a worker must have to take its job, once one has found that it lacks some.
	WaitingFor []string
	Report     result.Verification
	CreatedAt  time.Time
}

func selectVersions(report string) string {
	return `
		SELECT v.id, v.number, coalesce(u.username, ''), v.status, EXISTS (SELECT FROM jobs WHERE version_id = v.id AND queue = '` + BuildQueue + `'),
			v.progress,
			(SELECT needs || wants FROM jobs WHERE version_id = v.id AND user_id IS NULL AND state = 'queued' LIMIT 1),
			` + report + `, v.created_at
		FROM problem_versions v LEFT JOIN users u ON u.id = v.author_id WHERE v.problem_id = $1 `
}

// VersionInfo finds a version by its number, or with 0 the newest.
func (s *Store) VersionInfo(ctx context.Context, problemID int64, number int) (VersionInfo, error) {
	return one[VersionInfo](ctx, s.pool, selectVersions(`v.report`)+`AND $2::bigint IN (0, v.number) ORDER BY v.number DESC LIMIT 1`, problemID, number)
}

// Versions lists those with numbers below before, newest first. Their reports have only notes.
func (s *Store) Versions(ctx context.Context, problemID, before int64, limit int) ([]VersionInfo, error) {
	return all[VersionInfo](ctx, s.pool, selectVersions(`v.report - '{solutions,tests,mutants}'::text[]`)+
		`AND v.number < $2::bigint ORDER BY v.number DESC LIMIT $3`, problemID, before, limit)
}

// Version is what a version was made from, and what its build made.
type Version struct {
	Slug     string
	Bundled  bool
	Files    blob.Tree
	Warnings result.Findings  // until it is built, those of its import
	Problem  *problem.Problem // nil until it is built
}

// Version reads a problem version, whole.
func (s *Store) Version(ctx context.Context, id int64) (Version, error) {
	return one[Version](ctx, s.pool, `
		SELECT p.slug, v.author_id IS NULL, v.files, v.report -> 'warnings', v.problem
		FROM problem_versions v JOIN problems p ON p.id = v.problem_id WHERE v.id = $1`, id)
}

// Built reads only what judging needs of a version.
func (s *Store) Built(ctx context.Context, id int64) (*problem.Problem, error) {
	return value[*problem.Problem](ctx, s.pool, `SELECT problem FROM problem_versions WHERE id = $1`, id)
}

// NewVersion is a package to be built. Its blobs must have been stored.
type NewVersion struct {
	Slug     string
	Files    blob.Tree
	Warnings result.Findings
	// AuthorID is 0 for a bundled package. Otherwise IsNew says that the slug is to be the author's.
	AuthorID int64
	IsNew    bool
	// MaxBuilding is how many unbuilt versions the author may have; 0 for any number.
	MaxBuilding int
}

// AddVersion adds a version and the job that builds it, and returns its number. For a bundled package
// it does nothing if the newest version has the same files and has not failed, or is not a bundled one.
func (s *Store) AddVersion(ctx context.Context, n NewVersion) (number int, tickets []Ticket, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if building, err := value[int](ctx, tx, `SELECT count(*) FROM problem_versions WHERE author_id = $1 AND status = 'building'`, n.AuthorID); err != nil {
			return err
		} else if n.MaxBuilding > 0 && building >= n.MaxBuilding {
			return ErrTooManyPending
		}
		// The update locks the problem against another process doing the same.
		upsert := `INSERT INTO problems (slug) VALUES ($1) ON CONFLICT (slug) DO UPDATE SET public = problems.public RETURNING id`
		if n.IsNew {
			upsert = `INSERT INTO problems (slug) VALUES ($1) RETURNING id`
		}
		problemID, err := value[int64](ctx, tx, upsert, n.Slug)
		if err == nil && n.IsNew {
			_, err = tx.Exec(ctx, `INSERT INTO problem_staff VALUES ($1, $2, 'owner')`, problemID, n.AuthorID)
		}
		if err != nil {
			return err
		}
		added, err := one[struct{ ID, Number int64 }](ctx, tx, `
			WITH newest AS (SELECT * FROM problem_versions WHERE problem_id = $1 ORDER BY number DESC LIMIT 1)
			INSERT INTO problem_versions (problem_id, number, files, author_id, report)
			SELECT $1, coalesce((SELECT number FROM newest), 0) + 1, $2, nullif($3::bigint, 0), $4
			WHERE $3 <> 0 OR NOT EXISTS (SELECT FROM newest WHERE author_id IS NOT NULL OR files = $2 AND status <> 'failed')
			RETURNING id, number`, problemID, n.Files, n.AuthorID, result.NewVerification(nil, n.Warnings))
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err == nil {
			number = int(added.Number)
			tickets, err = queueBuild(ctx, tx, added.ID, practicePriority)
		}
		return err
	})
	return number, tickets, err
}

func queueBuild(ctx context.Context, q querier, versionID int64, priority int) ([]Ticket, error) {
	return all[Ticket](ctx, q, `
		INSERT INTO jobs (queue, version_id, priority, state, sent_at) SELECT $1, $2, $3, 'queued', now()
		WHERE NOT EXISTS (SELECT FROM jobs WHERE queue = $1 AND version_id = $2) RETURNING `+ticketColumns, BuildQueue, versionID, priority)
}

// QueueMutants asks for a ready version's mutants to be tried. That is what its job in the build queue means.
func (s *Store) QueueMutants(ctx context.Context, versionID int64) ([]Ticket, error) {
	return queueBuild(ctx, s.pool, versionID, stressPriority)
}

// SetProgress is for the worker that holds a version's job.
func (s *Store) SetProgress(ctx context.Context, job Job, p Progress) error {
	_, err := s.pool.Exec(ctx, `
		UPDATE problem_versions SET progress = $3 WHERE id = (SELECT version_id FROM jobs WHERE id = $1 AND generation = $2)`, job.JobID, job.Generation, p)
	return err
}

// FinishBuild stores a build's outcome, unless the job has been taken from the caller. p is nil if it failed.
func (s *Store) FinishBuild(ctx context.Context, job Job, p *problem.Problem, report result.Verification) error {
	status, needs := Failed, []string{}
	if p != nil {
		status, needs = Ready, p.Needs()
	}
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := cmp.Or(lock(ctx, tx, contestsLock), endJob(ctx, tx, job)); err != nil {
			return err
		}
		problemID, err := value[int64](ctx, tx, `
			UPDATE problem_versions SET status = $2, problem = $3, facts = $3::jsonb - '{tests,secret}'::text[], titles = $3::jsonb -> 'titles',
				weight = ($3::jsonb -> 'weight')::int, max_score = ($3::jsonb -> 'max_score')::numeric * 1e6,
				report = $4, needs = $5, progress = NULL WHERE id = $1 AND status = 'building' RETURNING problem_id`,
			job.VersionID, status, p, report, needs)
		if err != nil || p == nil {
			return err
		}
		if _, err := tx.Exec(ctx, `
			UPDATE problems p SET latest_id = greatest(latest_id, v.id), version_id = CASE WHEN v.author_id IS NULL THEN greatest(version_id, v.id) ELSE version_id END
			FROM problem_versions v WHERE v.id = $1 AND p.id = v.problem_id`, job.VersionID); err != nil {
			return err
		}
		return followVersion(ctx, tx, problemID)
	})
}

// FinishMutants adds them to a version's report.
func (s *Store) FinishMutants(ctx context.Context, job Job, m result.Mutants) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := endJob(ctx, tx, job); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE problem_versions SET report = jsonb_set(report, '{mutants}', $2), progress = NULL WHERE id = $1`, job.VersionID, m)
		return err
	})
}
