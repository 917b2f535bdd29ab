package chaos

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/testenv"
)

// keepHistory has Postgres record each change of a job's state, by its own clock. A job's row is
// gone once it is judged, and polling would miss steps.
func (c *cluster) keepHistory(t *testing.T) {
	c.exec(t, `
		CREATE TABLE history (
			submission_id bigint, generation integer, state text, worker text, failures integer, last_failure text, at timestamptz);
		CREATE FUNCTION keep_history() RETURNS trigger SECURITY DEFINER LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO history VALUES (new.submission_id, new.generation, new.state, new.worker, new.failures, new.last_failure, clock_timestamp());
			RETURN NULL;
		END $$;
		CREATE TRIGGER keep_history AFTER UPDATE ON jobs FOR EACH ROW
			WHEN (new.submission_id IS NOT NULL AND old.state <> new.state) EXECUTE FUNCTION keep_history()`)
}

func (c *cluster) exec(t *testing.T, sql string, args ...any) {
	t.Helper()
	testenv.Must(c.db.Exec(t.Context(), sql, args...))(t)
}

// ask returns the one value of a query.
func ask[T any](t *testing.T, c *cluster, sql string, args ...any) (value T) {
	t.Helper()
	testenv.Check(t, c.db.QueryRow(t.Context(), sql, args...).Scan(&value))
	return value
}

// rows reads structs, column by column.
func rows[T any](t *testing.T, c *cluster, sql string, args ...any) []T {
	t.Helper()
	found, _ := c.db.Query(t.Context(), sql, args...) // the rows carry the error
	return testenv.Must(pgx.CollectRows(found, pgx.RowToStructByPos[T]))(t)
}

// await polls until a query says true.
func (c *cluster) await(t *testing.T, what, sql string, args ...any) {
	t.Helper()
	testenv.Eventually(t, what, func() bool { return ask[bool](t, c, sql, args...) })
}

// awaitClaim waits until a worker has claimed a job after this moment.
func (c *cluster) awaitClaim(t *testing.T, w *node) {
	t.Helper()
	c.await(t, w.name()+" to claim a job", `SELECT EXISTS (SELECT FROM history WHERE worker = $1 AND at > $2)`, w.name(), time.Now())
}

// trap takes a lock and calls provoke. It returns once someone is waiting for the lock, and so is
// known to be in the middle of something.
func (c *cluster) trap(t *testing.T, lock string, provoke func()) (release func()) {
	tx := testenv.Must(c.db.Begin(t.Context()))(t)
	release = func() { _ = tx.Rollback(context.Background()) } // a crash or an earlier call may have ended it
	t.Cleanup(release)
	testenv.Must(tx.Exec(t.Context(), lock))(t)
	provoke()
	c.await(t, "someone to wait for "+lock,
		`SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND $1 = ANY (pg_blocking_pids(pid)))`, tx.Conn().PgConn().PID())
	return release
}
