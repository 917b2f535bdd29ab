// Package store keeps everything that matters in Postgres. It is the only importer of pgx.
package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"quarry/internal/problem"
)

// Errors that callers branch on.
var (
	ErrNotFound = errors.New("not found")
	ErrExists   = errors.New("already exists")
)

// Store is safe for concurrent use.
type Store struct {
	pool  *pgxpool.Pool
	facts *lru.Cache[int64, problem.Problem] // by version, which never changes once it is built
}

const cachedVersions = 64

var sessionSettings = map[string]string{
	// A process that is paused or cut off inside a transaction must not hold its locks for long.
	"idle_in_transaction_session_timeout": "5s", "tcp_keepalives_idle": "10", "tcp_keepalives_interval": "5", "tcp_keepalives_count": "4",
	// A contest starts on nearly empty tables, and the plans made then are kept while they fill in seconds.
	"enable_seqscan": "off", "jit": "off",
}

// Open connects to the database at url.
func Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, 0) }

// OpenAsSite keeps a connection however idle the site is, which is how a restore knows that it runs.
func OpenAsSite(ctx context.Context, url string) (*Store, error) { return open(ctx, url, 1) }

func open(ctx context.Context, url string, minConns int32) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("DATABASE_URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 16
	}
	config.MinConns = max(config.MinConns, minConns)
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	maps.Copy(config.ConnConfig.RuntimeParams, sessionSettings)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("reach Postgres: %w", err)
	}
	facts, err := lru.New[int64, problem.Problem](cachedVersions)
	return &Store{pool, facts}, err
}

// Close waits for queries in progress.
func (s *Store) Close() { s.pool.Close() }

func (s *Store) inTx(ctx context.Context, do func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, do)
}

// Advisory locks. A user's ID is the lock under which their jobs change.
const (
	grantLock = -1 - iota
	adminLock
	languagesLock
	// resultsLock is shared by whoever stores one result, and taken alone to make many count.
	resultsLock
	// contestsLock is taken first by whoever changes which problems and versions contests use. It also
	// keeps a problem from going public just as a contest takes it.
	contestsLock
)

// lock holds until the transaction ends.
func lock(ctx context.Context, tx pgx.Tx, key int64) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, key)
	return err
}

// querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// all reads rows into structs, column by column in the order of their fields.
func all[T any](ctx context.Context, q querier, sql string, args ...any) ([]T, error) {
	rows, _ := q.Query(ctx, sql, args...) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}

// one is all for a single row, and returns ErrNotFound if there is none.
func one[T any](ctx context.Context, q querier, sql string, args ...any) (T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	return translate(pgx.CollectOneRow(rows, pgx.RowToStructByPos[T]))
}

// value is one for a single column.
func value[T any](ctx context.Context, q querier, sql string, args ...any) (T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	return translate(pgx.CollectOneRow(rows, pgx.RowTo[T]))
}

// Postgres's codes for the errors that we tell apart.
const (
	uniqueViolation  = "23505"
	undefinedTable   = "42P01"
	permissionDenied = "42501"
)

func hasCode(err error, code string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == code
}

func translate[T any](row T, err error) (T, error) {
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		err = ErrNotFound
	case hasCode(err, uniqueViolation):
		err = ErrExists
	}
	return row, err
}

// Unavailable reports whether an error came from not reaching Postgres, or from a passing state of
// it, so that the same call may succeed later.
func Unavailable(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection, transaction state, rollback, resources, and operator intervention.
		return slices.Contains([]string{"08", "25", "40", "53", "57"}, pgErr.Code[:2])
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || pgconn.SafeToRetry(err) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}
