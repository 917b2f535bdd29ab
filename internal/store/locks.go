package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// The keys of advisory locks. They are negative, since a user's ID is a key too. The package's
// documentation says what each guards, and in which order they are taken.
const (
	grantLock = -1 - iota
	adminLock
	languagesLock
	resultsLock
	contestsLock
	importsLock
	similarityLock
)

// blobsLock is the arguments of an advisory lock. Locks with two keys never meet those with one.
const blobsLock = `('blobs'::regclass::int, 0)`

// entrantsLock is the arguments of the advisory lock of the contest $1.
const entrantsLock = `('participants'::regclass::int, $1::int)`

const takeLock = `SELECT pg_advisory_xact_lock($1)`

// lock holds until the transaction ends.
func lock(ctx context.Context, tx pgx.Tx, key int64) error { return exec(ctx, tx, takeLock, key) }

// lockAsResult takes the locks of whoever stores a result of a user's. They keep deletions out, and put the changes
// to that user's work in order.
func lockAsResult(ctx context.Context, tx pgx.Tx, userID int64) error {
	return exec(ctx, tx, `SELECT pg_advisory_xact_lock_shared($1), pg_advisory_xact_lock($2)`, resultsLock, userID)
}

// queueLockUser takes a user's lock, whose key is their ID.
func queueLockUser(batch *pgx.Batch, userID int64) { batch.Queue(takeLock, userID) }
