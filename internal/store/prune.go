package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
)

// A version's blobs are stored before the row that refers to them, and one that is there already is
// not stored again. So a blob that nothing refers to may be about to be needed. Whoever asks which
// blobs are there shares blobsLock, and Prune takes it alone. Those who asked before it are covered
// in one of two ways:
//
//   - The site marks the blobs that an upload finds as new, and Prune spares new blobs.
//   - A worker may not change blobs, so Prune does nothing while one holds a build.

// PruneGrace is far longer than any upload takes from storing its files to adding its version.
const PruneGrace = 24 * time.Hour

// ErrBuilding means that a build is in progress, and may come to need any blob.
var ErrBuilding = errors.New("a problem is being built")

// Unused is the blobs that no problem version, no draft and no change to one refers to, nor the site.
type Unused struct {
	Files  int
	Size   unit.Bytes // compressed
	Spared int        // others, which are newer than PruneGrace
}

// Any string in a version counts as a reference, so a field that is added later is covered too.
const unusedBlobs = `
	WITH unused AS (
		SELECT id, created_at < now() - $1::interval AS stale FROM blobs WHERE id IN (
			SELECT id FROM blobs EXCEPT SELECT testlib FROM site EXCEPT
			SELECT found #>> '{}' FROM problem_versions, unnest(ARRAY[files, problem, report]) AS document,
				jsonb_path_query(document, 'strict $.** ? (@.type() == "string")') AS found
			EXCEPT SELECT value FROM drafts, jsonb_each_text(files)
			EXCEPT SELECT value FROM draft_changes, jsonb_each_text(before)
			EXCEPT SELECT value FROM draft_runs, jsonb_each_text(files) WHERE outcome IS NULL)
	)`

const countUnused = `
	SELECT count(*) FILTER (WHERE stale) AS files, count(*) FILTER (WHERE NOT stale) AS spared, (
		SELECT coalesce(sum(octet_length(data)), 0) FROM blob_chunks
		WHERE blob_id IN (SELECT id FROM unused WHERE stale)
	) AS size
	FROM unused`

// Unused says what Prune would remove.
func (s *Store) Unused(ctx context.Context) (Unused, error) {
	return one[Unused](ctx, s.pool, unusedBlobs+countUnused, PruneGrace)
}

// Prune removes the unused blobs that are older than PruneGrace, or returns ErrBuilding.
func (s *Store) Prune(ctx context.Context) (removed Unused, err error) {
	const heldBuild = `state = 'running' AND kind = '` + string(BuildJob) + `'`
	const deleteUnused = `, gone AS (DELETE FROM blobs WHERE id IN (SELECT id FROM unused WHERE stale))`
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := exec(ctx, tx, `SELECT pg_advisory_xact_lock`+blobsLock); err != nil {
			return err
		}
		// With no worker running, no sweep would ever take a dead one's build back.
		if err := exec(ctx, tx, requeue+` WHERE `+heldBuild+` AND lease_until < now()`); err != nil {
			return err
		}
		building, err := value[bool](ctx, tx, `SELECT EXISTS (SELECT FROM jobs WHERE `+heldBuild+`)`)
		if err != nil {
			return err
		}
		if building {
			return ErrBuilding
		}
		removed, err = one[Unused](ctx, tx, unusedBlobs+deleteUnused+countUnused, PruneGrace)
		return err
	})
	return removed, err
}
