package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	gooselock "github.com/pressly/goose/v3/lock"

	"quarry/migrations"
)

// WorkerRole is granted what workers need, if the database server has a role of this name. They
// run strangers' code, so that leaves out users and tokens.
const WorkerRole = "quarry_worker"

const workerGrants = `
	GRANT SELECT ON goose_db_version, submissions, problems, problem_versions, trials, rejudges TO quarry_worker;
	GRANT SELECT ON contests, contest_problems, participants, draft_runs TO quarry_worker;
	GRANT SELECT (id, granted_schema) ON site TO quarry_worker;
	GRANT SELECT, INSERT ON blobs, blob_chunks, results, secret_failures TO quarry_worker;
	GRANT SELECT, INSERT, UPDATE ON languages, practice_board, practice_changes TO quarry_worker;
	GRANT SELECT, INSERT, UPDATE, DELETE ON bests, workers, builders TO quarry_worker;
	GRANT SELECT, UPDATE ON catalogue TO quarry_worker;
	GRANT SELECT, UPDATE, DELETE ON jobs TO quarry_worker;
	GRANT UPDATE (result_id, verdict, ever_accepted, compiled) ON submissions TO quarry_worker;
	GRANT UPDATE (outcome) ON draft_runs TO quarry_worker;
	GRANT SELECT ON participant_members, similarity_runs TO quarry_worker;
	GRANT UPDATE (finished_at, outcome) ON similarity_runs TO quarry_worker;
	GRANT INSERT ON similar_pairs TO quarry_worker;
	GRANT UPDATE (result) ON trials TO quarry_worker;
	GRANT UPDATE (version_id, latest_id) ON problems TO quarry_worker;
	GRANT UPDATE (status, progress, report, problem, facts, html, titles, weight, max_score, needs, kind, labels)
		ON problem_versions TO quarry_worker;
	GRANT UPDATE (revision, rules_revision) ON contests TO quarry_worker;
	GRANT UPDATE (version_id) ON contest_problems TO quarry_worker;
	GRANT UPDATE (revision) ON participants TO quarry_worker`

// ErrSchemaBehind means that the site has not yet brought the database up to this release.
var ErrSchemaBehind = errors.New("the database has not been migrated to this release; starting the site does that")

// CheckSchema returns nil if the database has the schema that this binary was built for.
func (s *Store) CheckSchema(ctx context.Context) error {
	have, err := value[int](ctx, s.pool, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`)
	switch {
	case hasCode(err, undefinedTable) || hasCode(err, permissionDenied):
		return ErrSchemaBehind
	case err != nil:
		return err
	case have < Schema():
		return ErrSchemaBehind
	case have > Schema():
		return fmt.Errorf("the database has schema %d, from a newer Quarry than this one (schema %d); "+
			"upgrade this binary", have, Schema())
	default:
		return nil
	}
}

// SiteID tells this site from every other, even from a copy of its database on the same server. Until the
// site has granted workers their rights on this schema, a worker gets ErrSchemaBehind.
func (s *Store) SiteID(ctx context.Context) (string, error) {
	id, err := value[string](ctx, s.pool, `
		SELECT left(md5(site.id || d.oid), 12) FROM site, pg_database d
		WHERE d.datname = current_database() AND site.granted_schema = $1`, Schema())
	if hasCode(err, permissionDenied) || errors.Is(err, ErrNotFound) {
		return "", ErrSchemaBehind
	}
	return id, err
}

func (s *Store) checkOwner(ctx context.Context) error {
	role, err := value[string](ctx, s.pool, `SELECT current_user::text`)
	if err != nil {
		return err
	}
	if role == WorkerRole {
		return errors.New("DATABASE_URL has a worker's role, which may not read accounts\n" +
			"Fix: use the site's URL, which is in web.env in the data folder of `quarry up`")
	}
	return nil
}

// Migrate brings the schema up to date. Several processes may call it at once.
func (s *Store) Migrate(ctx context.Context) error {
	if err := s.checkOwner(ctx); err != nil {
		return err
	}
	locker, err := gooselock.NewPostgresSessionLocker(gooselock.WithLockTimeout(1, 600))
	if err != nil {
		return err
	}
	db := stdlib.OpenDBFromPool(s.pool)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.FS, goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	if err := s.CheckSchema(ctx); err != nil {
		return err
	}
	return s.grantToWorkers(ctx)
}

func (s *Store) grantToWorkers(ctx context.Context) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, grantLock); err != nil {
			return err
		}
		hasRole, err := value[bool](ctx, tx, `SELECT to_regrole($1) IS NOT NULL`, WorkerRole)
		if err != nil {
			return err
		}
		if hasRole {
			if err := exec(ctx, tx, workerGrants); err != nil {
				return err
			}
		}
		return exec(ctx, tx, `UPDATE site SET granted_schema = $1`, Schema())
	})
}

// Provision makes a database, its owner and the workers' role, as far as they are missing. The
// store must be a superuser's.
func (s *Store) Provision(ctx context.Context, database, owner, ownerPassword, workerPassword string) error {
	// These statements take no parameters, so Postgres quotes their values and we run the result.
	statements, err := column[string](ctx, s.pool, `
		SELECT sql FROM (
			SELECT 1, format('CREATE ROLE %I LOGIN PASSWORD %L', name, password)
			FROM (VALUES ($2::text, $3::text), ($4, $5)) AS r (name, password) WHERE to_regrole(name) IS NULL
			UNION ALL
			SELECT 2, format('CREATE DATABASE %I OWNER %I', $1::text, $2::text)
			WHERE NOT EXISTS (SELECT FROM pg_database WHERE datname = $1::text)
		) AS s (step, sql) ORDER BY step`, database, owner, ownerPassword, WorkerRole, workerPassword)
	if err != nil {
		return err
	}
	for _, statement := range statements {
		if err := exec(ctx, s.pool, statement); err != nil {
			return fmt.Errorf("provision the database: %w", err)
		}
	}
	return nil
}
