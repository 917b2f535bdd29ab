package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/blob"
)

// awaitsTestlib is true of a version v that has failed for want of that header.
const awaitsTestlib = `(
	v.status = 'failed' AND v.report -> 'errors' @> '[{"message": {"code": "reference.needs_testlib"}}]')`

// Testlib is the site's testlib.h, or "" if it has none.
func (s *Store) Testlib(ctx context.Context) (blob.ID, error) {
	return value[blob.ID](ctx, s.pool, `SELECT coalesce(testlib, '') FROM site`)
}

// SetTestlib takes a header that has been stored. It queues again the builds that failed for want of one, and
// says how many those were.
func (s *Store) SetTestlib(ctx context.Context, header blob.ID) (retried int, tickets []Ticket, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, importsLock); err != nil {
			return err
		}
		if err := exec(ctx, tx, `UPDATE site SET testlib = $1`, header); err != nil {
			return err
		}
		versionIDs, err := addTestlibToFailed(ctx, tx)
		if err != nil {
			return err
		}
		retried = len(versionIDs)
		tickets, err = queueImportBuilds(ctx, tx, versionIDs)
		return err
	})
	if err != nil {
		return 0, nil, err
	}
	return retried, tickets, nil
}

// addTestlibToFailed returns the versions that are now to be built, each the newest of its problem. They keep
// the warnings of their conversion, and the build will find the others again. The caller holds importsLock.
func addTestlibToFailed(ctx context.Context, tx pgx.Tx) ([]int64, error) {
	return column[int64](ctx, tx, `
		UPDATE problem_versions v SET status = 'building', files = files || jsonb_build_object('testlib.h', testlib),
			report = report || jsonb_build_object('errors', '[]'::jsonb, 'solutions', '[]'::jsonb, 'warnings',
				jsonb_path_query_array(report, '$.warnings[*] ? (@.message.code starts with "importer.")'))
		FROM site
		WHERE testlib IS NOT NULL AND `+awaitsTestlib+` AND NOT files ? 'testlib.h'
			AND NOT EXISTS (SELECT FROM problem_versions WHERE problem_id = v.problem_id AND number > v.number)
		RETURNING v.id`)
}
