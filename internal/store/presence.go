package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// Presence is the key of a lock that a worker holds for as long as it lives, on a connection that does nothing
// else. When a process dies its host closes that connection, and Postgres frees the lock at once. A worker that
// is paused or cut off keeps the lock, and loses its jobs only when their leases run out.
type Presence int32

// presenceLocks is the first of such a lock's two keys.
const presenceLocks = `'workers'::regclass::int`

// isAbsent is true if nobody holds the lock with a key. Those who ask share it, and so do not see each other.
func isAbsent(key string) string {
	return `pg_try_advisory_xact_lock_shared(` + presenceLocks + `, ` + key + `)`
}

// KeepPresence takes the lock, calls held, and returns when ctx ends or the connection is lost. It tests the
// connection at every interval, since a network that fails says nothing.
func (s *Store) KeepPresence(ctx context.Context, key Presence, interval time.Duration, held func()) error {
	config := s.pool.Config().ConnConfig
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if err := exec(ctx, conn, `SELECT pg_advisory_lock(`+presenceLocks+`, $1)`, key); err != nil {
		return err
	}
	held()
	for {
		if err := awaitLoss(ctx, conn, interval); err != nil {
			return err
		}
	}
}

// awaitLoss returns nil if the connection still works after an interval.
func awaitLoss(ctx context.Context, conn *pgx.Conn, interval time.Duration) error {
	waiting, cancel := context.WithTimeout(ctx, interval)
	defer cancel()
	// Nothing is listened for, so only an error can come.
	if _, err := conn.WaitForNotification(waiting); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	pinging, cancel := context.WithTimeout(ctx, interval)
	defer cancel()
	return conn.Ping(pinging)
}

// AbsentWorkers lists those that hold jobs, and no longer hold their locks.
func (s *Store) AbsentWorkers(ctx context.Context) ([]Presence, error) {
	return column[Presence](ctx, s.pool, `
		WITH holders AS MATERIALIZED (SELECT DISTINCT presence FROM jobs WHERE state = 'running')
		SELECT presence FROM holders WHERE `+isAbsent("presence"))
}
